//! Our generator and mutations, on a fuzzer's bytes.
//!
//! A fuzzer's build instruments this code too, so one of our mutations costs as much as a dozen of
//! libFuzzer's. Most turns therefore go to those, which also see the values that the twins compare.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::engine::seed::{self, Rng};
use crate::library::in_process::guarded;
use crate::library::twins::input_type::InputType;
use crate::library::type_graph::{self, Consumed, Reading, Scale, Walk};

/// We take one mutation in this many.
const OUR_MUTATIONS: u32 = 16;
/// And one crossover in this many. libFuzzer asks for those as often as for mutations.
const OUR_CROSSOVERS: u32 = 64;

pub(super) struct Mutator {
    pub input_type: InputType<'static>,
    /// The examples and the corpus. libFuzzer forgets a seed once a shorter input covers as much.
    pub seeds: Vec<Walk>,
}

impl Mutator {
    /// Nothing if the turn is libFuzzer's.
    #[inline]
    pub fn mutated(&self, data: &[u8], seed: u32) -> Option<Vec<u8>> {
        let rng = &mut our_turn(seed, OUR_MUTATIONS)?;
        if rng.random_ratio(1, 4) {
            return Some(self.generated(rng));
        }
        let a_seed = self.seeds.choose(rng).filter(|_| rng.random_ratio(1, 4));
        let Some(walk) = a_seed.cloned().or_else(|| self.walk(data)) else {
            return Some(self.generated(rng));
        };
        let donor = self.seeds.choose(rng).unwrap_or(&walk).clone();
        type_graph::mutate(self.input_type.graph(), walk, &donor, Reading::TakeRest, rng)
    }

    #[inline]
    pub fn crossed(&self, first: &[u8], second: &[u8], seed: u32) -> Option<Vec<u8>> {
        let rng = &mut our_turn(seed, OUR_CROSSOVERS)?;
        let (walk, donor) = self.walk(first).zip(self.walk(second))?;
        type_graph::mutate(self.input_type.graph(), walk, &donor, Reading::TakeRest, rng)
    }

    fn walk(&self, data: &[u8]) -> Option<Walk> {
        Walk::of(self.input_type.graph(), data, Reading::TakeRest)
    }

    fn generated(&self, rng: &mut Rng) -> Vec<u8> {
        let scale = Scale::mostly_small(rng);
        let measure = |bytes: &[u8]| {
            guarded(|| (self.input_type.reader.measure)(bytes)).unwrap_or(Consumed::NOTHING)
        };
        type_graph::generate(self.input_type.graph(), &measure, scale, Reading::TakeRest, rng)
    }
}

#[inline]
fn our_turn(seed: u32, one_in: u32) -> Option<Rng> {
    seed.is_multiple_of(one_in).then(|| seed::rng(seed.into(), 0))
}
