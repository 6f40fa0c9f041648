//! Plans that lead a generator to its boundaries, when nothing is known of what its draws mean.

use rand::RngExt;

use super::plan::{LARGEST, Plan, RANDOM};
use crate::engine::seed::Rng;

use Lean::*;

const PLANNED_DRAWS: usize = 4096;
const NINES: u64 = 1_999_999_999;

#[derive(Clone, Copy)]
enum Lean {
    Nowhere,
    Smallest,
    Small,
    Largest,
    Equal,
    Nines,
    EitherEnd,
}

#[derive(Clone, Copy)]
pub(crate) struct Steering(Lean, Lean);

pub(crate) const ALL: [Steering; 15] = [
    Steering(Smallest, Nowhere),
    Steering(Small, Small),
    Steering(Smallest, Smallest),
    Steering(Small, Nowhere),
    Steering(Small, Largest),
    Steering(Nowhere, Equal),
    Steering(Nowhere, Small),
    Steering(Small, EitherEnd),
    Steering(Nowhere, Largest),
    Steering(Small, Equal),
    Steering(Nowhere, EitherEnd),
    Steering(Nowhere, Smallest),
    Steering(Largest, Nowhere),
    Steering(Small, Nines),
    Steering(Largest, Largest),
];
pub(crate) const SMALL: &[Steering] = ALL.split_at(5).0;
pub(crate) const EXTREMES: [Steering; 3] = [ALL[0], ALL[2], ALL[4]];

impl Steering {
    pub fn plan(self, is_a_repeat: bool, rng: &mut Rng) -> Plan {
        let equal = rng.random_range(0..1 << 53);
        let head = rng.random_range(1..=4);
        let left_alone = if is_a_repeat { [0.0, 0.1, 0.4][rng.random_range(0..3)] } else { 0.0 };
        let draw = |at| match if at < head { self.0 } else { self.1 } {
            _ if rng.random_bool(left_alone) => RANDOM,
            Nowhere => RANDOM,
            Smallest => 0,
            Small => rng.random_range(0..4),
            Largest => LARGEST,
            Equal => equal,
            Nines => NINES,
            EitherEnd => [0, LARGEST][rng.random_range(0..2)],
        };
        (0..PLANNED_DRAWS).map(draw).collect()
    }
}
