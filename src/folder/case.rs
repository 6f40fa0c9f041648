//! An input, where it came from, and what says that it is legal.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::fixed::{Answer, Fixed, Flags, Kind};
use super::generator_call::GeneratorCall;
use crate::Error;
use crate::draws::Draws;
use crate::draws::steering::Course;
use crate::engine::Provenance;
use crate::format::{Editor, InputModel, Profile, Request, Scale};

#[derive(Clone)]
pub(crate) struct Case {
    pub input: Bytes,
    pub(super) origin: Origin,
    pub(super) provenance: Provenance,
    /// Those of its group in a package. An edit has its ancestor's.
    pub(super) flags: Arc<Flags>,
    /// What it is read by, once it is to be edited. An edit has that from the start.
    pub(super) model: Arc<OnceLock<Arc<InputModel>>>,
}

#[derive(Clone)]
pub(super) enum Origin {
    Fixed(Arc<Fixed>),
    Generated(Arc<Recipe>),
    /// From the spec, whether that is stated or learnt from the validator.
    Drawn(Arc<Drawing>),
    /// From this fixed, generated or drawn case, in any number of steps.
    Edited(Arc<Case>),
}

/// How a generator prints a case.
pub(super) struct Recipe {
    /// Its place among the folder's.
    pub generator: usize,
    pub seed: u32,
    pub call: Arc<GeneratorCall>,
    /// Its plan is empty, unless it was steered.
    pub course: Course,
    /// Recorded once they are to be edited.
    pub draws: OnceLock<Option<Draws>>,
}

/// How a spec gives a case.
pub(super) struct Drawing {
    /// One of the tiniest cases has none.
    pub request: Option<Request>,
    pub profile: Profile,
    /// See [`Drawn::items`](crate::format::Drawn).
    pub items: usize,
}

/// An unchecked case does not stand for a legal one with the same text.
impl Hash for Case {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.input, self.provenance == Provenance::Unchecked).hash(hasher);
    }
}

impl Case {
    pub(super) fn new(
        input: Bytes,
        origin: Origin,
        provenance: Provenance,
        flags: &Arc<Flags>,
    ) -> Case {
        Case { input, origin, provenance, flags: flags.clone(), model: Arc::default() }
    }

    /// A fixed case, under its own flags or else the `usual` ones.
    pub(super) fn given(fixed: &Arc<Fixed>, input: Bytes, usual: &Arc<Flags>) -> Case {
        let flags = fixed.flags.as_ref().unwrap_or(usual);
        Case::new(input, Origin::Fixed(fixed.clone()), Provenance::Given, flags)
    }

    /// The case that an edit of this one gives. With an `editor`, it keeps that one's model.
    pub(super) fn edited(
        &self,
        editor: Option<&Editor>,
        input: Bytes,
        provenance: Provenance,
    ) -> Case {
        let origin = Origin::Edited(Arc::new(self.ancestor().clone()));
        let model = Arc::new(editor.map_or(OnceLock::new(), |editor| editor.model.clone().into()));
        Case { input, origin, provenance, flags: self.flags.clone(), model }
    }

    /// The case that it is an edit of, or else itself.
    pub(super) fn ancestor(&self) -> &Case {
        match &self.origin {
            Origin::Edited(ancestor) => ancestor,
            _ => self,
        }
    }

    pub(super) fn fixed(&self) -> Option<&Arc<Fixed>> {
        match &self.origin {
            Origin::Fixed(fixed) => Some(fixed),
            _ => None,
        }
    }

    pub(super) fn drawing(&self) -> Option<&Drawing> {
        match &self.origin {
            Origin::Drawn(drawing) => Some(drawing),
            _ => None,
        }
    }

    pub(super) fn stored_answer(&self) -> Option<&Answer> {
        self.fixed()?.answer.as_ref()
    }

    /// The user's helpers must cope with such a case. With any other they need not.
    pub fn is_given(&self) -> bool {
        self.provenance == Provenance::Given
    }

    pub(super) fn is_steered(&self) -> bool {
        matches!(&self.origin, Origin::Generated(recipe) if !recipe.course.plan.is_empty())
    }

    /// Whether it was made to be large or hard, so that helpers may well be slow on it.
    pub(super) fn is_a_stress(&self) -> bool {
        match &self.origin {
            Origin::Drawn(drawing) => {
                drawing.request.is_some_and(|it| matches!(it.scale, Scale::Items(..)))
            }
            Origin::Generated(recipe) => recipe.course.tail.is_some(),
            _ => false,
        }
    }

    /// One word for where it came from.
    pub fn origin_in_a_word(&self) -> &'static str {
        match &self.origin {
            Origin::Fixed(fixed) => fixed.kind.in_a_word(),
            Origin::Generated(_) if self.is_steered() => "steered",
            Origin::Generated(_) => "generated",
            Origin::Drawn(_) => "drawn",
            Origin::Edited(_) => "edited",
        }
    }

    /// A fault of the set-up on this case, which leaves the user its input.
    pub(super) fn fault(&self, cause: impl std::fmt::Display) -> Error {
        let whence = match &self.origin {
            Origin::Fixed(fixed) if fixed.path().is_some() || fixed.kind == Kind::Sample => {
                return Error::new(format!("{cause}\nThe input is {}", fixed.name));
            }
            Origin::Fixed(_) => String::new(),
            Origin::Generated(recipe) => {
                let how = if recipe.course.plan.is_empty() { "" } else { " steering" };
                let command = recipe.call.command(recipe.seed);
                let error = Error::new(format!("{cause}\nThe input came from{how}: {command}"));
                return recipe.call.or_leftover(error).with_input(self.input.clone());
            }
            Origin::Drawn(_) => "\nThe input was drawn from the spec".to_owned(),
            Origin::Edited(_) => "\nThe input is an edit of another".to_owned(),
        };
        Error::new(format!("{cause}{whence}")).with_input(self.input.clone())
    }
}
