//! Debugging machine code, which is at 4080h.

use super::Subject;

const CALLER: &str = "
        ld b,3          ; 4080   7 T
loop:   call double     ; 4082  17 T
        djnz loop       ; 4085  13 or 8 T
        ret             ; 4087
double: push bc         ; 4088  11 T
        add hl,hl       ; 4089  11 T
        pop bc          ; 408A  10 T
        ret             ; 408B  10 T
";

#[test]
fn steps_into_over_and_out_of_a_call() {
    Subject::code(CALLER).expect(&[
        ("break *16512", "Breakpoint 1 at $4080"),
        ("c", "Breakpoint 1\n=> $4080  06 03        ld b,$03"),
        ("p $hl", "$hl = 16512 ($4080)"),
        ("set $hl=5", "$hl = 5 ($05)"),
        ("si", "=> $4082  CD 88 40     call $4088"),
        ("ni", "=> $4085..."),
        ("si 3", "=> $4089..."),
        ("finish", "=> $4085..."),
        ("set $B=1", "$b = 1 ($01)"),
        ("i r", "...hl  $0014\n..."),
        ("c", "│ 20\n..."),
    ]);
}

#[test]
fn times_are_zilogs() {
    Subject::code(CALLER).expect(&[
        (
            "time $4080 $4087",
            "218 T-states (0.067 ms) from $4080 to $4087\n...",
        ),
        ("restart", "..."),
        ("time $4082 $4082", "72 T-states..."),
        ("time", "..."),
        ("ni", "..."),
        ("si", "..."),
        (
            "time",
            "13 T-states (0.004 ms) in the last run\n72 T-states...",
        ),
    ]);
}

#[test]
fn nexti_finishes_a_block_move_and_a_call_that_does_not_come_back() {
    let code = "call fail\n ld bc,9\n ld d,h\n ld e,l\n ldir\n ret\nfail: rst 8\n db 2";
    Subject::code(code).expect(&[
        ("until $408B", "...rst..."),
        ("nexti", "=> $4083..."),
        ("nexti 3", "...ldir"),
        ("nexti", "=> $408A..."),
        ("p $bc", "$bc = 0 ($00)"),
    ]);
}

#[test]
fn points_catch_the_repeats_of_ram() {
    let code = "ld a,7\n ld ($4700),a\n ld hl,$C300\n inc (hl)\n ld a,(hl)\n jp $448D\n ret";
    let exchanges = [
        ("watch $4300", "Watchpoint 1 on writes to $4300"),
        ("break $408D", "..."),
        (
            "c",
            "Watchpoint 1: $4082 wrote $07 to $4700, which held $00\n=> $4085...",
        ),
        (
            "c",
            "Watchpoint 1: $4088 wrote $08 to $C300, which held $07\n...",
        ),
        (
            "rwatch $42FE 4",
            "Watchpoint 3 on reads of 4 bytes at $42FE",
        ),
        ("c", "Watchpoint 3: $4089 read $08 from $C300\n..."),
        ("c", "Breakpoint 2\n=> $448D..."),
    ];
    Subject::code(code).with(&["--ram", "1"]).expect(&exchanges);
    // With 16K, 4700h is a byte of its own.
    Subject::code(code).expect(&[
        exchanges[0],
        (
            "c",
            "Watchpoint 1: $4088 wrote $01 to $C300, which held $00\n...",
        ),
    ]);
}

#[test]
fn a_system_variable_is_watched_whole_and_named() {
    let code = "ld hl,$1234\n ld ($401C),hl\n ld a,(iy+$1D)\n ret";
    Subject::code(code).expect(&[
        ("until $4080", "..."),
        (
            "awatch SEED",
            "...reads and writes of 2 bytes at $401C <SEED>",
        ),
        (
            "c",
            "...$4083 wrote $1234 to $401C <SEED>, which held $0000\n...",
        ),
        ("c", "...$4086 read $1234 from $401C <SEED>\n..."),
        (
            "disassemble $4083 2",
            "   $4083  22 1C 40     ld (SEED),hl\n   \
                $4086  FD 7E 1D     ld a,(iy+$1D)  ; $401D <SEED+1>",
        ),
        ("p SEED", "SEED = 4660 ($1234)"),
        ("p PEEK(SEED+1)", "... = 18 ($12)"),
        ("p &SEED", "... = 16412 ($401C)"),
    ]);
}

#[test]
fn poked_code_is_shown_and_runs() {
    Subject::code("ret\n nop\n nop\n nop").expect(&[
        ("poke 16512, $21 0x26 0 0C9h", ""),
        (
            "x/4xb $4080",
            &format!("$4080  {:<47}  5A ·", "21 26 00 C9"),
        ),
        ("x/1i 16512", "   $4080  21 26 00     ld hl,$0026"),
        ("c", "│ 38\n..."),
    ]);
}

#[test]
fn the_picture_can_be_stepped_through() {
    Subject::listing("10 PRINT \"A\"").expect(&[
        ("c", "...report 0..."),
        ("until **D_FILE+1", "...nop  ; draws \"A\""),
        ("si", "...halt"),
        ("si", "...halted until an interrupt"),
        ("ni", "=> $0038 <scan_line>..."),
        ("break scan_line", "Breakpoint 1 at $0038 <scan_line>"),
        ("c", "Breakpoint 1\n..."),
        ("time", "207 T-states..."),
    ]);
}

#[test]
fn instructions_can_be_traced_and_pc_moved() {
    Subject::code("ld hl,1\n inc hl\n inc hl\n ret").expect(&[
        ("until $4083", "..."),
        ("set pc=pc+1", "pc = 16516 ($4084)"),
        ("trace instructions", ""),
        (
            "si 1",
            "   $4084  23           inc hl\n=> $4085  C9           ret",
        ),
        ("trace off", ""),
        ("c", "│ 2\n..."),
    ]);
}

#[test]
fn a_game_that_never_waits_takes_its_keys_and_gives_the_prompt_back() {
    // Draws frames, and returns the half-row from A to G once one of those is down.
    let game = "
        call $06E0
        call $05C2
frame:  ld a,$FD
        in a,($FE)
        or $E0
        inc a
        ld l,a
        ld h,0
        ret nz
        ld b,90
sync:   djnz sync
        out ($FF),a
        ld hl,($400C)
        set 7,h
        ld bc,$1838
        ld a,$EC
        call $01B0
        dec hl
        ld bc,$013F
        ld a,$F0
        call $01B0
        jr frame";
    Subject::code(game).with(&["--seconds", "3"]).expect(&[
        ("c", "Still running after 3.0 s..."),
        ("press Q", "=> $..."),
        ("press S", "...254..."),
    ]);
}

#[test]
fn names_can_be_searched() {
    Subject::code("ret").expect(&[
        ("symbols df_e", "$400E  DF_EA\n$4010  DF_END"),
        ("symbols SCAN", "$0038  scan_line\n..."),
    ]);
}
