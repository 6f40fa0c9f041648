//! Asks the solution that is taken to be right.

use std::path::Path;

use bytes::Bytes;

use super::Entry;
use super::case::Case;
use super::helper::{Helper, Wait};
use crate::engine::{Attempt, Halt};
use crate::process::{self, Call, End, Launch};

const TOO_SLOW: &str = "that the reference is too slow for";

/// Words in the name of a reference that is only meant for small inputs.
const BRUTE_FORCES: [&str; 7] = ["brut", "naive", "slow", "stupid", "bf", "baoli", "trau"];

pub(super) struct Reference {
    pub helper: Helper,
    /// If not, it is an accepted solution, which is trusted on every legal input.
    pub is_brute_force: bool,
}

impl Reference {
    pub fn new(helper: Helper, entry: &Entry) -> Reference {
        Reference { helper, is_brute_force: is_named_as_a_brute_force(entry) }
    }

    pub fn answer(&self, case: &Case, attempt: Attempt<'_>) -> Result<Bytes, Halt> {
        self.helper.memo.get_or(&case.input, attempt, || self.run(case, attempt))
    }

    fn run(&self, case: &Case, attempt: Attempt<'_>) -> Result<Launch, Halt> {
        let helper = &self.helper;
        let edit = |call: &mut Call| call.trusted = attempt.may_be_warm.then_some(End::is_success);
        let launch = helper.run(edit, &case.input, Wait::on(case), attempt.cancelled)?;
        let trouble = process::set_up_trouble(&helper.program.runnable, &launch)
            .or_else(|| helper.misplaced_output(&launch));
        match (launch.end, trouble) {
            (_, Some(cause)) => Err(case.fault(format!("{helper} {cause}")).into()),
            (End::SUCCESS, _) => Ok(launch),
            (End::OutOfTime, _) => Err(Halt::Skipped(TOO_SLOW)),
            _ => Err(case.fault(helper.failure(launch)).into()),
        }
    }
}

/// The word may be anywhere in a file's name, as in `A_brute.cpp` or `SumNaive.java`.
fn is_named_as_a_brute_force(entry: &Entry) -> bool {
    let names = entry.words.iter().filter_map(|word| Path::new(word).file_stem());
    names.map(|name| name.to_string_lossy().to_lowercase()).any(|name| {
        // As part of a longer word, `bf` is a breadth-first search.
        let has_word =
            |word| name.split(|symbol: char| !symbol.is_alphabetic()).any(|it| it == word);
        BRUTE_FORCES
            .iter()
            .any(|&word| if word == "bf" { has_word(word) } else { name.contains(word) })
    })
}
