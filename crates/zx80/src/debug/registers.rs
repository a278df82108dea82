//! The processor's registers by name.

use zx80_machine::Registers;

#[derive(Clone, Copy)]
pub struct Register {
    pub name: &'static str,
    /// In bytes.
    pub size: usize,
    pub get: fn(&Registers) -> u16,
    pub set: fn(&mut Registers, u16),
}

macro_rules! register {
    ($name:literal, $field:ident: $type:ty) => {
        Register {
            name: $name,
            size: size_of::<$type>(),
            get: |registers| registers.$field.into(),
            set: |registers, value| registers.$field = value as $type,
        }
    };
    ($name:literal, $pair:ident >> $shift:literal) => {
        Register {
            name: $name,
            size: 1,
            get: |registers| registers.$pair >> $shift & 0xFF,
            set: |registers, value| {
                registers.$pair = registers.$pair & !(0xFF << $shift) | value << $shift;
            },
        }
    };
}

const ALL: &[Register] = &[
    Register {
        name: "af",
        size: 2,
        get: Registers::af,
        set: Registers::set_af,
    },
    register!("bc", bc: u16),
    register!("de", de: u16),
    register!("hl", hl: u16),
    register!("af'", af_alt: u16),
    register!("bc'", bc_alt: u16),
    register!("de'", de_alt: u16),
    register!("hl'", hl_alt: u16),
    register!("ix", ix: u16),
    register!("iy", iy: u16),
    register!("sp", sp: u16),
    register!("pc", pc: u16),
    register!("i", i: u8),
    register!("r", r: u8),
    register!("a", a: u8),
    register!("f", f: u8),
    register!("b", bc >> 8),
    register!("c", bc >> 0),
    register!("d", de >> 8),
    register!("e", de >> 0),
    register!("h", hl >> 8),
    register!("l", hl >> 0),
];

pub fn find(name: &str) -> Option<Register> {
    let is_it = |register: &Register| register.name.eq_ignore_ascii_case(name);
    ALL.iter().copied().find(is_it)
}

/// Three rows of pairs, and one for the rest.
pub fn table(registers: &Registers) -> String {
    let cell = |register: &Register| {
        let (value, digits) = ((register.get)(registers), 2 * register.size);
        format!("{:<3} ${value:0digits$X}", register.name)
    };
    let rows: Vec<String> = ALL[..14]
        .chunks(4)
        .map(|row| row.iter().map(cell).collect::<Vec<_>>())
        .map(|cells| cells.iter().map(|cell| format!("{cell:<12}")).collect())
        .collect();
    let rows: Vec<_> = rows.iter().map(|row| row.trim_end()).collect();
    let flags: String = "SZ5H3PNC"
        .char_indices()
        .map(|(bit, name)| match registers.f << bit & 0x80 {
            0 => '-',
            _ => name,
        })
        .collect();
    let interrupts = if registers.iff1 { "on" } else { "off" };
    format!(
        "{}\nflags {flags}, interrupts {interrupts}, mode {}",
        rows.join("\n"),
        registers.im as u8
    )
}
