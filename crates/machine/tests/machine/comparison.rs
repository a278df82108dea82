//! Our board beside the reference board, on the same ROM images.

use fastrand::Rng;
use zx80_machine::{CLOCK_HZ, Frame, FrameRate, Picture, RamSize};

use crate::odd_roms;
use crate::pair::Pair;
use crate::raster::{Raster, Timing, USUAL, USUAL_60_HZ};
use crate::reference::Observation;

/// Pixels from the start of a line's sync pulse to the firmware's first column.
const FIRST_TEXT_PIXEL: usize = 116;

impl Pair {
    fn recording(mut self) -> Self {
        self.ours.record_sync(true);
        self
    }

    /// Runs both, and compares the time, sync edges, frames, registers and RAM.
    fn run_and_compare(&mut self, t_states: u64, what: &str) -> Observation {
        self.ours.run_for(t_states);
        // Between the rounds of LDIR and its like, libz80ex's flags predate what is now known.
        while self.ours.peek_word(self.ours.registers().pc) & 0xF4FF == 0xB0ED
            && !self.ours.is_halted()
        {
            self.ours.step();
        }
        self.run_for(0);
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
        let seen = self.run_and_compare(t_states, what);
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
        let mut pair = Pair::new(odd_roms::machine(random)).recording();
        for _ in 0..3 {
            pair.set_keys(odd_roms::keys(random));
            pair.play_tape(&odd_roms::tape(random));
            edges += pair
                .run_and_compare(random.u64(..300_000), &format!("seed {seed}"))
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
        Pair::new(raster.machine(rate))
            .recording()
            .run_and_watch(500_000, name);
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
        Pair::new(raster.machine(FrameRate::Hz50))
            .recording()
            .run_and_watch(500_000, &format!("I = {i:02X}h"));
    }
}

#[test]
#[ignore = "needs ../shared/reference-board, Python, a C compiler and libz80ex"]
fn the_open_firmware_loads_runs_and_saves_alike() {
    for (ram, rate) in [
        (RamSize::K1, FrameRate::Hz50),
        (RamSize::K16, FrameRate::Hz60),
    ] {
        let mut pair = Pair::with_open_firmware(ram, rate).recording();
        pair.run_and_watch(CLOCK_HZ, "switching on");
        pair.load_and_run(zx80_programs::LIFE.text);
        pair.run_and_watch(3 * CLOCK_HZ, "generation 0");
        assert_eq!(pair.ours.television().picture().text_rows()[8].len(), 7);
        pair.press("1\n");
        pair.run_and_compare(CLOCK_HZ / 2, "computing");
        assert!(!pair.ours.television().picture().is_locked());
        pair.run_and_watch(16 * CLOCK_HZ, "generation 1");

        pair.press("Z\n A\n"); // a name that is unknown stops it; then LIST
        pair.run_and_watch(CLOCK_HZ, "the listing");
        pair.press("E\n");
        let saving = pair.run_and_compare(8 * CLOCK_HZ, "SAVE");
        assert!(
            saving.lines < 10 && saving.edges.len() > 5000,
            "nothing is being saved"
        );
    }
}
