//! The deepest use of the stack, beside the original's. A program that only just fits has no more.

use zx80_basic::sysvar::PPC;
use zx80_basic::tokenize_line;
use zx80_machine::{Keys, RamSize};
use zx80_runner::keystroke::{DOWN, EDIT, LEFT, RUBOUT, UP, keys_for};

use super::rig::{FRAME, Rig};

/// Bytes below the top of RAM, less any GO SUB, while a statement runs.
fn depth(statement: &str) -> u16 {
    let mut rig = Rig::with_listing(&format!(
        "1 LET A=1\n2 LET B=1\n3 DIM C(1)\n4 LET LONG=1\n10 {statement}\n20 STOP"
    ));
    rig.begin("RUN");
    while rig.peek_word(PPC) != 10 {
        rig.run_to_next_line();
    }
    let polls = rig.break_polls().count;
    let lowest = rig.lowest_sp_until(|rig| rig.break_polls().count > polls);
    assert_eq!(rig.peek_word(PPC), 20, "{statement}");
    rig.ram_top() - lowest
}

#[test]
fn statements_use_no_more_than_the_original() {
    let too_deep: Vec<_> = [
        ("REM X", 10),
        ("CLS", 10),
        ("PRINT \"A+B\"", 10),
        ("GO TO 20", 14),
        ("GO SUB 20", 14),
        ("POKE 20000,1", 14),
        ("LET A=2", 14),
        ("PRINT -12345", 16),
        ("LET A=B", 16),
        ("LET A=LONG", 16),
        ("LET N=1", 22),
        ("LET NAME=1", 22),
        ("LET N$=\"A\"", 22),
        ("DIM N(5)", 22),
        ("FOR N=1 TO 2", 26),
        ("FOR A=1 TO 2", 26),
        ("LET A$=CHR$(38)", 30),
        ("LET A$=STR$(-38)", 30),
        ("LET A=-B*B", 16 + 4),
        ("LET A=B/-B", 16 + 8),
        ("LET A=(-B)**B", 16 + 6 + 4),
        ("LET A=RND(B)", 16 + 12),
        ("LET A=C(B)", 16 + 12),
        ("LET C(B)=B", 16 + 12),
    ]
    .into_iter()
    .map(|(statement, original)| (statement, depth(statement), original))
    .filter(|(_, ours, original)| ours > original)
    .collect();
    assert_eq!(too_deep, []);
}

#[test]
fn nesting_costs_no_more_than_on_the_original() {
    for (shallow, deep, original) in [
        ("B OR B", "B OR B AND B", 4),
        ("(B)", "((B))", 6),
        ("ABS(B)", "ABS(ABS(B))", 12),
        ("C(B)", "C(C(B))", 12),
    ] {
        let [shallow, deep] = [shallow, deep].map(|value| depth(&format!("LET A={value}")));
        assert!(deep > shallow && deep - shallow <= original);
    }
}

#[test]
fn the_picture_uses_8_bytes() {
    let mut rig = Rig::new(RamSize::K1);
    let end = rig.now() + FRAME;
    assert_eq!(rig.lowest_sp_until(|rig| rig.now() > end), 0x4400 - 8);
}

#[test]
fn editing_listing_and_storing_use_no_more_than_14_bytes() {
    let lines: String = (1..30).map(|n| format!("{n}0 PRINT {n}\n")).collect();
    let mut rig = Rig::with_listing(&lines);
    let mut codes = tokenize_line("1000 LET A=12").unwrap();
    codes.extend([0x76, UP, DOWN, EDIT, LEFT, RUBOUT, 0x76]);
    codes.extend(tokenize_line("10 PRINT \"A\";B").unwrap());
    codes.push(0x76);
    for code in codes {
        let keys: Keys = keys_for(code).unwrap();
        rig.tap(keys);
        let lowest = rig.lowest_sp_until(|rig| rig.registers().pc == 0x0196);
        assert!(rig.ram_top() - lowest <= 14, "{code:02X}: {lowest:04X}");
        rig.settle();
    }
    assert_eq!(rig.image().lines().count(), 30);
}
