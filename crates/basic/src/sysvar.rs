//! The addresses of the system variables, which fill the first 40 bytes of RAM.

/// The first address of RAM, and of an image.
pub const RAM_START: u16 = 0x4000;
/// The address of the first program line.
pub const PROGRAM: u16 = 0x4028;

/// A system variable. One of two bytes has the low byte first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SystemVariable {
    /// Its name, such as `E_LINE`.
    pub name: &'static str,
    /// Its address.
    pub address: u16,
    /// Its size in bytes: 1 or 2.
    pub size: usize,
}

macro_rules! system_variables {
    ($($(#[$doc:meta])* $name:ident = $address:literal, $size:literal;)*) => {
        $($(#[$doc])* pub const $name: u16 = $address;)*

        /// Every system variable, in order of address.
        pub const ALL: &[SystemVariable] = &[
            $(SystemVariable { name: stringify!($name), address: $name, size: $size }),*
        ];
    };
}

system_variables! {
    /// The report code less one.
    ERR_NR = 0x4000, 1;
    /// The interpreter's flags.
    FLAGS = 0x4001, 1;
    /// The line being run; -2 in a direct command.
    PPC = 0x4002, 2;
    /// The address of the cursor in the edit line.
    P_PTR = 0x4004, 2;
    /// The current line.
    E_PPC = 0x4006, 2;
    /// The address of the variables.
    VARS = 0x4008, 2;
    /// The address of the edit line, where SAVE stops.
    E_LINE = 0x400A, 2;
    /// The address of the display file.
    D_FILE = 0x400C, 2;
    /// Where the next printed code goes.
    DF_EA = 0x400E, 2;
    /// The first address after the display file.
    DF_END = 0x4010, 2;
    /// The rows in the lower screen.
    DF_SZ = 0x4012, 1;
    /// The line at the top of the listing.
    S_TOP = 0x4013, 2;
    /// The address that the syntax marker precedes, or 0.
    X_PTR = 0x4015, 2;
    /// Where CONTINUE goes.
    OLDPPC = 0x4017, 2;
    /// The editor's flags; bit 5 is set during an INPUT.
    FLAGX = 0x4019, 1;
    /// Private to the firmware.
    T_ADDR = 0x401A, 2;
    /// The state of RND.
    SEED = 0x401C, 2;
    /// Counts keyboard scans.
    FRAMES = 0x401E, 2;
    /// The address of the name being assigned.
    DEST = 0x4020, 2;
    /// The last value computed; while waiting, the debounce count and the border's height.
    RESULT = 0x4022, 2;
    /// 33 less the characters on the current row.
    COLUMN = 0x4024, 1;
    /// 23 less the current row.
    ROWS = 0x4025, 1;
    /// The address being interpreted; while waiting, the last keyboard scan.
    CH_ADD = 0x4026, 2;
}

/// The system variable of that name, in upper or lower case.
pub fn find(name: &str) -> Option<&'static SystemVariable> {
    ALL.iter()
        .find(|variable| variable.name.eq_ignore_ascii_case(name))
}

impl SystemVariable {
    /// Its value in `ram`, which starts at [`RAM_START`] and holds at least the 40 bytes.
    pub fn read(&self, ram: &[u8]) -> u16 {
        let mut bytes = [0; 2];
        bytes[..self.size].copy_from_slice(&ram[offset(self.address)..][..self.size]);
        u16::from_le_bytes(bytes)
    }

    pub(crate) fn write(&self, ram: &mut [u8], value: u16) {
        ram[offset(self.address)..][..self.size].copy_from_slice(&value.to_le_bytes()[..self.size]);
    }
}

/// How far into RAM an address is.
pub const fn offset(address: u16) -> usize {
    address.wrapping_sub(RAM_START) as usize
}
