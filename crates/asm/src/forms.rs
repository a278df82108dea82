//! The table of instruction forms, from which both the assembler and the disassembler work.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Each row is a prefix, an opcode and the instruction as Zilog writes it. A field in braces takes
/// each of its values in turn (see [`FIELDS`]), adding the value's index to the opcode at the bit
/// position given. Where two rows read the same, the assembler takes the first; where two have the
/// same opcode, the later one does not exist. The IX and IY forms are derived from those with HL.
#[rustfmt::skip]
const ROWS: &[(&[u8], u8, &str)] = &[
    (MAIN, 0x00, "nop"),         (MAIN, 0x08, "ex af,af'"),    (MAIN, 0x10, "djnz e"),
    (MAIN, 0x18, "jr e"),        (MAIN, 0x20, "jr {jr3},e"),
    (MAIN, 0x01, "ld {pair4},nn"),                             (MAIN, 0x09, "add hl,{pair4}"),
    (MAIN, 0x02, "ld (bc),a"),   (MAIN, 0x0A, "ld a,(bc)"),
    (MAIN, 0x12, "ld (de),a"),   (MAIN, 0x1A, "ld a,(de)"),
    (MAIN, 0x22, "ld (nn),hl"),  (MAIN, 0x2A, "ld hl,(nn)"),
    (MAIN, 0x32, "ld (nn),a"),   (MAIN, 0x3A, "ld a,(nn)"),
    (MAIN, 0x03, "inc {pair4}"), (MAIN, 0x0B, "dec {pair4}"),
    (MAIN, 0x04, "inc {r3}"),    (MAIN, 0x05, "dec {r3}"),     (MAIN, 0x06, "ld {r3},n"),
    (MAIN, 0x07, "{accumulator3}"),
    (MAIN, 0x76, "halt"),        (MAIN, 0x40, "ld {r3},{r0}"),
    (MAIN, 0x80, "{alu3}{r0}"),  (MAIN, 0xC6, "{alu3}n"),
    (MAIN, 0xC9, "ret"),         (MAIN, 0xC0, "ret {cc3}"),
    (MAIN, 0xC3, "jp nn"),       (MAIN, 0xC2, "jp {cc3},nn"),  (MAIN, 0xE9, "jp (hl)"),
    (MAIN, 0xCD, "call nn"),     (MAIN, 0xC4, "call {cc3},nn"), (MAIN, 0xC7, "rst {restart3}"),
    (MAIN, 0xC1, "pop {stacked4}"),                            (MAIN, 0xC5, "push {stacked4}"),
    (MAIN, 0xD3, "out (n),a"),   (MAIN, 0xDB, "in a,(n)"),
    (MAIN, 0xD9, "exx"),         (MAIN, 0xE3, "ex (sp),hl"),   (MAIN, 0xEB, "ex de,hl"),
    (MAIN, 0xF3, "di"),          (MAIN, 0xFB, "ei"),           (MAIN, 0xF9, "ld sp,hl"),

    (BITS, 0x00, "{shift3} {r0}"),     (BITS, 0x40, "bit {bit3},{r0}"),
    (BITS, 0x80, "res {bit3},{r0}"),   (BITS, 0xC0, "set {bit3},{r0}"),

    (EXTRA, 0x70, "in f,(c)"),         (EXTRA, 0x40, "in {r3},(c)"),
    (EXTRA, 0x71, "out (c),0"),        (EXTRA, 0x41, "out (c),{r3}"),
    (EXTRA, 0x42, "sbc hl,{pair4}"),   (EXTRA, 0x4A, "adc hl,{pair4}"),
    (EXTRA, 0x43, "ld (nn),{pair4}"),  (EXTRA, 0x4B, "ld {pair4},(nn)"),
    (EXTRA, 0x44, "neg{any3}"),        (EXTRA, 0x46, "im {mode3}"),
    (EXTRA, 0x4D, "reti"),             (EXTRA, 0x45, "retn{any3}"),
    (EXTRA, 0x47, "ld i,a"),           (EXTRA, 0x57, "ld a,i"),
    (EXTRA, 0x4F, "ld r,a"),           (EXTRA, 0x5F, "ld a,r"),
    (EXTRA, 0x67, "rrd"),              (EXTRA, 0x6F, "rld"),
    (EXTRA, 0xA0, "ld{block3}"),       (EXTRA, 0xA1, "cp{block3}"),
    (EXTRA, 0xA2, "in{block3}"),       (EXTRA, 0xA3, "{out3}"),
];

const MAIN: &[u8] = &[];
const BITS: &[u8] = &[0xCB];
const EXTRA: &[u8] = &[0xED];

/// The values of each field of an opcode, in order. Register E is in capitals to tell it from `e`,
/// the target of a relative jump.
const FIELDS: &[(&str, &str)] = &[
    ("r", "b|c|d|E|h|l|(hl)|a"),
    ("pair", "bc|de|hl|sp"),
    ("stacked", "bc|de|hl|af"),
    ("cc", "nz|z|nc|c|po|pe|p|m"),
    ("jr", "nz|z|nc|c"),
    ("alu", "add a,|adc a,|sub |sbc a,|and |xor |or |cp "),
    ("accumulator", "rlca|rrca|rla|rra|daa|cpl|scf|ccf"),
    ("shift", "rlc|rrc|rl|rr|sla|sra|sll|srl"),
    ("bit", "0|1|2|3|4|5|6|7"),
    ("restart", "0|8|16|24|32|40|48|56"),
    ("mode", "0|0|1|2|0|0|1|2"),
    ("block", "i|d|ir|dr"),
    ("out", "outi|outd|otir|otdr"),
    ("any", "|||||||"),
];

/// The prefix that selects each index register.
pub const INDEX_REGISTERS: [(u8, &str); 2] = [(0xDD, "ix"), (0xFD, "iy")];

/// What an instruction takes in one operand position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A register or condition, perhaps in brackets, exactly as written here.
    Fixed(String),
    /// A number that is part of the opcode: a bit, a restart address or an interrupt mode.
    Implied(u8),
    /// `n`
    Byte,
    /// `nn`
    Word,
    /// `(n)`
    Port,
    /// `(nn)`
    Address,
    /// `e`
    Relative,
    /// `(ix+d)` or `(iy+d)`
    Indexed(&'static str),
}

impl Slot {
    fn parse(text: &str) -> Self {
        match text {
            "n" => Self::Byte,
            "nn" => Self::Word,
            "(n)" => Self::Port,
            "(nn)" => Self::Address,
            "e" => Self::Relative,
            _ => text
                .parse()
                .map_or_else(|_| Self::Fixed(text.to_lowercase()), Self::Implied),
        }
    }

    fn is(&self, name: &str) -> bool {
        matches!(self, Self::Fixed(fixed) if fixed == name)
    }

    /// How many bytes the operand adds to the instruction.
    pub fn size(&self) -> usize {
        match self {
            Self::Fixed(_) | Self::Implied(_) => 0,
            Self::Byte | Self::Port | Self::Relative | Self::Indexed(_) => 1,
            Self::Word | Self::Address => 2,
        }
    }
}

/// One opcode and how it is written.
#[derive(Clone, Debug)]
pub struct Form {
    pub prefix: Vec<u8>,
    pub opcode: u8,
    pub mnemonic: String,
    pub slots: Vec<Slot>,
}

impl Form {
    pub fn size(&self) -> usize {
        self.prefix.len() + 1 + self.slots.iter().map(Slot::size).sum::<usize>()
    }

    /// After DD CB and FD CB, the displacement comes before the opcode.
    pub fn has_opcode_last(&self) -> bool {
        self.prefix.len() == 2
    }

    /// What this instruction becomes after an index prefix, if the prefix changes it.
    fn indexed(&self, prefix: u8, index: &'static str) -> Option<Self> {
        let mut slots = self.slots.clone();
        let memory = slots.iter().position(|slot| slot.is("(hl)"));
        match (self.prefix.as_slice(), memory) {
            (EXTRA, _) => return None,
            (MAIN, _) if self.opcode == 0xEB => return None,
            (MAIN, _) if self.opcode == 0xE9 => slots[0] = Slot::Fixed(format!("({index})")),
            (_, Some(memory)) => slots[memory] = Slot::Indexed(index),
            // These work on memory all the same, and copy any result to the register.
            (BITS, None) => {
                let register = slots.pop()?;
                slots.push(Slot::Indexed(index));
                if self.mnemonic != "bit" {
                    slots.push(register);
                }
            }
            (_, None) => {
                for slot in &mut slots {
                    for (name, half) in [("hl", ""), ("h", "h"), ("l", "l")] {
                        if slot.is(name) {
                            *slot = Slot::Fixed(format!("{index}{half}"));
                        }
                    }
                }
            }
        }
        (slots != self.slots).then(|| Self {
            prefix: [&[prefix], self.prefix.as_slice()].concat(),
            slots,
            ..self.clone()
        })
    }
}

/// Every opcode and text that a row stands for.
fn expand(opcode: u8, text: &str) -> Vec<(u8, String)> {
    let Some((before, rest)) = text.split_once('{') else {
        return vec![(opcode, text.to_owned())];
    };
    let (field, after) = rest.split_once('}').expect("a field is closed");
    let (name, position) = field.split_at(field.len() - 1);
    let position: u8 = position
        .parse()
        .expect("a field ends with its bit position");
    let (_, values) = FIELDS
        .iter()
        .find(|field| field.0 == name)
        .expect("a field is listed");
    (0u8..)
        .zip(values.split('|'))
        .flat_map(|(index, value)| {
            expand(
                opcode + (index << position),
                &format!("{before}{value}{after}"),
            )
        })
        .collect()
}

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let mut forms: Vec<Form> = Vec::new();
    for &(prefix, opcode, text) in ROWS {
        for (opcode, text) in expand(opcode, text) {
            if !forms
                .iter()
                .any(|form| form.opcode == opcode && form.prefix == prefix)
            {
                let mut words = text.split([' ', ',']);
                let mnemonic = words.next().unwrap_or_default().to_owned();
                let slots = words.map(Slot::parse).collect();
                forms.push(Form {
                    prefix: prefix.to_vec(),
                    opcode,
                    mnemonic,
                    slots,
                });
            }
        }
    }
    // BIT b,(IX+d) has eight opcodes, and the documented one must come first.
    forms.sort_by_key(|form| {
        (
            form.prefix.len(),
            !form.slots.iter().any(|slot| slot.is("(hl)")),
        )
    });
    let indexed: Vec<_> = INDEX_REGISTERS
        .iter()
        .flat_map(|&(prefix, index)| {
            forms
                .iter()
                .filter_map(move |form| form.indexed(prefix, index))
        })
        .collect();
    forms.extend(indexed);
    forms
});

/// The forms of a lower-case mnemonic, the preferred encoding first.
pub fn named(mnemonic: &str) -> Option<&'static [&'static Form]> {
    static BY_MNEMONIC: LazyLock<HashMap<&str, Vec<&Form>>> = LazyLock::new(|| {
        let mut map = HashMap::<_, Vec<_>>::new();
        for form in FORMS.iter() {
            map.entry(form.mnemonic.as_str()).or_default().push(form);
        }
        map
    });
    BY_MNEMONIC.get(mnemonic).map(Vec::as_slice)
}

/// The form that has this encoding.
pub fn encoded(prefix: &[u8], opcode: u8) -> Option<&'static Form> {
    static BY_CODE: LazyLock<HashMap<(&[u8], u8), &Form>> = LazyLock::new(|| {
        FORMS
            .iter()
            .map(|form| ((form.prefix.as_slice(), form.opcode), form))
            .collect()
    });
    BY_CODE.get(&(prefix, opcode)).copied()
}
