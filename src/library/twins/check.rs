//! One run of two twins, from the settings to the report.

use std::fmt::Debug;
use std::panic::Location;
use std::path::Path;
use std::time::Duration;

use super::functions::Calls;
#[cfg(unix)]
use super::isolation::{self, child::Role, children};
use super::outcome::{Checked, drawing};
use super::shrinking;
use super::target::{Pair, SUBJECT};
use crate::engine::Conclusion;
use crate::engine::shrink::Doubt;
use crate::library::in_process::{Report, Settings};
use crate::{Error, text};

const OTHER_TWINS: &str = "each child runs the test again, so this may be the failure of other twins. \
                           See that the test sets up the same ones each time, and loops over no `HashMap`";
const OTHER_THREADS: &str =
    "the twins run on several threads. If they need a thread-local of the test's, use `.jobs(1)`";
/// Restarts get this much less patience, since a case that ends its child costs as much as a thousand others.
const HASTE_WHEN_ISOLATED: usize = 20;
/// However long the timeout is.
const LONGEST_SHRINKING: Duration = Duration::from_secs(24 * 60 * 60);

/// One check that a user has asked for.
pub(super) struct Request<'a, A> {
    pub calls: &'a dyn Calls<A>,
    pub settings: &'a Settings,
    pub is_isolated: bool,
    /// If there is one, only this file is run.
    pub artifact: Option<&'a Path>,
}

impl<A: Debug> Request<'_, A> {
    #[track_caller]
    pub fn run(&self) -> Result<Checked, Error> {
        let site = Location::caller().to_string();
        #[cfg(unix)]
        match isolation::child::role(&site) {
            Role::Make => {}
            Role::Recall(result) => return result,
            Role::Serve(parent) => {
                let pair = Pair::new(self.calls, None);
                parent.serve(|case, tell| pair.answer_for_a_parent(case, tell))
            }
        }
        let result = self.make(&site);
        #[cfg(unix)]
        isolation::remember(&result);
        result
    }

    fn make(&self, site: &str) -> Result<Checked, Error> {
        let Request { calls, settings, is_isolated, artifact } = *self;
        let (watch, timeout) = (settings.watch()?, settings.timeout.unwrap_or(Duration::MAX));
        let mut pair = Pair::new(calls, Some(&watch));
        pair.artifact = artifact;
        let mut budget = shrinking::BUDGET;
        if is_isolated {
            pair.children = Some(children(site, timeout, watch.seed())?);
            budget.patience /= HASTE_WHEN_ISOLATED;
            // The smallest hang must last for the whole timeout, and half of the time is kept for that.
            budget.time =
                budget.time.saturating_add(timeout.saturating_mul(2)).min(LONGEST_SHRINKING);
        }
        let (conclusion, notes) =
            settings.run(&pair, &pair, budget, &watch, &|case| case.text.to_string())?;
        Ok(checked(&pair, conclusion, notes, watch.seed()))
    }
}

#[cfg(not(unix))]
fn children(_: &str, _: Duration, _: u64) -> Result<Box<dyn super::target::Children>, Error> {
    Err(Error::new("`isolate` only works on Unix"))
}

fn checked<'a, A: Debug>(
    pair: &Pair<'a, A>,
    mut conclusion: Conclusion<Pair<'a, A>>,
    mut notes: Vec<String>,
    seed: u64,
) -> Checked {
    let answers = &pair.sources.learnt().answers;
    // Agreement on one case is all alike by itself.
    let is_judged = conclusion.finding.is_none() && conclusion.tally.cases > 1;
    let sameness = answers.sameness(pair.sources.has_examples()).filter(|_| is_judged);
    conclusion.warnings.extend(sameness.clone());

    let doubt =
        conclusion.finding.as_ref().and_then(|finding| finding.shrunk.as_ref()?.doubt.as_ref());
    if matches!(doubt, Some(Doubt::FailsOnlyAtTimes | Doubt::AnswersVary)) {
        notes.push(if pair.children.is_some() { OTHER_TWINS } else { OTHER_THREADS }.to_owned());
    }
    let failure = conclusion.finding.as_ref().map(|finding| finding.failure());
    if let Some(failure) =
        failure.filter(|it| it.case.example.is_none() && pair.input_type.graph().hides_fields)
    {
        let bytes = text::excerpt(&format!("{:?}", &failure.case.bytes[..]));
        notes.push(format!(
            "the input's `Debug` hides a part of it. It is read from the bytes {bytes}"
        ));
    }
    let drawing = failure.map(|failure| drawing(failure, pair.calls.has_a_comparison()));
    let after_the_sizes = format!(" values\nanswers: {}", answers.summary());
    let report =
        Report::new(SUBJECT, seed, &conclusion, notes, &after_the_sizes, drawing.as_deref());
    let case = failure.map(|failure| failure.case.clone());
    Checked { case, report: Report { says_little: sameness.is_some(), ..report } }
}
