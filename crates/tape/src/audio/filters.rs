//! Plain operations on samples, written so that the compiler can vectorise them.

/// A level must hold for most of the slices within this many of one, so that a click does not count.
const STEADY: usize = 2;
/// It then applies to this many slices on either side, which keeps the hiss just before and after a
/// recording from being taken for bits.
const SPREAD: usize = 3;
/// How far off a slice can be and still affect the level.
pub const LEVEL_REACH: usize = STEADY + SPREAD;

const LANES: usize = 8;

/// Takes from each sample the mean of those within `reach` of it, which removes offset and hum.
pub fn high_pass(samples: &[f32], reach: usize) -> Vec<f32> {
    let width = 2 * reach + 1;
    let mut filtered = vec![0.0; samples.len()];
    let inner = &mut filtered[reach..samples.len() - reach];
    for offset in (0..width).filter(|&offset| offset != reach) {
        for ((sum, centre), neighbour) in inner
            .iter_mut()
            .zip(&samples[reach..])
            .zip(&samples[offset..])
        {
            *sum += centre - neighbour;
        }
    }
    filtered
}

/// The usual peak magnitude around each slice of the samples.
pub fn levels(samples: &[f32], slice: usize) -> Vec<f32> {
    // The bits of magnitudes are in the same order as their values, and are quicker to compare.
    let peak = |slice: &[f32]| {
        slice
            .iter()
            .map(|sample| sample.abs().to_bits().cast_signed())
            .fold(0, i32::max)
    };
    let peaks: Vec<i32> = samples.chunks_exact(slice).map(peak).collect();
    let median = |index: usize| {
        let mut near: [i32; 2 * STEADY + 1] = std::array::from_fn(|offset| {
            peaks[(index + offset).saturating_sub(STEADY).min(peaks.len() - 1)]
        });
        near.sort_unstable();
        near[STEADY]
    };
    let steady: Vec<i32> = (0..peaks.len()).map(median).collect();
    let highest = |index: usize| {
        let near = &steady[index.saturating_sub(SPREAD)..steady.len().min(index + SPREAD + 1)];
        f32::from_bits(near.iter().copied().fold(0, i32::max).cast_unsigned())
    };
    (0..steady.len()).map(highest).collect()
}

/// The sum of the products of `a` and `b`, leaving out up to seven at the end.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (a, b) in a
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(b.as_chunks::<LANES>().0)
    {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}
