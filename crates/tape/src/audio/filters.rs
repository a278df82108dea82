//! Plain operations on samples, written so that the compiler can vectorise them.

/// How many products [`dot`] takes at a time.
pub const LANES: usize = 8;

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

/// Replaces the pairs with the sum of each `width` neighbours, of which there are `width` fewer.
pub fn moving_sum(pairs: &mut Vec<[f32; 2]>, width: usize) {
    let mut sum = pairs[..width]
        .iter()
        .fold([0.0; 2], |sum, pair| [sum[0] + pair[0], sum[1] + pair[1]]);
    let count = pairs.len() - width;
    let all = pairs.as_mut_slice();
    for index in 0..count {
        let (old, new) = (all[index], all[index + width]);
        sum = [sum[0] + (new[0] - old[0]), sum[1] + (new[1] - old[1])];
        all[index] = sum;
    }
    pairs.truncate(count);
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
