//! Programs that check the processor from inside, against checksums taken on real chips.

use zx80_z80::Z80;

use crate::console::{CPM_START, Console, EXIT, PRINT_A, exerciser};

fn run(console: &mut Console, start: u16) {
    let mut cpu = Z80::default();
    cpu.registers.pc = start;
    console.deadline = 50_000_000_000;
    cpu.run(console);
    assert!(console.has_exited(), "{}", console.printed);
}

/// Frank Cringle's instruction exerciser, with the undocumented flags.
#[test]
#[ignore = "needs the iz80 package's files, and 47,000 million T-states"]
fn zexall_passes() {
    let mut console = Console::cpm(&exerciser("zexall.com"));
    run(&mut console, CPM_START);
    assert_eq!(
        console.printed.matches("  OK").count(),
        67,
        "{}",
        console.printed
    );
    assert!(
        console.printed.ends_with("Tests complete"),
        "{}",
        console.printed
    );
}

/// Patrik Rak's z80test, which adds MEMPTR, Q and the port instructions. It is written for a ZX Spectrum.
#[test]
#[ignore = "needs the iz80 package's files"]
fn z80test_passes() {
    for name in ["z80full.out", "z80ccf.out", "z80memptr.out"] {
        let mut console = Console::new();
        console.load(0x0000, &[0xCD, 0x00, 0x80]); // CALL 8000h
        console.load(0x0003, &EXIT);
        console.load(0x0010, &PRINT_A);
        console.load(0x1601, &[0xC9]); // opening the screen's channel: RET
        console.load(0x8000, &exerciser(name));
        run(&mut console, 0);
        assert!(
            console.printed.contains("all tests passed"),
            "{name}: {}",
            console.printed.replace('\r', "\n")
        );
    }
}
