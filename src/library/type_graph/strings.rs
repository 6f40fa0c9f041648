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

/// The ends of each length in UTF-8, other spaces, and letters that change length with their case.
pub(super) fn odd_character(rng: &mut Rng) -> char {
    const ODD: &str = "\0\t\n\x0b\r\x7f\u{80}\u{a0}ßéİıΣ\u{301}\u{7ff}\u{800}\u{2028}한\u{feff}\u{ffff}\
                       \u{10000}😀\u{10ffff}";
    ODD.chars().choose(rng).unwrap_or_default()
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
    let kind = if rng.random_ratio(3, 4) { pick(&KINDS, rng) } else { "" };
    let mut letters: Vec<char> = kind.chars().filter(|_| rng.random_ratio(7, 8)).collect();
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
