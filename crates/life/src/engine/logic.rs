//! B/S rules as logic gates, each bit of a vector being a different cell.

use fearless_simd::prelude::*;

use super::vectors::Register;
use crate::rule::{Near, Neighbourhood};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary<const TABLE: i32>(simd: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> [u64; 8] {
        use fearless_simd::u64x8;
        let a = u64x8::from_slice(simd, a).into();
        let b = u64x8::from_slice(simd, b).into();
        let c = u64x8::from_slice(simd, c).into();
        u64x8::simd_from(
            simd,
            std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a, b, c),
        )
        .to_array()
    }
);

/// Defines gates of three inputs. AVX-512 does any of them in one instruction, given its truth
/// table, but the compiler seldom finds that unaided.
macro_rules! gates {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident) = $formula:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Simd, V: SimdInt<S, Element = u64>>($a: V, $b: V, $c: V) -> V {
            #[cfg(target_arch = "x86_64")]
            if const { Register::<S>::LEN == 8 } && let Some(avx512) = $a.token().level().as_avx512() {
                const TABLE: i32 = {
                    let ($a, $b, $c) = (0xF0, 0xCC, 0xAA);
                    $formula & 0xFF
                };
                let bits = ternary::<TABLE>(avx512, $a.as_slice(), $b.as_slice(), $c.as_slice());
                return V::from_slice($a.token(), &bits);
            }
            $formula
        }
    )*};
}

gates! {
    parity(a, b, c) = a ^ b ^ c;
    majority(a, b, c) = (a & b) | (c & (a ^ b));
    /// `a`, inverted where both the others are set.
    flip(a, b, c) = a ^ (b & c);
    /// `set` where the mask is set, and `clear` elsewhere.
    select(mask, set, clear) = clear ^ (mask & (set ^ clear));
    one_or_four_pairs(carry, two, four) = (carry ^ two) | (carry & four);
    could_live(odd, four, alive) = (odd | alive) & !(odd & four);
    agree_and(a, b, c) = c & !(a ^ b);
}

/// Cells, their west and east neighbours, and the two-bit sum of the three.
#[derive(Clone, Copy)]
pub struct Row<S: Simd> {
    west: Register<S>,
    middle: Register<S>,
    east: Register<S>,
    sum: Sum<S>,
}

/// A number from 0 to 3 for each cell: its low and high bits.
type Sum<S> = [Register<S>; 2];

impl<S: Simd> Row<S> {
    #[inline(always)]
    pub fn new(west: Register<S>, middle: Register<S>, east: Register<S>) -> Self {
        let sum = [parity(west, middle, east), majority(west, middle, east)];
        Self {
            west,
            middle,
            east,
            sum,
        }
    }

    /// The row with each lane taken from the next if `NEXT`, or else from the one before.
    #[inline(always)]
    pub fn rotated<const NEXT: bool>(self) -> Self {
        #[inline(always)]
        fn turn<S: Simd, const NEXT: bool>(lanes: Register<S>) -> Register<S> {
            if NEXT {
                lanes.rotate_elements_left::<1>()
            } else {
                lanes.rotate_elements_right::<1>()
            }
        }
        Self {
            west: turn::<S, NEXT>(self.west),
            middle: turn::<S, NEXT>(self.middle),
            east: turn::<S, NEXT>(self.east),
            sum: [turn::<S, NEXT>(self.sum[0]), turn::<S, NEXT>(self.sum[1])],
        }
    }
}

/// A count of the cell and its neighbours: `odd + 2 * (carry + two) + 4 * four`.
struct Total<S: Simd> {
    odd: Register<S>,
    carry: Register<S>,
    two: Register<S>,
    four: Register<S>,
}

#[inline(always)]
fn add<S: Simd, const PAIR_BELOW: bool>(above: Sum<S>, a: Sum<S>, below: Sum<S>) -> Total<S> {
    let (b, c) = if PAIR_BELOW {
        (below, above)
    } else {
        (above, below)
    };
    Total {
        odd: parity(a[0], b[0], c[0]),
        carry: majority(a[0], b[0], c[0]),
        two: parity(a[1], b[1], c[1]),
        four: majority(a[1], b[1], c[1]),
    }
}

/// A rule, ready to run.
pub trait Circuit: Copy {
    /// The next generation of the cells in `row`. It is first added to the row below it or the row
    /// above, as asked, so that two rows computed together can share that work.
    fn next<S: Simd, const PAIR_BELOW: bool>(
        &self,
        above: Row<S>,
        row: Row<S>,
        below: Row<S>,
    ) -> Register<S>;
}

/// B3/S23, in the fewest gates.
#[derive(Clone, Copy)]
pub struct Conway;

impl Circuit for Conway {
    /// A cell lives if the total is 3, or if it is 4 and the cell is alive. So an odd total must
    /// have one pair in it, and an even total two.
    #[inline(always)]
    fn next<S: Simd, const PAIR_BELOW: bool>(
        &self,
        above: Row<S>,
        row: Row<S>,
        below: Row<S>,
    ) -> Register<S> {
        let Total {
            odd,
            carry,
            two,
            four,
        } = add::<S, PAIR_BELOW>(above.sum, row.sum, below.sum);
        // Three pairs count as one here, and `could_live` then excludes 7. No pairs count as two,
        // but a live cell's total is never 0.
        let one_pair = one_or_four_pairs(carry, two, four);
        agree_and(odd, one_pair, could_live(odd, four, row.middle))
    }
}

/// Any rule on `SIZE` neighbours, as a polynomial in the cell and the bits of its total.
#[derive(Clone, Copy)]
pub struct Polynomial<const SIZE: u32> {
    /// All ones or all zeros for each product of those bits; bit 0 of the index is the cell. Totals
    /// of 8 and 9 are apart, in the last four.
    terms: [u64; 20],
}

impl<const SIZE: u32> Polynomial<SIZE> {
    pub fn new(rule: Near) -> Self {
        let mut terms = [0; 20];
        for (total, [dead, alive]) in terms.as_chunks_mut().0.iter_mut().enumerate() {
            *dead = u64::from(rule.birth >> total & 1).wrapping_neg();
            *alive = u64::from(rule.survival << 1 >> total & 1).wrapping_neg();
        }

        for bit in [1, 2, 4, 8] {
            for index in (0..16).filter(|index| index & bit != 0) {
                terms[index] ^= terms[index ^ bit];
            }
        }
        terms[17] ^= terms[16];
        Self { terms }
    }

    /// The part of the polynomial for totals `2 * pairs` and one more.
    #[inline(always)]
    fn part<S: Simd>(&self, pairs: usize, odd: Register<S>, alive: Register<S>) -> Register<S> {
        let simd = odd.token();
        let [a, b, c, d] = self.terms.as_chunks().0[pairs];
        let even = flip(
            Register::<S>::splat(simd, a),
            Register::<S>::splat(simd, b),
            alive,
        );
        let change = flip(
            Register::<S>::splat(simd, c),
            Register::<S>::splat(simd, d),
            alive,
        );
        flip(even, change, odd)
    }
}

impl<const SIZE: u32> Circuit for Polynomial<SIZE> {
    #[inline(always)]
    fn next<S: Simd, const PAIR_BELOW: bool>(
        &self,
        above: Row<S>,
        row: Row<S>,
        below: Row<S>,
    ) -> Register<S> {
        let (alive, simd) = (row.middle, row.middle.token());
        let none = Register::<S>::splat(simd, 0);
        let (upper, lower) = match SIZE {
            4 => ([above.middle, none], [below.middle, none]),
            6 => (
                [above.west ^ above.middle, above.west & above.middle],
                [below.middle ^ below.east, below.middle & below.east],
            ),
            _ => (above.sum, below.sum),
        };
        let Total {
            odd,
            carry,
            two,
            four,
        } = add::<S, PAIR_BELOW>(upper, row.sum, lower);
        let (twos, fours) = (carry ^ two, flip(four, carry, two));

        let low = flip(
            self.part::<S>(0, odd, alive),
            self.part::<S>(1, odd, alive),
            twos,
        );
        let high = match SIZE {
            4 => self.part::<S>(2, odd, alive),
            _ => flip(
                self.part::<S>(2, odd, alive),
                self.part::<S>(3, odd, alive),
                twos,
            ),
        };
        let below_eight = flip(low, high, fours);
        if SIZE < 8 {
            return below_eight;
        }
        let eight = flip(
            Register::<S>::splat(simd, self.terms[16]),
            Register::<S>::splat(simd, self.terms[17]),
            alive,
        );
        let eight_or_nine = select(odd, Register::<S>::splat(simd, self.terms[19]), eight);
        select(four & carry & two, eight_or_nine, below_eight)
    }
}

/// The circuit for any rule.
pub enum AnyCircuit {
    Conway(Conway),
    Moore(Polynomial<8>),
    Hexagonal(Polynomial<6>),
    VonNeumann(Polynomial<4>),
}

impl AnyCircuit {
    pub fn new(rule: Near) -> Self {
        match rule.neighbourhood {
            Neighbourhood::Moore if rule == Near::LIFE => Self::Conway(Conway),
            Neighbourhood::Moore => Self::Moore(Polynomial::new(rule)),
            Neighbourhood::Hexagonal => Self::Hexagonal(Polynomial::new(rule)),
            Neighbourhood::VonNeumann => Self::VonNeumann(Polynomial::new(rule)),
        }
    }
}

/// Compiles the work for each kind of circuit, and runs it with the one in an [`AnyCircuit`].
macro_rules! with_circuit {
    ($any:expr, $circuit:ident => $work:expr) => {
        match *$any {
            AnyCircuit::Conway($circuit) => $work,
            AnyCircuit::Moore($circuit) => $work,
            AnyCircuit::Hexagonal($circuit) => $work,
            AnyCircuit::VonNeumann($circuit) => $work,
        }
    };
}
pub(super) use with_circuit;
