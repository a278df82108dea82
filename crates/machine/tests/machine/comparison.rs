//! Our board beside the reference board, on the same ROM images.

use fastrand::Rng;
use zx80_machine::{Frame, FrameRate, Keys, Machine, Picture};

use crate::odd_roms;
use crate::raster::{Raster, Timing, USUAL, USUAL_60_HZ};
use crate::reference::{Observation, Reference};

/// Pixels from the start of a line's sync pulse to the firmware's first column.
const FIRST_TEXT_PIXEL: usize = 116;

struct Pair {
    ours: Machine,
    theirs: Reference,
}

impl Pair {
    fn new(mut ours: Machine) -> Self {
        ours.record_sync(true);
        Self {
            theirs: Reference::like(&ours),
            ours,
        }
    }

    fn set_keys(&mut self, keys: Keys) {
        self.ours.set_keys(keys);
        self.theirs.set_keys(keys);
    }

    fn play_tape(&mut self, toggles: &[u64]) {
        self.ours.play_tape(toggles);
        self.theirs.play_tape(toggles);
    }

    /// Runs both, and compares the time, sync edges, frames, registers and RAM.
    fn run_for(&mut self, t_states: u64, what: &str) -> Observation {
        self.ours.run_for(t_states);
        self.theirs.run_until(self.ours.now());
        let seen = self.theirs.observe(true);

        let edges: Vec<_> = self
            .ours
            .take_sync_edges()
            .iter()
            .map(|edge| (edge.time, u8::from(edge.high)))
            .collect();
        let first_difference = edges
            .iter()
            .zip(&seen.edges)
            .find(|(ours, theirs)| ours != theirs);
        assert_eq!(
            (first_difference, edges.len()),
            (None, seen.edges.len()),
            "{what}: sync edges"
        );
        assert_eq!(self.ours.now(), seen.now, "{what}: time");
        assert_eq!(
            self.ours.last_frame(),
            Frame {
                period: seen.period,
                lines: seen.lines
            },
            "{what}"
        );
        let r = self.ours.registers();
        let registers = [
            r.af(),
            r.bc,
            r.de,
            r.hl,
            r.af_alt,
            r.bc_alt,
            r.de_alt,
            r.hl_alt,
            r.ix,
            r.iy,
            r.sp,
            r.i.into(),
        ];
        assert_eq!(registers, seen.registers, "{what}: registers");
        assert_eq!(hex::encode(self.ours.ram()), seen.ram, "{what}: RAM");
        seen
    }

    /// The same, and then the last frame's codes and pixels. Only for a signal that a set can hold.
    fn run_and_watch(&mut self, t_states: u64, what: &str) {
        let seen = self.run_for(t_states, what);
        let picture = self.ours.television().picture();
        assert!(picture.is_locked(), "{what}");
        for (line, codes) in seen.codes.iter().enumerate() {
            assert_eq!(
                &hex::encode(picture.codes(line)),
                codes,
                "{what}: codes on line {line}"
            );
        }
        let mut black_pixels = 0;
        for (line, pixels) in seen.pixels.iter().enumerate() {
            for (pixel, _) in pixels.match_indices('1') {
                let x = pixel + Picture::TEXT_LEFT - FIRST_TEXT_PIXEL;
                let y = line + Picture::TEXT_TOP - self.ours.frame_rate().first_text_line();
                assert!(picture.is_black(x, y), "{what}: pixel {x},{y}");
                black_pixels += 1;
            }
        }
        assert!(black_pixels > 0, "{what}");
        assert_eq!(
            picture.pixels().filter(|&black| black).count(),
            black_pixels,
            "{what}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/reference-board, Python, a C compiler and libz80ex"]
fn odd_roms_run_alike() {
    let mut edges = 0;
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let mut pair = Pair::new(odd_roms::machine(random));
        for _ in 0..3 {
            pair.set_keys(odd_roms::keys(random));
            pair.play_tape(&odd_roms::tape(random));
            edges += pair
                .run_for(random.u64(..300_000), &format!("seed {seed}"))
                .edges
                .len();
        }
    }
    assert!(edges > 50_000, "only {edges} edges were compared");
}

#[test]
#[ignore = "needs ../shared/reference-board, Python, a C compiler and libz80ex"]
fn display_programs_draw_alike() {
    let game = Timing {
        pulse: 9000,
        first_text_line: 43,
        lines: 290,
    };
    let cases = [
        ("usual", Raster::new(1, &[USUAL]), FrameRate::Hz50),
        ("60 Hz", Raster::new(2, &[USUAL_60_HZ]), FrameRate::Hz60),
        (
            "game",
            Raster {
                line: 217,
                last_line: 50,
                ..Raster::new(3, &[game])
            },
            FrameRate::Hz50,
        ),
        (
            "odd I",
            Raster {
                i: 0x9F,
                ..Raster::new(4, &[USUAL])
            },
            FrameRate::Hz50,
        ),
        (
            "code as shapes",
            Raster {
                i: 0x02,
                ..Raster::new(5, &[USUAL])
            },
            FrameRate::Hz50,
        ),
    ];
    for (name, raster, rate) in cases {
        Pair::new(raster.machine(rate)).run_and_watch(500_000, name);
    }
}

#[test]
#[ignore = "needs ../shared/reference-board, Python, a C compiler and libz80ex"]
fn true_high_resolution_draws_alike() {
    for i in [0x40, 0x41, 0x7F, 0xC2] {
        let raster = Raster {
            i,
            ..Raster::new(6, &[USUAL])
        };
        Pair::new(raster.machine(FrameRate::Hz50)).run_and_watch(500_000, &format!("I = {i:02X}h"));
    }
}
