//! Which source each case of a search comes from.

use super::case::Case;
use super::sources::Sources;
use crate::engine::{Cancelled, Halt};
use crate::reduce::draws;

#[derive(Clone, Copy)]
enum Source {
    Seed,
    Steering,
    Edit,
}

/// Each generator's cases come in this order. One that cannot be had gives way to a seed.
const MIX: [Source; 5] = [Source::Seed, Source::Steering, Source::Edit, Source::Seed, Source::Edit];

impl Sources {
    /// Case number `index` of a search.
    pub fn mixed(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Result<Case, Halt> {
        let Some(round) = index.checked_div(self.generators.len() as u64) else {
            let edit = self.cornered(seed, index, None, cancelled)?;
            return edit.ok_or(Halt::Skipped("for which no legal edit was found"));
        };
        let cycle = MIX.len() as u64;
        match MIX[(round % cycle) as usize] {
            Source::Steering => {
                let steered = self.steered(seed, index, round / cycle, cancelled)?;
                steered.map_or_else(|| self.seeded(seed, index, cancelled), Ok)
            }
            Source::Edit if self.can_edit() => {
                let own = self.seeded(seed, index, cancelled)?;
                Ok(self.cornered(seed, index, Some(&own), cancelled)?.unwrap_or(own))
            }
            _ => self.seeded(seed, index, cancelled),
        }
    }

    /// A case to restart from: in turn, from a plan for small cases, from a seed, and from an edit of a
    /// known input. An overflow may take far fewer values at the validator's limit than in hand.
    pub fn small(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Option<Case> {
        let edit =
            || self.can_edit().then(|| self.cornered(seed, index, None, cancelled).ok()?)?;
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
