//! Makes a case by running a generator, drawing from the spec or editing another, and gives it its provenance.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use bytes::Bytes;

use super::Layout;
use super::case::{Case, Origin, Recipe};
use super::examples::{Examples, Gathering, worth_learning_from};
use super::fixed::{Fixed, Flags};
use super::generators::Generator;
use super::layout::Convention;
use super::validators::Validators;
use crate::draws::steering::Course;
use crate::engine::{Cancelled, Halt, Provenance};
use crate::format::{Dictionary, Editor, Probed, Spec, Tiniest};

/// All that makes inputs, and says whether they are legal.
pub(super) struct CaseMaker {
    pub generators: Vec<Generator>,
    pub validators: Validators,
    /// For the cases that have none of their own.
    pub flags: Arc<Flags>,
    /// Whether the user says that whatever a generator can print is legal.
    trusts_generators: bool,
    /// Whether its cases may be edited with nothing to judge the edits. A package's may not.
    pub may_guess: bool,
    /// The fixed cases that are to be examples.
    pub fixed: Vec<Arc<Fixed>>,
    pub gathering: Mutex<Gathering>,
    pub examples: OnceLock<Examples>,
    /// The constants of the subjects and the reference.
    pub dictionary: Dictionary,
    /// What was learnt from the validator, in a folder with no spec. The lock is held while that goes on.
    pub probed: (Mutex<()>, OnceLock<Option<Probed>>),
    pub was_probing_cut_off: AtomicBool,
    /// The spec's tiniest cases as far as they have been listed, and the rest of that list.
    pub tiniest: Mutex<(Vec<Case>, Option<Tiniest>)>,
}

impl CaseMaker {
    pub fn new(
        layout: &Layout,
        generators: Vec<Generator>,
        validators: Validators,
        trusts_generators: bool,
        dictionary: Dictionary,
    ) -> CaseMaker {
        let (flags, fixed) = (layout.flags.clone(), worth_learning_from(&layout.fixed));
        CaseMaker {
            may_guess: layout.convention != Convention::Icpc && validators.are_no_programs(),
            generators,
            validators,
            flags,
            trusts_generators,
            fixed,
            gathering: Mutex::default(),
            examples: OnceLock::new(),
            dictionary,
            probed: Default::default(),
            was_probing_cut_off: AtomicBool::new(false),
            tiniest: Mutex::default(),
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

    pub fn spec(&self) -> Option<&Spec> {
        self.validators.spec.as_ref().map(|own| &own.spec)
    }

    /// An edit may have lost the line of an empty list, so a spec prints it again.
    pub fn edited(&self, original: &Case, editor: &Editor, input: Bytes) -> Case {
        let input = self.spec().and_then(|spec| spec.tidied(&input)).unwrap_or(input);
        original.edited(Some(editor), input, self.validators.provenance())
    }

    /// What the generator at this place in the list prints for `seed`, when its draws follow `course`.
    pub fn printed(
        &self,
        generator: usize,
        seed: u32,
        course: Course,
        cancelled: Cancelled<'_>,
    ) -> Result<Case, Halt> {
        let input = self.generators[generator].print(seed, &course, cancelled)?;
        let call = self.generators[generator].call.clone();
        let is_given = course.plan.is_empty() && self.generators[generator].is_left_alone_for(seed);
        let provenance = if is_given { Provenance::Given } else { self.steered_provenance() };
        let recipe = Recipe { generator, seed, call, course, draws: OnceLock::new() };
        Ok(Case::new(input, Origin::Generated(Arc::new(recipe)), provenance, &self.flags))
    }
}
