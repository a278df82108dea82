//! Replays the recordings of Sinclair's firmware on our board and firmware.
//!
//! `ZX80_CASE=text cargo test recordings` replays only the cases whose names contain the text.

use std::collections::BTreeMap;

use zx80_basic::{charset, sysvar};
use zx80_machine::{CLOCK_HZ, FrameRate, Key, Keys, Machine, RamSize};
use zx80_runner::open_firmware;

use crate::support::recordings::{CASES, Case, Step};

const PATIENCE: u64 = 3 * CLOCK_HZ;
const HOLD: u64 = CLOCK_HZ * 8 / 100;

/// Presses keys at the fixed pace at which the recordings were made, not the runner's.
struct Player(Machine);

impl Player {
    /// Runs until eight frames in a row have been steady.
    fn settle(&mut self, patience: u64) -> Result<(), String> {
        let deadline = self.0.now() + patience;
        let mut steady = 0;
        while steady < 8 {
            if !self.0.run_to_vertical_sync(deadline) {
                return Err("the picture did not return in time".into());
            }
            steady = if self.0.last_frame().is_steady() {
                steady + 1
            } else {
                0
            };
        }
        Ok(())
    }

    fn tap(&mut self, keys: Keys) {
        self.0.set_keys(keys);
        self.0.run_for(HOLD);
        self.0.set_keys(Keys::NONE);
    }

    fn play(&mut self, keys: &str, patience: u64) -> Result<(), String> {
        let mut rest = keys.chars().peekable();
        while let Some(character) = rest.next() {
            let key = |character| Keys::from(Key::from_char(character).unwrap());
            self.tap(match character {
                '^' => key(rest.next().unwrap()).with(Key::Shift),
                '!' => key(' '),
                _ => key(character),
            });
            if rest.peek() == Some(&'!') {
                self.0.run_for(CLOCK_HZ);
            } else {
                self.settle(patience)?;
            }
        }
        Ok(())
    }

    fn load(&mut self, image: &[u8]) -> Result<(), String> {
        self.play("W", PATIENCE)?;
        self.tap(Key::Newline.into());
        let (mut time, mut toggles) = (CLOCK_HZ, Vec::new());
        for byte in image.iter().chain(&[0x80, 0x00]) {
            for bit in (0..8).rev() {
                for _ in 0..if byte >> bit & 1 == 1 { 9 } else { 4 } {
                    toggles.extend([time, time + 488]);
                    time += 976;
                }
                time += 4225;
            }
        }
        self.0.play_tape(toggles);
        self.settle(time + 5 * CLOCK_HZ)?;
        self.0.stop_tape();
        Ok(())
    }

    fn compare(&self, step: &Step) -> Result<(), String> {
        let machine = &self.0;
        let picture = machine.television().good_picture().unwrap();
        let rows = picture.rows_from(machine.frame_rate().first_text_line());
        let mut screen: BTreeMap<_, _> = rows.into_iter().enumerate().collect();
        if let Some(report) = &step.report {
            let bottom = charset::row_text(screen.remove(&23).unwrap());
            let start: String = bottom.chars().take(report.chars().count()).collect();
            same("report", report, &start)?;
        }
        if let Some(expected) = &step.screen {
            for (y, row) in screen {
                let expected = expected.get(&y).map_or(&[][..], |codes| &codes.0);
                let show = |codes| (charset::row_text(codes), hex::encode(codes));
                same(&format!("row {y}"), show(expected), show(row))?;
            }
        }
        let [vars, e_line] =
            [sysvar::VARS, sysvar::E_LINE].map(|pointer| machine.peek_word(pointer));
        for (name, expected, addresses) in [
            ("program", &step.program, sysvar::PROGRAM..vars),
            ("variables", &step.variables, vars..e_line),
        ] {
            if let Some(expected) = expected {
                let bytes: Vec<_> = addresses.map(|address| machine.peek(address)).collect();
                same(name, hex::encode(&expected.0), hex::encode(bytes))?;
            }
        }
        if let Some(frame) = step.frame {
            same("frame", frame, machine.last_frame().period)?;
        }
        step.sysvars.iter().try_for_each(|(name, &value)| {
            same(
                name,
                value,
                machine.peek_word(sysvar::find(name).unwrap().address),
            )
        })
    }
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, expected: T, actual: T) -> Result<(), String> {
    if expected == actual {
        Ok(())
    } else {
        Err(format!("{what}: expected {expected:?}, got {actual:?}"))
    }
}

fn replay(case: &Case) -> Result<(), String> {
    let ram = RamSize::from_kilobytes(case.ram).unwrap();
    let rate = FrameRate::from_hz(case.hz).unwrap();
    let mut player = Player(Machine::new(open_firmware(), ram, rate));
    player.settle(PATIENCE)?;
    if let Some(image) = &case.image {
        player
            .load(&image.0)
            .map_err(|problem| format!("LOAD: {problem}"))?;
    }
    case.steps.iter().enumerate().try_for_each(|(index, step)| {
        player
            .play(&step.keys, PATIENCE + 10 * step.t)
            .and_then(|()| player.compare(step))
            .map_err(|problem| format!("step {index} ({}): {problem}", step.typed))
    })
}

fn replay_group(group: &str, count: usize) {
    let cases: Vec<_> = CASES.iter().filter(|case| case.group == group).collect();
    assert_eq!(cases.len(), count);
    let wanted = std::env::var("ZX80_CASE").unwrap_or_default();
    let failures: Vec<_> = cases
        .into_iter()
        .filter(|case| case.name.contains(&wanted))
        .filter_map(|case| Some(format!("{}: {}", case.name, replay(case).err()?)))
        .collect();
    assert!(
        failures.is_empty(),
        "{} failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

macro_rules! groups {
    ($($test:ident: $group:literal $count:literal,)*) => {
        $(#[test] fn $test() { replay_group($group, $count); })*

        #[test]
        fn every_case_is_in_a_group() {
            assert_eq!(CASES.len(), 0 $(+ $count)*);
        }
    };
}

groups! {
    break_key: "break" 26,
    editor: "editor" 253,
    expressions: "expressions" 497,
    input: "input" 173,
    life: "life" 12,
    machine_code: "machine-code" 22,
    memory: "memory" 88,
    print: "print" 194,
    programs: "programs" 164,
    reports: "reports" 131,
    statements: "statements" 290,
    syntax: "syntax" 436,
    system_variables: "sysvars" 117,
    variables: "variables" 162,
}

#[test]
#[ignore = "needs ../shared, Python 3 and libz80ex"]
fn all_pass_on_the_reference_board() {
    let sandbox = crate::support::Sandbox::new();
    sandbox.zx80(&["rom", "open.rom"]).success();
    let output = std::process::Command::new("python3")
        .arg("-B")
        .arg(crate::support::in_checkout(
            "../shared/reference-board/replay.py",
        ))
        .arg(sandbox.path("open.rom"))
        .args(["--jobs", "2"])
        .output()
        .unwrap();
    let table = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success(),
        "{table}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert!(
        table.contains(&format!("{} passed", CASES.len())),
        "{table}"
    );
}
