//! Where a search gets its cases: seeds, steered draws and edits.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use bytes::Bytes;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Layout;
use super::case::{Case, Origin, Recipe};
use super::fixed::{Fixed, Flags, read_file};
use super::generators::Generator;
use super::known::{Known, worth_knowing};
use super::validators::Validators;
use crate::engine::seed::dice;
use crate::engine::{Attempt, Cancelled, Halt, Provenance};
use crate::reduce::draws::{self, Plan};
use crate::reduce::text::Study;

#[derive(Clone, Copy)]
enum Source {
    Seed,
    Steering,
    Edit,
}

/// Each generator's cases come in this order. One that cannot be had gives way to a seed.
const MIX: [Source; 5] = [Source::Seed, Source::Steering, Source::Edit, Source::Seed, Source::Edit];
/// How many edits are put to the validator for one case.
const MOST_TRIES: usize = 12;
/// A larger generated case is not worth editing at random.
const LARGEST_EDITED: usize = 64 << 10;
/// How many of the generators' own cases are known inputs.
const KNOWN_SEEDS: u64 = 10;
/// A generator that is slower than this gives fewer.
const KNOWN_TIME: Duration = Duration::from_secs(3);
/// The plans that show how small a case and its values may be, and how large the values.
const KNOWN_PLANS: [u64; 3] = [0, 2, 4];

/// All that makes inputs, and says whether they are legal.
pub(super) struct Sources {
    pub generators: Vec<Generator>,
    pub validators: Validators,
    /// It alone ends work that every later case needs too.
    pub interrupted: Arc<dyn Fn() -> bool + Send + Sync>,
    /// For the cases that have none of their own.
    flags: Arc<Flags>,
    /// Whether the user says that whatever a generator can print is legal.
    trusts_generators: bool,
    fixed: Vec<Arc<Fixed>>,
    known: OnceLock<Known>,
}

impl Sources {
    pub fn new(
        layout: &Layout,
        generators: Vec<Generator>,
        validators: Validators,
        trusts_generators: bool,
        interrupted: Arc<dyn Fn() -> bool + Send + Sync>,
    ) -> Sources {
        let (flags, fixed) = (layout.flags.clone(), worth_knowing(&layout.fixed));
        Sources {
            generators,
            validators,
            interrupted,
            flags,
            trusts_generators,
            fixed,
            known: OnceLock::new(),
        }
    }

    /// Whether there are inputs to edit, and a validator to judge the edits.
    pub fn can_edit(&self) -> bool {
        self.has_validator() && self.generators.len() + self.fixed.len() > 0
    }

    fn has_validator(&self) -> bool {
        self.validators.provenance() == Provenance::Validated
    }

    /// The provenance of what a generator prints when it is steered.
    pub fn steered_provenance(&self) -> Provenance {
        if self.trusts_generators { Provenance::Validated } else { self.validators.provenance() }
    }

    pub fn edited(&self, original: &Case, input: Bytes) -> Case {
        original.edited(input, self.validators.provenance())
    }

    /// It depends on the folder alone, and not on the seed or the corpus.
    pub fn known(&self) -> &Known {
        self.known.get_or_init(|| {
            let interrupted = &*self.interrupted;
            let open = |fixed: &Arc<Fixed>| {
                Some(Case::given(fixed, read_file(fixed.path()?).ok()?, &self.flags))
            };
            let mut cases: Vec<Case> = self.fixed.iter().filter_map(open).collect();
            if !self.generators.is_empty() {
                let started = Instant::now();
                let has_time = |_: &u64| started.elapsed() < KNOWN_TIME;
                let seeded = |index| self.seeded(0, index, interrupted);
                cases.extend((0..KNOWN_SEEDS).take_while(has_time).flat_map(seeded));
                let steered = |nth| self.steered(0, nth, nth, interrupted);
                cases.extend(KNOWN_PLANS.into_iter().take_while(has_time).filter_map(steered));
            }
            Known::new(cases, |case| self.is_admitted(case, interrupted), self.has_validator())
        })
    }

    fn is_admitted(&self, case: &Case, cancelled: Cancelled<'_>) -> bool {
        self.validators.admit(case, Attempt::warm(cancelled)).is_ok()
    }

    /// Case number `index` of a search.
    pub fn mixed(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Result<Case, Halt> {
        let Some(round) = index.checked_div(self.generators.len() as u64) else {
            return self
                .cornered(seed, index, None, cancelled)
                .ok_or(Halt::Skipped("for which no legal edit was found"));
        };
        let cycle = MIX.len() as u64;
        match MIX[(round % cycle) as usize] {
            Source::Steering => {
                let steered = self.steered(seed, index, round / cycle, cancelled);
                let legal = steered.filter(|case| self.is_admitted(case, cancelled));
                legal.map_or_else(|| self.seeded(seed, index, cancelled), Ok)
            }
            Source::Edit if self.can_edit() => {
                let own = self.seeded(seed, index, cancelled)?;
                Ok(self.cornered(seed, index, Some(&own), cancelled).unwrap_or(own))
            }
            _ => self.seeded(seed, index, cancelled),
        }
    }

    /// A case to restart from: in turn, from a plan for small cases, from a seed, and from an edit of a
    /// known input. An overflow may take far fewer values at the validator's limit than in hand.
    pub fn small(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Option<Case> {
        let edit = || self.can_edit().then(|| self.cornered(seed, index, None, cancelled))?;
        let Some(round) = index.checked_div(self.generators.len() as u64) else { return edit() };
        let case = match round % 3 {
            0 => self.steered(seed, index, round / 3 % draws::SMALL_PLANS, cancelled),
            1 => None,
            _ => edit(),
        };
        case.or_else(|| self.seeded(seed, index, cancelled).ok())
    }

    /// What a generator prints when it is left alone. They take turns.
    pub fn seeded(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Result<Case, Halt> {
        let (generator, own_seed) = self.turn(seed, index);
        self.printed(generator, own_seed, Plan::new(), cancelled)
    }

    /// What it prints under steering plan number `nth`, if it can be steered and copes with that.
    pub fn steered(
        &self,
        seed: u64,
        index: u64,
        nth: u64,
        cancelled: Cancelled<'_>,
    ) -> Option<Case> {
        let (generator, own_seed) = self.turn(seed, index);
        self.generators[generator].can_be_steered(cancelled).ok()?.then_some(())?;
        self.printed(generator, own_seed, draws::steered(nth, &mut dice(!seed, index)), cancelled)
            .ok()
    }

    pub fn printed(
        &self,
        generator: usize,
        seed: u32,
        plan: Plan,
        cancelled: Cancelled<'_>,
    ) -> Result<Case, Halt> {
        let input = self.generators[generator].print(seed, &plan, cancelled)?;
        let command = self.generators[generator].command(seed);
        let provenance =
            if plan.is_empty() { Provenance::Given } else { self.steered_provenance() };
        let recipe = Recipe { generator, seed, command, plan, draws: OnceLock::new() };
        Ok(Case::new(input, Origin::Generated(Arc::new(recipe)), provenance, &self.flags))
    }

    /// Whose turn `index` is, and the seed that it gets.
    fn turn(&self, seed: u64, index: u64) -> (usize, u32) {
        ((index % self.generators.len() as u64) as usize, dice(seed, index).random::<u32>() >> 1)
    }

    /// A legal edit of `fresh` or of a known input.
    fn cornered(
        &self,
        seed: u64,
        index: u64,
        fresh: Option<&Case>,
        cancelled: Cancelled<'_>,
    ) -> Option<Case> {
        let (known, dice) = (self.known(), &mut dice(!seed, index));
        let fresh =
            fresh.filter(|case| case.input.len() <= LARGEST_EDITED && dice.random_ratio(3, 4));
        (0..MOST_TRIES).take_while(|_| !cancelled()).find_map(|_| {
            let original = fresh.or_else(|| known.cases.choose(dice))?;
            let study = Study::new(known.knowledge.clone(), original.input.clone());
            // The limits are kept for all later cases, so only an interrupt ends the search for one.
            let accepts = |input: &Bytes| {
                let probe =
                    Case { flags: self.flags.clone(), ..self.edited(original, input.clone()) };
                self.is_admitted(&probe, &*self.interrupted)
            };
            let input =
                study.cornered(dice, &known.limits, &accepts).filter(|it| *it != original.input)?;
            let knowledge = Arc::new(known.knowledge.clone().into());
            let case = Case { knowledge, ..self.edited(original, input) };
            self.is_admitted(&case, cancelled).then_some(case)
        })
    }
}
