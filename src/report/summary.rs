use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Marked, ReachedSummary, Status, UsageSummary};
use crate::engine::SourceTally;
use crate::picture::Strip;
use crate::text;
use crate::{Label, Verdict};

/// One problem's run. Its serialised form is the `--json` contract: keys may be added, never changed.
#[derive(Serialize)]
pub(crate) struct Summary {
    pub problem: String,
    pub subject: String,
    /// All that were checked.
    pub subjects: Vec<String>,
    /// What the headline calls them.
    #[serde(skip)]
    pub in_words: String,
    pub verdict: Status,
    /// A replay has none.
    pub seed: Option<u64>,
    pub cases: u64,
    /// The cases that could not be judged.
    pub skipped: u64,
    pub seconds: f64,
    pub interrupted: bool,
    #[serde(serialize_with = "by_name")]
    pub labels: BTreeMap<Label, u64>,
    /// Only for a problem whose cases have several sources.
    pub sources: Vec<SourceTally>,
    /// Why the result says less than it seems to.
    pub warnings: Vec<String>,
    /// Only for a program.
    pub usage: Option<UsageSummary>,
    /// Only for a search in a folder that passed.
    pub reached: Option<ReachedSummary>,
    #[serde(skip)]
    pub has_no_reference: bool,
    pub counterexample: Option<FindingSummary>,
    /// In its place, a failure that is only a question.
    pub unconfirmed: Option<FindingSummary>,
}

#[derive(Serialize)]
pub(crate) struct Question {
    /// What is in doubt.
    pub reason: String,
    /// The command that takes the case for legal, and saves it.
    pub accept: String,
}

#[derive(Serialize)]
pub(crate) struct FindingSummary {
    pub verdict: Verdict,
    #[serde(flatten)]
    pub question: Option<Question>,
    pub input: String,
    /// What an input that is too long to show is like, if its format is known.
    pub shape: Option<String>,
    /// There is none if the reference is too slow for the input, or there is no reference.
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// A smaller input that still fails, but that nothing vouches for; its two answers, and its command.
    pub unvalidated: Option<String>,
    pub unvalidated_expected: Option<String>,
    pub unvalidated_actual: Option<String>,
    pub unvalidated_reproduce: Option<String>,
    /// How many cases shrinking ran.
    pub shrink_runs: usize,
    pub path: Option<String>,
    pub detail: String,
    pub behaves_like: Vec<&'static str>,
    pub reproduce: String,
    /// How the subject fails a sample, in words that follow its name.
    #[serde(skip)]
    pub failed_sample: Option<String>,
    /// Where the case came from, in words.
    #[serde(skip)]
    pub origin: String,
    #[serde(skip)]
    pub strips: Vec<Strip>,
    /// Each part that is too long to show, and the file that holds all of it.
    #[serde(skip)]
    pub wholes: Vec<(&'static str, String)>,
    /// The expected and the actual answer, around their first difference.
    #[serde(skip)]
    pub marked: Option<[Marked; 2]>,
    /// If not, the problem is interactive, and `detail` has the dialogue.
    #[serde(skip)]
    pub has_answers: bool,
    #[serde(skip)]
    pub unvalidated_detail: Option<String>,
    /// They are found after the verdict has been printed.
    #[serde(skip)]
    pub clues: Vec<Clue>,
}

/// Something that may show why a program failed.
pub(crate) struct Clue {
    pub heading: &'static str,
    pub text: String,
}

fn by_name<S: Serializer>(labels: &BTreeMap<Label, u64>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(labels.iter().map(|(label, count)| (label.to_string(), count)))
}

impl Summary {
    /// The failure, confirmed or not.
    pub fn found(&self) -> Option<&FindingSummary> {
        self.counterexample.as_ref().or(self.unconfirmed.as_ref())
    }

    /// The result in a sentence. Agreement on some cases is all that a pass claims.
    pub(super) fn headline(&self) -> String {
        let Summary { in_words: subject, verdict, seconds, .. } = self;
        let seed = self.seed.map_or(String::new(), |seed| format!("seed {seed}, "));
        let cases = text::counted(self.cases, "case");
        let result = match *verdict {
            Status::AGREE if self.interrupted => {
                format!("had not failed in {cases} when interrupted")
            }
            Status::AGREE if self.has_no_reference => format!("passed {cases}, with no reference"),
            Status::AGREE => format!("agreed with the reference on {cases}"),
            Status::Unconfirmed => format!("failed only where there is doubt, in {cases}"),
            Status::Verdict(_) => {
                match self.counterexample.as_ref().and_then(|found| found.failed_sample.as_ref()) {
                    Some(failed_sample) => {
                        format!("{failed_sample}, and failed on case {}", self.cases)
                    }
                    None => format!("failed on case {}", self.cases),
                }
            }
        };
        format!("{subject} {result} ({seed}{seconds:.1} s)")
    }

    /// "1 sample (9 bytes), 40 generated (4-31 bytes)"
    pub(super) fn sources_in_words(&self) -> Option<String> {
        let in_words = |&SourceTally { name, cases, smallest, largest }: &SourceTally| {
            let least = if smallest < largest { format!("{smallest}-") } else { String::new() };
            format!("{cases} {name} ({least}{})", text::counted(largest, "byte"))
        };
        (!self.sources.is_empty())
            .then(|| self.sources.iter().map(in_words).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn status(&self) -> String {
        match self.verdict {
            Status::AGREE if self.interrupted => "interrupted".to_owned(),
            verdict => verdict.to_string(),
        }
    }
}

/// An input and its two answers, fit to show.
#[derive(Serialize)]
pub(super) struct Shown {
    pub input: String,
    pub expected: String,
    pub actual: String,
    pub has_answers: bool,
}

impl Shown {
    fn new(input: &str, expected: Option<&str>, actual: Option<&str>) -> Shown {
        let answer = |text| text::inert(&text::visible(&text::excerpt(text)));
        let actual = match actual {
            None => "no answer".to_owned(),
            Some("") => "no output".to_owned(),
            Some(actual) => answer(actual),
        };
        let expected = expected.map_or("unknown, as no reference answered".to_owned(), answer);
        Shown { input: text::inert(&text::excerpt(input)), expected, actual, has_answers: true }
    }
}

/// The most bytes of an input that a person would work through by hand.
const READABLE: usize = 100;

/// The smaller input that nothing vouches for, fit to show.
#[derive(Serialize)]
pub(super) struct Unchecked {
    pub heading: String,
    pub shown: Shown,
    pub detail: String,
    pub reproduce: String,
    /// Whether the legal one is so long that a person would rather start here.
    pub comes_first: bool,
}

impl FindingSummary {
    pub(super) fn shown(&self) -> Shown {
        Shown {
            has_answers: self.has_answers,
            ..Shown::new(&self.input, self.expected.as_deref(), self.actual.as_deref())
        }
    }

    pub(super) fn unchecked(&self) -> Option<Unchecked> {
        let (input, expected) = (self.unvalidated.as_ref()?, self.unvalidated_expected.as_deref());
        let size = text::counted(input.len(), "byte");
        Some(Unchecked {
            heading: format!("Unchecked: this input of {size} fails too, but it may not be legal"),
            shown: Shown {
                has_answers: self.has_answers,
                ..Shown::new(input, expected, self.unvalidated_actual.as_deref())
            },
            detail: text::inert(self.unvalidated_detail.as_deref().unwrap_or_default()),
            reproduce: text::inert(self.unvalidated_reproduce.as_ref()?),
            comes_first: self.input.len() > READABLE.max(2 * input.len()),
        })
    }
}
