//! Random edits that make a text no larger, to get shrinking out of a dead end.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::cuts::{Cutter, Selection};
use super::editor::Editor;
use crate::engine::seed::{Rng, pick, pick_weighted};
use crate::format::parsed::ParsedInput;

const ALL: usize = usize::MAX;
/// Indexes are kept within this many of the largest counts.
const MOST_COUNTS: usize = 4;
/// A value from here up is long enough that it may be there to cause an overflow.
const LONG: i64 = 100;

impl Editor {
    /// Mostly cuts one item, and then changes values or letters. A long text is in no dead end worth this.
    pub fn mutated(&self, rng: &mut Rng) -> Option<Bytes> {
        let mut parsed = self.is_short().then(|| self.parses())?.choose(rng)?.clone();
        if rng.random_ratio(2, 3) {
            let without_one = |rng: &mut Rng, len| {
                let item = rng.random_range(0..len);
                Selection::Without(item..item + 1)
            };
            parsed = self.cut_at_random(&parsed, rng, without_one).unwrap_or(parsed);
        }
        let text = if picks_letters(&parsed, rng) {
            mutate_letters(&parsed, rng)?
        } else if rng.random_ratio(1, 5) {
            raise_values(&parsed, rng)
        } else {
            redraw_values(&parsed, rng)
        };
        self.model.allows(&text).then_some(text)
    }

    /// Cuts a random count down to what `select` picks for its length, and parses the result. If only a
    /// stretch is kept, then half of the time all counts are cut to that length.
    pub(super) fn cut_at_random(
        &self,
        parsed: &Arc<ParsedInput>,
        rng: &mut Rng,
        select: impl Fn(&mut Rng, usize) -> Selection,
    ) -> Option<Arc<ParsedInput>> {
        let cutter = Cutter::new(parsed);
        let counts: Vec<usize> =
            cutter.counts().filter(|&count| cutter.len_of(count) > 1).collect();
        let &count = counts.choose(rng)?;
        let (counts, selection) = match select(rng, cutter.len_of(count)) {
            Selection::Only(items) if rng.random() => {
                (parsed.tree.counts_of_lists().collect(), Selection::First(items.len()))
            }
            selection => (Arc::from([count]), selection),
        };
        let mut cuts = cutter.cuts(counts, selection);
        // The lower of two picks favours the likelier repairs, which come first.
        let chosen = rng.random_range(0..cuts.len()).min(rng.random_range(0..cuts.len()));
        self.model.parse(&cuts.swap_remove(chosen)(&|| false)?)
    }
}

/// Whether to change letters and not values. A word has twice the chance of a value.
pub(super) fn picks_letters(parsed: &ParsedInput, rng: &mut Rng) -> bool {
    let (words, values) = (2 * parsed.tree.words().len(), parsed.tree.values().count());
    words > 0 && rng.random_range(0..words + values) < words
}

/// Raises values to the most that their columns have had, so that an overflow takes fewer of them.
fn raise_values(parsed: &ParsedInput, rng: &mut Rng) -> Bytes {
    let least_raised = pick_weighted(&[(2, LONG), (1, 0)], rng);
    let raised = |(token, value): (usize, i64)| {
        let most = *parsed.domain(token).numbers.as_ref()?.end();
        (value >= least_raised && most >= LONG).then_some((token, most))
    };
    parsed.tree.with_numbers(parsed.tree.values().filter_map(raised))
}

/// Draws a few values or all anew, with no more digits than they have. An index stays within its count.
fn redraw_values(parsed: &ParsedInput, rng: &mut Rng) -> Bytes {
    let tree = &parsed.tree;
    let mut values: Vec<_> = tree.values().collect();
    values.shuffle(rng);
    values.truncate(pick_weighted(&[(1, 1), (1, 2), (1, 3), (2, ALL)], rng));

    let mut largest_index = BTreeMap::new();
    for count in parsed.largest_counts(MOST_COUNTS) {
        for index in parsed.indexes(count) {
            largest_index.insert(index.token(), tree.counts[count].len as i64 - index.margin());
        }
    }
    let largest_digit = pick_weighted(&[(1, 2), (1, 4), (2, 9)], rng);
    let may_lose_a_digit: bool = rng.random();
    let redraw = |(token, value): (usize, i64)| {
        let digits = value.unsigned_abs().max(1).ilog10().min(17) + 1;
        let digits = digits - u32::from(digits > 1 && may_lose_a_digit && rng.random());
        let by_digits = if digits == 1 { largest_digit } else { 10_i64.pow(digits) - 1 };
        let most = largest_index.get(&token).copied().unwrap_or(by_digits);
        let least = parsed.domain(token).floor().clamp(0, 1);
        let sign = if value < 0 { pick(&[-1, 1], rng) } else { 1 };
        (token, sign * rng.random_range(least..=most.max(least)))
    };
    tree.with_numbers(values.into_iter().map(redraw))
}

/// Draws one letter of a column anew, or two, or all, from a few or all of those that it has had.
pub(super) fn mutate_letters(parsed: &ParsedInput, rng: &mut Rng) -> Option<Bytes> {
    let (tree, mut words) = (&parsed.tree, parsed.tree.words());
    let &chosen = words.choose(rng)?;
    words.retain(|&word| tree.column(word) == tree.column(chosen));
    let domain = parsed.domain(chosen);
    let is_in_a_decimal = |letter: &u8| b".-".contains(letter) && domain.letters.contains(&b'0');
    let may_change = |letter: &u8| {
        letter.is_ascii() && !domain.single_letters.contains(letter) && !is_in_a_decimal(letter)
    };
    let mut letters: Vec<u8> = domain.letters.iter().copied().filter(may_change).collect();
    letters.shuffle(rng);
    letters.truncate(pick_weighted(&[(1, 1), (2, 2), (1, 3), (1, ALL)], rng));

    let mut text = tree.input.text.to_vec();
    let mut positions: Vec<usize> =
        words.into_iter().flat_map(|word| tree.input.bytes_of(word)).collect();
    positions.retain(|&at| may_change(&text[at]));
    positions.shuffle(rng);
    positions.truncate(pick_weighted(&[(1, 1), (1, 2), (2, ALL)], rng));
    for at in positions {
        text[at] = *letters.choose(rng)?;
    }
    Some(text.into())
}
