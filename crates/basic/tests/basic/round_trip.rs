//! Image to listing to image.

use fastrand::Rng;
use zx80_basic::sysvar::{self, offset};
use zx80_basic::{Form, Image, Listing, list};

use crate::image;

#[track_caller]
fn read_back(original: &Image, text: &str, form: Form) -> Image {
    let listing = Listing::read(text.as_bytes(), form);
    let again = listing
        .image()
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(again.program_bytes(), original.program_bytes(), "{text}");
    assert_eq!(again.variable_bytes(), original.variable_bytes(), "{text}");
    again.clone()
}

/// Bytes that are mostly the stuff of programs, so that every rule of the lister is met.
fn bytes(random: &mut Rng, most: usize) -> Vec<u8> {
    let pieces: [&[u8]; 20] = [
        &[0],
        &[1],
        &[2],
        &[0x0C],
        &[0x0D],
        &[0x0E],
        &[0x1D],
        &[0x26],
        &[0x39, 0x34],
        &[0x34, 0x37],
        &[0xD5],
        &[0xDE],
        &[0xE3],
        &[0xF4],
        &[0xFE],
        &[0x80],
        &[0x76],
        &[0x76, 0, 9],
        &[0x76, 0, 20, 0xF4],
        &[0x76, 1, 0, 0xFE],
    ];
    let mut bytes = Vec::new();
    for _ in 0..random.usize(..most) {
        match random.u8(..4) {
            0 => bytes.push(random.u8(..)),
            _ => bytes.extend(pieces[random.usize(..pieces.len())]),
        }
    }
    bytes
}

#[test]
fn any_image_comes_back_the_same() {
    let mut random = Rng::with_seed(80);
    for _ in 0..4000 {
        let program = [&[0, random.u8(..3)], &bytes(&mut random, 40)[..]].concat();
        let mut file = Image::new(&program, &bytes(&mut random, 10), 0)
            .unwrap()
            .bytes()
            .to_vec();
        let spoilt = random.usize(..offset(sysvar::PROGRAM));
        if !(offset(sysvar::E_LINE)..offset(sysvar::D_FILE)).contains(&spoilt) {
            file[spoilt] = random.u8(..);
        }
        let original = Image::parse(&file).unwrap();
        for form in [Form::Bas, Form::B80] {
            let text = list(&original, form);
            assert!(form == Form::Bas || text.is_ascii(), "{text}");
            assert!(text.lines().all(|line| line.trim_end() == line), "{text}");
            let again = read_back(&original, &text, form);
            assert_eq!(list(&again, form), text);
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_comes_back_the_same() {
    let sound =
        image("10 DIM A(1)\n20 LET A$=\"HI\"\n#zx80:variables 47 A8 01 00 A6 00 01 00 86 2D 01 80");
    let mut random = Rng::with_seed(81);
    let mut accepted = 0;
    for _ in 0..5000 {
        let mut file = sound.bytes().to_vec();
        for _ in 0..random.usize(..8) {
            file[random.usize(..sound.size())] = random.u8(..);
        }
        file.resize_with(sound.size() + random.usize(..8) - 2, || random.u8(..));
        if let Ok(damaged) = Image::parse(&file) {
            assert!(damaged.least_ram() > damaged.size());
            assert!(
                damaged
                    .variables()
                    .all(|variable| !variable.to_string().contains(char::is_control))
            );
            read_back(&damaged, &list(&damaged, Form::Bas), Form::Bas);
            accepted += 1;
        }
    }
    assert!((1000..5000).contains(&accepted), "{accepted}");
}

#[test]
fn the_smallest_and_largest_images_come_back() {
    let mut random = Rng::with_seed(16);
    let largest: Vec<u8> = (0..Image::MAX_SIZE - 41)
        .map(|_| random.u8(..0x77))
        .collect();
    for program in [&[], &largest[..]] {
        let original = Image::new(program, &[0x80], 0).unwrap();
        read_back(&original, &list(&original, Form::Bas), Form::Bas);
    }
}

#[test]
fn an_ordinary_program_lists_as_ordinary_text() {
    let text = "5 REM  A \"GAME\", FOR £1\n10 FOR I=-1 TO 2**3\n20 IF NOT I=1 AND NOT (TOTAL OR I) THEN PRINT \"▌█%A+ \";CHR$(I),\n30 GO SUB 100\n40 RUN\n";
    assert_eq!(list(&image(text), Form::Bas), text);
    let ascii = text
        .replace('£', "#")
        .replace('▌', "\\: ")
        .replace('█', "\\::");
    assert_eq!(list(&image(text), Form::B80), ascii);
}

/// This notation is in people's files, so it must always be read like this.
#[test]
fn the_notation_for_unusual_images() {
    let text = r#"#zx80:as-stored
20 LET A\00=\001
0 REM \3E\01\C9
0 LET \39O=1
7
16383 PRINT "\13\D5";\DA
#zx80:hidden 76 C9
#zx80:variables 66 05 00  # A=5
#zx80:variables 80
#zx80:set E_PPC=20 SEED=7
"#;
    let image = image(text);
    let program: [&[u8]; 6] = [
        &[0, 20, 0xF0, 0x26, 0, 0xE3, 0, 0x1D, 0x76],
        &[0, 0, 0xFE, 0x3E, 0x01, 0xC9, 0x76],
        &[0, 0, 0xF0, 0x39, 0x34, 0xE3, 0x1D, 0x76],
        &[0, 7, 0x76],
        &[0x3F, 0xFF, 0xF4, 0x01, 0x13, 0xD5, 0x01, 0xD7, 0xDA, 0x76],
        &[0x76, 0xC9],
    ];
    assert_eq!(image.program_bytes(), program.concat());
    assert_eq!(image.variable_bytes(), [0x66, 5, 0, 0x80]);
    assert_eq!(image.current_line(), 20);
    assert_eq!(list(&image, Form::Bas), text.replace(r"\DA", "("));
}

#[test]
fn a_self_starting_tape_keeps_its_system_variables_too() {
    let mut file = vec![0; 0x13D];
    file[offset(sysvar::VARS)..][..4].copy_from_slice(&[0x2C, 0x40, 0x3D, 0x41]);
    file[offset(sysvar::DEST)] = 0x99;
    file[offset(sysvar::PROGRAM)..][..5].copy_from_slice(&[0x00, 0x01, 0x65, 0x76, 0x80]);
    file[0x40..0x42].copy_from_slice(&[0x18, 0xFE]);
    let original = Image::parse(&file).unwrap();
    assert_eq!(
        read_back(&original, &list(&original, Form::B80), Form::B80).bytes(),
        file
    );
}
