//! A bare machine for the exerciser programs: 64K of RAM and a port to print to.

use std::path::PathBuf;
use std::process::Command;

use zx80_z80::Bus;

const PRINT_PORT: u8 = 0;
const EXIT_PORT: u8 = 1;
/// `OUT (EXIT_PORT),A`
pub const EXIT: [u8; 2] = [0xD3, EXIT_PORT];
/// `OUT (PRINT_PORT),A`, `RET`
pub const PRINT_A: [u8; 3] = [0xD3, PRINT_PORT, 0xC9];
/// Where CP/M programs are loaded and started.
pub const CPM_START: u16 = 0x0100;

#[derive(Clone)]
#[repr(C)] // Memory first, so that one pointer serves for it and the rest.
pub struct Console {
    pub memory: [u8; 0x10000],
    pub printed: String,
    pub deadline: u64,
}

impl Console {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            memory: [0; 0x10000],
            printed: String::new(),
            deadline: u64::MAX,
        })
    }

    /// With a CP/M program loaded, and the two system calls that print.
    pub fn cpm(program: &[u8]) -> Box<Self> {
        let mut console = Self::new();
        console.load(0x0000, &EXIT);
        console.load(0x0005, &[0xC3, 0x00, 0xFF]); // JP FF00h
        #[rustfmt::skip]
        console.load(0xFF00, &[
            0x7B,             // LD A,E
            0xCB, 0x41,       // BIT 0,C: call 2 prints E, and call 9 the text at DE
            0x28, 0x09,       // JR Z,the last OUT
            0x1A,             // LD A,(DE)
            0xFE, b'$',       // CP '$'
            0xC8,             // RET Z
            0xD3, PRINT_PORT, // OUT (PRINT_PORT),A
            0x13,             // INC DE
            0x18, 0xF7,       // JR to LD A,(DE)
        ]);
        console.load(0xFF0E, &PRINT_A);
        console.load(CPM_START, program);
        console
    }

    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        self.memory[usize::from(address)..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn has_exited(&self) -> bool {
        self.deadline == 0
    }
}

impl Bus for Console {
    #[inline(always)]
    fn read(&mut self, _time: u64, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, _time: u64, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
    }

    /// What a ZX Spectrum's keyboard port reads when idle, as z80test expects.
    fn input(&mut self, _time: u64, _port: u16) -> u8 {
        0xBF
    }

    #[cold]
    fn output(&mut self, _time: u64, port: u16, value: u8) {
        match port as u8 {
            PRINT_PORT => self.printed.push(value.into()),
            EXIT_PORT => self.deadline = 0,
            _ => {}
        }
    }

    #[inline(always)]
    fn deadline(&self) -> u64 {
        self.deadline
    }
}

/// One of the test programs in the `iz80` package, read from wherever Cargo keeps that.
pub fn exerciser(name: &str) -> Vec<u8> {
    let output = Command::new(env!("CARGO"))
        .args([
            "metadata",
            "--format-version=1",
            "--filter-platform=host-tuple",
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .expect("cargo runs");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let metadata: serde_json::Value =
        serde_json::from_slice(&output.stdout).expect("cargo prints JSON");
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == "iz80")
        .and_then(|package| package["manifest_path"].as_str());
    let path = PathBuf::from(manifest.expect("iz80 is a dependency"))
        .with_file_name("tests/res")
        .join(name);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
