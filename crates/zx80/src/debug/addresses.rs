//! Addresses: their repeats and their names.

use std::collections::BTreeMap;

use zx80_basic::sysvar::{self, RAM_START};
use zx80_machine::{Machine, Rom};

/// A14 alone chooses between ROM and RAM.
pub fn is_ram(address: u16) -> bool {
    address & RAM_START != 0
}

/// The other address lines that reach that chip. It repeats through half of all addresses.
pub fn repeat_mask(machine: &Machine, address: u16) -> u16 {
    let chip = if is_ram(address) {
        machine.ram()
    } else {
        machine.rom().bytes()
    };
    (chip.len() - 1) as u16
}

pub fn is_same_byte(machine: &Machine, first: u16, second: u16) -> bool {
    (first ^ second) & (RAM_START | repeat_mask(machine, first)) == 0
}

/// The address after the last byte of RAM.
pub fn ram_top(machine: &Machine) -> u16 {
    RAM_START + machine.ram().len() as u16
}

/// The system variables, and the open firmware's symbols if that is the ROM.
pub struct Names {
    symbols: &'static [zx80_firmware::Symbol],
    by_address: BTreeMap<u16, &'static str>,
}

impl Names {
    pub fn new(rom: &Rom) -> Self {
        let is_open = rom.bytes() == zx80_firmware::IMAGE;
        let symbols = if is_open { zx80_firmware::SYMBOLS } else { &[] };
        let mut by_address: BTreeMap<_, _> = sysvar::ALL
            .iter()
            .map(|variable| (variable.address, variable.name))
            .collect();
        // Of several labels at one place, the last is the one that the code below belongs to.
        let labels = symbols.iter().filter(|symbol| symbol.is_label);
        let (local, global): (Vec<_>, Vec<_>) = labels.partition(|label| label.name.contains('.'));
        by_address.extend(
            local
                .into_iter()
                .chain(global)
                .map(|label: &zx80_firmware::Symbol| (label.value, label.name)),
        );
        Self {
            symbols,
            by_address,
        }
    }

    pub fn all(&self) -> Vec<&'static str> {
        let variables = sysvar::ALL.iter().map(|variable| variable.name);
        let mut names: Vec<_> = variables
            .chain(self.symbols.iter().map(|symbol| symbol.name))
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn has_firmware_symbols(&self) -> bool {
        !self.symbols.is_empty()
    }

    /// The value of one of the firmware's labels or constants.
    pub fn symbol(&self, name: &str) -> Option<u16> {
        let symbol = self.symbols.iter().find(|symbol| symbol.name == name)?;
        Some(symbol.value)
    }

    /// Every named address, in order.
    pub fn addresses(&self) -> impl Iterator<Item = (u16, &'static str)> {
        self.by_address
            .iter()
            .map(|(&address, &name)| (address, name))
    }

    /// The name of exactly this address.
    pub fn at(&self, address: u16) -> Option<&'static str> {
        self.by_address.get(&address).copied()
    }

    /// Such as `$4003 <PPC+1>`, or just `$4123` where nothing is named.
    pub fn describe(&self, address: u16) -> String {
        let is_named = usize::from(address) < zx80_firmware::IMAGE.len()
            || (RAM_START..sysvar::PROGRAM).contains(&address);
        match self.by_address.range(..=address).next_back() {
            Some((&start, name)) if start == address => format!("${address:04X} <{name}>"),
            Some((start, name)) if is_named => {
                format!("${address:04X} <{name}+{}>", address - start)
            }
            _ => format!("${address:04X}"),
        }
    }
}
