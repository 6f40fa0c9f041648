use std::collections::BTreeMap;

use super::Label;
use crate::text;

/// What a search tried, up to and including its first failure.
#[derive(Default)]
pub(crate) struct Tally {
    /// The cases that were judged.
    pub cases: u64,
    pub labels: BTreeMap<Label, u64>,
    /// The smallest and the largest size among them.
    pub sizes: Option<(usize, usize)>,
    /// In the order that they first gave a case.
    pub sources: Vec<SourceTally>,
    /// How many of the cases that were taken up were listed ones.
    pub(super) listed_taken: u64,
    /// Whether the search ended before it had taken up all the cases that are owed.
    pub(super) is_in_debt: bool,
    /// The cases that were not judged, by reason.
    pub skipped: BTreeMap<&'static str, u64>,
}

/// How many of the cases came from one source, and their sizes.
#[cfg_attr(feature = "cli", derive(serde::Serialize))]
pub(crate) struct SourceTally {
    pub name: &'static str,
    pub cases: u64,
    pub smallest: usize,
    pub largest: usize,
}

impl Tally {
    pub(super) fn add(&mut self, labels: Vec<Label>, source: Option<&'static str>, size: usize) {
        self.cases += 1;
        let (smallest, largest) = self.sizes.unwrap_or((size, size));
        self.sizes = Some((smallest.min(size), largest.max(size)));
        labels.into_iter().for_each(|label| *self.labels.entry(label).or_default() += 1);
        let Some(name) = source else { return };
        *self.labels.entry(Label::flag(name)).or_default() += 1;
        match self.sources.iter_mut().find(|source| source.name == name) {
            Some(source) => {
                source.cases += 1;
                source.smallest = source.smallest.min(size);
                source.largest = source.largest.max(size);
            }
            None => {
                self.sources.push(SourceTally { name, cases: 1, smallest: size, largest: size })
            }
        }
    }

    /// How many cases were taken up, judged or not.
    pub fn taken(&self) -> u64 {
        self.cases + self.skipped.values().sum::<u64>()
    }

    pub(super) fn skips_in_words(&self) -> impl Iterator<Item = String> {
        let in_words =
            |(reason, &count)| format!("skipped {} {reason}", text::counted(count, "case"));
        self.skipped.iter().map(in_words)
    }
}
