//! How far a search got: in size, and towards the bounds of the spec.

use super::Folder;
use super::case::Case;
use crate::format::{Bound, Profile};

/// All the cases that the subject has got through so far.
#[derive(Default)]
pub(super) struct Touched {
    profile: Profile,
    largest_answered: Option<usize>,
    largest_run: usize,
}

pub(crate) struct Reached {
    /// In bytes: the largest case whose answer was checked, if any was, and the largest that ran.
    pub largest_answered: Option<usize>,
    pub largest_run: usize,
    pub bounds: Vec<Bound>,
    /// Whether the spec was learnt from the validator, so that its names are ours.
    pub is_spec_learnt: bool,
}

impl Folder {
    /// A subject has ended within its limits on this case.
    pub(super) fn note_a_run(&self, case: &Case, is_answered: bool) {
        let read = || self.maker.spec_so_far()?.profile(&case.input).ok();
        let profile = case.drawing().map(|drawing| drawing.profile.clone()).or_else(read);
        let mut touched = self.touched.lock().expect("nothing panics with this lock");
        profile.iter().for_each(|profile| touched.profile.include(profile));
        touched.largest_run = touched.largest_run.max(case.input.len());
        touched.largest_answered =
            touched.largest_answered.max(is_answered.then_some(case.input.len()));
    }

    pub fn reached(&self) -> Reached {
        let touched = self.touched.lock().expect("nothing panics with this lock");
        let bounds =
            self.maker.spec_so_far().map_or(Vec::new(), |spec| spec.bounds(&touched.profile));
        let Touched { largest_answered, largest_run, .. } = *touched;
        Reached {
            largest_answered,
            largest_run,
            bounds,
            is_spec_learnt: self.maker.spec().is_none(),
        }
    }
}
