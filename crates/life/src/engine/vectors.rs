//! 512 cells at a time, with whichever instruction set the processor has.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

/// 512 cells in registers.
pub type Vector<S> = u64x8<S>;

/// As many cells as fit in one register. Loops that need many registers work in these.
pub type Register<S> = <S as Simd>::u64s;

/// 512 cells in memory: one cache line, as eight lanes of 64.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Line(pub [u64; LANES]);

pub const LANES: usize = 8;

/// For `vectorised!`: no limit on the instruction set.
pub const WIDEST: u32 = u32::MAX;

impl Line {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: Vector<S>) {
        vector.store_array(&mut self.0);
    }

    /// The lanes from `lane` that fit in a register.
    #[inline(always)]
    pub fn load_part<S: Simd>(&self, simd: S, lane: usize) -> Register<S> {
        Register::<S>::from_slice(simd, &self.0[lane..lane + Register::<S>::LEN])
    }

    #[inline(always)]
    pub fn store_part<S: Simd>(&mut self, lane: usize, part: Register<S>) {
        part.store_slice(&mut self.0[lane..lane + Register::<S>::LEN]);
    }
}

/// Runs the work with the best instruction set whose registers have at most `$bits` bits. Only
/// what is inlined into it benefits.
///
/// This is `fearless_simd::dispatch!` without SSE4.2, which would add a third to the compile time
/// and nothing to the speed of logic gates.
macro_rules! vectorised {
    ($bits:expr, $simd:pat => $work:expr) => {{
        let level = fearless_simd::Level::new();
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx512(), level.as_avx2(), level.as_sse2(), $bits) {
            (Some(token), _, _, 512..) => $crate::engine::vectors::vectorised!(@with token, $simd => $work),
            (_, Some(token), _, 256..) => $crate::engine::vectors::vectorised!(@with token, $simd => $work),
            (_, _, Some(token), _) => $crate::engine::vectors::vectorised!(@with token, $simd => $work),
            _ => unreachable!("every x86-64 has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let (result, _) = (fearless_simd::dispatch!(level, $simd => $work), $bits);
        result
    }};
    (@with $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
}
pub(super) use vectorised;
