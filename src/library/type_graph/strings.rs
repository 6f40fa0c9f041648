//! The characters and strings at which code tends to go wrong.

use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::draws::boundaries::TYPE_ENDS;
use crate::engine::seed::{Rng, pick, pick_weighted};

pub(super) fn character(rng: &mut Rng) -> char {
    let letter = rng.random_range('a'..='e');
    let digit = rng.random_range('0'..='9');
    let separator = pick(b" \n,.-+\"\\/:=()", rng).into();
    let printable = rng.random_range(' '..='~');
    let odd = odd_character(rng);
    let last = pick(&['\x7f', '\u{7ff}', char::MAX], rng);
    let any = rng.random_range('\0'..=last);
    pick_weighted(
        &[(2, letter), (1, digit), (1, separator), (2, printable), (1, odd), (1, any)],
        rng,
    )
}

/// Each is one way for a character to be more than a byte, or more than it looks.
const ODD_KINDS: [&str; 7] = [
    // Joiners, and what they join: a woman, a skin tone and the two halves of a flag
    "\u{200d}\u{200c}\u{2060}\u{ad}\u{fe0f}\u{200f}\u{1f469}\u{1f3fb}\u{1f1fa}\u{1f1f8}",
    // Combining marks, a letter that has one built in, and a syllable with its three parts
    "\u{301}\u{308}\u{327}\u{345}\u{94d}é한\u{1112}\u{1161}\u{11ab}",
    // Line ends
    "\n\r\x0b\x0c\x1c\u{85}\u{2028}\u{2029}",
    // Spaces, and characters that only look like one
    " \t\u{a0}\u{1680}\u{2003}\u{200b}\u{202f}\u{3000}\u{feff}",
    // Letters that change their length with their case, or have a third case
    "ßẞİıſ\u{212a}\u{212b}ŉǅ\u{390}ﬁȺΣς",
    // The ends of each length in UTF-8, and of the gap for surrogates
    "\0\x7f\u{80}\u{7ff}\u{800}\u{d7ff}\u{e000}\u{fffd}\u{ffff}\u{10000}\u{10ffff}",
    // Digits that are not ASCII, and wide characters
    "٣²½０中😀",
];

pub(super) fn odd_character(rng: &mut Rng) -> char {
    pick(&ODD_KINDS, rng).chars().choose(rng).unwrap_or_default()
}

/// A few characters to make strings of. With few, the same ones meet often and in every order.
pub(super) fn alphabet(rng: &mut Rng) -> Vec<char> {
    const KINDS: [&str; 10] = [
        "ab",
        "0123456789",
        "0019-+.",
        "()[]{}",
        "a \t\r\n",
        "a\"'\\",
        "a,;:=\r\n",
        "a./",
        "azAZ09_",
        "aéİıß한😀",
    ];
    let mut letters: Vec<char> = match rng.random_range(0..6) {
        0 => Vec::new(),
        // Odd characters break code where they meet plain ones, or their own kind.
        1 => {
            let odd = pick(&ODD_KINDS, rng).chars().filter(|_| rng.random_ratio(1, 3));
            odd.chain(['a']).collect()
        }
        _ => pick(&KINDS, rng).chars().filter(|_| rng.random_ratio(7, 8)).collect(),
    };
    let counts_of_others: &[usize] =
        if letters.is_empty() { &[1, 2, 3, 5, 8, 40] } else { &[0, 0, 1, 2] };
    letters.extend((0..pick(counts_of_others, rng)).map(|_| character(rng)));
    letters
}

/// An integer in decimal, often just inside or outside a type's range.
pub(super) fn numeral(rng: &mut Rng) -> String {
    let end = pick(&TYPE_ENDS, rng);
    let magnitude = pick(&[end - 1, end, end + 1, rng.random_range(0..=end)], rng);
    let prefix = pick_weighted(&[(4, ""), (2, "-"), (1, "+"), (1, "0")], rng);
    format!("{prefix}{magnitude}")
}

/// Small numbers with one mark between them, as in an address, a version, a date or a time.
pub(super) fn fields(rng: &mut Rng) -> String {
    let separator = pick(&[".", ".", ":", "-", "/", ",", " "], rng);
    let count = pick(&[2, 3, 3, 4, 4, 5, 6, 8], rng);
    let (largest, width) = pick(&[(9, 1), (30, 2), (255, 1), (300, 1), (9999, 1)], rng);
    let field = |_| format!("{:0width$}", rng.random_range(0..=largest));
    Vec::from_iter((0..count).map(field)).join(separator)
}
