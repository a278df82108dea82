//! Choosing an instruction's form, and turning it and its values into bytes.

use crate::expression::Expression;
use crate::forms::{self, Form, Slot};
use crate::operand::Operand;

/// An instruction whose size is settled, though the values of its operands may not be.
#[derive(Clone, Debug)]
pub struct Encoder {
    /// The forms that fit. They differ at most in a number that is part of the opcode.
    candidates: Vec<&'static Form>,
    operands: Vec<Operand>,
}

impl Encoder {
    pub fn new(mnemonic: &str, arguments: &[&str], scope: &str) -> Result<Self, String> {
        let forms = forms::named(mnemonic)
            .ok_or_else(|| format!("`{mnemonic}` is not an instruction; a label needs a colon"))?;
        let mut operands: Vec<_> = arguments
            .iter()
            .map(|text| Operand::parse(text, scope))
            .collect::<Result<_, _>>()?;
        let accumulator_is_implied = ["sub", "and", "xor", "or", "cp"].contains(&mnemonic);
        if accumulator_is_implied && operands.len() == 2 && operands[0].is_accumulator() {
            operands.remove(0);
        }
        let fits = |form: &&Form| {
            form.slots.len() == operands.len()
                && operands
                    .iter()
                    .zip(&form.slots)
                    .all(|(operand, slot)| operand.fits(slot))
        };
        let candidates: Vec<_> = forms.iter().copied().filter(fits).collect();
        if candidates.is_empty() {
            let written = format!("{mnemonic} {}", arguments.join(","));
            return Err(format!("the Z80 has no `{}`", written.trim_end()));
        }
        Ok(Self {
            candidates,
            operands,
        })
    }

    pub fn size(&self) -> usize {
        self.candidates[0].size()
    }

    /// The bytes of the instruction when it stands at `address`.
    pub fn encode(
        &self,
        address: i32,
        mut evaluate: impl FnMut(&Expression) -> Result<i32, String>,
    ) -> Result<Vec<u8>, String> {
        let mut form = self.candidates[0];
        let mut data = Vec::new();
        for (position, operand) in self.operands.iter().enumerate() {
            let mut value = || operand.expression().map_or(Ok(0), &mut evaluate);
            match form.slots[position] {
                Slot::Fixed(_) => {}
                Slot::Implied(_) => form = self.with_implied(position, value()?)?,
                Slot::Byte | Slot::Port => data.push(byte(value()?)?),
                Slot::Word | Slot::Address => data.extend(word(value()?)?),
                Slot::Indexed(_) => data.push(signed(value()?, "a displacement")?),
                Slot::Relative => {
                    let target = u16::from_le_bytes(word(value()?)?);
                    let distance = target.wrapping_sub(address as u16).wrapping_sub(2) as i16;
                    data.push(signed(distance.into(), "a relative jump")?);
                }
            }
        }
        data.insert(usize::from(form.has_opcode_last()), form.opcode);
        Ok([form.prefix.as_slice(), &data].concat())
    }

    fn with_implied(&self, position: usize, value: i32) -> Result<&'static Form, String> {
        let wanted = u8::try_from(value).ok().map(Slot::Implied);
        let found = self
            .candidates
            .iter()
            .find(|form| Some(&form.slots[position]) == wanted.as_ref());
        found
            .copied()
            .ok_or_else(|| format!("`{}` cannot take {value}", self.candidates[0].mnemonic))
    }
}

pub fn byte(value: i32) -> Result<u8, String> {
    match value {
        -128..=255 => Ok(value as u8),
        _ => Err(format!("{value} does not fit in a byte")),
    }
}

pub fn word(value: i32) -> Result<[u8; 2], String> {
    match value {
        -32768..=65535 => Ok((value as u16).to_le_bytes()),
        _ => Err(format!("{value} does not fit in a word")),
    }
}

fn signed(value: i32, what: &str) -> Result<u8, String> {
    i8::try_from(value)
        .map(i8::cast_unsigned)
        .map_err(|_| format!("{what} of {value} is out of range (-128 to 127)"))
}
