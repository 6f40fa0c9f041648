use serde::Serialize;

use crate::text;

/// More bounds that were missed are only counted.
const MOST_NAMED: usize = 4;

/// How far a search in a folder got.
#[derive(Serialize)]
pub(crate) struct ReachedSummary {
    /// The largest case whose answer was checked, if any was.
    pub largest_answered_bytes: Option<usize>,
    pub largest_run_bytes: usize,
    /// Each bound of the spec is in one of these two, as `N = 200000` or `|S| = 1`.
    pub bounds_touched: Vec<String>,
    pub bounds_missed: Vec<String>,
    /// Whether the spec was learnt from the validator, so that its names are ours.
    #[serde(skip)]
    pub is_spec_learnt: bool,
}

impl ReachedSummary {
    pub(super) fn in_words(&self) -> String {
        let run = size_in_words(self.largest_run_bytes);
        let sizes = match self.largest_answered_bytes {
            Some(bytes) if bytes == self.largest_run_bytes => format!("largest case {run}"),
            Some(bytes) => {
                format!("largest case answered {}, largest run {run}", size_in_words(bytes))
            }
            None => format!("no case answered, largest run {run}"),
        };
        let (touched, missed) = (self.bounds_touched.len(), &self.bounds_missed);
        let whose = if self.is_spec_learnt { "that the validator showed" } else { "of the spec" };
        let bounds = format!("{} {whose}", text::counted(touched + missed.len(), "bound"));
        let more = if missed.len() > MOST_NAMED { ", …" } else { "" };
        match (touched, missed.len()) {
            (0, 0) => sizes,
            (_, 0) => format!("{sizes}; all {bounds}"),
            (_, count) => {
                let named = missed[..count.min(MOST_NAMED)].join(", ");
                format!("{sizes}; {touched} of {bounds}, but not {named}{more}")
            }
        }
    }
}

fn size_in_words(bytes: usize) -> String {
    match bytes {
        ..10_000 => text::counted(bytes, "byte"),
        10_000..1_000_000 => format!("{} kB", bytes / 1000),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
