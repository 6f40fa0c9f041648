//! The pass that simplifies words.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bytes::Bytes;

use super::lazy::Edits;
use crate::draws::pieces::all_pieces;
use crate::format::parsed::ParsedInput;

/// How many of the lowest letters are tried in place of one.
const MOST_LOWER: usize = 3;
const MOST_DECIMALS: usize = 64;
const KINDS: [RangeInclusive<u8>; 3] = [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'];

/// Makes a decimal a digit, then all of one letter a lower one, and then runs of letters the lowest:
/// `0.25` → `0`, `xyzx` → `ayza`, and that → `aaza`.
pub(super) fn simplify(parsed: &Arc<ParsedInput>) -> Edits {
    let (input, words) = (&parsed.tree.input, parsed.tree.words());
    let positions: Arc<[u32]> =
        words.iter().flat_map(|&word| input.bytes_of(word)).map(|at| at as u32).collect();
    let alphabet = alphabet(parsed);

    let mut edits = Vec::new();
    let is_decimal =
        |&word: &usize| input.word(word).iter().all(|byte| b"0123456789.-".contains(byte));
    for word in words.into_iter().filter(is_decimal).take(MOST_DECIMALS) {
        edits.extend([0, 1].map(|digit| {
            parsed.edit(move |parsed| Some(parsed.tree.with_numbers([(word, digit)])))
        }));
    }
    for &letter in alphabet.iter().rev() {
        for new in (0..MOST_LOWER).filter_map(|rank| lower(&alphabet, letter, rank)) {
            let positions = positions.clone();
            let replace = move |old| (old == letter).then_some(new);
            edits.push(parsed.edit(move |parsed| with_letters(parsed, &positions, replace)));
        }
    }

    let parsed = parsed.clone();
    let runs = all_pieces(positions.len()).flat_map(|run| {
        let ranks = if run.len() == 1 { 0..MOST_LOWER } else { 0..1 };
        ranks.map(move |rank| (run.clone(), rank))
    });
    Box::new(edits.into_iter().chain(runs.map(move |(run, rank)| {
        let (positions, alphabet) = (positions.clone(), alphabet.clone());
        parsed.edit(move |parsed| {
            with_letters(parsed, &positions[run], |old| lower(&alphabet, old, rank))
        })
    })))
}

/// The letters that the columns have had, and the first of each kind among those, in order.
fn alphabet(parsed: &ParsedInput) -> Arc<[u8]> {
    let domains = parsed.tree.columns.iter().map(|column| &parsed.domains.by_column[column]);
    let mut letters: Vec<u8> = domains.flat_map(|domain| &domain.letters).copied().collect();
    for kind in KINDS {
        if letters.iter().any(|letter| kind.contains(letter)) {
            letters.push(*kind.start());
        }
    }
    letters.sort_unstable();
    letters.dedup();
    letters.into()
}

/// The letter of that rank among those below `letter`. They are of its own kind, or else punctuation,
/// unless the words may be numbers that punctuation would spoil.
fn lower(alphabet: &[u8], letter: u8, rank: usize) -> Option<u8> {
    let kind = |letter: u8| KINDS.iter().position(|kind| kind.contains(&letter));
    let has_digits = alphabet.contains(&b'0');
    let suits = |&other: &u8| kind(other) == kind(letter) || !has_digits && kind(other).is_none();
    let below = alphabet.iter().copied().take_while(|&other| other < letter && letter.is_ascii());
    below.filter(suits).nth(rank)
}

/// The text in which the bytes at `positions` are what `new` makes of them, if that changes any.
fn with_letters(
    parsed: &ParsedInput,
    positions: &[u32],
    new: impl Fn(u8) -> Option<u8>,
) -> Option<Bytes> {
    let mut text = parsed.tree.input.text.to_vec();
    for &at in positions {
        let letter = &mut text[at as usize];
        *letter = new(*letter).unwrap_or(*letter);
    }
    (text != parsed.tree.input.text).then(|| text.into())
}
