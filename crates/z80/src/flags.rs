//! The bits of register F.

/// Carry.
pub const C: u8 = 0x01;
/// The last operation was a subtraction.
pub const N: u8 = 0x02;
/// Parity or overflow.
pub const PV: u8 = 0x04;
/// Undocumented: usually bit 3 of the result.
pub const X: u8 = 0x08;
/// Half carry.
pub const H: u8 = 0x10;
/// Undocumented: usually bit 5 of the result.
pub const Y: u8 = 0x20;
/// Zero.
pub const Z: u8 = 0x40;
/// Sign.
pub const S: u8 = 0x80;

/// `flag` if `condition` holds, otherwise nothing.
#[inline(always)]
pub(crate) const fn when(condition: bool, flag: u8) -> u8 {
    if condition { flag } else { 0 }
}

/// S, Z, Y and X for a result.
#[inline(always)]
pub(crate) const fn sign_zero(value: u8) -> u8 {
    sign_zero_parity(value) & !PV
}

/// S, Z, Y, X and parity for a result.
#[inline(always)]
pub(crate) const fn sign_zero_parity(value: u8) -> u8 {
    const TABLE: &[u8; 256] = &{
        let mut table = [0; 256];
        let mut value = 0;
        while value < table.len() {
            table[value] = value as u8 & (S | Y | X)
                | when(value == 0, Z)
                | when(value.count_ones().is_multiple_of(2), PV);
            value += 1;
        }
        table
    };
    TABLE[value as usize]
}
