//! The values at which code tends to go wrong, and at which problems tend to put their limits.

use rand::RngExt;

use crate::engine::seed::{Rng, pick, pick_weighted};

/// The least magnitudes that no longer fit a signed integer of 32 and of 64 bits.
#[cfg(feature = "cli")]
pub(crate) const SIGNED_OVERFLOWS: [u128; 2] = [1 << 31, 1 << 63];

/// 1, and the least magnitude that no longer fits each signed and unsigned integer of up to 64 bits.
pub(crate) const TYPE_ENDS: [u128; 9] =
    [1, 1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 31, 1 << 32, 1 << 63, 1 << 64];

/// The limits that a statement is likely to have, in order: 1 to 5, 10 to 50 and so on, and the end of
/// a 32-bit integer.
pub(crate) fn likely_limits() -> Vec<i64> {
    let round = (0..19).flat_map(|zeros| [1, 2, 3, 4, 5].map(|digit| digit * 10_i64.pow(zeros)));
    let mut limits: Vec<i64> = round.chain([i32::MAX.into(), 1 << 31]).collect();
    limits.sort_unstable();
    limits
}

/// `largest` half of the time, and else a lower boundary. The result may be one off, so it can exceed
/// `largest`.
pub(super) fn at_or_near_a_boundary(largest: u128, rng: &mut Rng) -> u128 {
    let top_bit = largest.max(1).ilog2();
    let bit = rng.random_range(0..=top_bit);
    let (first_bit_of_its_byte, last_bit_of_its_byte) = (bit / 8 * 8, bit | 7);
    let sign_bit = 1 << last_bit_of_its_byte.min(top_bit);
    let power_of_two = 1 << pick(&[bit, first_bit_of_its_byte], rng);
    let power_of_ten = 10_u128.pow(rng.random_range(0..=largest.max(1).ilog10()));
    // Each pair is a weight and a value.
    let boundaries = [(4, largest), (1, 1), (1, sign_bit), (1, power_of_two), (1, power_of_ten)];
    let offset = pick_weighted(&[(3, 0), (2, -1), (1, 1)], rng);
    pick_weighted(&boundaries, rng).saturating_add_signed(offset)
}

/// A length of up to `most + 1`. If `most` is 8 or more, one in four is at or beside one of the three
/// largest powers of two up to it, since blocks and counters end there.
pub(crate) fn length(most: usize, rng: &mut Rng) -> usize {
    if most < 8 || !rng.random_ratio(1, 4) {
        return rng.random_range(0..=most);
    }
    let power_of_two = 1_usize << (most.ilog2() - rng.random_range(0..3));
    pick(&[power_of_two - 1, power_of_two, power_of_two + 1], rng)
}
