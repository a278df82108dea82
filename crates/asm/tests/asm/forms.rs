//! Every opcode: through the disassembler and back, and against an independent assembler.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use zx80_asm::{Instruction, assemble, disassemble};

fn decode(address: u16, code: &[u8]) -> Instruction {
    disassemble(address, |at| code[usize::from(at.wrapping_sub(address))])
}

/// Every opcode after every prefix, with these bytes as its operands.
fn all_codes(x: u8, y: u8) -> impl Iterator<Item = [u8; 4]> {
    (0..=255).flat_map(move |opcode| {
        let plain = [[opcode, x, y, x]];
        let prefixed = [0xCB, 0xED, 0xDD, 0xFD].map(|prefix| [prefix, opcode, x, y]);
        let indexed_bits = [0xDD, 0xFD].map(|prefix| [prefix, 0xCB, x, opcode]);
        [&plain[..], &prefixed, &indexed_bits].concat()
    })
}

/// The encodings that merely repeat another one.
fn is_duplicate(bytes: &[u8]) -> bool {
    match *bytes {
        [0xED, 0x63 | 0x6B, ..] => true,
        [0xED, opcode @ 0x40..=0x7F] => {
            (4..=6).contains(&(opcode & 7))
                && ![0x44, 0x45, 0x4D, 0x46, 0x56, 0x5E].contains(&opcode)
        }
        [0xDD | 0xFD, 0xCB, _, opcode @ 0x40..=0x7F] => opcode & 7 != 6,
        _ => false,
    }
}

#[test]
fn every_opcode_survives_disassembly_and_assembly() {
    let mut random = fastrand::Rng::with_seed(80);
    for (x, y) in [
        (0, 0),
        (0x7F, 0x80),
        (0x80, 0xFF),
        (random.u8(..), random.u8(..)),
    ] {
        for code in all_codes(x, y) {
            let address = if x == 0x80 { 0 } else { random.u16(..0xFFFC) };
            let instruction = decode(address, &code);
            let bytes = assemble(&format!("org {address}\n{instruction}"))
                .unwrap()
                .bytes;
            if bytes != instruction.bytes {
                assert_eq!(decode(address, &bytes).to_string(), instruction.to_string());
            }
            assert_eq!(
                bytes != instruction.bytes,
                is_duplicate(&instruction.bytes),
                "{instruction}"
            );
        }
    }
}

#[test]
fn undocumented_and_awkward_forms_have_their_known_bytes() {
    let cases: &[(&str, &[u8])] = &[
        ("in f,(c)", &[0xED, 0x70]),
        ("out (c),0", &[0xED, 0x71]),
        ("rlc (ix+$01),b", &[0xDD, 0xCB, 1, 0x00]),
        ("set 7,(iy-$02),a", &[0xFD, 0xCB, 0xFE, 0xFF]),
        ("res 1,(ix+$00),h", &[0xDD, 0xCB, 0, 0x8C]),
        ("bit 2,(iy+$19)", &[0xFD, 0xCB, 0x19, 0x56]),
        ("ld ixh,ixl", &[0xDD, 0x65]),
        ("ld h,(ix+$03)", &[0xDD, 0x66, 3]),
        ("ld (iy+$03),$04", &[0xFD, 0x36, 3, 4]),
        ("ld hl,($1234)", &[0x2A, 0x34, 0x12]),
        ("jp (ix)", &[0xDD, 0xE9]),
        ("jr c,$0000", &[0x38, 0xFE]),
        ("ld e,$05", &[0x1E, 5]),
        ("rst $38", &[0xFF]),
        ("db $ED,$00", &[0xED, 0]),
    ];
    for &(text, bytes) in cases {
        assert_eq!(assemble(text).unwrap().bytes, bytes, "{text}");
        assert_eq!(decode(0, bytes).to_string(), text);
    }
}

#[test]
fn a_prefix_that_changes_nothing_stands_alone() {
    for next in [0x00, 0x76, 0xEB, 0xD9, 0xDD, 0xED] {
        assert_eq!(decode(0, &[0xDD, next]).to_string(), "db $DD");
    }
}

#[test]
fn addresses_can_be_shown_by_name() {
    let named =
        |code: &[u8]| decode(0, code).with_names(|address| (address == 8).then_some("error"));
    assert_eq!(named(&[0xCF]), "rst error");
    assert_eq!(named(&[0x18, 6]), "jr error");
    assert_eq!(named(&[0x3A, 8, 0]), "ld a,(error)");
    assert_eq!(named(&[0x3E, 8]), "ld a,$08");
    assert_eq!(named(&[0xC3, 9, 0]), "jp $0009");
}

#[test]
#[ignore = "needs pasmo"]
fn every_form_assembles_as_in_pasmo() {
    // pasmo lacks the two undocumented port forms, and the ones that copy a result to a register.
    let pasmo_has = |instruction: &Instruction| match instruction.bytes[..] {
        [0xED, 0x70 | 0x71] => false,
        [0xDD | 0xFD, 0xCB, _, opcode] => opcode & 7 == 6,
        _ => instruction.mnemonic != "db",
    };
    let folder = tempfile::tempdir().unwrap();
    for (x, y) in [(0x12, 0x34), (0x85, 0xFE)] {
        let (mut source, mut address) = ("\torg $1000\n".to_owned(), 0x1000);
        let mut forms = BTreeSet::new();
        let mut expected = Vec::new();
        for code in all_codes(x, y) {
            let instruction = decode(address, &code);
            if pasmo_has(&instruction)
                && !is_duplicate(&instruction.bytes)
                && forms.insert(instruction.bytes.clone())
            {
                source += &format!("\t{instruction}\n");
                address += instruction.bytes.len() as u16;
                expected.extend(instruction.bytes);
            }
        }
        // Plain, CB, ED, and for each index register its own page and its CB page.
        assert_eq!(forms.len(), 252 + 256 + 56 + 2 * (85 + 32));

        fs::write(folder.path().join("forms.asm"), &source).unwrap();
        let pasmo = Command::new("pasmo")
            .args(["forms.asm", "forms.bin"])
            .current_dir(&folder)
            .output();
        let pasmo = pasmo.expect("pasmo should be installed");
        assert!(
            pasmo.status.success(),
            "{}",
            String::from_utf8_lossy(&pasmo.stderr)
        );
        assert_eq!(fs::read(folder.path().join("forms.bin")).unwrap(), expected);
        assert_eq!(assemble(&source).unwrap().bytes, expected);
        assert_eq!(assemble(&source.to_uppercase()).unwrap().bytes, expected);
    }
}
