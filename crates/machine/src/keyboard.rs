//! The keyboard: eight half-rows of five keys. A8 to A15 each select one, and D0 to D4 read it.

/// One of the 40 keys, in the order of the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Key {
    Shift, Z, X, C, V,
    A, S, D, F, G,
    Q, W, E, R, T,
    Digit1, Digit2, Digit3, Digit4, Digit5,
    Digit0, Digit9, Digit8, Digit7, Digit6,
    P, O, I, U, Y,
    Newline, L, K, J, H,
    Space, Dot, M, N, B,
}

/// What is printed on each key but SHIFT, which comes first.
const LEGENDS: &[u8; 39] = b"ZXCVASDFGQWERT1234509876POIUY\nLKJH .MNB";
const HALF_ROW: usize = 5;

impl Key {
    /// Every key, a half-row at a time from A8 to A15, each from D0 to D4.
    #[rustfmt::skip]
    pub const ALL: [Self; 40] = {
        use Key::*;
        [
            Shift, Z, X, C, V,
            A, S, D, F, G,
            Q, W, E, R, T,
            Digit1, Digit2, Digit3, Digit4, Digit5,
            Digit0, Digit9, Digit8, Digit7, Digit6,
            P, O, I, U, Y,
            Newline, L, K, J, H,
            Space, Dot, M, N, B,
        ]
    };

    /// The key for a letter of either case, a digit, `.`, a space, or `\n` for NEWLINE.
    pub fn from_char(character: char) -> Option<Self> {
        let legend = Some(character.to_ascii_uppercase());
        Self::ALL.into_iter().find(|key| key.to_char() == legend)
    }

    /// The reverse of [`from_char`](Self::from_char), in upper case. SHIFT has no character.
    pub fn to_char(self) -> Option<char> {
        Some(LEGENDS[(self as usize).checked_sub(1)?].into())
    }
}

/// The keys that are held down.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Keys(u64);

impl Keys {
    /// No key.
    pub const NONE: Self = Self(0);

    /// These keys and one more.
    #[must_use]
    pub const fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key as u32)
    }

    /// These keys less one.
    #[must_use]
    pub const fn without(self, key: Key) -> Self {
        Self(self.0 & !(1 << key as u32))
    }

    /// Whether `key` is among them.
    pub const fn contains(self, key: Key) -> bool {
        self.0 >> key as u32 & 1 != 0
    }

    /// Whether no key is held.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The keys, in the order of [`Key::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::ALL.into_iter().filter(move |&key| self.contains(key))
    }

    /// D0 to D4, which are low for the keys held in any half-row whose bit of `select` is low.
    #[inline]
    pub(crate) fn scan(self, select: u8) -> u8 {
        let (mut rows, mut selected, mut held) = (self.0, !select, 0);
        while rows != 0 {
            if selected & 1 != 0 {
                held |= rows as u8;
            }
            rows >>= HALF_ROW;
            selected >>= 1;
        }
        !held & 0x1F
    }
}

impl From<Key> for Keys {
    fn from(key: Key) -> Self {
        Self::NONE.with(key)
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::NONE, Self::with)
    }
}

impl std::ops::BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::fmt::Debug for Keys {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
