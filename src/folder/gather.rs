//! Collects a folder's examples: some fixed cases, and some from its generators or its spec.

use std::mem;

use super::case::Case;
use super::examples::Examples;
use super::maker::CaseMaker;
use super::sources::{drawn, seeds, steered};
use crate::draws::steering::EXTREMES;
use crate::engine::{Cancelled, Halt, Schedule};

const UNPOISONED: &str = "nothing panics with this lock";
/// How many of the generators' own cases are examples.
const SEEDED_EXAMPLES: usize = 10;

impl CaseMaker {
    /// It depends on the folder alone: not on the seed, the corpus or the clock. Once it is cancelled,
    /// the next call goes on from there.
    pub fn examples(&self, cancelled: Cancelled<'_>) -> Result<&Examples, Halt> {
        let mut gathering = self.gathering.lock().expect(UNPOISONED);
        while self.examples.get().is_none() && gathering.steps_done < self.steps() {
            if cancelled() {
                return Err(Halt::Cancelled);
            }
            let accepted = self.candidate(gathering.steps_done, cancelled).and_then(|case| {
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
        Ok(self.examples_so_far())
    }

    /// For shrinking, which must do with what there was time for.
    pub fn examples_so_far(&self) -> &Examples {
        if let Some(examples) = self.examples.get() {
            return examples;
        }
        let mut gathering = self.gathering.lock().expect(UNPOISONED);
        let is_complete = gathering.steps_done == self.steps();
        self.examples.get_or_init(|| {
            Examples::new(mem::take(&mut gathering.cases), is_complete, self.has_validator())
        })
    }

    fn steps(&self) -> usize {
        let generated = match (self.generators.is_empty(), self.spec()) {
            (false, _) => SEEDED_EXAMPLES + EXTREMES.len(),
            (true, Some(_)) => SEEDED_EXAMPLES,
            (true, None) => 0,
        };
        self.fixed.len() + generated
    }

    /// The fixed cases, then some seeds, then some steered cases.
    fn candidate(&self, step: usize, cancelled: Cancelled<'_>) -> Result<Option<Case>, Halt> {
        if let Some(fixed) = self.fixed.get(step) {
            let input = fixed.input()?;
            return Ok(input.map(|input| Case::given(fixed, input, &self.flags)));
        }
        let index = step - self.fixed.len();
        let (sources, index) = match index.checked_sub(SEEDED_EXAMPLES) {
            None if self.generators.is_empty() => (vec![drawn::smallest(self)], index),
            None => (seeds::random_for_all(self), index),
            Some(index) => (vec![steered::with(self, 0, &EXTREMES)], index),
        };
        Ok(Some(Schedule::new(0, sources).case(index as u64, cancelled)?.case))
    }
}
