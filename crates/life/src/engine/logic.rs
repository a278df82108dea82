//! B/S rules as logic gates on 512 cells at once, for whichever instruction set the processor has.
//!
//! Everything here is always inlined, so that it is compiled with its caller's instruction set.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::rule::Near;

/// 512 cells in registers.
pub type Vector<S> = u64x8<S>;

/// 512 cells in memory: one cache line, as eight lanes of 64.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Line(pub [u64; LANES]);

pub const LANES: usize = 8;

impl Line {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: Vector<S>) {
        vector.store_array(&mut self.0);
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary<const TABLE: i32>(simd: Avx512, a: [u64; 8], b: [u64; 8], c: [u64; 8]) -> [u64; 8] {
        #[cfg(target_arch = "x86")]
        use std::arch::x86::_mm512_ternarylogic_epi64;
        #[cfg(target_arch = "x86_64")]
        use std::arch::x86_64::_mm512_ternarylogic_epi64;

        let a = Vector::load_array(simd, a).into();
        let b = Vector::load_array(simd, b).into();
        let c = Vector::load_array(simd, c).into();
        Vector::simd_from(simd, _mm512_ternarylogic_epi64::<TABLE>(a, b, c)).to_array()
    }
);

/// Defines gates of three inputs. AVX-512 does any of them in one instruction, given its truth
/// table, but the compiler seldom finds that unaided.
macro_rules! gates {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident) = $formula:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Simd>($a: Vector<S>, $b: Vector<S>, $c: Vector<S>) -> Vector<S> {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            if let Some(avx512) = $a.simd.level().as_avx512() {
                const TABLE: i32 = {
                    let ($a, $b, $c) = (0xF0, 0xCC, 0xAA);
                    $formula & 0xFF
                };
                let bits = ternary::<TABLE>(avx512, $a.to_array(), $b.to_array(), $c.to_array());
                return Vector::load_array($a.simd, bits);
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
    could_live(odd, four, alive) = (odd & !four) | (alive & !odd);
    agree_and(a, b, c) = c & !(a ^ b);
}

/// Cells, their west and east neighbours, and the two-bit sum of the three.
#[derive(Clone, Copy)]
pub struct Row<S: Simd> {
    west: Vector<S>,
    middle: Vector<S>,
    east: Vector<S>,
    sum: Sum<S>,
}

/// A number from 0 to 3 for each cell: its low and high bits.
type Sum<S> = [Vector<S>; 2];

impl<S: Simd> Row<S> {
    #[inline(always)]
    pub fn new(west: Vector<S>, middle: Vector<S>, east: Vector<S>) -> Self {
        let sum = [parity(west, middle, east), majority(west, middle, east)];
        Self {
            west,
            middle,
            east,
            sum,
        }
    }

    /// The row with lane n taken from lane n + `BY`, round and round.
    #[inline(always)]
    pub fn rotated<const BY: usize>(self) -> Self {
        let Self {
            west,
            middle,
            east,
            sum: [low, high],
        } = self;
        Self {
            west: west.rotate_elements_left::<BY>(),
            middle: middle.rotate_elements_left::<BY>(),
            east: east.rotate_elements_left::<BY>(),
            sum: [
                low.rotate_elements_left::<BY>(),
                high.rotate_elements_left::<BY>(),
            ],
        }
    }
}

/// A count of the cell and its neighbours: `odd + 2 * (carry + two) + 4 * four`.
struct Total<S: Simd> {
    odd: Vector<S>,
    carry: Vector<S>,
    two: Vector<S>,
    four: Vector<S>,
}

#[inline(always)]
fn add<S: Simd>(a: Sum<S>, b: Sum<S>, c: Sum<S>) -> Total<S> {
    Total {
        odd: parity(a[0], b[0], c[0]),
        carry: majority(a[0], b[0], c[0]),
        two: parity(a[1], b[1], c[1]),
        four: majority(a[1], b[1], c[1]),
    }
}

/// A rule, ready to run.
pub trait Circuit: Copy + Send + Sync {
    /// The next generation of the cells in `row`.
    fn next<S: Simd>(&self, above: Row<S>, row: Row<S>, below: Row<S>) -> Vector<S>;
}

/// B3/S23, in the fewest gates.
#[derive(Clone, Copy)]
pub struct Conway;

impl Circuit for Conway {
    /// A cell lives if the total is 3, or if it is 4 and the cell is alive. So an odd total must
    /// have one pair in it, and an even total two.
    #[inline(always)]
    fn next<S: Simd>(&self, above: Row<S>, row: Row<S>, below: Row<S>) -> Vector<S> {
        let Total {
            odd,
            carry,
            two,
            four,
        } = add(above.sum, row.sum, below.sum);
        // Three pairs count as one here, and `could_live` then excludes 7. No pairs count as two,
        // but a live cell's total is never 0.
        let one_pair = one_or_four_pairs(carry, two, four);
        agree_and(odd, one_pair, could_live(odd, four, row.middle))
    }
}

/// Any rule on `SIZE` neighbours, as a polynomial in the cell and the bits of its total.
#[derive(Clone, Copy)]
pub struct Polynomial<const SIZE: u32> {
    /// All ones or all zeros for each product of those bits. Bit 0 of the index is the cell.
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
    fn part<S: Simd>(&self, pairs: usize, odd: Vector<S>, alive: Vector<S>) -> Vector<S> {
        let simd = odd.simd;
        let [a, b, c, d] = self.terms.as_chunks().0[pairs];
        let even = flip(Vector::splat(simd, a), Vector::splat(simd, b), alive);
        let change = flip(Vector::splat(simd, c), Vector::splat(simd, d), alive);
        flip(even, change, odd)
    }
}

impl<const SIZE: u32> Circuit for Polynomial<SIZE> {
    #[inline(always)]
    fn next<S: Simd>(&self, above: Row<S>, row: Row<S>, below: Row<S>) -> Vector<S> {
        let (alive, simd) = (row.middle, row.middle.simd);
        let none = Vector::splat(simd, 0);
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
        } = add(upper, row.sum, lower);
        let (twos, fours) = (carry ^ two, flip(four, carry, two));

        let low = flip(self.part(0, odd, alive), self.part(1, odd, alive), twos);
        let high = match SIZE {
            4 => self.part(2, odd, alive),
            _ => flip(self.part(2, odd, alive), self.part(3, odd, alive), twos),
        };
        let below_eight = flip(low, high, fours);
        if SIZE < 8 {
            return below_eight;
        }
        let eight = flip(
            Vector::splat(simd, self.terms[16]),
            Vector::splat(simd, self.terms[17]),
            alive,
        );
        let eight_or_nine = select(odd, Vector::splat(simd, self.terms[19]), eight);
        select(four & carry & two, eight_or_nine, below_eight)
    }
}

/// Evaluates the expression with `$circuit` bound to the circuit for a rule.
macro_rules! with_circuit {
    ($rule:expr, $circuit:ident => $work:expr) => {{
        use $crate::Neighbourhood::{Hexagonal, Moore, VonNeumann};
        use $crate::engine::logic::{Conway, Polynomial};
        match $rule.neighbourhood {
            Moore if $rule == $crate::rule::Near::LIFE => {
                let $circuit = Conway;
                $work
            }
            Moore => {
                let $circuit = Polynomial::<8>::new($rule);
                $work
            }
            Hexagonal => {
                let $circuit = Polynomial::<6>::new($rule);
                $work
            }
            VonNeumann => {
                let $circuit = Polynomial::<4>::new($rule);
                $work
            }
        }
    }};
}
pub(super) use with_circuit;
