use zx80_basic::sysvar::{self, offset};
use zx80_basic::{Image, ImageError};

use crate::image;

#[test]
fn the_oddities_of_real_files_are_accepted() {
    let clean = image("10 PRINT 1");
    let mut file = clean.bytes().to_vec();
    file[..offset(sysvar::VARS)].fill(0);
    file[offset(sysvar::D_FILE)..offset(sysvar::PROGRAM)].fill(0);
    *file.last_mut().unwrap() = 0x55;
    file.extend([1, 2, 3]);
    let odd = Image::parse(&file).unwrap();
    assert_eq!(odd.bytes(), &file[..clean.size()]);
    assert_eq!(odd.program_bytes(), clean.program_bytes());
    assert!(!odd.has_saved_variables());
}

#[test]
fn an_image_taken_during_input_does_not_load_into_it() {
    let clean = image("10 INPUT A");
    let mut file = clean.bytes().to_vec();
    file[offset(sysvar::FLAGX)] = 0x60;
    assert_eq!(Image::parse(&file), Ok(clean));
}

#[test]
fn every_truncation_is_named() {
    let whole = image("10 PRINT 1");
    assert_eq!(Image::parse(&[]), Err(ImageError::Empty));
    for length in 1..whole.size() {
        let error = Image::parse(&whole.bytes()[..length]).unwrap_err();
        assert!(error.to_string().contains("truncated"), "{length}: {error}");
    }
}

#[test]
fn zx81_files_are_recognised() {
    // An empty program: 116 bytes of system variables, a collapsed screen and no variables.
    let mut p = [&[0; 116][..], &[0x76; 25], &[0x80]].concat();
    p[3..13].copy_from_slice(&[0x7D, 0x40, 0x7E, 0x40, 0x96, 0x40, 0x80, 0x40, 0x97, 0x40]);
    assert_eq!(Image::parse(&p), Err(ImageError::Zx81));
    assert_eq!(
        Image::parse(&[&[0x26, 0xA7], &p[..]].concat()),
        Err(ImageError::Zx81)
    );
}

#[test]
fn other_files_are_not_images() {
    for file in [
        &b"\x7FELF\x02\x01\x01\0\0\0\0\0\0\0\0\0"[..],
        b"10 PRINT \"HELLO\"\n20 GO TO 10\n",
        &[0xFF; 60_000],
    ] {
        assert!(matches!(
            Image::parse(file),
            Err(ImageError::NotAnImage { .. })
        ));
    }
}

#[test]
fn a_second_newline_hides_what_follows() {
    let image = Image::new(&[0, 1, 0xE8, 0x76, 0x76, 0x3E, 0x76], &[0x80], 0).unwrap();
    let lines: Vec<_> = image
        .lines()
        .map(|line| (line.number, line.address, line.text))
        .collect();
    assert_eq!(lines, [(1, 0x4028, &[0xE8][..])]);
    assert_eq!(image.hidden_bytes(), [0x76, 0x3E, 0x76]);
}

#[test]
fn each_kind_of_variable_is_read() {
    let image = image(
        "#zx80:variables 66 02 01 47 28 9D FE FF A9 01 00 00 01 02 8A 2D 2E 01 EB 01 00 2C 01 47 00 80",
    );
    let shown: Vec<_> = image
        .variables()
        .map(|variable| (variable.address, variable.to_string()))
        .collect();
    let expected = [
        (0x4028, "A=258"),
        (0x402B, "BC1=-2"),
        (0x4030, "D(1)=0,513"),
        (0x4036, "E$=\"HI\""),
        (0x403A, "F=1 TO 300, NEXT goes to 71"),
    ];
    assert_eq!(
        shown,
        expected.map(|(address, text)| (address, text.to_owned()))
    );
    assert!(image.has_saved_variables());
}

#[test]
fn only_a_real_usr_call_counts() {
    assert!(image("1 IF 1 THEN LET A=1+USR(0)").has_usr_call());
    assert!(!image("1 REM USR(0)\n2 PRINT \"USR(0)\";USR").has_usr_call());
}

#[test]
fn arrays_of_fixed_size_are_counted() {
    assert_eq!(
        image("1 DIM A(255)\n2 DIM B(0)\n3 DIM B(9)\n4 DIM C(A(0))").array_bytes(),
        514 + 4
    );
}
