//! The pass that simplifies words.

use std::sync::Arc;

use bytes::Bytes;

use super::patch::Patch;
use super::view::{Edits, View};
use crate::draws::pieces::all_pieces;

/// How many of the lowest letters are tried in place of one.
const MOST_LOWER: usize = 3;

/// Makes a word a digit, all of one letter a lower one, and then runs of letters the lowest:
/// `0.25` to `0`, `xyzx` to `ayza`, and that to `aaza`.
pub(super) fn simplify(view: &Arc<View>) -> Edits {
    let (reading, view) = (&view.reading, view.clone());
    let words: Vec<usize> =
        (0..reading.page.token_count()).filter(|&token| reading.is_word(token)).collect();
    let places: Arc<[u32]> =
        words.iter().flat_map(|&word| reading.page.bytes_of(word)).map(|at| at as u32).collect();
    let mut alphabet: Vec<u8> = reading
        .columns
        .iter()
        .flat_map(|it| &view.measures.profiles[it].letters)
        .copied()
        .collect();
    for first in *b"aA0" {
        let is_of_its_kind =
            |letter: &u8| (first..first + if first == b'0' { 10 } else { 26 }).contains(letter);
        alphabet.extend(alphabet.iter().any(is_of_its_kind).then_some(first));
    }
    alphabet.sort_unstable();
    alphabet.dedup();
    let alphabet: Arc<[u8]> = alphabet.into();

    let mut edits = Vec::new();
    let is_decimal =
        |&word: &usize| reading.page.word(word).iter().all(|it| b"0123456789.-".contains(it));
    for (word, digit) in
        words.into_iter().filter(is_decimal).take(64).flat_map(|it| [(it, b"0"), (it, b"1")])
    {
        edits.push(view.edit(move |view| {
            let mut patch = Patch::new(&view.reading.page);
            patch.set_word(word, digit);
            Some(patch.apply())
        }));
    }
    for (letter, rank) in
        alphabet.iter().rev().flat_map(|&letter| (0..MOST_LOWER).map(move |it| (letter, it)))
    {
        let (places, Some(new)) = (places.clone(), lower(&alphabet, letter, rank)) else {
            continue;
        };
        edits.push(
            view.edit(move |view| respelt(view, &places, |old| (old == letter).then_some(new))),
        );
    }
    let runs = all_pieces(places.len()).flat_map(|run| {
        (0..if run.len() == 1 { MOST_LOWER } else { 1 }).map(move |it| (run.clone(), it))
    });
    Box::new(edits.into_iter().chain(runs.map(move |(run, rank)| {
        let (places, alphabet) = (places.clone(), alphabet.clone());
        view.edit(move |view| respelt(view, &places[run], |old| lower(&alphabet, old, rank)))
    })))
}

/// The letter of that rank among the lower ones of its kind. Signs are one kind.
fn lower(alphabet: &[u8], letter: u8, rank: usize) -> Option<u8> {
    let kind = |it: u8| {
        (it.is_ascii_digit(), it.is_ascii_lowercase(), it.is_ascii_uppercase(), it.is_ascii())
    };
    let is_a_number = alphabet.contains(&b'0');
    let suits =
        |other: &&u8| kind(**other) == kind(letter) || !is_a_number && !other.is_ascii_alphabetic();
    alphabet
        .iter()
        .filter(suits)
        .take_while(|&&it| it < letter && letter.is_ascii())
        .nth(rank)
        .copied()
}

fn respelt(view: &View, places: &[u32], new: impl Fn(u8) -> Option<u8>) -> Option<Bytes> {
    let mut text = view.reading.page.text.to_vec();
    for &at in places {
        let letter = &mut text[at as usize];
        *letter = new(*letter).unwrap_or(*letter);
    }
    (text != view.reading.page.text).then(|| text.into())
}
