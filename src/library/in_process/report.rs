use std::path::PathBuf;

use super::filter;
use crate::engine::{Conclusion, Finding, Target, Verdict};
use crate::text;

/// Long answers are shown from this many characters before they first differ.
const LEAD: usize = 40;

/// What any outcome tells.
pub(crate) struct Report {
    pub seed: u64,
    pub verdict: Verdict,
    pub cases: u64,
    pub left_out: u64,
    pub path: Option<PathBuf>,
    /// Whether it is a pass that should not be taken at its word.
    pub says_little: bool,
    /// All of it, for people.
    pub text: String,
}

impl Report {
    /// `after_the_sizes` ends the summary of a pass. `drawing` shows the failure, if any.
    pub fn new<T: Target>(
        name: &str,
        seed: u64,
        Conclusion { tally, warnings, finding }: &Conclusion<T>,
        mut notes: Vec<String>,
        after_the_sizes: &str,
        drawing: Option<&str>,
    ) -> Report {
        let verdict = finding.as_ref().map_or(Verdict::Agree, |found| found.failure().verdict);
        let cases = text::counted(tally.cases, "case");
        let (smallest, largest) = tally.sizes.unwrap_or_default();
        let mut text = match drawing {
            None => format!(
                "{name} agreed with the reference on {cases} (seed {seed})\n\
                 tried: sizes from {smallest} to {largest}{after_the_sizes}"
            ),
            Some(drawing) => format!(
                "{name}: {verdict} after {cases} (seed {seed}). Smallest found:\n\n{drawing}\n"
            ),
        };
        let mut warnings = warnings.clone();
        if let Some(finding @ Finding { name, shrunk, .. }) = finding {
            if shrunk.as_ref().is_some_and(|shrunk| shrunk.out_of_time) {
                warnings.push("shrinking ran out of time; `shrink_time` gives it more".to_owned());
            }
            notes.extend(finding.file().map(|file| format!("the case is in {}", text::path(file))));
            notes.extend(name.iter().map(|name| format!("it first failed on {name}")));
        }
        text.extend(warnings.iter().map(|warning| format!("\nwarning: {warning}")));
        text.extend(notes.iter().map(|note| format!("\nnote: {note}")));
        let path = finding.as_ref().and_then(|finding| finding.path.clone());
        Report {
            seed,
            verdict,
            cases: tally.cases,
            left_out: filter::left_out(tally),
            path,
            says_little: false,
            text,
        }
    }
}

/// Both answers, and what more is known of how they differ.
pub(crate) fn side_by_side(expected: &str, actual: Option<&str>, detail: &str) -> String {
    let actual = actual.unwrap_or("no answer");
    let alike = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
    let is_cut = [expected, actual].iter().any(|answer| text::excerpt(answer) != *answer);
    let skipped = if is_cut { alike.saturating_sub(LEAD) } else { 0 };
    let [expected, actual] = [expected, actual].map(|answer| {
        let rest = text::excerpt(&String::from_iter(answer.chars().skip(skipped)));
        if skipped > 0 { format!("[…]{rest}") } else { rest }
    });
    format!("expected: {expected}\nactual:   {actual}\n{detail}")
}
