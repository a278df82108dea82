//! The runner as a library: typing, loading and saving through the pins.

use zx80_basic::{Image, code};
use zx80_machine::{CLOCK_HZ, FrameRate, Machine, RamSize};
use zx80_runner::keystroke::keys_for;
use zx80_runner::{Loaded, Runner, State, open_firmware};

use crate::support::image_of;

fn machine(ram: RamSize, rate: FrameRate) -> Runner {
    Runner::new(Machine::new(open_firmware(), ram, rate))
}

/// One REM, which makes an image of `size` bytes.
fn image_of_size(size: usize, random: &mut fastrand::Rng) -> Image {
    let text = (0..size - 45).map(|_| random.u8(..0x40) | random.u8(..) & 0x80);
    let program: Vec<_> = [0, 1, code::REM]
        .into_iter()
        .chain(text)
        .chain([code::NEWLINE])
        .collect();
    Image::new(&program, &[code::END_OF_VARIABLES], 1).unwrap()
}

#[test]
fn queued_keys_are_never_lost() {
    let mut random = fastrand::Rng::with_seed(1);
    let is_character = |&code: &u8| !(0x70..=0x77).contains(&code) && code < code::LIST;
    let typable: Vec<u8> = (0..=255)
        .filter(is_character)
        .filter(|&code| keys_for(code).is_some())
        .collect();
    assert_eq!(typable.len(), 70);
    for rate in [FrameRate::Hz50, FrameRate::Hz60] {
        let mut line = vec![code::REM];
        line.extend(&typable);
        line.extend((0..40).flat_map(|_| [typable[random.usize(..typable.len())]; 2]));
        let mut runner = machine(RamSize::K16, rate);
        runner.press(line.iter().filter_map(|&code| keys_for(code)));
        assert_eq!(runner.wait(100 * CLOCK_HZ), State::Typing);
        line.extend([code::CURSOR, code::NEWLINE]);
        assert_eq!(runner.edit_line(), Some(&line[..]));
    }
}

#[test]
fn images_of_every_awkward_size_load() {
    let mut random = fastrand::Rng::with_seed(2);
    // E_LINE arrives a byte at a time, so sizes whose low byte is near its own address are risky.
    for size in (0x108..0x10E).chain([46, 0x1FF, 0x200, 0x201, 0x30B, Image::MAX_SIZE_IN_1K]) {
        for rate in [FrameRate::Hz50, FrameRate::Hz60] {
            let image = image_of_size(size, &mut random);
            let mut runner = machine(RamSize::K1, rate);
            assert_eq!(runner.load(&image).unwrap(), Loaded::InEditor, "{size}");
            assert_eq!(
                runner.image().unwrap().program_bytes(),
                image.program_bytes()
            );
        }
    }
}

#[test]
fn the_largest_image_for_each_ram_can_be_run() {
    for ram in RamSize::ALL {
        let mut runner = Runner::switch_on(ram);
        let mut random = fastrand::Rng::with_seed(3);
        assert!(
            runner
                .load(&image_of_size(ram.bytes() - 43, &mut random))
                .is_err()
        );
        runner
            .load(&image_of_size(ram.bytes() - 44, &mut random))
            .unwrap();
        runner.enter("RUN").unwrap();
        assert!(matches!(runner.wait(10 * CLOCK_HZ), State::Report(report) if report.code == 0));
    }
}

#[test]
fn what_save_sends_is_recorded() {
    let mut runner = Runner::switch_on(RamSize::K1);
    runner.load(&image_of("10 PRINT \"KEPT\"")).unwrap();
    runner.enter("SAVE").unwrap();
    assert_eq!(runner.wait(2 * CLOCK_HZ), State::Saving);
    assert_eq!(runner.wait(60 * CLOCK_HZ), State::Editor);
    let saved = Image::parse(&runner.take_saved().unwrap()).unwrap();
    assert_eq!(
        saved.program_bytes(),
        runner.image().unwrap().program_bytes()
    );
    assert_eq!(runner.take_saved(), None);
}

#[test]
fn a_refused_line_leaves_the_machine_as_it_was() {
    let mut runner = Runner::switch_on(RamSize::K1);
    runner.go_to_editor().unwrap();
    let before = runner.machine().snapshot();
    assert!(runner.enter("PRINT \"A█\"").is_err());
    assert!(runner.answer("1").is_err());
    assert_eq!(runner.machine().snapshot(), before);
}
