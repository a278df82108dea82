//! ROM and RAM. A14 alone chooses between them, so each repeats through its half of the addresses.

use std::sync::Arc;

const ROM_SOCKET: usize = 8192;
const LARGEST_RAM: usize = 16384;
const A14: u16 = 0x4000;

/// A 4K or 8K ROM image. Clones share it.
#[derive(Clone, PartialEq, Eq)]
pub struct Rom {
    /// What the socket shows: a 4K image is there twice.
    socket: Arc<[u8; ROM_SOCKET]>,
    size: usize,
}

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
        let size = image.len();
        if size != ROM_SOCKET && size != ROM_SOCKET / 2 {
            return Err(RomSizeError { size });
        }
        let socket = Arc::new(std::array::from_fn(|address| image[address % size]));
        Ok(Self { socket, size })
    }

    /// The image, as it was given.
    pub fn bytes(&self) -> &[u8] {
        &self.socket[..self.size]
    }
}

impl std::fmt::Debug for Rom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Rom({} bytes)", self.size)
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

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Memory {
    pub rom: Rom,
    pub size: RamSize,
    ram_mask: u16,
    ram: [u8; LARGEST_RAM],
}

impl Memory {
    pub fn new(rom: Rom, size: RamSize) -> Self {
        Self {
            rom,
            size,
            ram_mask: size.bytes() as u16 - 1,
            ram: [0; LARGEST_RAM],
        }
    }

    #[inline(always)]
    pub fn is_ram(address: u16) -> bool {
        address & A14 != 0
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        if Self::is_ram(address) {
            self.ram[self.ram_offset(address)]
        } else {
            self.rom.socket[usize::from(address) % ROM_SOCKET]
        }
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        if Self::is_ram(address) {
            self.ram[self.ram_offset(address)] = value;
        }
    }

    #[inline(always)]
    fn ram_offset(&self, address: u16) -> usize {
        usize::from(address & self.ram_mask) % LARGEST_RAM
    }

    pub fn ram(&self) -> &[u8] {
        &self.ram[..self.size.bytes()]
    }

    pub fn ram_mut(&mut self) -> &mut [u8] {
        &mut self.ram[..self.size.bytes()]
    }
}
