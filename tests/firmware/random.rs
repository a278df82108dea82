//! Seeded random keys and lines. `ZX80_SEED=n` tries others.

use fastrand::Rng;
use zx80_basic::code::{self, CURSOR, NEWLINE};
use zx80_basic::syntax::{Type, check_answer, check_line};
use zx80_basic::sysvar::{
    D_FILE, DF_EA, DF_END, E_LINE, ERR_NR, FLAGX, P_PTR, PROGRAM, VARS, X_PTR,
};
use zx80_basic::{charset, tokenize_line};
use zx80_machine::{Key, Keys, RamSize};
use zx80_runner::keystroke::{DOWN, EDIT, HOME, LEFT, RIGHT, RUBOUT, UP, keys_for};

use super::rig::{FRAME, Rig};

fn seeded(salt: u64) -> Rng {
    let seed = std::env::var("ZX80_SEED").map_or(0, |seed| seed.parse().unwrap());
    Rng::with_seed(1000 * seed + salt)
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    *random.choice(choices).unwrap()
}

fn number(random: &mut Rng, depth: u8) -> String {
    let leaves = ["0", "1", "7", "255", "32767", "A", "B", "I", "AB", "A1"];
    let Some(depth) = depth.checked_sub(1) else {
        return pick(random, &leaves).into();
    };
    let (left, right) = (number(random, depth), number(random, depth / 2));
    match random.u8(..7) {
        0 => format!("{}({left})", pick(random, &["", "A", "ABS", "RND", "PEEK"])),
        1 => format!("{}{left}", pick(random, &["-", "NOT "])),
        2 => format!("CODE({})", string(random, depth)),
        3 => format!("({}<{})", string(random, depth), string(random, 0)),
        _ => {
            let operators = ["+", "-", "*", "/", "**", "=", ">", " AND ", " OR "];
            format!("{left}{}{right}", pick(random, &operators))
        }
    }
}

fn string(random: &mut Rng, depth: u8) -> String {
    match (depth.checked_sub(1), random.u8(..4)) {
        (Some(depth), 0) => format!("TL$({})", string(random, depth)),
        (Some(depth), 1) => format!("CHR$({})", number(random, depth)),
        (Some(depth), 2) => format!("STR$({})", number(random, depth)),
        _ => pick(
            random,
            &["A$", "B$", "\"\"", "\"A+B\"", "\"SOME MORE TEXT\""],
        )
        .into(),
    }
}

/// A sound statement, often a hungry one. Never POKE or USR, which may do anything.
fn statement(random: &mut Rng) -> String {
    let depth = random.u8(..4);
    let (n, s, line) = (
        number(random, depth),
        string(random, depth),
        random.u8(..12),
    );
    let (letter, size) = (pick(random, &["A", "B", "I"]), 255 >> random.u8(..8));
    match random.u8(..16) {
        0 | 1 => format!("LET {}={n}", pick(random, &["A", "B", "AB", "A1", "A(1)"])),
        2 => format!("LET {letter}$={s}"),
        3 | 4 => format!("DIM {letter}({size})"),
        5 => format!("PRINT {n},{s};"),
        6 => format!("PRINT {s}"),
        7 => format!("FOR {letter}=1 TO {n}"),
        8 => format!("NEXT {letter}"),
        9 => format!("IF {n} THEN {}", statement(random)),
        10 => format!("INPUT {}", pick(random, &["A", "A$", "A(I)", "AB"])),
        11 | 12 => format!("GO TO {line}"),
        13 => format!("GO SUB {line}"),
        14 => format!("LET {letter}=1"),
        _ => pick(
            random,
            &["RETURN", "RUN", "CLS", "CONTINUE", "LIST 5", "REM"],
        )
        .into(),
    }
}

fn line(random: &mut Rng) -> Vec<u8> {
    let number = if random.bool() {
        random.u8(1..12).to_string()
    } else {
        String::new()
    };
    tokenize_line(&format!("{number} {}", statement(random))).unwrap()
}

/// What someone might do next: a whole line, some editing, one key leant on, or any keys at all.
fn keystrokes(random: &mut Rng) -> Vec<Keys> {
    let editing = [UP, DOWN, LEFT, RIGHT, HOME, EDIT, RUBOUT, NEWLINE];
    let leant_on = [
        code::OPEN_BRACKET,
        code::THEN,
        code::MINUS,
        code::DIGIT_9,
        RUBOUT,
    ];
    let codes = match random.u8(..16) {
        0..10 => [line(random), vec![NEWLINE]].concat(),
        10 => vec![code::DIGIT_9, NEWLINE],
        11 | 12 => (0..6).map(|_| pick(random, &editing)).collect(),
        13 => vec![pick(random, &leant_on); random.usize(..60)],
        _ => {
            let mut any = || Keys::from(pick(random, &Key::ALL)).with(pick(random, &Key::ALL[..2]));
            let mut keys: Vec<_> = (0..4).map(|_| any()).collect();
            keys.extend((0..6).map(|_| Keys::from(pick(random, &Key::ALL))));
            return keys;
        }
    };
    codes.into_iter().filter_map(keys_for).collect()
}

fn assert_sound(rig: &Rig) {
    let pointers = [VARS, E_LINE, D_FILE, DF_EA, DF_END].map(|pointer| rig.peek_word(pointer));
    assert!(
        pointers.is_sorted() && pointers[0] >= PROGRAM,
        "{pointers:X?}"
    );
    assert!(pointers[4] + 4 <= rig.registers().sp);
    assert_eq!(rig.peek(rig.ram_top() - 1), 0x3F);
    assert_eq!(rig.variables().last(), Some(&code::END_OF_VARIABLES));
    assert!(rig.image().hidden_bytes().is_empty());
    let newlines = rig
        .display_file()
        .into_iter()
        .filter(|&code| code == NEWLINE);
    assert!((25..=26).contains(&newlines.count()));
    let line = rig.edit_line();
    assert!(line.is_empty() || rig.peek(rig.peek_word(P_PTR)) == CURSOR);
}

fn survives_random_keys(ram: RamSize, salt: u64) {
    let mut random = seeded(salt);
    for _ in 0..4 {
        let mut rig = Rig::new(ram);
        for _ in 0..60 {
            // Get out of a line that can never be finished, now and then, and past a report.
            let stuck = rig.peek_word(X_PTR) != 0 && rig.edit_line().len() > 2 && random.bool();
            let mut keys = match stuck {
                true => [RIGHT, RUBOUT]
                    .map(|code| vec![keys_for(code).unwrap(); rig.edit_line().len()])
                    .concat(),
                false => vec![Key::Newline.into(); usize::from(rig.edit_line().is_empty())],
            };
            keys.extend(keystrokes(&mut random));
            for keys in keys {
                if keys == Key::Newline.into() && rig.edit_line().contains(&code::POKE) {
                    continue;
                }
                rig.tap(keys);
                if !rig.settles_within(30 * FRAME) {
                    rig.set_keys(Key::Space.into());
                    rig.settle();
                    rig.set_keys(Keys::NONE);
                    rig.settle();
                }
                assert_sound(&rig);
            }
        }
    }
}

#[test]
fn no_keys_crash_or_hang_1k() {
    survives_random_keys(RamSize::K1, 1);
}

#[test]
fn no_keys_crash_or_hang_16k() {
    survives_random_keys(RamSize::K16, 16);
}

#[test]
fn with_little_memory_a_statement_does_the_same_or_reports_it() {
    const WAIT_FOR_KEY: u16 = 0x013F;
    let variables = "1 DIM A(255)\n2 LET A=1\n3 LET B=2\n4 LET AB=3\n5 LET A1=4\n6 LET I=0\n\
                     7 LET A$=\"ONE\"\n8 LET B$=\"\"";
    let mut random = seeded(3);
    let mut refusals = 0;
    for _ in 0..150 {
        let statement = statement(&mut random);
        let unfit = ["GO ", "RUN", "CONTINUE", "LIST", "INPUT", "PEEK"];
        if unfit.iter().any(|word| statement.contains(word)) {
            continue;
        }
        // One row is left, so the least room is kept for NLs.
        let rows = "9 FOR J=1 TO 22\n10 PRINT\n11 NEXT J\n12 PRINT 1;";
        let mut ready = Rig::with_listing(&format!("{variables}\n{rows}\n20 {statement}"));
        ready.run_up_to(20);
        let outcome = |free: u16| {
            let mut rig = ready.clone();
            rig.lower_top_to(ready.peek_word(DF_END) + free);
            rig.lowest_sp_until(|rig| rig.registers().pc == WAIT_FOR_KEY);
            let output = rig.between(D_FILE, DF_EA);
            (rig.peek(ERR_NR).wrapping_add(1), rig.variables(), output)
        };
        let roomy = outcome(4000);
        for free in (27..70).step_by(3) {
            let cramped = outcome(free);
            let refused = matches!(cramped.0, 3 | 4) || cramped.0 == roomy.0 && roomy.0 != 0;
            assert!(cramped == roomy || refused, "{statement}, {free} free");
            refusals += usize::from(cramped != roomy);
        }
    }
    assert!(refusals > 100);
}

/// A sound line with a few codes changed, added or removed.
fn damaged(mut codes: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    for _ in 0..random.u8(..4) {
        let code = match random.u8(..4) {
            0 => random.u8(..0x40),
            1 => random.u8(code::THEN..),
            _ => charset::typed(
                random
                    .choice(" \"$()1A=,".chars().collect::<Vec<_>>())
                    .unwrap(),
            )
            .unwrap(),
        };
        let place = random.usize(..=codes.len());
        let end = (place + random.usize(..2)).min(codes.len());
        codes.splice(place..end, vec![code; usize::from(random.u8(..4) > 0)]);
    }
    codes
}

#[test]
fn the_syntax_marker_and_the_tokenizers_check_agree() {
    let mut rig = Rig::new(RamSize::K16);
    rig.pause();
    let (routine, start) = (
        zx80_firmware::value_of("check_line").unwrap(),
        rig.peek_word(E_LINE),
    );
    let mut random = seeded(7);
    let mut faults = 0;
    for _ in 0..6000 {
        let (answer, flagx) = pick(
            &mut random,
            &[
                (None, 0),
                (None, 0),
                (Some(Type::Number), 0x60),
                (Some(Type::String), 0x20),
            ],
        );
        let sound = match (answer, random.u8(..8)) {
            (Some(_), 0..4) => {
                tokenize_line(&format!("PRINT {}", number(&mut random, 3))).unwrap()[1..].to_vec()
            }
            (Some(_), _) => {
                tokenize_line(&format!("PRINT {}", string(&mut random, 3))).unwrap()[1..].to_vec()
            }
            (None, 0) => tokenize_line("9999 POKE USR(1),2").unwrap(),
            (None, _) => line(&mut random),
        };
        let codes = damaged(sound, &mut random);
        let cursor = random.usize(..=codes.len());
        rig.write(
            start,
            &[&codes[..cursor], &[CURSOR], &codes[cursor..], &[NEWLINE]].concat(),
        );
        rig.poke_word(P_PTR, start + cursor as u16);
        rig.poke(FLAGX, flagx);
        rig.call(routine);

        let marker = rig.peek_word(X_PTR).checked_sub(start).map(usize::from);
        let position = marker.map(|marker| marker - usize::from(marker > cursor));
        let checked =
            answer.map_or_else(|| check_line(&codes), |wanted| check_answer(&codes, wanted));
        let expected = checked.err().map(|fault| fault.position);
        assert_eq!(position, expected, "{answer:?} {codes:02X?}");
        faults += usize::from(position.is_some());
    }
    assert!((1000..5000).contains(&faults));
}
