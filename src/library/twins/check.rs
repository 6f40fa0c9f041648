//! One run of two twins, from the settings to the report.

use std::fmt::Debug;

use super::case::Case;
use super::functions::Calls;
use super::outcome::drawing;
use super::shrinking;
use super::target::{Pair, SUBJECT};
use crate::library::in_process::{Report, Settings};
use crate::{Error, text};

/// Gives the smallest failing case that was found, if any.
pub(super) fn run<A: PartialEq + Debug>(
    calls: &dyn Calls<A>,
    settings: &Settings,
) -> Result<(Option<Case>, Report), Error> {
    let watch = settings.watch()?;
    let (pair, show) = (Pair::new(calls, Some(&watch)), |case: &Case| case.text.to_string());
    let (mut conclusion, mut notes) =
        settings.run(&pair, &pair, shrinking::BUDGET, &watch, &show)?;

    let answers = &pair.sources.learnt().answers;
    // Agreement on one case is all alike by itself.
    let is_judged = conclusion.finding.is_none() && conclusion.tally.cases > 1;
    let sameness = answers.sameness(!calls.examples().is_empty()).filter(|_| is_judged);
    conclusion.warnings.extend(sameness.clone());

    let failure = conclusion.finding.as_ref().map(|finding| finding.failure());
    if let Some(failure) =
        failure.filter(|it| it.case.example.is_none() && pair.input_type.graph().hides_fields)
    {
        let bytes = text::excerpt(&format!("{:?}", &failure.case.bytes[..]));
        notes.push(format!(
            "the input's `Debug` hides a part of it. It is read from the bytes {bytes}"
        ));
    }
    let drawing = failure.map(|failure| drawing(failure, calls.has_a_comparison()));
    let after_the_sizes = format!(" values\nanswers: {}", answers.summary());
    let report = Report::new(
        SUBJECT,
        watch.seed(),
        &conclusion,
        notes,
        &after_the_sizes,
        drawing.as_deref(),
    );
    Ok((
        failure.map(|failure| failure.case.clone()),
        Report { says_little: sameness.is_some(), ..report },
    ))
}
