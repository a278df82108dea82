//! Labels, expressions and directives.

use std::fs;

use zx80_asm::{SymbolKind, assemble, assemble_file};

fn bytes(source: &str) -> Vec<u8> {
    assemble(source).unwrap().bytes
}

#[test]
fn expressions_follow_c() {
    let cases = [
        ("123 + $FF + 0xff + 0FFh + 0Bh", 899),
        ("%1010 % %11", 1),
        ("7%4", 3),
        ("'A' + \"'\" + ';' + ','", 207),
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2", 5),
        ("-7 / 2", -3),
        ("1 << 2 + 1", 8),
        ("256 >> 4 < 17", 1),
        ("1 | 6 ^ 3 & 2", 5),
        ("2 == 2 && 1 != 1 || 3 >= 3", 1),
        ("(2 <= 1) + (2 > 1)", 1),
        ("!0 + !5 + ~1", -1),
        ("high $1234 + 1", 0x13),
        ("LOW($1234 + 1)", 0x35),
        ("high -1", 0xFF),
        ("$ + 1", 0x101),
    ];
    for (text, value) in cases {
        let assembly = assemble(&format!("org $100\nX equ {text}")).unwrap();
        assert_eq!(assembly.value_of("X"), Some(value), "{text}");
    }
}

#[test]
fn only_brackets_round_everything_mean_memory() {
    assert_eq!(bytes("ld a,(1+2)*3"), [0x3E, 9]);
    assert_eq!(bytes("ld a,(1)+(2)"), [0x3E, 3]);
    assert_eq!(bytes("ld a,((1+2)*3)"), [0x3A, 9, 0]);
    assert_eq!(bytes("ld a,(')')"), [0x3A, 41, 0]);
    assert_eq!(bytes("LD A, ( IX - 1 + 3 )"), [0xDD, 0x7E, 2]);
    assert_eq!(bytes("ld a,(iy)"), [0xFD, 0x7E, 0]);
    assert_eq!(bytes("ld a,(ixy)\nixy:"), [0x3A, 3, 0]);
}

#[test]
fn comments_and_quotes_do_not_confuse_each_other() {
    assert_eq!(bytes("ex af,af' ; it's the other one"), [0x08]);
    assert_eq!(
        bytes(r#"db "a;b,\"", 'c'|$80, '\' ; "open"#),
        b"a;b,\"\xE3\\"
    );
    assert_eq!(
        bytes("\u{FEFF}; £ first\r\n\r\nend: ; alone\r\n\tnop\r\n"),
        [0]
    );
}

#[test]
fn the_accumulator_may_be_named() {
    assert_eq!(bytes("sub a,b\ncp a,5\nand a"), [0x90, 0xFE, 5, 0xA7]);
}

#[test]
fn local_labels_belong_to_the_label_before() {
    let source = "one: nop\nSIZE equ 1\n.loop: jr .loop\ntwo: jr .loop\n.loop: jp one.loop";
    assert_eq!(bytes(source), [0, 0x18, 0xFE, 0x18, 0, 0xC3, 1, 0]);
}

#[test]
fn names_may_be_used_before_they_are_defined() {
    let source =
        "ds COUNT, 7\nbit BIT,a\ndw SIZE\nCOUNT equ BIT - 1\nBIT: equ 3\nSIZE equ end - 1\nend:";
    assert_eq!(bytes(source), [7, 7, 0xCB, 0x5F, 5, 0]);
}

#[test]
fn org_sets_the_origin_and_then_pads() {
    let assembly =
        assemble("org $5000\norg $4000\ndb 1\norg $4003\nds 1\nassert $ == $4004").unwrap();
    assert_eq!(
        (assembly.origin, assembly.bytes),
        (0x4000, vec![1, 0xFF, 0xFF, 0])
    );
}

#[test]
fn the_symbol_table_tells_labels_from_constants() {
    let symbols = assemble("N equ -1\nstart: nop\n.end:").unwrap().symbols;
    let found: Vec<_> = symbols
        .iter()
        .map(|symbol| (&*symbol.name, symbol.value, symbol.kind))
        .collect();
    let (constant, label) = (SymbolKind::Constant, SymbolKind::Label);
    assert_eq!(
        found,
        [
            ("N", -1, constant),
            ("start", 0, label),
            ("start.end", 1, label)
        ]
    );
}

#[test]
fn includes_are_found_beside_the_file_that_names_them() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["main.asm", "parts/one.asm", "parts/two.asm"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("parts")).unwrap();
    fs::write(&files[0], "db 1\ninclude \"parts/one.asm\"\ndb 4").unwrap();
    fs::write(&files[1], "db 2\ninclude \"two.asm\"").unwrap();
    fs::write(&files[2], "db 3").unwrap();
    let assembly = assemble_file(&files[0]).unwrap();
    assert_eq!(assembly.bytes, [1, 2, 3, 4]);
    assert_eq!(assembly.files, files);

    fs::write(&files[2], "\ninclude \"../main.asm\"").unwrap();
    let mistake = assemble_file(&files[0]).unwrap_err().mistakes.remove(0);
    assert_eq!((&mistake.file, mistake.line), (&files[2], 2));
    assert!(mistake.message.ends_with("includes itself"));
}
