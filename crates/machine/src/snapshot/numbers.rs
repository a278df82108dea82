//! Unsigned LEB128: seven bits to a byte, lowest first, with bit 7 set on all but the last.

use super::{Result, SnapshotError};

const MORE: u8 = 0x80;

#[derive(Default)]
pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item: Into<u64>>) {
        for number in numbers {
            let mut rest: u64 = number.into();
            while rest >= MORE.into() {
                self.0.push(rest as u8 | MORE);
                rest >>= 7;
            }
            self.0.push(rest as u8);
        }
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub fn finish(self) -> Vec<u8> {
        self.0
    }
}

/// Each method takes the name of the part being read, for the error if a value is out of range.
pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or(SnapshotError::Truncated)
    }

    pub fn number<T: TryFrom<u64>>(&mut self, part: &'static str) -> Result<T> {
        let mut value = 0u128;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.bytes(1)?[0];
            value |= u128::from(byte & !MORE) << shift;
            if byte & MORE == 0 {
                let fitted = u64::try_from(value)
                    .ok()
                    .and_then(|value| value.try_into().ok());
                return fitted.ok_or(SnapshotError::Invalid(part));
            }
        }
        Err(SnapshotError::Invalid(part))
    }

    pub fn numbers<T, const N: usize>(&mut self, part: &'static str) -> Result<[T; N]>
    where
        T: TryFrom<u64> + Copy + Default,
    {
        let mut values = [T::default(); N];
        for value in &mut values {
            *value = self.number(part)?;
        }
        Ok(values)
    }

    /// A number to which `meaning` gives one.
    pub fn one_of<T: TryFrom<u64>, U>(
        &mut self,
        part: &'static str,
        meaning: impl FnOnce(T) -> Option<U>,
    ) -> Result<U> {
        meaning(self.number(part)?).ok_or(SnapshotError::Invalid(part))
    }

    pub fn up_to<T: TryFrom<u64> + Ord>(&mut self, part: &'static str, most: T) -> Result<T> {
        self.one_of(part, |value| (value <= most).then_some(value))
    }

    pub fn flags<const N: usize>(&mut self, part: &'static str) -> Result<[bool; N]> {
        let mut flags = [false; N];
        for flag in &mut flags {
            *flag = self.up_to(part, 1u8)? == 1;
        }
        Ok(flags)
    }

    pub fn finish(&self) -> Result<()> {
        if self.0.is_empty() {
            Ok(())
        } else {
            Err(SnapshotError::Invalid("length"))
        }
    }
}
