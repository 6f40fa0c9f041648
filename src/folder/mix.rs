//! Which source each case of a search comes from.

use super::case::Case;
use super::sources::Sources;
use crate::draws::{self, Plan};
use crate::engine::{Cancelled, Halt};

/// A pass has given each generator the seeds from 1 to this, as a shell loop would.
const COUNTED_SEEDS: u64 = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// 1, 2, 3 and so on. A generator may take its seed for the number of a test.
    CountedSeed,
    RandomSeed,
    Steering,
    Edit,
}

/// Each generator's cases come in this order, round and round. A source that has nothing to give
/// leaves its turn to a random seed.
const MIX: [Source; 10] = {
    use Source::*;
    [
        CountedSeed,
        Steering,
        Edit,
        CountedSeed,
        RandomSeed,
        CountedSeed,
        Steering,
        CountedSeed,
        Edit,
        CountedSeed,
    ]
};

/// The source of one generator's `turn`, and how many turns that source has had before.
fn source_of(turn: u64) -> (Source, u64) {
    let (rounds, place) = (turn / MIX.len() as u64, (turn % MIX.len() as u64) as usize);
    (MIX[place], rounds * turns_of(MIX[place], &MIX) + turns_of(MIX[place], &MIX[..place]))
}

fn turns_of(source: Source, turns: &[Source]) -> u64 {
    turns.iter().filter(|&&other| other == source).count() as u64
}

impl Sources {
    /// How many cases it takes to give each generator all the counted seeds.
    pub fn owed_cases(&self) -> u64 {
        let rounds = COUNTED_SEEDS.div_ceil(turns_of(Source::CountedSeed, &MIX));
        rounds * (MIX.len() * self.generators.len()) as u64
    }

    pub fn is_a_counted_seed(&self, index: u64) -> bool {
        let source = index.checked_div(self.generators.len() as u64).map(source_of);
        matches!(source, Some((Source::CountedSeed, ..COUNTED_SEEDS)))
    }

    /// Case number `index` of a search.
    pub fn mixed(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Result<Case, Halt> {
        let Some(turn) = index.checked_div(self.generators.len() as u64) else {
            let edit = self.cornered(seed, index, None, cancelled)?;
            return edit.ok_or(Halt::Skipped("for which no legal edit was found"));
        };
        match source_of(turn) {
            (Source::CountedSeed, nth @ ..COUNTED_SEEDS) => {
                self.printed(self.generator_of(index), nth as u32 + 1, Plan::new(), cancelled)
            }
            (Source::Steering, nth) => {
                let steered = self.steered(seed, index, nth, cancelled)?;
                steered.map_or_else(|| self.seeded(seed, index, cancelled), Ok)
            }
            (Source::Edit, _) if self.can_edit() => {
                let own = self.seeded(seed, index, cancelled)?;
                Ok(self.cornered(seed, index, Some(&own), cancelled)?.unwrap_or(own))
            }
            _ => self.seeded(seed, index, cancelled),
        }
    }

    /// A case to restart from: in turn, from a plan for small cases, from a seed, and from an edit of a
    /// known input. An overflow may take far fewer values at the validator's limit than in hand.
    pub fn small(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Option<Case> {
        let can_edit = self.can_edit() && self.known_so_far().is_small();
        let edit = || can_edit.then(|| self.cornered(seed, index, None, cancelled).ok()?)?;
        let Some(round) = index.checked_div(self.generators.len() as u64) else { return edit() };
        let case = match round % 3 {
            0 => {
                self.steered(seed, index, round / 3 % draws::SMALL_PLANS, cancelled).unwrap_or(None)
            }
            1 => None,
            _ => edit(),
        };
        case.or_else(|| self.seeded(seed, index, cancelled).ok())
    }
}
