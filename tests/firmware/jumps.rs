//! Jumps search and remember where the original only walks. They must land on the same line.

use zx80_basic::Image;
use zx80_basic::code::{END_OF_VARIABLES, NEWLINE, SPACE};
use zx80_basic::sysvar::{PPC, VARS};
use zx80_machine::RamSize;

use super::rig::Rig;
use crate::support::image_of;

/// Lines with these numbers, in this order, that each jump to T. Line 0 makes T first.
fn jumping_program(numbers: &[u16], random: &mut fastrand::Rng, most_spaces: usize) -> Image {
    let text = |statement| image_of(&format!("1 {statement}")).program_bytes()[2..].to_vec();
    let mut program = [vec![0, 0], text("LET T=0")].concat();
    let jump = text("GO TO T");
    for number in numbers {
        program.extend(number.to_be_bytes());
        program.extend(vec![SPACE; random.usize(..=most_spaces)]);
        program.extend(&jump[..2]);
        program.extend(vec![SPACE; random.usize(..40)]);
        program.push(NEWLINE);
    }
    Image::new(&program, &[END_OF_VARIABLES], 0).unwrap()
}

#[test]
fn a_jump_goes_to_the_first_line_in_memory_that_is_high_enough() {
    let mut random = fastrand::Rng::with_seed(1980);
    for round in 0..24 {
        // The low byte of some numbers is the code of NEWLINE.
        let mut numbers: Vec<_> = (0..random.usize(1..300))
            .map(|_| match random.u8(..4) {
                0 => 118 + 256 * random.u16(..39),
                _ => random.u16(1..10_000),
            })
            .collect();
        numbers.sort_unstable();
        if round % 4 != 1 {
            numbers.dedup();
        }
        if round % 4 == 2 {
            let (a, b) = (random.usize(..numbers.len()), random.usize(..numbers.len()));
            numbers.swap(a, b);
        }
        let image = jumping_program(&numbers, &mut random, usize::from(round % 8 == 3));
        let mut rig = Rig::with_image(RamSize::K16, &image);
        rig.begin("RUN");
        rig.run_to_next_line();
        rig.run_to_next_line();

        let highest = *numbers.iter().max().unwrap();
        let favourites = [(); 6].map(|()| random.choice(&numbers).copied().unwrap());
        for _ in 0..200 {
            let target = match random.u8(..3) {
                0 => random.u16(1..=highest),
                1 => *random.choice(&numbers).unwrap(),
                _ => random.choice(favourites).unwrap(),
            };
            let value = rig.peek_word(VARS) + 1;
            rig.poke_word(value, target);
            rig.run_to_next_line();
            let expected = numbers.iter().find(|&&number| number >= target);
            assert_eq!(Some(&rig.peek_word(PPC)), expected, "round {round}");
        }
    }
}

#[test]
fn a_program_that_renumbers_itself_is_followed() {
    let filler: String = (20..60).map(|n| format!("{n} REM FILLER\n")).collect();
    for (renumber, listing) in [
        ("POKE 16425,90", "a POKE"),
        ("POKE 17449,90", "a POKE to a repeat of RAM"),
        ("LET A=USR(16436)", "machine code"),
    ] {
        let program = image_of(&format!(
            "1 GO TO 100+N\n2 REM XXXXXX\n{filler}70 RETURN\n100 GO SUB 70\n101 {renumber}\n\
             102 LET N=9\n103 GO SUB 70\n104 STOP\n109 PRINT \"FIRST\""
        ));
        let mut rig = Rig::with_image(RamSize::K1, &program);
        rig.write(16436, &[0x3E, 90, 0x32, 0x29, 0x40, 0xC9]);
        rig.enter("LET N=0");
        rig.enter("GO TO 100");
        assert_eq!(rig.output(), ["FIRST"], "{listing}");
    }
}

#[test]
fn a_jump_is_quick_however_long_the_program() {
    let filler: String = (1..900).map(|n| format!("{n} REM ABCDEFGHIJ\n")).collect();
    let mut rig = Rig::with_listing(&format!("{filler}900 GO TO 901\n901 GO TO 900"));
    rig.begin("GO TO 900");
    for _ in 0..3 {
        rig.run_to_next_line();
    }
    assert!(
        rig.break_polls().interval < 1500,
        "walking would take 300,000 T"
    );
}
