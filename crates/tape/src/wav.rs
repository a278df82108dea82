//! Cassette audio in WAV files.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use audioadapter_sample::sample::{self, BytesSample, RawSample};
use waveadapter::header::read_wav_header;
use waveadapter::{SampleFormat, WavError, WavParams, WavSpec, WavWriter};

use crate::audio::Listener;
use crate::recording::merge;
use crate::signal::PULSE_LOW;
use crate::{Error, MAX_HOURS, Recording, T_STATES_PER_SECOND, Timing, to_toggles};

const WRITTEN_RATE: u64 = 44_100;
/// A ZX80 needs all the volume that a headphone socket has; the rest is room for resampling.
const WRITTEN_LEVEL: i16 = 29_000;

/// Audio is averaged down to no fewer samples a second than this, three for the fastest pulse.
const WORKING_RATE: usize = 14_000;
const SAMPLES_AT_A_TIME: usize = 2048;

/// A WAV file of SAVE's signal, to play into a ZX80: 16-bit mono at 44.1 kHz.
///
/// It rests at mid level and its pulses swing both ways, so it loads whether or not the player
/// inverts it.
pub fn write(image: &[u8]) -> Vec<u8> {
    let mut samples = Vec::new();
    let mut hold = |level: i16, until: u64| {
        let count = (until * WRITTEN_RATE + T_STATES_PER_SECOND / 2) / T_STATES_PER_SECOND;
        samples.resize(count as usize, level.to_le_bytes());
    };
    let toggles = to_toggles(image, Timing::Save);
    for &[rise, fall] in toggles.as_chunks().0 {
        hold(0, rise);
        hold(WRITTEN_LEVEL, fall);
        hold(-WRITTEN_LEVEL, fall + PULSE_LOW);
    }
    // Players often fade out or drop the last moments of a file.
    hold(0, toggles.last().unwrap_or(&0) + T_STATES_PER_SECOND);

    let spec = WavSpec::new(1, WRITTEN_RATE as usize, SampleFormat::I16);
    let file = WavWriter::new(Cursor::new(Vec::new()), spec).and_then(|mut writer| {
        writer.write_raw_interleaved(samples.as_flattened())?;
        writer.finalize()
    });
    file.expect("the audio of a 64K image fits in a WAV file")
        .into_inner()
}

/// The recordings in a WAV file, in order. It is read as a stream, in little memory.
///
/// Each channel is listened to by itself, so one may be silent, noisy or inverted.
pub fn read(mut file: impl Read + Seek) -> Result<Vec<Recording>, Error> {
    let header = read_wav_header(&mut file).map_err(|error| match error {
        WavError::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => Error::Io(error),
        _ => Error::NotWav,
    })?;
    let spec = header.spec().ok_or(Error::Encoding)?;
    if !(8000..=768_000).contains(&spec.sample_rate) {
        return Err(Error::SampleRate(spec.sample_rate));
    }
    if spec.channels > 8 {
        return Err(Error::Channels(spec.channels));
    }
    let length = data_length(&header, file.seek(SeekFrom::End(0))?);
    if length > MAX_HOURS * 3600 * (spec.sample_rate * spec.frame_bytes()) as u64 {
        return Err(Error::TooLong);
    }
    file.seek(SeekFrom::Start(header.data_offset))?;
    Ok(listen(&mut file.take(length), spec)?)
}

/// Recorders that stream or crash leave a wrong length, so it is believed only if it leads to
/// another chunk.
fn data_length(header: &WavParams, file_length: u64) -> u64 {
    if header.chunks_after.is_empty() {
        file_length.saturating_sub(header.data_offset)
    } else {
        header.data_length
    }
}

fn listen(data: &mut dyn Read, spec: WavSpec) -> io::Result<Vec<Recording>> {
    let summed = (spec.sample_rate / WORKING_RATE).max(1);
    let rate = spec.sample_rate as f64 / summed as f64;
    let mut listeners: Vec<_> = (0..spec.channels).map(|_| Listener::new(rate)).collect();
    let mut bytes = Vec::new();
    let batch = SAMPLES_AT_A_TIME * summed * spec.frame_bytes();
    while data.take(batch as u64).read_to_end(&mut bytes)? > 0 {
        let samples = decode(&bytes, spec.sample_format);
        bytes.clear();
        // Summing at every sample and keeping only some is quicker, since it vectorises.
        let mut sums = samples.clone();
        for later in 1..summed {
            let others = samples.get(later * spec.channels..).unwrap_or_default();
            sums.iter_mut()
                .zip(others)
                .for_each(|(sum, other)| *sum += other);
        }
        for (channel, listener) in listeners.iter_mut().enumerate() {
            listener.hear(
                sums.chunks_exact(summed * spec.channels)
                    .map(|frames| frames[channel]),
            );
        }
    }
    Ok(merge(
        listeners.into_iter().flat_map(Listener::finish).collect(),
    ))
}

/// The samples, on any scale.
fn decode(bytes: &[u8], format: SampleFormat) -> Vec<f32> {
    match format {
        // Nearly every file is of this kind, and the library's conversion is not inlined.
        SampleFormat::I16 => bytes
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| i16::from_le_bytes(bytes).into())
            .collect(),
        SampleFormat::U8 => decode_as::<sample::U8>(bytes),
        SampleFormat::I24_3 => decode_as::<sample::I24_LE>(bytes),
        SampleFormat::I24_4 | SampleFormat::I32 => decode_as::<sample::I32_LE>(bytes),
        SampleFormat::F32 => decode_as::<sample::F32_LE>(bytes),
        SampleFormat::F64 => decode_as::<sample::F64_LE>(bytes),
        SampleFormat::ALAW => decode_as::<sample::ALAW>(bytes),
        SampleFormat::MULAW => decode_as::<sample::MULAW>(bytes),
    }
}

fn decode_as<S: BytesSample + RawSample>(bytes: &[u8]) -> Vec<f32> {
    let samples = bytes
        .chunks_exact(S::BYTES_PER_SAMPLE)
        .map(|bytes| S::from_slice(bytes).to_scaled_float::<f32>());
    // One absurd floating-point value must not deafen the filters.
    samples
        .map(|sample| if sample.abs() < 1e10 { sample } else { 0.0 })
        .collect()
}
