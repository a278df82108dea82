//! Snapshot files: a whole machine, from which it continues identically.
//!
//! The ROM is inside, since the machine may be anywhere in it and the firmware changes from one
//! release to the next. `docs/window.md` has the format.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use zx80_machine::{Machine, Rom};

use crate::messages::printable;

pub const EXTENSION: &str = "snapshot";
const SIGNATURE: &str = "ZX80 snapshot ";
const VERSION: &str = "1";
const ROM_LABEL: &str = "ROM: ";
const LONGEST_LINE: u64 = 4096;
/// A machine that is playing the longest tape takes about 5 MB.
const LARGEST_CONTENTS: u64 = 32 << 20;

pub struct Snapshot {
    pub machine: Machine,
    pub rom_name: String,
}

impl Snapshot {
    pub fn is_named_as_one(path: &Path) -> bool {
        let extension = path.extension();
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let rom_name = printable(&self.rom_name);
        let header = format!("{SIGNATURE}{VERSION}\n{ROM_LABEL}{rom_name}\n");
        let mut file = GzEncoder::new(header.into_bytes(), Compression::default());
        let rom = self.machine.rom().bytes();
        file.write_all(&u16::try_from(rom.len())?.to_le_bytes())?;
        file.write_all(rom)?;
        file.write_all(&self.machine.snapshot())?;
        Ok(file.finish()?)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(BufReader::new(File::open(path)?));
        read().with_context(|| format!("cannot restore {}", path.display()))
    }

    fn parse(mut file: impl BufRead) -> Result<Self> {
        const DAMAGED: &str = "it is damaged or cut short";
        let version = labelled_line(&mut file, SIGNATURE)?
            .context("it is not a snapshot; F5 in the window makes one")?;
        ensure!(version.parse::<u32>().is_ok(), DAMAGED);
        if version != VERSION {
            bail!("it is in version {version} of the format, which needs a later zx80");
        }
        let rom_name = labelled_line(&mut file, ROM_LABEL)?.context(DAMAGED)?;
        let mut contents = Vec::new();
        let mut packed = GzDecoder::new(file).take(LARGEST_CONTENTS);
        packed.read_to_end(&mut contents).context(DAMAGED)?;
        ensure!(packed.limit() > 0, "it holds far more than any machine");
        let (size, rest) = contents.split_first_chunk().context(DAMAGED)?;
        let (rom, state) = rest
            .split_at_checked(u16::from_le_bytes(*size).into())
            .context(DAMAGED)?;
        Ok(Self {
            machine: Machine::restore(Rom::new(rom).context(DAMAGED)?, state)?,
            rom_name,
        })
    }
}

/// The rest of the next line, if it starts with `label`.
fn labelled_line(file: &mut impl BufRead, label: &str) -> Result<Option<String>> {
    let mut line = Vec::new();
    file.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line);
    let rest = line.strip_prefix(label);
    Ok(rest.and_then(|rest| rest.strip_suffix('\n')).map(printable))
}

#[cfg(test)]
mod tests {
    use zx80_machine::{CLOCK_HZ, RamSize};
    use zx80_runner::Runner;

    use super::*;

    fn running() -> Snapshot {
        let mut runner = Runner::switch_on(RamSize::K4);
        runner.run_until(CLOCK_HZ + 12_345);
        Snapshot {
            machine: runner.machine().clone(),
            rom_name: "two\nlines.rom".into(),
        }
    }

    fn error(file: &[u8]) -> String {
        format!("{:#}", Snapshot::parse(file).err().unwrap())
    }

    #[test]
    fn a_restored_machine_continues_identically() {
        let mut original = running();
        let file = original.to_bytes().unwrap();
        assert!(file.starts_with(b"ZX80 snapshot 1\nROM: two\\nlines.rom\n"));
        let mut restored = Snapshot::parse(&file[..]).unwrap();
        original.machine.run_for(CLOCK_HZ);
        restored.machine.run_for(CLOCK_HZ);
        assert_eq!(restored.machine.snapshot(), original.machine.snapshot());
        assert_eq!(
            restored.machine.rom().bytes(),
            original.machine.rom().bytes()
        );
    }

    #[test]
    fn other_files_and_later_versions_are_named() {
        assert!(error(b"10 PRINT\n").contains("not a snapshot"));
        assert!(error(b"ZX80 snapshot 2\n").contains("version 2"));
    }

    #[test]
    fn a_file_that_is_cut_short_or_altered_is_refused() {
        let file = running().to_bytes().unwrap();
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..50 {
            assert!(error(&file[..random.usize(16..file.len())]).contains("damaged"));
            let mut altered = file.clone();
            altered[random.usize(50..file.len())] ^= 0xFF;
            assert!(error(&altered).contains("damaged"));
        }
    }
}
