//! TZX files, with the signal in each type of block that can hold it.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use zx80_tape::{Error, Fault, tzx};

use crate::support::{image, images, mangle, zx81_program};

const HEADER: &[u8] = b"ZXTape!\x1A\x01\x14";
const PAUSE: &[u8] = &[0x20, 0x88, 0x13];

fn read(blocks: &[&[u8]]) -> Result<Vec<Result<Vec<u8>, Fault>>, Error> {
    tzx::read(&[HEADER, &blocks.concat()].concat()).map(images)
}

fn words(values: &[u16]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn counted(width: usize, body: &[u8]) -> Vec<u8> {
    [&body.len().to_le_bytes()[..width], body].concat()
}

fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1))
}

/// The times between edges, as in a file found in the wild.
fn symbol(bit: bool) -> Vec<u16> {
    let mut lengths = [570, 560].repeat(if bit { 9 } else { 4 });
    *lengths.last_mut().unwrap() = 5049;
    lengths
}

fn generalized(bytes: &[u8], flags: u8, pilot_pulses: u16) -> Vec<u8> {
    let mut body = words(&[0]);
    body.extend(if pilot_pulses > 0 {
        [2, 0, 0, 0, 1, 2]
    } else {
        [0; 6]
    });
    body.extend((8 * bytes.len() as u32).to_le_bytes());
    body.extend([18, 2]);
    if pilot_pulses > 0 {
        // A tone, then silence.
        body.extend([0, 0x3A, 2, 2, 0xFF, 0xFF, 0]);
        body.extend(pilot_pulses.to_le_bytes());
        body.extend([1, 30, 0]);
    }
    for bit in [false, true] {
        let mut lengths = symbol(bit);
        lengths.resize(18, 0);
        body.push(flags);
        body.extend(words(&lengths));
    }
    body.extend(bytes);
    [&[0x19], &counted(4, &body)[..]].concat()
}

fn pulse_sequences(bytes: &[u8]) -> Vec<u8> {
    bits(bytes)
        .map(symbol)
        .flat_map(|lengths| [vec![0x13, lengths.len() as u8], words(&lengths)].concat())
        .collect()
}

fn tones_and_pauses(bytes: &[u8]) -> Vec<u8> {
    bits(bytes)
        .flat_map(|bit| [0x12, 0x0D, 2, if bit { 17 } else { 7 }, 0, 0x20, 2, 0])
        .collect()
}

fn loops_of_pure_data(bytes: &[u8]) -> Vec<u8> {
    let one_cycle = [0x14, 0x0D, 2, 0, 0, 1, 0, 0, 1, 0, 0, 0];
    bits(bytes)
        .flat_map(|bit| {
            [
                &[0x24, if bit { 9 } else { 4 }, 0],
                &one_cycle[..],
                &[0x25, 0x20, 1, 0],
            ]
            .concat()
        })
        .collect()
}

/// The times between edges in samples at 44.1 kHz.
fn sample_counts(bytes: &[u8]) -> Vec<u8> {
    bits(bytes)
        .flat_map(symbol)
        .map(|length| (length / 79) as u8)
        .collect()
}

fn direct(bytes: &[u8]) -> Vec<u8> {
    let runs = sample_counts(bytes)
        .into_iter()
        .zip([1, 0].into_iter().cycle());
    let levels: Vec<u8> = runs
        .flat_map(|(count, level)| vec![level; count.into()])
        .collect();
    let packed: Vec<u8> = levels
        .chunks_exact(8)
        .map(|byte| byte.iter().fold(0, |all, bit| all << 1 | bit))
        .collect();
    [&[0x15, 79, 0, 0, 0, 8], &counted(3, &packed)[..]].concat()
}

fn csw(bytes: &[u8], compression: u8) -> Vec<u8> {
    let counts = sample_counts(bytes);
    let mut data = [&[0, 0, 0, 1, 0], &counts[..]].concat();
    if compression == 2 {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&data).unwrap();
        data = encoder.finish().unwrap();
    }
    let body = [
        &[0, 0, 0x44, 0xAC, 0, compression],
        &(counts.len() as u32 + 1).to_le_bytes()[..],
        &data,
    ]
    .concat();
    [&[0x18], &counted(4, &body)[..]].concat()
}

fn every_encoding(bytes: &[u8]) -> [Vec<u8>; 10] {
    [
        generalized(bytes, 0, 0),
        generalized(bytes, 2, 0),
        generalized(bytes, 3, 0),
        generalized(bytes, 3, 8000),
        pulse_sequences(bytes),
        tones_and_pauses(bytes),
        loops_of_pure_data(bytes),
        direct(bytes),
        csw(bytes, 1),
        csw(bytes, 2),
    ]
}

#[test]
fn what_is_written_has_saves_timing_and_comes_back() {
    let image = image(300, 1);
    let file = tzx::write(&image);
    let start = [
        HEADER,
        PAUSE,
        &[0x19],
        &388u32.to_le_bytes(),
        &words(&[1000, 0, 0, 0, 2400, 0]),
        &[18, 2, 3],
    ];
    let zero = words(&[522, 524, 522, 524, 522, 524, 522, 5233, 0]);
    assert!(file.starts_with(&[start.concat(), zero].concat()));
    assert!(file.ends_with(&image));
    assert_eq!(images(tzx::read(&file).unwrap()), [Ok(image)]);
}

#[test]
fn every_type_of_pulse_block_is_played() {
    let image = image(60, 2);
    for (index, blocks) in every_encoding(&image).iter().enumerate() {
        assert_eq!(read(&[blocks]).unwrap(), [Ok(image.clone())], "{index}");
        assert_eq!(
            read(&[&[0x2B, 1, 0, 0, 0, 0], PAUSE, blocks]).unwrap(),
            [Ok(image.clone())],
            "{index}"
        );
    }
}

#[test]
fn other_blocks_and_padding_are_passed_over() {
    let notes: [&[u8]; 15] = [
        b"\x21\x02hi",
        b"\x22",
        b"\x23\x01\x00",
        b"\x26\x01\x00\x01\x00",
        b"\x27",
        b"\x28\x01\x00\x00",
        b"\x2A\0\0\0\0",
        b"\x30\x03abc",
        b"\x31\x05\x02hi",
        b"\x32\x04\x00\x01\x00\x01A",
        b"\x33\x01\x00\x0D\x01",
        b"\x35Sixteen letters.\x01\0\0\0x",
        b"\x4B\x02\0\0\0xx",
        b"\x10\0\0\x02\0\xFF\xFF",
        HEADER,
    ];
    let image = image(60, 3);
    for note in notes {
        assert_eq!(
            read(&[note, &generalized(&image, 3, 0), note, b"\x1A\x1A"]).unwrap(),
            [Ok(image.clone())]
        );
    }
}

#[test]
fn several_programs_are_found() {
    let [one, two] = [image(60, 4), image(70, 5)];
    let [a, b, c] = [&one, &zx81_program(), &two].map(|bytes| generalized(bytes, 3, 0));
    assert_eq!(
        read(&[&a, PAUSE, &b, &[0x20, 0, 0], &c]).unwrap(),
        [Ok(one), Err(Fault::Zx81), Ok(two)]
    );
}

#[test]
fn what_is_not_a_whole_zx80_tape_is_named() {
    assert!(matches!(tzx::read(b"RIFF"), Err(Error::NotTzx)));
    assert!(matches!(
        read(&[b"\x10\0\0\x02\0\xFF\xFF"]),
        Err(Error::Spectrum)
    ));
    assert!(matches!(
        read(&[b"\x30\x09abc"]),
        Err(Error::Block {
            number: 1,
            id: 0x30
        })
    ));
    let block = generalized(&image(60, 6), 3, 0);
    for length in 1..block.len() {
        assert!(matches!(
            read(&[PAUSE, &block[..length]]),
            Err(Error::Block {
                number: 2,
                id: 0x19
            })
        ));
    }
}

#[test]
fn a_few_bytes_cannot_play_for_ever() {
    let for_ever = |block: &[u8]| read(&[b"\x24\xFF\xFF", block, b"\x25"]);
    assert!(matches!(for_ever(b"\x20\xFF\xFF"), Err(Error::TooLong)));
    assert!(matches!(for_ever(b"\x12\0\0\xFF\xFF"), Err(Error::TooLong)));
}

#[test]
fn nor_can_loops_of_blocks_that_play_nothing() {
    let note = [&b"\x4B"[..], &counted(4, &[0; 10_000])].concat();
    assert!(matches!(
        read(&[b"\x24\xFF\xFF", &note, b"\x25"]),
        Err(Error::TooLong)
    ));
    assert!(matches!(
        read(&[&b"\x24\xFF\xFF\x25".repeat(1000)]),
        Err(Error::TooLong)
    ));
}

#[test]
fn mangled_files_give_no_panic_and_no_image_that_disagrees_with_its_header() {
    let files = every_encoding(&image(41, 7));
    let mut intact = 0;
    for seed in 0..3000 {
        let (start, rest) = files[seed as usize % files.len()].split_at(100);
        for image in read(&[&mangle(start, seed), rest])
            .unwrap_or_default()
            .into_iter()
            .flatten()
        {
            assert_eq!(
                usize::from(u16::from_le_bytes([image[10], image[11]])),
                0x4000 + image.len()
            );
            intact += 1;
        }
    }
    assert!(intact > 0);
}
