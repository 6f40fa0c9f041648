//! Asks the solution that is taken to be right.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use bytes::Bytes;

use super::Entry;
use super::case::{Case, Origin};
use super::helper::{Helper, Wait};
use super::pace::Patience;
use crate::engine::{Attempt, Halt};
use crate::process::{self, End, Launch, RunOptions};

/// Words in the name of a reference that is only meant for small inputs.
const BRUTE_FORCES: [&str; 7] = ["brut", "naive", "slow", "stupid", "bf", "baoli", "trau"];
/// What an accepted solution may take on one of the user's files.
const TIME_FOR_A_FILE: Duration = Duration::from_secs(60);
pub(super) const TOO_SLOW: &str = "that the reference is too slow for";

pub(super) struct Reference {
    pub helper: Helper,
    /// If not, it is an accepted solution, which is trusted on every legal input.
    pub is_brute_force: bool,
    /// For the fixed cases, and then for each generator: one of them may only make huge cases.
    patience: Vec<Patience>,
    /// Digests of the inputs that it ran out of time on, each with whether the case was given.
    too_slow_for: Mutex<HashSet<u64>>,
    hasher: RandomState,
}

impl Reference {
    /// `patience` is how long it is at first waited for on a given case.
    pub fn new(helper: Helper, entry: &Entry, patience: Duration, generators: usize) -> Reference {
        Reference {
            helper,
            is_brute_force: is_named_as_a_brute_force(entry),
            patience: (0..=generators).map(|_| Patience::new(patience)).collect(),
            too_slow_for: Mutex::default(),
            hasher: RandomState::new(),
        }
    }

    /// Nothing if it is too slow for the case.
    pub fn answer(&self, case: &Case, attempt: Attempt<'_>) -> Result<Option<Bytes>, Halt> {
        let key = self.hasher.hash_one((&case.input, case.is_given()));
        let too_slow_for = || self.too_slow_for.lock().expect("nothing panics with this lock");
        if too_slow_for().contains(&key) {
            return Ok(None);
        }
        match self.helper.memo.get_or(&case.input, attempt, || self.run(case, attempt)) {
            Err(Halt::Skipped(_)) => {
                too_slow_for().insert(key);
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    fn run(&self, case: &Case, attempt: Attempt<'_>) -> Result<Launch, Halt> {
        let (helper, (wait, patience)) = (&self.helper, self.wait_on(case));
        let edit = |call: &mut RunOptions| {
            call.trusted = attempt.may_be_inexact.then_some(End::is_success)
        };
        let launch = helper.run(edit, &case.input, wait, attempt.cancelled)?;
        if let Some(patience) = patience {
            patience.note((launch.end != End::OutOfTime).then_some(launch.usage.time));
        }
        let trouble = process::set_up_trouble(&helper.program.runnable, &launch)
            .or_else(|| helper.misplaced_output(&launch));
        match (launch.end, trouble) {
            (_, Some(cause)) => Err(case.fault(format!("{helper} {cause}")).into()),
            (End::SUCCESS, _) => Ok(launch),
            (End::OutOfTime, _) => Err(Halt::Skipped(TOO_SLOW)),
            _ => Err(case.fault(helper.failure(launch)).into()),
        }
    }

    /// With the patience that it comes from, if any.
    fn wait_on(&self, case: &Case) -> (Wait, Option<&Patience>) {
        let patience = match &case.origin {
            Origin::Fixed(fixed) if fixed.answer.is_some() => return (Wait::Fully, None),
            Origin::Fixed(_) if !self.is_brute_force => {
                let time = self.helper.program.allowance().time.max(TIME_FOR_A_FILE);
                return (Wait::UpTo(time), None);
            }
            Origin::Fixed(_) => &self.patience[0],
            Origin::Generated(recipe) if case.is_given() => &self.patience[1 + recipe.generator],
            _ => return (Wait::Briefly, None),
        };
        (Wait::UpTo(patience.wait()), Some(patience))
    }
}

/// The word may be anywhere in a file's name, as in `A_brute.cpp` or `SumNaive.java`.
fn is_named_as_a_brute_force(entry: &Entry) -> bool {
    let names = entry.words.iter().filter_map(|word| Path::new(word).file_stem());
    names.map(|name| name.to_string_lossy().to_lowercase()).any(|name| {
        // As part of a longer word, `bf` is a breadth-first search.
        let has_word =
            |word| name.split(|symbol: char| !symbol.is_alphabetic()).any(|part| part == word);
        BRUTE_FORCES
            .iter()
            .any(|&word| if word == "bf" { has_word(word) } else { name.contains(word) })
    })
}
