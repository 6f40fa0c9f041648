//! How large the numbers of some texts are.

use std::collections::BTreeMap;

use bytes::Bytes;

use super::InputModel;
use super::tokenized::Tokenized;
use super::tree::{Column, Tree};
use crate::draws::boundaries::SIGNED_OVERFLOWS;
use crate::text::tokens;

/// A longer text is not read by its format, so its largest number counts for every column.
const LONGEST_BY_COLUMN: usize = 64 << 10;

/// Any program has room for a word of this length.
const SHORT_WORD: usize = 20;

/// Sizes are without their signs.
#[derive(Clone, Default)]
pub(crate) struct Magnitudes {
    by_column: BTreeMap<Column, u64>,
    /// The largest number in a text that was not read by columns.
    in_any_column: u64,
    /// The most that the numbers of one text add up to.
    total: u128,
    has_a_negative: bool,
    longest_word: usize,
    /// The most that one text has.
    tokens: usize,
}

impl Magnitudes {
    pub fn of(text: &Bytes, model: &InputModel) -> Magnitudes {
        let (mut magnitudes, mut largest) = (Magnitudes::default(), 0);
        let integer = |token| str::from_utf8(token).ok()?.parse::<i64>().ok();
        for number in tokens(text).filter_map(integer) {
            magnitudes.total += u128::from(number.unsigned_abs());
            magnitudes.has_a_negative |= number < 0;
            largest = number.unsigned_abs().max(largest);
        }
        magnitudes.longest_word = tokens(text).map(<[u8]>::len).max().unwrap_or(0);
        magnitudes.tokens = tokens(text).count();
        let parse = || Tree::parse(Tokenized::new(text), &model.formats[0].grammar);
        let tree = (text.len() <= LONGEST_BY_COLUMN).then(parse);
        let Some(tree) = tree.flatten() else {
            return Magnitudes { in_any_column: largest, ..magnitudes };
        };
        for token in 0..tree.input.token_count() {
            if let Some(number) = tree.number(token) {
                magnitudes.raise(tree.column(token), number.unsigned_abs());
            }
        }
        magnitudes
    }

    pub fn include(&mut self, other: &Magnitudes) {
        other.by_column.iter().for_each(|(&column, &largest)| self.raise(column, largest));
        self.in_any_column = self.in_any_column.max(other.in_any_column);
        self.total = self.total.max(other.total);
        self.longest_word = self.longest_word.max(other.longest_word);
        self.tokens = self.tokens.max(other.tokens);
        self.has_a_negative |= other.has_a_negative;
    }

    /// Whether no number is more than `factor` times the largest of its column in `usual`, none has a new
    /// sign, no word is far longer, and their sum overflows no integer that those of `usual` fit in.
    pub fn are_within(&self, usual: &Magnitudes, factor: u64) -> bool {
        let anywhere = usual.by_column.values().copied().fold(usual.in_any_column, u64::max);
        let is_within = |own: u64, usual: u64| own <= usual.max(1).saturating_mul(factor);
        let column_is_within = |(column, &own)| {
            let largest = usual.by_column.get(column).copied().unwrap_or(anywhere);
            is_within(own, largest.max(usual.in_any_column))
        };
        self.by_column.iter().all(column_is_within)
            && is_within(self.in_any_column, anywhere)
            && is_within(self.longest_word as u64, usual.longest_word.max(SHORT_WORD) as u64)
            // Where a count is not told from the values, this is all that shows a longer list.
            && is_within(self.tokens as u64, 2 * usual.tokens as u64)
            && (usual.has_a_negative || !self.has_a_negative)
            && SIGNED_OVERFLOWS.iter().all(|&limit| self.total < limit || usual.total >= limit)
    }

    fn raise(&mut self, column: Column, number: u64) {
        let largest = self.by_column.entry(column).or_default();
        *largest = number.max(*largest);
    }
}

#[cfg(test)]
#[test]
fn each_column_has_its_own_magnitude_and_a_sum_counts_too() {
    let known = ["3 900000000\n5 20 7\n", "2 800000000\n11 3\n"].map(Bytes::from);
    let model = InputModel::new(&known, true);
    let mut usual = Magnitudes::default();
    known.iter().for_each(|text| usual.include(&Magnitudes::of(text, &model)));
    let is_within = |text: &'static str, factor| {
        Magnitudes::of(&text.into(), &model).are_within(&usual, factor)
    };

    assert!(is_within("2 900000000\n20 0\n", 1) && !is_within("1 5\n-1\n", 2));
    assert!(!is_within("2 5\n21 1\n", 1) && is_within("2 5\n21 1\n", 2));
    assert!(!is_within("2 5\n900000000 1\n", 2));
    assert!(!is_within("1 5\nmorelettersthananybruteforcehasseen\n", 1));
    let long = Magnitudes::of(&format!("40000 5\n{}\n", "1 ".repeat(40_000)).into(), &model);
    assert!(!long.are_within(&usual, 2));
    assert!(is_within("900000000 900000000\n", 1));
    assert!(!is_within("900000000 900000000 900000000\n", 1));
}
