//! ROM and RAM. A14 alone chooses between them, so each repeats through its half of the addresses.

use std::sync::Arc;

const A14: u16 = 0x4000;
const RAM_START: usize = A14 as usize;
/// Memory does not see A15.
const ADDRESSES: usize = 0x8000;

/// A 4K or 8K ROM image. Clones share it.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom(Arc<[u8]>);

/// An image that fits neither size of ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a ZX80 ROM is 4096 or 8192 bytes long, not {size}")]
pub struct RomSizeError {
    /// The image's length in bytes.
    pub size: usize,
}

impl Rom {
    /// Takes an image of exactly 4,096 or 8,192 bytes.
    pub fn new(image: &[u8]) -> Result<Self, RomSizeError> {
        match image.len() {
            4096 | 8192 => Ok(Self(image.into())),
            size => Err(RomSizeError { size }),
        }
    }

    /// The image, as it was given.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl std::fmt::Debug for Rom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Rom({} bytes)", self.0.len())
    }
}

/// How much RAM is fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RamSize {
    /// The 1K on the board.
    #[default]
    K1 = 1,
    /// 2K.
    K2 = 2,
    /// 4K.
    K4 = 4,
    /// 8K.
    K8 = 8,
    /// The 16K pack.
    K16 = 16,
}

impl RamSize {
    /// Every size, smallest first.
    pub const ALL: [Self; 5] = [Self::K1, Self::K2, Self::K4, Self::K8, Self::K16];

    /// The size of that many kilobytes, if there is one.
    pub fn from_kilobytes(kilobytes: usize) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|size| size.kilobytes() == kilobytes)
    }

    /// The size in kilobytes.
    pub const fn kilobytes(self) -> usize {
        self as usize
    }

    /// The size in bytes.
    pub const fn bytes(self) -> usize {
        self.kilobytes() * 1024
    }
}

/// The ROM is copied in beside the RAM, so that only the repeats of the RAM need decoding.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Memory {
    bytes: [u8; ADDRESSES],
    /// The last byte of RAM. As a mask, it is also A14 and the address lines that reach the RAM.
    last: u16,
    pub rom: Rom,
    pub size: RamSize,
}

impl Memory {
    pub fn new(rom: Rom, size: RamSize) -> Self {
        let mut bytes = [0; ADDRESSES];
        for repeat in bytes[..RAM_START].chunks_mut(rom.0.len()) {
            repeat.copy_from_slice(rom.bytes());
        }
        Self {
            bytes,
            last: (RAM_START + size.bytes() - 1) as u16,
            rom,
            size,
        }
    }

    #[inline(always)]
    pub fn is_ram(address: u16) -> bool {
        address & A14 != 0
    }

    /// The first address past the RAM.
    #[inline(always)]
    pub fn end(&self) -> u16 {
        self.last + 1
    }

    #[inline(always)]
    pub fn read(&self, mut address: u16) -> u8 {
        if address > self.last {
            std::hint::cold_path();
            address = self.decode(address);
        }
        self.read_directly(address)
    }

    /// The bytes from `address` to the end of RAM, or of this repeat of it.
    #[inline(always)]
    pub fn onwards(&self, address: u16) -> &[u8] {
        let start = usize::from(self.decode(address)) % ADDRESSES;
        &self.bytes[start..usize::from(self.end())]
    }

    #[inline(always)]
    fn decode(&self, address: u16) -> u16 {
        if Self::is_ram(address) {
            address & self.last
        } else {
            address
        }
    }

    /// For an address that is not in a repeat of the RAM.
    #[inline(always)]
    pub fn read_directly(&self, address: u16) -> u8 {
        self.bytes[usize::from(address) % ADDRESSES]
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        if Self::is_ram(address) {
            self.bytes[usize::from(address & self.last) % ADDRESSES] = value;
        }
    }

    pub fn ram(&self) -> &[u8] {
        &self.bytes[RAM_START..][..self.size.bytes()]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[RAM_START..][..self.size.bytes()]
    }
}
