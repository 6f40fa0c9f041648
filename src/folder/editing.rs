//! Cases that are edits of known inputs, and getting to know those.

use std::mem;

use bytes::Bytes;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::case::Case;
use super::fixed::read_file;
use super::known::Known;
use super::sources::Sources;
use crate::engine::seed::rng;
use crate::engine::{Cancelled, Halt};
use crate::format::Study;

const UNPOISONED: &str = "nothing panics with this lock";
/// How many edits are put to the validator for one case.
const MOST_TRIES: usize = 12;
/// A larger generated case is not worth editing at random.
const LARGEST_EDITED: usize = 64 << 10;
/// How many of the generators' own cases are known inputs.
const KNOWN_SEEDS: usize = 10;
/// The plans that show how small a case and its values may be, and how large the values.
const KNOWN_PLANS: [u64; 3] = [0, 2, 4];

impl Sources {
    /// It depends on the folder alone: not on the seed, the corpus or the clock. Once it is cancelled,
    /// the next call goes on from there.
    pub fn known(&self, cancelled: Cancelled<'_>) -> Result<&Known, Halt> {
        let mut gathering = self.gathering.lock().expect(UNPOISONED);
        while self.known.get().is_none() && gathering.steps_done < self.steps_to_know() {
            if cancelled() {
                return Err(Halt::Cancelled);
            }
            let accepted = self.case_to_know(gathering.steps_done, cancelled).and_then(|case| {
                let Some(case) = case.filter(|case| gathering.wants(case)) else { return Ok(None) };
                Ok(self.validators.accept(&case, cancelled)?.then_some(case))
            });
            match accepted {
                Err(Halt::Cancelled) => return Err(Halt::Cancelled),
                Ok(Some(case)) => gathering.add(case),
                _ => {}
            }
            gathering.steps_done += 1;
        }
        drop(gathering);
        Ok(self.known_so_far())
    }

    /// For shrinking, which must do with what there was time for.
    pub fn known_so_far(&self) -> &Known {
        if let Some(known) = self.known.get() {
            return known;
        }
        let mut gathering = self.gathering.lock().expect(UNPOISONED);
        let is_complete = gathering.steps_done == self.steps_to_know();
        self.known.get_or_init(|| {
            Known::new(mem::take(&mut gathering.cases), is_complete, self.has_validator())
        })
    }

    fn steps_to_know(&self) -> usize {
        let generated =
            if self.generators.is_empty() { 0 } else { KNOWN_SEEDS + KNOWN_PLANS.len() };
        self.fixed.len() + generated
    }

    /// The fixed cases, then some seeds, then the plans.
    fn case_to_know(&self, step: usize, cancelled: Cancelled<'_>) -> Result<Option<Case>, Halt> {
        if let Some(fixed) = self.fixed.get(step) {
            let input = fixed.path().map(read_file).transpose()?;
            return Ok(input.map(|input| Case::given(fixed, input, &self.flags)));
        }
        let index = step - self.fixed.len();
        match index.checked_sub(KNOWN_SEEDS).map(|plan| KNOWN_PLANS[plan]) {
            Some(plan) => self.steered(0, plan, plan, cancelled),
            None => self.seeded(0, index as u64, cancelled).map(Some),
        }
    }

    /// A legal edit of `fresh` or of a known input, if one is found.
    pub fn cornered(
        &self,
        seed: u64,
        index: u64,
        fresh: Option<&Case>,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Case>, Halt> {
        let (known, rng) = (self.known(cancelled)?, &mut rng(!seed, index));
        let fresh =
            fresh.filter(|case| case.input.len() <= LARGEST_EDITED && rng.random_ratio(3, 4));
        for _ in 0..MOST_TRIES {
            let Some(original) = fresh.or_else(|| known.cases.choose(rng)) else { break };
            let study = Study::new(known.knowledge.clone(), original.input.clone());
            // The limits serve every group, so they are those of the usual flags.
            let accepts = |input: &Bytes| {
                let probe = Case {
                    flags: self.flags.clone(),
                    ..self.edited(original, &study, input.clone())
                };
                self.validators.accept_a_probe(&probe, cancelled)
            };
            let input = study.cornered(rng, &known.limits, &accepts);
            if cancelled() {
                return Err(Halt::Cancelled);
            }
            let Some(input) = input.filter(|input| *input != original.input) else { continue };
            let case = self.edited(original, &study, input);
            if self.validators.accept(&case, cancelled)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }
}
