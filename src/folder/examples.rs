//! The first few inputs of a folder, and what they teach of its format.

use std::sync::{Arc, Mutex};

use bytes::Bytes;

use super::case::{Case, Origin};
use super::fixed::Fixed;
use crate::format::{Editor, InputModel, Magnitudes, ProbedLimits};

const MOST_FIXED: usize = 24;
/// Larger inputs teach little more, and slowly. One is only taken if there is no other.
const SMALL: usize = 16 << 10;
const LARGEST: usize = 4 << 20;
/// How many times the largest given value a steered one may be, and still be like it.
const REACH_OF_STEERING: u64 = 2;

pub(super) struct Examples {
    pub cases: Vec<Case>,
    pub model: Arc<InputModel>,
    pub limits: ProbedLimits,
    /// Those of the given cases, and of the steered ones that are near them.
    magnitudes: Magnitudes,
    /// If not, the generators were too slow to make them all in the time that there was.
    pub is_complete: bool,
    has_validator: bool,
    /// Only the latest is kept, since an editor takes many times the memory of its text.
    last_editor: Mutex<Option<(Case, Arc<Editor>)>>,
}

/// The cases for the [`Examples`] so far. Making them takes many runs, which a time limit may break off.
#[derive(Default)]
pub(super) struct Gathering {
    pub steps_done: usize,
    pub cases: Vec<Case>,
}

impl Gathering {
    pub fn wants(&self, case: &Case) -> bool {
        let smallest = self.cases.iter().map(|case| case.input.len()).min();
        case.input.len() <= SMALL || case.input.len() < smallest.unwrap_or(LARGEST)
    }

    pub fn add(&mut self, case: Case) {
        self.cases.retain(|other| other.input.len() <= SMALL);
        self.cases.push(case);
    }
}

impl Examples {
    pub fn new(cases: Vec<Case>, is_complete: bool, has_validator: bool) -> Examples {
        let inputs = inputs_of(&cases);
        let model = Arc::new(InputModel::new(&inputs, has_validator));
        let limits = model.limits(&inputs);
        // The given ones come first, so that the steered ones are held against them all.
        let mut magnitudes = Magnitudes::default();
        cases.iter().for_each(|case| include(&mut magnitudes, case, &model));
        Examples {
            cases,
            model,
            limits,
            magnitudes,
            is_complete,
            has_validator,
            last_editor: Mutex::default(),
        }
    }

    /// Whether the values of `case` are no larger than those of the given cases, its ancestor included.
    pub fn has_usual_values(&self, case: &Case) -> bool {
        let own = Magnitudes::of(&case.input, &self.model);
        own.are_within(&self.magnitudes, 1) || {
            let mut usual = self.magnitudes.clone();
            include(&mut usual, case.ancestor(), &self.model);
            own.are_within(&usual, 1)
        }
    }

    pub fn editor(&self, case: &Case) -> Arc<Editor> {
        let mut last = self.last_editor.lock().expect("nothing panics with this lock");
        last.take_if(|(other, _)| {
            !Arc::ptr_eq(&other.model, &case.model) || other.input != case.input
        });
        let editor = || {
            let inherited = case.model.get_or_init(|| self.model_for(&case.input));
            let model = match inherited.is_outgrown_by(&case.input) {
                true => self.model_for(&case.input),
                false => inherited.clone(),
            };
            (case.clone(), Arc::new(Editor::new(model, case.input.clone())))
        };
        last.get_or_insert_with(editor).1.clone()
    }

    pub fn inputs(&self) -> Vec<Bytes> {
        inputs_of(&self.cases)
    }

    /// Whether its inputs are small enough to edit on every job.
    pub fn are_small(&self) -> bool {
        self.cases.iter().all(|case| case.input.len() <= SMALL)
    }

    /// A large input, or one that the known inputs do not explain, is one of them for its own edits.
    fn model_for(&self, input: &Bytes) -> Arc<InputModel> {
        if input.len() <= SMALL && self.model.explains(input) {
            return self.model.clone();
        }
        let inputs = [inputs_of(&self.cases), vec![input.clone()]].concat();
        Arc::new(InputModel::new(&inputs, self.has_validator))
    }
}

/// A few seeds stop short of the ends of a generator's ranges, which steering reaches. But it may also
/// reach values that no seed would, so a steered case only counts if it is near the others. So does a
/// case that is drawn from the spec.
fn include(usual: &mut Magnitudes, case: &Case, model: &InputModel) {
    let own = Magnitudes::of(&case.input, model);
    let is_ours = case.is_steered() || matches!(case.origin, Origin::Drawn(_));
    if !is_ours || own.are_within(usual, REACH_OF_STEERING) {
        usual.include(&own);
    }
}

fn inputs_of(cases: &[Case]) -> Vec<Bytes> {
    cases.iter().map(|case| case.input.clone()).collect()
}

/// The fixed cases that are worth reading to that end.
pub(super) fn worth_learning_from(fixed: &[Arc<Fixed>]) -> Vec<Arc<Fixed>> {
    let mut fixed = fixed.to_vec();
    fixed.retain(|case| (1..=LARGEST as u64).contains(&case.size()));
    fixed.sort_by_key(|case| case.size());
    let small = fixed.partition_point(|case| case.size() <= SMALL as u64);
    // Spread over the sizes, since the tiniest alone would fit many formats.
    fixed.into_iter().take(small.max(1)).step_by(small.div_ceil(MOST_FIXED).max(1)).collect()
}
