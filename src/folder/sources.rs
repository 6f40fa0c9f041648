//! Where cases come from, and the provenance that each source gives them.

use std::sync::{Arc, Mutex, OnceLock};

use bytes::Bytes;
use rand::RngExt;

use super::Layout;
use super::case::{Case, Origin, Recipe};
use super::fixed::{Fixed, Flags};
use super::generators::Generator;
use super::known::{Gathering, Known, worth_knowing};
use super::validators::Validators;
use crate::draws::{self, Plan};
use crate::engine::seed::rng;
use crate::engine::{Cancelled, Halt, Provenance};
use crate::format::Study;

/// All that makes inputs, and says whether they are legal.
pub(super) struct Sources {
    pub generators: Vec<Generator>,
    pub validators: Validators,
    /// For the cases that have none of their own.
    pub flags: Arc<Flags>,
    /// Whether the user says that whatever a generator can print is legal.
    trusts_generators: bool,
    /// Those that are worth knowing.
    pub fixed: Vec<Arc<Fixed>>,
    pub gathering: Mutex<Gathering>,
    pub known: OnceLock<Known>,
}

impl Sources {
    pub fn new(
        layout: &Layout,
        generators: Vec<Generator>,
        validators: Validators,
        trusts_generators: bool,
    ) -> Sources {
        let (flags, fixed) = (layout.flags.clone(), worth_knowing(&layout.fixed));
        Sources {
            generators,
            validators,
            flags,
            trusts_generators,
            fixed,
            gathering: Mutex::default(),
            known: OnceLock::new(),
        }
    }

    /// Whether there are inputs to edit, and a validator to judge the edits.
    pub fn can_edit(&self) -> bool {
        self.has_validator() && self.generators.len() + self.fixed.len() > 0
    }

    pub fn has_validator(&self) -> bool {
        self.validators.provenance() == Provenance::Validated
    }

    /// The provenance of what a generator prints when it is steered.
    pub fn steered_provenance(&self) -> Provenance {
        if self.trusts_generators { Provenance::Validated } else { self.validators.provenance() }
    }

    pub fn edited(&self, original: &Case, study: &Study, input: Bytes) -> Case {
        original.edited(study, input, self.validators.provenance())
    }

    /// What a generator prints when it is left alone. They take turns.
    pub fn seeded(&self, seed: u64, index: u64, cancelled: Cancelled<'_>) -> Result<Case, Halt> {
        let (generator, own_seed) = self.turn(seed, index);
        self.printed(generator, own_seed, Plan::new(), cancelled)
    }

    /// What it prints under steering plan number `nth`, if it can be steered, copes with that, and no
    /// validator rejects the result.
    pub fn steered(
        &self,
        seed: u64,
        index: u64,
        nth: u64,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Case>, Halt> {
        let (generator, own_seed) = self.turn(seed, index);
        if !self.generators[generator].can_be_steered(cancelled)? {
            return Ok(None);
        }
        let plan = draws::steered(nth, &mut rng(!seed, index));
        match self.printed(generator, own_seed, plan, cancelled) {
            Ok(case) => Ok(self.validators.accept(&case, cancelled)?.then_some(case)),
            Err(Halt::Fault(_)) => Ok(None),
            Err(other) => Err(other),
        }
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
        let is_given = plan.is_empty() && self.generators[generator].is_left_alone_for(seed);
        let provenance = if is_given { Provenance::Given } else { self.steered_provenance() };
        let recipe = Recipe { generator, seed, command, plan, draws: OnceLock::new() };
        Ok(Case::new(input, Origin::Generated(Arc::new(recipe)), provenance, &self.flags))
    }

    /// Whose turn `index` is.
    pub fn generator_of(&self, index: u64) -> usize {
        (index % self.generators.len() as u64) as usize
    }

    /// That generator, and the random seed that it gets.
    fn turn(&self, seed: u64, index: u64) -> (usize, u32) {
        (self.generator_of(index), rng(seed, index).random::<u32>() >> 1)
    }
}
