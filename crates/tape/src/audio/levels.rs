//! How strong the signal is around each slice of the audio.

/// A slice, in seconds.
pub const SLICE: f64 = 0.0015;
/// This many slices always hold part of a burst.
pub const GROUP: usize = 3;

/// A level must hold for most of the groups within this many of one, so that a click does not count.
const STEADY: usize = 2;
/// It then applies to this many groups on either side, which keeps the hiss just before and after a
/// recording from being taken for bits.
const SPREAD: usize = 3;
/// How many slices off a sound can be and still affect the level.
pub const REACH: usize = GROUP * (STEADY + SPREAD + 1);

/// The greatest magnitude in each slice.
pub struct Peaks(Vec<f32>);

impl Peaks {
    pub fn new(samples: &[f32], slice: usize) -> Self {
        Self(samples.chunks_exact(slice).map(greatest).collect())
    }

    /// The level that the bursts have had for some time.
    pub fn steady(&self) -> Vec<f32> {
        let groups: Vec<f32> = self.0.chunks_exact(GROUP).map(greatest).collect();
        let levels = around(&around(&groups, STEADY, median), SPREAD, greatest);
        levels
            .into_iter()
            .flat_map(|level| [level; GROUP])
            .collect()
    }

    /// The level of the nearest burst, or in a gap that of the weaker of the two beside it.
    pub fn immediate(&self) -> Vec<f32> {
        around(&around(&self.0, 1, greatest), 1, least)
    }
}

/// What `pick` makes of the values within `reach` of each one.
fn around(values: &[f32], reach: usize, pick: impl Fn(&[f32]) -> f32) -> Vec<f32> {
    let near =
        |index: usize| &values[index.saturating_sub(reach)..values.len().min(index + reach + 1)];
    (0..values.len()).map(|index| pick(near(index))).collect()
}

fn greatest(values: &[f32]) -> f32 {
    // The bits of magnitudes are in the same order as their values, and are quicker to compare.
    let bits = values
        .iter()
        .map(|value| value.abs().to_bits().cast_signed());
    f32::from_bits(bits.fold(0, i32::max).cast_unsigned())
}

fn least(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MAX, f32::min)
}

fn median(values: &[f32]) -> f32 {
    let sorted = &mut [0.0; 2 * STEADY + 1][..values.len()];
    sorted.copy_from_slice(values);
    sorted.sort_unstable_by(f32::total_cmp);
    sorted[values.len() / 2]
}
