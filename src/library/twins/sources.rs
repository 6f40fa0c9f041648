//! The cases of a search: fresh values of the type, and mutations of the examples and of the pool.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{OnceLock, PoisonError, RwLock, RwLockReadGuard};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::answers::Answers;
use super::case::Case;
use super::input_type::InputType;
use super::pool::Pool;
use crate::engine::seed::Rng;
use crate::engine::{Halt, Source};
use crate::library::type_graph::Scale;

/// How often a source tries for an input that has not been run. A small type soon has none left.
const ATTEMPTS: usize = 8;
const MOST_REMEMBERED: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Sources {
    /// The examples that have bytes.
    examples: OnceLock<Vec<Case>>,
    learnt: RwLock<Learnt>,
}

/// What the generations so far have shown.
#[derive(Default)]
pub(super) struct Learnt {
    pub answers: Answers,
    pool: Pool,
    /// Digests of the inputs' texts.
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl Sources {
    /// From now on these are mutated too.
    pub fn start_from(&self, examples: Vec<Case>) {
        self.examples.get_or_init(|| examples);
    }

    pub fn has_examples(&self) -> bool {
        self.examples.get().is_some_and(|examples| !examples.is_empty())
    }

    pub fn learn_from(&self, passed: Vec<(Case, String)>) {
        let Learnt { answers, pool, tried, hasher } =
            &mut *self.learnt.write().unwrap_or_else(PoisonError::into_inner);
        for (case, answer) in passed {
            answers.add(&answer);
            if tried.len() < MOST_REMEMBERED {
                tried.insert(hasher.hash_one(&case.text));
            }
            if case.example.is_none() {
                pool.add(case, &answer);
            }
        }
    }

    pub fn learnt(&self) -> RwLockReadGuard<'_, Learnt> {
        self.learnt.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Examples say that most fresh values are beside the point, so with them mutations get most turns.
    pub fn for_a_search<'a>(
        &'a self,
        input_type: &'a InputType<'a>,
        has_a_filter: bool,
    ) -> Vec<Source<'a, Case>> {
        // An input that `only` leaves out is never run, so trying again would favour those.
        let attempts = if has_a_filter { 1 } else { ATTEMPTS };
        let examples = self.examples.get().map_or(&[][..], Vec::as_slice);
        let (mutations, fresh) = if examples.is_empty() { (1, 3) } else { (4, 1) };
        let mutated = Source::new(move |turn, _| {
            let learnt = self.learnt();
            let parent = |rng: &mut Rng| {
                examples
                    .choose(rng)
                    .filter(|_| rng.random_ratio(1, 3))
                    .or_else(|| learnt.pool.pick(rng))
                    .or(examples.first())
            };
            learnt.untried(attempts, &mut turn.rng(), |rng| {
                let parents = parent(rng).zip(parent(rng));
                Ok(parents.and_then(|(case, donor)| input_type.mutated(case, donor, rng)))
            })
        });
        let generated = Source::new(move |turn, _| {
            let generate =
                |rng: &mut Rng| input_type.generate(Scale::of_turn(turn), turn.seed, rng);
            self.learnt().untried(attempts, &mut turn.rng(), |rng| Ok(Some(generate(rng)?)))
        });
        vec![mutated.weight(mutations), generated.weight(fresh).fallback()]
    }
}

impl Learnt {
    /// The first case that `make` gives that has not been run, or else the last.
    fn untried(
        &self,
        attempts: usize,
        rng: &mut Rng,
        make: impl Fn(&mut Rng) -> Result<Option<Case>, Halt>,
    ) -> Result<Option<Case>, Halt> {
        let mut last = None;
        for _ in 0..attempts {
            last = make(rng)?.or(last);
            if last
                .as_ref()
                .is_some_and(|case| !self.tried.contains(&self.hasher.hash_one(&case.text)))
            {
                break;
            }
        }
        Ok(last)
    }
}
