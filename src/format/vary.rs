//! Random edits: to look for a failure that a generator misses, and for a way out of a dead end.

use std::sync::Arc;

use bytes::Bytes;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::cuts::{Cutter, Selection};
use super::limits::{Accepts, Limits};
use super::patch::with_numbers;
use super::view::View;
use super::{Knowledge, Study};
use crate::engine::seed::Rng;

type Value = (usize, i64);

impl Study {
    /// An edit towards the corners of what is legal: few items, equal values, neighbours, limits.
    pub fn cornered(&self, rng: &mut Rng, limits: &Limits, accepts: Accepts<'_>) -> Option<Bytes> {
        let mut view = self.views().first()?.clone();
        let is_cut = rng.random_ratio(2, 5);
        if is_cut {
            let few = *[1, 1, 2, 2, 3, 4].choose(rng)?;
            view = after_a_cut(&self.knowledge, &view, rng, |rng, len| {
                let first = rng.random_range(0..=len.saturating_sub(few));
                Selection::Only(first..first + few)
            })?;
        }
        let mut text = view.reading.page.text.clone();
        for _ in 0..rng.random_range(usize::from(!is_cut)..=2) {
            let limit = |token, is_upper| limits.of(view.reading.column(token), is_upper, accepts);
            text = if has_mostly_words(&view, rng) {
                respelt(&view, rng)
            } else {
                cornered(&view, rng, limit)
            }?;
            view = self.knowledge.views(&text).next()?;
        }
        Some(text)
    }

    /// An edit that is about as small as this text, or smaller. A long text is in no dead end worth this.
    pub fn nearby(&self, rng: &mut Rng) -> Option<Bytes> {
        let mut view = self.is_short().then(|| self.views())?.choose(rng)?.clone();
        if rng.random_ratio(2, 3) {
            let shorter = after_a_cut(&self.knowledge, &view, rng, |rng, len| {
                let item = rng.random_range(0..len);
                Selection::Without(item..item + 1)
            });
            view = shorter.unwrap_or(view);
        }
        let text = match has_mostly_words(&view, rng) {
            true => respelt(&view, rng)?,
            false if rng.random_ratio(1, 5) => raised(&view, rng),
            false => rerolled(&view, rng),
        };
        self.knowledge.allows(&text).then_some(text)
    }
}

/// Cuts one count, or all of them.
fn after_a_cut(
    knowledge: &Knowledge,
    view: &Arc<View>,
    rng: &mut Rng,
    select: impl Fn(&mut Rng, usize) -> Selection,
) -> Option<Arc<View>> {
    let cutter = Cutter::new(view);
    let lens = |&(count, _): &(usize, _)| (count, view.reading.counts[count].len);
    let counts: Vec<(usize, usize)> =
        cutter.counts.iter().map(lens).filter(|(_, len)| *len > 1).collect();
    let &(count, len) = counts.choose(rng)?;
    let (counts, selection) = match select(rng, len) {
        Selection::Only(items) if rng.random() => {
            (view.reading.counts_of_lists().collect(), Selection::First(items.len()))
        }
        selection => (Arc::from([count]), selection),
    };
    let mut cuts = cutter.cuts(counts, selection);
    let chosen = rng.random_range(0..cuts.len()).min(rng.random_range(0..cuts.len()));
    knowledge.views(&cuts.swap_remove(chosen)()?).next()
}

/// By chance, in proportion to the tokens of each kind.
fn has_mostly_words(view: &View, rng: &mut Rng) -> bool {
    let tokens = 0..view.reading.page.token_count();
    let words = tokens.clone().filter(|&token| view.reading.is_word(token)).count();
    let values = tokens.filter(|&token| view.reading.value(token).is_some()).count();
    words > 0 && rng.random_range(0..2 * words + values) < 2 * words
}

fn cornered(
    view: &View,
    rng: &mut Rng,
    limit: impl Fn(usize, bool) -> Option<i64>,
) -> Option<Bytes> {
    let (page, columns) = (&view.reading.page, view.values_by_column());
    let column = columns.choose(rng)?;
    let &(token, number) = column.choose(rng)?;
    // One number, its line, about half of its column, all of that, or all there are.
    let chosen: Vec<Value> = match rng.random_range(0..8) {
        0..3 => vec![(token, number)],
        3 => page
            .tokens_on(page.line_of(token))
            .filter_map(|it| Some((it, view.reading.value(it)?)))
            .collect(),
        4 => column.iter().copied().filter(|_| rng.random()).collect(),
        5 | 6 => column.clone(),
        _ => columns.concat(),
    };
    let other = if rng.random() {
        column.choose(rng)?.1
    } else {
        page.number(rng.random_range(0..page.token_count())).unwrap_or(number)
    };
    let mut sorted: Vec<i64> = chosen.iter().map(|&(_, number)| number).collect();
    sorted.sort_unstable();
    let (way, is_upper, nudge) =
        (rng.random_range(0..12), rng.random_ratio(2, 3), *[-1, 1].choose(rng)?);
    let mut new = |at: usize, (token, number): Value| {
        let (least, most) = (|| limit(token, false), || limit(token, true));
        let inwards = if is_upper { -1 } else { 1 };
        Some(match way {
            0 | 1 => other,
            2 => number.saturating_add(nudge),
            3 => other.saturating_add(nudge),
            4..7 => limit(token, is_upper)?,
            7 => limit(token, is_upper)?.saturating_add(inwards * rng.random_range(0..3)),
            8 => limit(token, rng.random())?,
            9 => sorted[if is_upper { at } else { sorted.len() - 1 - at }],
            10 => least()?.max(-1).saturating_add(rng.random_range(0..3)),
            _ => rng.random_range(least()?..=most()?.max(least()?)),
        })
    };
    let numbers = chosen.iter().enumerate().map(|(at, &value)| Some((value.0, new(at, value)?)));
    Some(with_numbers(page, numbers.collect::<Option<Vec<_>>>()?))
}

/// Raises the long values to the most that their columns have had, so that an overflow takes fewer.
fn raised(view: &View, rng: &mut Rng) -> Bytes {
    let least = *[100, 100, 0].choose(rng).unwrap_or(&0);
    let most = |token| {
        view.profile(token).numbers.as_ref().map(|seen| *seen.end()).filter(|&it| it >= 100)
    };
    let values =
        view.values_by_column().concat().into_iter().filter(|&(_, number)| number >= least);
    with_numbers(&view.reading.page, values.filter_map(|(token, _)| Some((token, most(token)?))))
}

/// Rolls some values or all anew, with no more digits than they have, and within their counts.
fn rerolled(view: &View, rng: &mut Rng) -> Bytes {
    let (reading, mut values) = (&view.reading, view.values_by_column().concat());
    values.shuffle(rng);
    values.truncate(*[1, 2, 3, usize::MAX, usize::MAX].choose(rng).unwrap_or(&1));
    let most_of_count = |&count: &usize| {
        view.indexes(count)
            .into_iter()
            .map(move |it| (it.token(), reading.counts[count].len as i64 - it.margin()))
    };
    let bounded: std::collections::BTreeMap<usize, i64> =
        view.weightiest_counts(4).iter().flat_map(most_of_count).collect();
    let (smallest, is_shorter) = (*[2, 4, 9, 9].choose(rng).unwrap_or(&9), rng.random());
    let roll = |(token, number): Value| {
        let digits = number.unsigned_abs().max(1).ilog10().min(17) + 1;
        let digits = digits - u32::from(digits > 1 && is_shorter && rng.random());
        let least = view.profile(token).floor().clamp(0, 1);
        let most = bounded.get(&token).copied().unwrap_or(if digits == 1 {
            smallest
        } else {
            10_i64.pow(digits) - 1
        });
        let sign = if number < 0 && rng.random() { -1 } else { 1 };
        (token, sign * rng.random_range(least..=most.max(least)))
    };
    with_numbers(&reading.page, values.into_iter().map(roll))
}

/// Rolls one letter anew, or many, from one, two or all of the letters that its column has had.
fn respelt(view: &View, rng: &mut Rng) -> Option<Bytes> {
    let reading = &view.reading;
    let words: Vec<usize> =
        (0..reading.page.token_count()).filter(|&token| reading.is_word(token)).collect();
    let model = *words.choose(rng)?;
    let profile = view.profile(model);
    let is_sign_of_a_number =
        |letter: &u8| b".-".contains(letter) && profile.letters.contains(&b'0');
    let is_free = |letter: &u8| {
        letter.is_ascii()
            && !profile.single_letters.contains(letter)
            && !is_sign_of_a_number(letter)
    };
    let mut letters: Vec<u8> = profile.letters.iter().copied().filter(is_free).collect();
    letters.shuffle(rng);
    letters.truncate(*[1, 2, 2, 3, usize::MAX].choose(rng)?);
    let mut text = reading.page.text.to_vec();
    let alike = words.into_iter().filter(|&word| reading.column(word) == reading.column(model));
    let mut places: Vec<usize> = alike
        .flat_map(|word| reading.page.bytes_of(word))
        .filter(|&at| is_free(&text[at]))
        .collect();
    places.shuffle(rng);
    for at in places.into_iter().take(*[1, 2, usize::MAX, usize::MAX].choose(rng)?) {
        text[at] = *letters.choose(rng)?;
    }
    Some(text.into())
}
