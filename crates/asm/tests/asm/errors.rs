//! Mistakes are reported with their line, and none causes a panic.

use zx80_asm::assemble;

#[test]
fn each_mistake_is_named() {
    let cases = [
        ("frob a", "`frob` is not an instruction"),
        ("ld (bc),b", "the Z80 has no `ld (bc),b`"),
        ("ld b,(5)", "the Z80 has no"),
        ("ld ixh,h", "the Z80 has no"),
        ("ld ixh,iyl", "the Z80 has no"),
        ("ld ixl,(ix+1)", "the Z80 has no"),
        ("add ix,hl", "the Z80 has no"),
        ("ex de,ix", "the Z80 has no"),
        ("jp (ix+1)", "the Z80 has no"),
        ("jr po,0", "the Z80 has no"),
        ("ld a,256", "256 does not fit in a byte"),
        ("db -129", "-129 does not fit in a byte"),
        ("dw 65536", "65536 does not fit in a word"),
        ("inc (ix+128)", "a displacement of 128 is out of range"),
        ("inc (ix-129)", "a displacement of -129 is out of range"),
        ("jr $+130", "a relative jump of 128 is out of range"),
        ("djnz $-127", "a relative jump of -129 is out of range"),
        ("bit 8,a", "`bit` cannot take 8"),
        ("rst 1", "`rst` cannot take 1"),
        ("im 3", "`im` cannot take 3"),
        ("jp nowhere", "`nowhere` is not defined"),
        ("jp .gone", "`first.gone` is not defined"),
        ("first:", "`first` is already defined at <source>:1"),
        ("hl: nop", "`hl` cannot be a name"),
        ("1x: nop", "`1x` cannot be a name"),
        ("X equ X + 1", "`X` is defined in terms of itself"),
        ("org 0", "`org` goes back from $0001 to $0000"),
        (
            "ds later\nlater:",
            "cannot depend on the later label `later`",
        ),
        ("ds -1", "`ds` cannot make -1 bytes"),
        ("ds 65536", "past $FFFF"),
        ("assert $ == 2", "assertion failed at $0001: $ == 2"),
        ("assert 0, \"too slow\"", "too slow"),
        ("db 1/0", "cannot work out 1 / 0"),
        ("db 1<<40", "cannot work out 1 << 40"),
        ("db 12x", "`12x` is not a number"),
        ("db 1,", "a value is missing"),
        ("db (1", "a `)` is missing"),
        ("db 1 2", "unexpected `2`"),
        ("db \"open", "the string is not closed"),
        ("db \"£\"", "`£` is not ASCII"),
        ("ld a,\"ab\"", "must have one character"),
        ("org", "`org` cannot take 0 arguments"),
        ("include \"absent.asm\"", "cannot read absent.asm"),
    ];
    for (line, message) in cases {
        let error = assemble(&format!("first: nop\n{line}"))
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("<source>:2: ") && error.contains(message),
            "{line}: {error}"
        );
    }
}

#[test]
fn all_mistakes_of_a_stage_are_reported() {
    let mistakes = assemble("jp one\nnop\nld a,300\nassert 0")
        .unwrap_err()
        .mistakes;
    assert_eq!(
        mistakes
            .iter()
            .map(|mistake| mistake.line)
            .collect::<Vec<_>>(),
        [1, 3, 4]
    );
}

#[test]
fn huge_expressions_do_not_exhaust_the_stack() {
    assert!(assemble(&format!("db {}1", "(-".repeat(50_000))).is_err());
    assert_eq!(
        assemble(&format!("dw {}1", "1+".repeat(50_000)))
            .unwrap()
            .bytes,
        50_001u16.to_le_bytes()
    );
}

#[test]
fn random_text_gives_code_or_an_error_on_one_of_its_lines() {
    let pieces: Vec<_> = "ld |jr |bit |db |ds |org |assert |x equ |x:|.y:|x|.y|a|ix|af'|(|)|,|,|\n|\n|\n|$|%|1|65535|\
        2147483647|-|+|*|/|<<|high |'|\"|\\|;|é| "
        .split('|')
        .collect();
    let mut random = fastrand::Rng::with_seed(1980);
    for _ in 0..50_000 {
        let text: String = (0..random.usize(1..9))
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        match assemble(&text) {
            Ok(assembly) => {
                assert!(usize::from(assembly.origin) + assembly.bytes.len() <= 0x1_0000)
            }
            Err(error) => assert!(
                (1..=text.lines().count()).contains(&error.mistakes[0].line),
                "{text}"
            ),
        }
    }
}
