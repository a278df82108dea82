//! The BASIC program as it stands in RAM.

use anyhow::{Result, anyhow};
use zx80_basic::{Image, Line, charset, code, sysvar};
use zx80_machine::Machine;

use super::addresses::ram_top;

pub fn image(machine: &Machine) -> Result<Image> {
    Image::from_ram(machine.ram()).map_err(|_| {
        anyhow!(
            "RAM holds no BASIC: the machine has yet to start (try `continue`), \
             or machine code has overwritten the system variables"
        )
    })
}

pub fn line(image: &Image, number: u16) -> Option<Line<'_>> {
    image.lines().find(|line| line.number == number)
}

/// PPC: the line being run, or the last that was.
pub fn current_line(machine: &Machine) -> u16 {
    machine.peek_word(sysvar::PPC)
}

/// Whether there is a variable of this name, or a line that would make one.
pub fn has_variable(image: &Image, name: &str) -> bool {
    let makes_it = |line: Line| {
        let is_maker = |byte: &u8| [code::LET, code::FOR, code::INPUT, code::DIM].contains(byte);
        line.text.split(is_maker).skip(1).any(|target| {
            let length = target.iter().take_while(|&&byte| byte < code::INVERSE);
            charset::row_text(&target[..length.count()]).trim() == name
        })
    };
    image.variables().any(|variable| variable.name == name) || image.lines().any(makes_it)
}

/// The lines whose GO SUB has yet to return, outermost first; `None` for a direct command.
///
/// Each is stacked as its number plus one, under the two-byte marker at the top of RAM. Nothing marks
/// where the machine stack takes over, so the list ends at the first word that no GO SUB made.
pub fn callers<'a>(machine: &Machine, image: &'a Image) -> Vec<Option<Line<'a>>> {
    const DIRECT: u16 = zx80_runner::Report::DIRECT.cast_unsigned();
    let stack = machine.registers().sp.max(sysvar::PROGRAM)..=ram_top(machine) - 4;
    let calls: Vec<_> = image
        .lines()
        .filter(|line| line.text.contains(&code::GO_SUB))
        .collect();
    stack
        .rev()
        .step_by(2)
        .map_while(|address| match machine.peek_word(address).wrapping_sub(1) {
            DIRECT => Some(None),
            number => calls
                .iter()
                .find(|line| line.number == number)
                .map(|&line| Some(line)),
        })
        .collect()
}

/// How many GO SUBs have yet to return.
pub fn depth(machine: &Machine) -> usize {
    image(machine).map_or(0, |image| callers(machine, &image).len())
}
