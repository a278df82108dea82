//! Every command, with its help.

use zx80_machine::AccessKind::{Read, Write};

use super::{Command, help, info};
use crate::debug::motion::Goal;
use crate::debug::{basic, code, points, running, values};

pub(super) const GROUPS: &[(&str, &[Command])] = &[
    ("Running", RUNNING),
    ("At the keyboard", KEYBOARD),
    (
        "Stopping (a PLACE is a line number, a firmware label or *ADDRESS)",
        STOPPING,
    ),
    ("Looking", LOOKING),
    ("Changing", CHANGING),
    ("The debugger", DEBUGGER),
];

const RUNNING: &[Command] = &[
    Command {
        names: &["continue", "c"],
        arguments: "[N | 2.5s]",
        help: "Run until something stops the machine.\n\
               That is a breakpoint, a watchpoint, a wait for a key, Ctrl-C, or the time given by \
               --seconds. `continue 3` stops at the third hit, and `continue 2.5s` runs \
               for that long at most.",
        action: running::go_on,
    },
    Command {
        names: &["step", "s"],
        arguments: "[N]",
        help: "Run to the next BASIC line.",
        action: running::step,
    },
    Command {
        names: &["next", "n"],
        arguments: "[N]",
        help: "The same, but take a GO SUB as one line.",
        action: running::next,
    },
    Command {
        names: &["stepi", "si"],
        arguments: "[N]",
        help: "Run one Z80 instruction.",
        action: running::step_instruction,
    },
    Command {
        names: &["nexti", "ni"],
        arguments: "[N]",
        help: "The same, but see a CALL to its end.\n\
               Likewise RST, HALT and the repeating instructions, such as LDIR.",
        action: running::next_instruction,
    },
    Command {
        names: &["finish", "fin"],
        arguments: "",
        help: "Run until this subroutine returns.\n\
               That is the GO SUB when stopped at a line, and the CALL when stopped at an instruction.",
        action: running::finish,
    },
    Command {
        names: &["until", "u", "advance"],
        arguments: "PLACE",
        help: "Run to a line or an address.",
        action: running::until,
    },
    Command {
        names: &["run", "r"],
        arguments: "",
        help: "Run from the beginning.\n\
               If anything has run, it restarts first. With no file, or once a numbered line has been \
               typed, it types RUN instead.",
        action: |session, _| running::run(session, Goal::Wait),
    },
    Command {
        names: &["start"],
        arguments: "",
        help: "The same, but stop at the first line.",
        action: |session, _| running::run(session, Goal::AnyLine),
    },
    Command {
        names: &["restart", "reset"],
        arguments: "",
        help: "Switch off and on, and load the file again.\n\
               Breakpoints are kept. Lines typed into the machine are lost.",
        action: running::restart,
    },
    Command {
        names: &["trace"],
        arguments: "[instructions | off]",
        help: "Show each line, or instruction, as it runs.",
        action: running::trace,
    },
    Command {
        names: &["time"],
        arguments: "[FROM TO]",
        help: "Count the T-states between two places.\n\
               It runs to FROM, unless it is there, and then to TO. Alone, it gives the T-states \
               in the last run, since the last `time`, and since switching on.",
        action: running::time,
    },
];

const KEYBOARD: &[Command] = &[
    Command {
        names: &["answer", "a", "input"],
        arguments: "TEXT",
        help: "Answer an INPUT, and go on as before.\n\
               After `step` it stops at the next line. Put a string in quotes to keep its outer blanks.",
        action: running::answer,
    },
    Command {
        names: &["type"],
        arguments: "LINE",
        help: "Enter a BASIC command or a numbered line.\n\
               Breakpoints are ignored while it is typed, and count from its NEWLINE.",
        action: running::type_line,
    },
    Command {
        names: &["press", "keys"],
        arguments: "KEYS",
        help: "Press keys, such as `5 SHIFT+8 W:1.5 wait:2`.\n\
               KEY is tapped once there is a picture, KEY:S is held at once for S seconds, and \
               wait:S lets time pass. A key is a letter, a digit, `.`, SPACE, NEWLINE or SHIFT. \
               `press BREAK` stops a program.",
        action: running::press,
    },
];

const STOPPING: &[Command] = &[
    Command {
        names: &["break", "b", "br", "bre", "brea"],
        arguments: "PLACE [if TEST]",
        help: "Stop before a line or an instruction.\n\
               `break 120` is a line, and `break *16427` and `break $402B` are an address. A test, \
               as in `break 120 if I=9`, is false while its variable does not exist.",
        action: |session, text| points::set_breakpoint(session, text, false),
    },
    Command {
        names: &["tbreak"],
        arguments: "PLACE [if TEST]",
        help: "The same, but only once.",
        action: |session, text| points::set_breakpoint(session, text, true),
    },
    Command {
        names: &["watch", "w"],
        arguments: "WHAT [BYTES] [if TEST]",
        help: "Stop when a variable or memory is written.\n\
               `watch X` and `watch A(3)` stop after a line that changes the value. `watch 16500 4` \
               and `watch D_FILE` stop after any instruction that writes there, or to a repeat.",
        action: |session, text| points::set_watchpoint(session, text, &[Write]),
    },
    Command {
        names: &["rwatch"],
        arguments: "ADDRESS [BYTES]",
        help: "Stop when memory is read.\nThe fetch of an opcode does not count; `break` catches that.",
        action: |session, text| points::set_watchpoint(session, text, &[Read]),
    },
    Command {
        names: &["awatch"],
        arguments: "ADDRESS [BYTES]",
        help: "Stop when memory is read or written.",
        action: |session, text| points::set_watchpoint(session, text, &[Read, Write]),
    },
    Command {
        names: &["breakpoints"],
        arguments: "",
        help: "List the breakpoints and watchpoints.",
        action: points::list,
    },
    Command {
        names: &["delete", "d"],
        arguments: "[NUMBER...]",
        help: "Remove some of them, or all.",
        action: points::delete,
    },
    Command {
        names: &["disable"],
        arguments: "[NUMBER...]",
        help: "Switch them off for now.",
        action: |session, text| points::enable(session, text, false),
    },
    Command {
        names: &["enable"],
        arguments: "[NUMBER...]",
        help: "Switch them on again.",
        action: |session, text| points::enable(session, text, true),
    },
];

const LOOKING: &[Command] = &[
    Command {
        names: &["screen"],
        arguments: "",
        help: "Show the picture, or what is printed so far.",
        action: basic::screen,
    },
    Command {
        names: &["list", "l"],
        arguments: "[LINE | FIRST,LAST]",
        help: "List the program, or a part.\n\
               `list 120` shows the lines around 120, and `list .` those around the current line.",
        action: basic::list,
    },
    Command {
        names: &["variables", "vars"],
        arguments: "",
        help: "Show BASIC's variables.",
        action: values::variables,
    },
    Command {
        names: &["print", "p"],
        arguments: "EXPRESSION",
        help: "Show a value, such as A(I), $hl or D_FILE.\nSee `help expressions`.",
        action: values::print,
    },
    Command {
        names: &["display"],
        arguments: "[EXPRESSION]",
        help: "Show a value at every stop.",
        action: values::display,
    },
    Command {
        names: &["undisplay"],
        arguments: "",
        help: "Show them no more.",
        action: values::undisplay,
    },
    Command {
        names: &["backtrace", "bt", "where"],
        arguments: "",
        help: "Show this place, and the GO SUBs that led here.",
        action: basic::backtrace,
    },
    Command {
        names: &["map", "free"],
        arguments: "",
        help: "Show the memory map and the free bytes.\n\
               BASIC gives report 4 before the last is used: it keeps about 25 for its stack, and \
               one for each row not yet printed.",
        action: basic::map,
    },
    Command {
        names: &["system", "sysvars"],
        arguments: "",
        help: "Show the system variables.",
        action: values::system_variables,
    },
    Command {
        names: &["registers", "regs"],
        arguments: "",
        help: "Show the Z80's registers.",
        action: code::show_registers,
    },
    Command {
        names: &["x", "memory", "mem", "dump"],
        arguments: "ADDRESS [BYTES]",
        help: "Show memory, as bytes and ZX80 characters.\n\
               `x/16 ADDRESS` and `x/5i ADDRESS` work too. An empty line shows more.",
        action: code::examine,
    },
    Command {
        names: &["disassemble", "dis"],
        arguments: "[ADDRESS [N]]",
        help: "Show N instructions, from PC by default.\nAn empty line shows more.",
        action: code::disassemble,
    },
    Command {
        names: &["symbols", "labels"],
        arguments: "[TEXT]",
        help: "List the named addresses, or those with TEXT.",
        action: code::symbols,
    },
    Command {
        names: &["info", "i"],
        arguments: "SUBJECT",
        help: "As in gdb: `info registers`, `i b` and so on.\n\
               The subjects are breakpoints, registers, variables, memory, stack and system.",
        action: info,
    },
];

const CHANGING: &[Command] = &[
    Command {
        names: &["set"],
        arguments: "NAME=VALUE",
        help: "Change a numeric variable or a register.\n\
               For example `set A(3)=7`, `set $hl=$4028`, `set SEED=1` or `set *16500=1000`.",
        action: values::set,
    },
    Command {
        names: &["poke"],
        arguments: "ADDRESS BYTE...",
        help: "Write bytes to RAM.",
        action: values::poke,
    },
];

const DEBUGGER: &[Command] = &[
    Command {
        names: &["help", "h", "?"],
        arguments: "[COMMAND]",
        help: "List the commands, or explain one.",
        action: help,
    },
    Command {
        names: &["quit", "q", "exit"],
        arguments: "",
        help: "Leave. So does Ctrl-D.",
        action: |session, _| {
            session.has_quit = true;
            Ok(())
        },
    },
];

pub(super) const EXPRESSIONS: &str = "\
16427 $402B 0x402B 402Bh   Numbers
I  A(I+1)  N$  \"YES\"       BASIC's variables, and strings to compare them with
$a  $hl  $bc'  $pc         Registers. In capitals, $A and $DE are numbers
D_FILE                     A system variable: its address where an address is
                           wanted, and otherwise its contents
PEEK(16427)  *16427  &X    A byte, a word, and where a number is kept
** * / + - = <> < > <= >= NOT AND OR
                           With the ZX80's priorities; true is -1
The open firmware's labels and constants are numbers too. Where a command takes
several arguments, write each without blanks.
";
