//! The values at which code tends to go wrong.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::number::{Number, NumberKind, Span};
use crate::engine::seed::Rng;

pub(super) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    *items.choose(rng).expect("there is something to pick")
}

/// Up to `most`. One in four is next to a power of two, where blocks and counters end.
pub(super) fn length(most: usize, rng: &mut Rng) -> usize {
    match rng.random_range(0..4) {
        0 if most >= 8 => {
            (1 << most.ilog2().saturating_sub(rng.random_range(0..3))) + rng.random_range(0..3) - 1
        }
        _ => rng.random_range(0..=most),
    }
}

/// One of the `count` plainest values, or its negative if `is_signed`.
pub(super) fn small(number: Number, count: u32, is_signed: bool, rng: &mut Rng) -> u128 {
    let (magnitude, is_negative) = (rng.random_range(0..count), is_signed && rng.random());
    match number.kind {
        NumberKind::Integer(span) => span.bits((is_negative, magnitude.into())),
        NumberKind::Float => {
            number.float_bits(f64::from(magnitude) * if is_negative { -1.0 } else { 1.0 })
        }
        NumberKind::Char => u128::from(b'a') + u128::from(magnitude % 26),
    }
}

/// An end of the number's range or of a narrower type's, or a neighbour of one.
pub(super) fn extreme(number: Number, rng: &mut Rng) -> u128 {
    match number.kind {
        NumberKind::Integer(span) => {
            let is_below = span.below > 0 && rng.random();
            let end = if is_below { span.below } else { span.above };
            let bits = rng.random_range(0..=end.max(1).ilog2());
            let edge = match rng.random_range(0..8) {
                0..4 => end,
                4 => 1,
                5 => 1 << (bits | 7).min(end.max(1).ilog2()),
                6 => 1 << pick(&[bits, bits & !7], rng),
                _ => 10_u128.pow(rng.random_range(0..=end.max(1).ilog10())),
            };
            span.bits((is_below, edge.saturating_add_signed(pick(&[0, 0, 0, -1, -1, 1], rng))))
        }
        NumberKind::Float => {
            let (most, least, step) = match number.width {
                4 => (f32::MAX.into(), f32::MIN_POSITIVE.into(), f32::EPSILON.into()),
                _ => (f64::MAX, f64::MIN_POSITIVE, f64::EPSILON),
            };
            let edges = [
                0.0,
                0.5,
                1.0 + step,
                2.0 / step,
                most,
                least,
                least / 2.0,
                f64::INFINITY,
                f64::NAN,
            ];
            number.float_bits(pick(&edges, rng) * pick(&[1.0, -1.0], rng))
        }
        NumberKind::Char => u32::from(odd_character(rng)).into(),
    }
}

/// As likely to have few digits as many.
pub(super) fn of_any_magnitude(number: Number, rng: &mut Rng) -> u128 {
    match number.kind {
        NumberKind::Integer(span @ Span { below, above, .. }) => {
            let bits = rng.random_range(0..=below.max(above).max(1).ilog2());
            span.bits((rng.random(), rng.random::<u128>() >> (127 - bits)))
        }
        NumberKind::Float => {
            let digits = f64::from(rng.random_range(-999..=999));
            number.float_bits(digits / pick(&[1.0, 2.0, 10.0, 1000.0, 1e-6], rng))
        }
        NumberKind::Char => u32::from(character(rng)).into(),
    }
}

pub(super) fn character(rng: &mut Rng) -> char {
    match rng.random_range(0..8) {
        0 | 1 => rng.random_range('a'..='e'),
        2 => rng.random_range('0'..='9'),
        3 => pick(b" \n,.-+\"\\/:=()", rng).into(),
        4 | 5 => rng.random_range(' '..='~'),
        6 => odd_character(rng),
        _ => {
            let last = pick(&['\x7f', '\u{7ff}', char::MAX], rng);
            rng.random_range('\0'..=last)
        }
    }
}

/// The ends of each length in UTF-8, other spaces, and letters that change length with their case.
fn odd_character(rng: &mut Rng) -> char {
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
    let more =
        if letters.is_empty() { pick(&[1, 2, 3, 5, 8, 40], rng) } else { pick(&[0, 0, 1, 2], rng) };
    letters.extend((0..more).map(|_| character(rng)));
    letters
}

/// An integer in decimal, often just inside or outside a type's range.
pub(super) fn numeral(rng: &mut Rng) -> String {
    let edge = 1_i128 << pick(&[0, 7, 8, 15, 16, 31, 32, 63, 64], rng);
    let magnitude = pick(&[edge - 1, edge, edge + 1, rng.random_range(0..=edge)], rng);
    format!("{}{magnitude}", pick(&["", "", "", "", "-", "-", "+", "0"], rng))
}
