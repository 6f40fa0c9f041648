//! Plans that lead a generator to its corners.

use rand::RngExt;

use super::plan::{LARGEST, Plan, RANDOM};
use crate::engine::seed::Rng;

/// So many of the first plans make small cases.
pub(crate) const SMALL_PLANS: u64 = 5;
/// Enough for a long array, and few enough that a loop which rejects them all soon ends.
const STEERED: usize = 4096;
/// Modulo a power of ten it is the largest, for a generator that takes raw bits with `%`.
const NINES: u64 = 1_999_999_999;

#[derive(Clone, Copy)]
enum Lean {
    Nowhere,
    Smallest,
    Small,
    Largest,
    Equal(u64),
    EitherEnd,
}

impl Lean {
    fn draw(self, rng: &mut Rng) -> u64 {
        match self {
            Lean::Nowhere => RANDOM,
            Lean::Smallest => 0,
            Lean::Small => rng.random_range(0..4),
            Lean::Largest => LARGEST,
            Lean::Equal(value) => value,
            Lean::EitherEnd => [0, LARGEST][rng.random_range(0..2)],
        }
    }
}

/// Plan number `nth`. The first draws, which are mostly sizes, lean one way and the rest another.
pub(crate) fn steered(nth: u64, rng: &mut Rng) -> Plan {
    use Lean::*;
    let equal = Equal(rng.random_range(0..1 << 53));
    let pairs = [
        (Smallest, Nowhere),
        (Small, Small),
        (Smallest, Smallest),
        (Small, Nowhere),
        (Small, Largest),
        (Nowhere, equal),
        (Nowhere, Small),
        (Small, EitherEnd),
        (Nowhere, Largest),
        (Small, equal),
        (Nowhere, EitherEnd),
        (Nowhere, Smallest),
        (Largest, Nowhere),
        (Small, Equal(NINES)),
        (Largest, Largest),
    ];
    let (sizes, rest) = pairs[(nth % pairs.len() as u64) as usize];
    let head = rng.random_range(1..=4);
    // Later rounds leave some draws alone, such as one that picks a mode.
    let left_alone =
        if nth < pairs.len() as u64 { 0.0 } else { [0.0, 0.1, 0.4][rng.random_range(0..3)] };
    let draw = |at| match if at < head { sizes } else { rest } {
        _ if rng.random_bool(left_alone) => RANDOM,
        lean => lean.draw(rng),
    };
    (0..STEERED).map(draw).collect()
}
