//! Taking the fields of a block from the front of its bytes.

/// Why playing stopped early.
pub enum Stop {
    Malformed,
    TooLong,
}

#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: u64) -> Result<&'a [u8], Stop> {
        let count = usize::try_from(count).map_err(|_| Stop::Malformed)?;
        self.0.split_off(..count).ok_or(Stop::Malformed)
    }

    /// A number of `width` bytes, low byte first.
    pub fn number(&mut self, width: u64) -> Result<u64, Stop> {
        Ok(self
            .bytes(width)?
            .iter()
            .rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// A length of `width` bytes, and then that many bytes.
    pub fn counted(&mut self, width: u64) -> Result<&'a [u8], Stop> {
        let count = self.number(width)?;
        self.bytes(count)
    }
}

/// The bits of `bytes`, high bit first.
pub fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes
        .iter()
        .flat_map(|byte| (0..8).map(move |position| byte << position >= 0x80))
}

pub fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|&word| u16::from_le_bytes(word).into())
}
