//! Choosing a program from the recordings on a tape.

use std::num::NonZeroUsize;

use anyhow::{Result, bail, ensure};
use zx80_basic::Image;
use zx80_tape::{Fault, Recording};

/// How many programs one message describes.
const MOST_LISTED: usize = 20;

/// The program with that number, or the only one that the user can mean.
pub fn choose(recordings: &[Recording], program: Option<NonZeroUsize>) -> Result<Image> {
    ensure!(
        !recordings.is_empty(),
        "no program was found on this tape; a ZX80 recording is a silence and then a harsh buzz"
    );
    check_choice(program, recordings.len())?;
    if let Some(number) = program {
        return image_of(&recordings[number.get() - 1]);
    }
    // Recording over an older program leaves its tail on the tape.
    let is_fragment = |recording: &&Recording| recording.image == Err(Fault::NoStart);
    let (fragments, programs): (Vec<_>, Vec<_>) = recordings.iter().partition(is_fragment);
    let flaws = |recording: &&Recording| (recording.image.is_err(), recording.restored_bits);
    let best = programs
        .iter()
        .copied()
        .min_by_key(flaws)
        .unwrap_or(&recordings[0]);
    ensure!(
        programs.len() < 2 || programs.iter().all(|other| is_copy(best, other)),
        "the tape holds {} programs: {}; pick one with --program N",
        recordings.len(),
        contents(recordings)
    );
    let image = image_of(best)?;
    if programs.len() > 1 {
        log::info!(
            "the tape holds {} copies of one program; using the one at {}",
            programs.len(),
            best.start
        );
    }
    for fragment in fragments {
        log::warn!(
            "skipped the end of another program, from {} to {} on the tape",
            fragment.start,
            fragment.end
        );
    }
    Ok(image)
}

/// Refuses a `--program` past the last of `count`.
pub fn check_choice(program: Option<NonZeroUsize>, count: usize) -> Result<()> {
    match program {
        Some(number) if number.get() > count => {
            bail!("there is no program {number}: the file holds only {count}")
        }
        _ => Ok(()),
    }
}

fn image_of(recording: &Recording) -> Result<Image> {
    let image = Image::from_ram(&recording.image.clone()?)?;
    if recording.restored_bits > 0 {
        log::warn!(
            "the recording has clicks or dropouts; {} of its bits were worked out from their timing",
            recording.restored_bits
        );
    }
    Ok(image)
}

/// People saved twice for safety, and a reel prints a faint copy on its next turn. The system
/// variables differ at each SAVE, and of a damaged copy only the size is known.
fn is_copy(one: &Recording, other: &Recording) -> bool {
    let image = |recording: &Recording| Image::from_ram(recording.image.as_ref().ok()?).ok();
    match (image(one), image(other)) {
        (Some(one), Some(other)) => {
            one.program_bytes() == other.program_bytes()
                && one.variable_bytes() == other.variable_bytes()
        }
        _ => one.size().is_some() && one.size() == other.size(),
    }
}

fn contents(recordings: &[Recording]) -> String {
    let describe = |(number, recording): (usize, &Recording)| {
        let state = match &recording.image {
            Ok(bytes) => format!("{} bytes", bytes.len()),
            Err(Fault::Zx81) => "for the ZX81".into(),
            Err(_) => "damaged".into(),
        };
        format!("{number} at {} ({state})", recording.start)
    };
    let mut entries: Vec<_> = (1..=MOST_LISTED).zip(recordings).map(describe).collect();
    if recordings.len() > MOST_LISTED {
        entries.push("and more".into());
    }
    entries.join(", ")
}
