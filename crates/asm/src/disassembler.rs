//! Machine code back to text that the assembler accepts.

use std::fmt;

use crate::forms::{self, Slot};

/// A decoded instruction. It displays as source text, such as `ld a,(ix+$05)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// In lower case. Bytes that do nothing, such as a prefix with no effect, are a `db`.
    pub mnemonic: &'static str,
    arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Argument {
    Text(String),
    Word(u16),
    Restart(u8),
    Memory(u16),
}

/// Decodes the instruction at `address`, reading only the bytes that it needs.
pub fn disassemble(address: u16, read: impl Fn(u16) -> u8) -> Instruction {
    let at = |offset: usize| read(address.wrapping_add(offset as u16));
    let bytes = |count: usize| (0..count).map(at).collect::<Vec<_>>();
    let (prefix, opcode_offset) = match at(0) {
        0xDD | 0xFD if at(1) == 0xCB => (bytes(2), 3),
        0xDD | 0xFD | 0xCB | 0xED => (bytes(1), 1),
        _ => (bytes(0), 0),
    };
    let Some(form) = forms::encoded(&prefix, at(opcode_offset)) else {
        let bytes = bytes(if prefix == [0xED] { 2 } else { 1 });
        let arguments = bytes
            .iter()
            .map(|byte| Argument::Text(format!("${byte:02X}")))
            .collect();
        return Instruction {
            bytes,
            mnemonic: "db",
            arguments,
        };
    };
    let mut offset = prefix.len() + usize::from(!form.has_opcode_last());
    let mut arguments = Vec::new();
    for slot in &form.slots {
        let word = || u16::from_le_bytes([at(offset), at(offset + 1)]);
        arguments.push(match slot {
            Slot::Fixed(name) => Argument::Text(name.clone()),
            Slot::Implied(target) if form.mnemonic == "rst" => Argument::Restart(*target),
            Slot::Implied(number) => Argument::Text(number.to_string()),
            Slot::Byte => Argument::Text(format!("${:02X}", at(offset))),
            Slot::Port => Argument::Text(format!("(${:02X})", at(offset))),
            Slot::Word => Argument::Word(word()),
            Slot::Address => Argument::Memory(word()),
            Slot::Relative => Argument::Word(
                address
                    .wrapping_add(2)
                    .wrapping_add_signed(at(offset).cast_signed().into()),
            ),
            Slot::Indexed(index) => {
                let displacement = at(offset).cast_signed();
                let sign = if displacement < 0 { '-' } else { '+' };
                Argument::Text(format!(
                    "({index}{sign}${:02X})",
                    displacement.unsigned_abs()
                ))
            }
        });
        offset += slot.size();
    }
    Instruction {
        bytes: bytes(form.size()),
        mnemonic: &form.mnemonic,
        arguments,
    }
}

impl Instruction {
    /// The source text, with each 16-bit value or jump target that has a name shown by that name.
    pub fn with_names<'a>(&self, name_of: impl Fn(u16) -> Option<&'a str>) -> String {
        let named = |value: u16, digits: usize| {
            name_of(value).map_or_else(|| format!("${value:0digits$X}"), str::to_owned)
        };
        let mut text = self.mnemonic.to_owned();
        for (position, argument) in self.arguments.iter().enumerate() {
            text.push(if position == 0 { ' ' } else { ',' });
            text += &match argument {
                Argument::Text(text) => text.clone(),
                Argument::Word(value) => named(*value, 4),
                Argument::Restart(target) => named((*target).into(), 2),
                Argument::Memory(address) => format!("({})", named(*address, 4)),
            };
        }
        text
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.with_names(|_| None))
    }
}
