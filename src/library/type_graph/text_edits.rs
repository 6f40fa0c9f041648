//! Mutations of a text by its tokens. Most leave it close enough to its grammar to get past a parser.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::strings;
use crate::engine::seed::{Rng, pick, pick_weighted};

/// No edit makes a text longer than this, unless it was already.
const LONGEST: usize = 4096;
/// How many bits of magnitude the integer that a number is parsed into may have, each after its weight.
const TYPE_BITS: [(u32, u32); 8] =
    [(1, 7), (1, 8), (1, 15), (1, 16), (2, 31), (2, 32), (2, 63), (4, 64)];

/// A part of the text, and what takes its place.
type Replacement = (Range<usize>, String);
/// It is given the text, and another to borrow from. It gives nothing if it has nothing to work on.
type Edit = fn(&Text<'_>, &Text<'_>, &mut Rng) -> Option<Replacement>;

/// Each after its weight.
const EDITS: [(u32, Edit); 9] = [
    (6, change_a_number),
    (4, borrow_a_token),
    (3, change_a_character),
    (4, insert_a_character),
    (2, delete_tokens),
    (2, repeat_tokens),
    (2, splice),
    (4, edit_fields),
    (1, enclose),
];

/// `text` after one edit. Words and fields may come from `donor`.
pub(super) fn edited(text: &str, donor: &str, rng: &mut Rng) -> String {
    let (own, donor) = (Text::new(text), Text::new(donor));
    loop {
        if let Some((part, new)) = pick_weighted(&EDITS, rng)(&own, &donor, rng)
            && text.len() - part.len() + new.len() <= LONGEST.max(text.len())
        {
            return [&text[..part.start], &new, &text[part.end..]].concat();
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Word,
    /// Any other one character.
    Mark,
}

struct Text<'a> {
    whole: &'a str,
    tokens: Vec<(Kind, Range<usize>)>,
}

impl<'a> Text<'a> {
    fn new(whole: &'a str) -> Self {
        let mut tokens: Vec<(Kind, Range<usize>)> = Vec::new();
        for (at, symbol) in whole.char_indices() {
            let kind = match symbol {
                '0'..='9' => Kind::Number,
                _ if symbol.is_alphabetic() => Kind::Word,
                _ => Kind::Mark,
            };
            let end = at + symbol.len_utf8();
            match tokens.last_mut() {
                Some((last, part)) if *last == kind && kind != Kind::Mark => part.end = end,
                _ => tokens.push((kind, at..end)),
            }
        }
        Text { whole, tokens }
    }

    fn token(&self, kind: Kind, rng: &mut Rng) -> Option<Range<usize>> {
        let of_the_kind = || self.tokens.iter().filter(|token| token.0 == kind);
        let nth = rng.random_range(0..of_the_kind().count().max(1));
        of_the_kind().nth(nth).map(|token| token.1.clone())
    }

    /// Some tokens in a row, and mostly few.
    fn stretch(&self, rng: &mut Rng) -> Option<Range<usize>> {
        let most = pick(&[1, 2, 4, self.tokens.len()], rng).min(self.tokens.len());
        let len = (most > 0).then(|| rng.random_range(1..=most))?;
        let first = rng.random_range(0..=self.tokens.len() - len);
        Some(self.tokens[first].1.start..self.tokens[first + len - 1].1.end)
    }

    /// The empty part before a token, or at the end.
    fn gap(&self, rng: &mut Rng) -> Range<usize> {
        let token = self.tokens.get(rng.random_range(0..=self.tokens.len()));
        let at = token.map_or(self.whole.len(), |token| token.1.start);
        at..at
    }

    fn character(&self, rng: &mut Rng) -> Option<(Range<usize>, char)> {
        let nth = rng.random_range(0..self.whole.chars().count().max(1));
        self.whole.char_indices().nth(nth).map(|(at, it)| (at..at + it.len_utf8(), it))
    }
}

/// `2h` to `18446744073709551615h`, `1000h` or `3h`.
fn change_a_number(text: &Text<'_>, _: &Text<'_>, rng: &mut Rng) -> Option<Replacement> {
    let part = text.token(Kind::Number, rng)?;
    let (old, width) = (text.whole[part.clone()].parse().unwrap_or(0_u128), part.len());
    let as_wide = 10_u128.pow(width.min(30) as u32);
    let new = match rng.random_range(0..12) {
        0..4 => (1 << pick_weighted(&TYPE_BITS, rng)) - pick(&[1, 1, 0], rng),
        // Units go by thousands.
        4 => 1000_u128.pow(pick(&[1, 1, 2, 3, 4, 6], rng)) - pick(&[0, 0, 1], rng),
        5 => 10_u128.pow(rng.random_range(0..=20)) - pick(&[0, 1], rng),
        6 => old.saturating_add_signed(pick(&[-1, 1], rng)),
        7 => pick(&[0, 0, 1, as_wide - 1], rng),
        8 => pick(&[10, 60, 100, 1000, 1000, 1024], rng),
        9..11 => rng.random_range(0..as_wide),
        _ => {
            let (before, after) =
                [("-", ""), ("+", ""), ("0", ""), ("", ".0"), ("0.", ""), ("", "e9")]
                    .choose(rng)?;
            return Some((part.clone(), [before, &text.whole[part], after].concat()));
        }
    };
    // A field of a fixed width only parses with its zeros.
    let width = if rng.random() { width.min(LONGEST) } else { 0 };
    Some((part, format!("{new:0width$}")))
}

/// `2h 5min` to `2min 5min`, or with a word of the donor's.
fn borrow_a_token(text: &Text<'_>, donor: &Text<'_>, rng: &mut Rng) -> Option<Replacement> {
    let kind = pick(&[Kind::Word, Kind::Word, Kind::Word, Kind::Number, Kind::Mark], rng);
    let lender = pick(&[text, donor, donor], rng);
    let (part, borrowed) = (text.token(kind, rng)?, &lender.whole[lender.token(kind, rng)?]);
    (text.whole[part.clone()] != *borrowed).then(|| (part, borrowed.to_owned()))
}

/// `Mar` to `May`, `MAr` or `Ma`.
fn change_a_character(text: &Text<'_>, _: &Text<'_>, rng: &mut Rng) -> Option<Replacement> {
    let (part, old) = text.character(rng)?;
    let new = match (rng.random_range(0..6), old) {
        (0, _) => String::new(),
        (1, _) if old.is_lowercase() => old.to_uppercase().collect(),
        (1, _) if old.is_uppercase() => old.to_lowercase().collect(),
        (2..5, 'a'..='z') => rng.random_range('a'..='z').into(),
        (2..5, 'A'..='Z') => rng.random_range('A'..='Z').into(),
        _ => strings::character(rng).into(),
    };
    Some((part, new))
}

/// A space, a line end, a mark of the donor's or an odd character, between tokens or inside one.
fn insert_a_character(text: &Text<'_>, donor: &Text<'_>, rng: &mut Rng) -> Option<Replacement> {
    let at =
        if rng.random_ratio(1, 4) { text.character(rng)?.0.start } else { text.gap(rng).start };
    let new = match rng.random_range(0..4) {
        0 => pick(&[" ", " ", "\t", "\n", "\r", "\r\n"], rng).to_owned(),
        1 => donor.whole[donor.token(Kind::Mark, rng)?].to_owned(),
        2 => strings::odd_character(rng).into(),
        _ => strings::character(rng).into(),
    };
    Some((at..at, new))
}

fn delete_tokens(text: &Text<'_>, _: &Text<'_>, rng: &mut Rng) -> Option<Replacement> {
    Some((text.stretch(rng)?, String::new()))
}

/// `a.b` to `a.b.b`, and at times to a great many.
fn repeat_tokens(text: &Text<'_>, _: &Text<'_>, rng: &mut Rng) -> Option<Replacement> {
    let part = text.stretch(rng)?;
    let times = pick_weighted(&[(10, 2), (3, 3), (2, 17), (1, 257)], rng);
    (part.len() * times <= LONGEST).then(|| (part.clone(), text.whole[part].repeat(times)))
}

/// Some of the donor's tokens, between the text's, in place of some, or in place of its end.
fn splice(text: &Text<'_>, donor: &Text<'_>, rng: &mut Rng) -> Option<Replacement> {
    let (part, borrowed) = match rng.random_range(0..3) {
        0 => (text.gap(rng), donor.stretch(rng)?),
        1 => (text.stretch(rng)?, donor.stretch(rng)?),
        _ => (text.gap(rng).start..text.whole.len(), donor.gap(rng).start..donor.whole.len()),
    };
    Some((part, donor.whole[borrowed].to_owned()))
}

/// Splits both texts at one mark. Then it swaps two fields, repeats or drops one, or takes the donor's.
fn edit_fields(text: &Text<'_>, donor: &Text<'_>, rng: &mut Rng) -> Option<Replacement> {
    let lender = pick(&[text, donor], rng);
    let separator = lender.token(Kind::Mark, rng).map_or(" ", |mark| &lender.whole[mark]);
    let [mut fields, others] = [text, donor].map(|it| Vec::from_iter(it.whole.split(separator)));
    let [one, other] = [(); 2].map(|()| rng.random_range(0..fields.len()));
    match rng.random_range(0..7) {
        0 if one != other => fields.swap(one, other),
        1 => fields.insert(one, fields[other]),
        2 if fields.len() > 1 => _ = fields.remove(one),
        3 => fields = vec![fields[one]],
        4 => fields[one] = *others.get(one).filter(|_| rng.random()).or(others.choose(rng))?,
        _ => fields.insert(one + rng.random_range(0..=1), others.choose(rng)?),
    }
    Some((0..text.whole.len(), fields.join(separator)))
}

/// `a b` to `a (b)` or `a []b`.
fn enclose(text: &Text<'_>, _: &Text<'_>, rng: &mut Rng) -> Option<Replacement> {
    let part = if rng.random() { text.stretch(rng)? } else { text.gap(rng) };
    let (open, close) = pick(&["()", "[]", "{}", "<>", "\"\"", "''"], rng).split_at(1);
    Some((part.clone(), [open, &text.whole[part], close].concat()))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::seed::rng;

    #[test]
    fn one_edit_reaches_boundaries_other_words_and_other_fields() {
        let rng = &mut rng(1, 0);
        let all: HashSet<_> = (0..20_000).map(|_| edited("2h 07min", "5days", rng)).collect();
        let goals = [
            "18446744073709551615h 07min",
            "2h 00min",
            "2h 1000min",
            "2days 07min",
            "07min 2h",
            "2h 2h 07min",
            "2h 5days 07min",
            "2h 07man",
            "2h\r\n 07min",
            "2h [07min]",
        ];
        for goal in goals {
            assert!(all.contains(goal), "{goal:?}");
        }
    }

    #[test]
    fn any_text_can_be_edited_and_none_grows_without_end() {
        let rng = &mut rng(2, 0);
        for start in ["", "é", "\u{301}", &"9".repeat(2 * LONGEST)] {
            let last = (0..2000).fold(start.to_owned(), |text, _| edited(&text, &text, rng));
            assert!(last.len() <= LONGEST.max(start.len()));
        }
    }
}
