//! The deepest use of the stack, beside the original's. A program that only just fits has no more.

use zx80_basic::sysvar::PPC;
use zx80_basic::tokenize_line;
use zx80_machine::RamSize;
use zx80_runner::keystroke::{DOWN, EDIT, LEFT, RUBOUT, UP, keys_for};

use super::rig::{FRAME, Rig};
use crate::support::in_checkout;

/// Bytes below the top of RAM, less any GO SUB, while a statement runs.
fn depth(statement: &str) -> u16 {
    let mut rig = Rig::with_listing(&format!(
        "1 LET A=1\n2 LET B=1\n3 DIM C(1)\n4 LET LONG=1\n10 {statement}\n20 STOP"
    ));
    rig.run_up_to(10);
    let polls = rig.break_polls().count;
    let lowest = rig.lowest_sp_until(|rig| rig.break_polls().count > polls);
    assert_eq!(rig.peek_word(PPC), 20, "{statement}");
    rig.ram_top() - lowest
}

/// Holds our figure to the original's, and to the table in the firmware's README.
fn compare(activity: &str, ours: u16, original: u16) {
    assert!(ours <= original, "{activity}: {ours} against {original}");
    let row = format!("| {activity} | {ours} | {original} |");
    let readme = std::fs::read_to_string(in_checkout("roms/README.md")).unwrap();
    assert!(readme.contains(&row), "the README should have {row}");
}

#[test]
fn statements_use_no_more_than_the_original() {
    for (statements, original) in [
        (&["REM X", "CLS", "PRINT \"A+B\""][..], 10),
        (&["GO TO 20", "GO SUB 20", "POKE 20000,1", "LET A=2"], 14),
        (&["PRINT -12345", "LET A=B", "LET A=LONG"], 16),
        (&["LET N=1", "LET NAME=1", "LET N$=\"A\"", "DIM N(5)"], 22),
        (&["FOR N=1 TO 2", "FOR A=1 TO 2"], 26),
        (&["LET A$=CHR$(38)", "LET A$=STR$(-38)"], 30),
        (&["LET A=-B*B"], 16 + 4),
        (&["LET A=B/-B"], 16 + 8),
        (&["LET A=(-B)**B"], 16 + 6 + 4),
        (&["LET A=RND(B)", "LET A=C(B)", "LET C(B)=B"], 16 + 12),
    ] {
        let deepest = statements.iter().map(|text| depth(text)).max().unwrap();
        compare(&format!("`{}`", statements.join("`, `")), deepest, original);
    }
}

#[test]
fn nesting_costs_no_more_than_on_the_original() {
    for (what, shallow, deep, original) in [
        ("waiting operator", "B OR B", "B OR B AND B", 4),
        ("bracket", "(B)", "((B))", 6),
        ("function", "ABS(B)", "ABS(ABS(B))", 12),
        ("subscript", "C(B)", "C(C(B))", 12),
    ] {
        let [shallow, deep] = [shallow, deep].map(|value| depth(&format!("LET A={value}")));
        compare(&format!("Each further {what}"), deep - shallow, original);
    }
}

#[test]
fn the_picture_uses_no_more_than_the_original() {
    let mut rig = Rig::new(RamSize::K1);
    let end = rig.now() + FRAME;
    let lowest = rig.lowest_sp_until(|rig| rig.now() > end);
    compare("Showing the picture", rig.ram_top() - lowest, 8);
}

#[test]
fn editing_listing_and_storing_use_no_more_than_the_original() {
    let lines: String = (1..30).map(|n| format!("{n}0 PRINT {n}\n")).collect();
    let mut rig = Rig::with_listing(&lines);
    let mut codes = tokenize_line("1000 LET A=12").unwrap();
    codes.extend([0x76, UP, DOWN, EDIT, LEFT, RUBOUT, 0x76]);
    codes.extend(tokenize_line("10 PRINT \"A\";B").unwrap());
    codes.push(0x76);
    let mut lowest = rig.ram_top();
    for code in codes {
        rig.tap(keys_for(code).unwrap());
        lowest = lowest.min(rig.lowest_sp_until(|rig| rig.registers().pc == 0x0196));
        rig.settle();
    }
    let activity = "Editing, listing and storing simple lines";
    compare(activity, rig.ram_top() - lowest, 14);
    assert_eq!(rig.image().lines().count(), 30);
}
