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

/// The ROM is copied in beside the RAM, so that a read is one mask and no branch.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Memory {
    bytes: [u8; ADDRESSES],
    /// The address lines that reach the RAM, and A14.
    ram_mask: u32,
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
            ram_mask: (RAM_START + size.bytes() - 1) as u32,
            rom,
            size,
        }
    }

    #[inline(always)]
    pub fn is_ram(address: u16) -> bool {
        address & A14 != 0
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        let mask = if Self::is_ram(address) {
            self.ram_mask as usize
        } else {
            usize::MAX
        };
        self.bytes[usize::from(address) & mask & (ADDRESSES - 1)]
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        if Self::is_ram(address) {
            self.bytes[usize::from(address) & self.ram_mask as usize & (ADDRESSES - 1)] = value;
        }
    }

    pub fn ram(&self) -> &[u8] {
        &self.bytes[RAM_START..][..self.size.bytes()]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[RAM_START..][..self.size.bytes()]
    }
}
