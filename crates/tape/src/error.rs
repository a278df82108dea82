//! Why a file cannot be played.

use std::io;

/// The longest tape that is read, in hours.
pub const MAX_HOURS: u64 = 12;

/// Why a file is not a tape that can be played. What is wrong with a recording on a tape that can
/// is a [`Fault`](crate::Fault).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The header of a WAV file is missing or incomplete.
    #[error("this is not a WAV file, or its header is damaged")]
    NotWav,
    /// The samples are neither PCM, floating point, A-law nor µ-law.
    #[error("the audio is compressed, or in an unusual format; save it as 16-bit PCM")]
    Encoding,
    /// The sample rate cannot hold the signal, or is absurdly high.
    #[error("the sample rate is {0} Hz; record the tape at between 8000 and 768000 Hz")]
    SampleRate(usize),
    /// There are too many channels.
    #[error("the audio has {0} channels, and the limit is 8")]
    Channels(usize),
    /// The tape plays for more than [`MAX_HOURS`].
    #[error("the tape is longer than the limit of {MAX_HOURS} hours; cut it into parts")]
    TooLong,
    /// The signature of a TZX file is missing.
    #[error("this is not a TZX file: it does not start with \"ZXTape!\"")]
    NotTzx,
    /// A TZX block is incomplete or contradicts itself.
    #[error("the TZX file is truncated or damaged in block {number} (type {id:02X}h)")]
    Block {
        /// The block's place in the file, from 1.
        number: usize,
        /// Its type.
        id: u8,
    },
    /// A TZX file has no ZX80 signal, but has the blocks of another computer.
    #[error("this is a tape for the ZX Spectrum, not the ZX80")]
    Spectrum,
}
