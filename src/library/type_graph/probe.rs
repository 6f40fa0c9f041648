//! Experiments that tell what a type reads next, after some bytes.

use std::cell::Cell;

use super::number::{Number, NumberKind, Span};
use super::tape::{Consumed, Decode, ShowRest, Tape};
use crate::library::debug_text::{TokenKind, in_order, tokens};

/// How many closing bytes follow each experiment.
const CLOSING: usize = 4096;
/// Even, so that they end any collection, and spread, so that one picks a variant that is a leaf.
const CLOSERS: [u8; 5] = [0x00, 0xfe, 0x80, 0x40, 0xc0];
/// A byte that does anything nearly always shows it on one of these changes.
const FLIPS: [u8; 9] = [1, 2, 4, 8, 16, 32, 64, 128, 255];
/// An experiment costs about as much as this many characters of its text.
const OVERHEAD: usize = 64;
/// A string that no type is likely to print by itself.
const MARKER: &str = "q~z";

pub(super) struct Probe<'a> {
    decode: Decode<'a>,
    /// The work done so far, in characters.
    spent: &'a Cell<usize>,
    pub prefix: Tape,
    pub closer: u8,
    /// What comes of the prefix and closing bytes.
    pub base: Seen,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Seen {
    /// How many bytes were read beyond the prefix, and how many lengths.
    pub bytes: usize,
    pub lengths: usize,
    pub text: String,
}

impl<'a> Probe<'a> {
    /// If any closer ends the value.
    pub fn new(decode: Decode<'a>, spent: &'a Cell<usize>, prefix: Tape) -> Option<Self> {
        let base = Seen { bytes: 0, lengths: 0, text: String::new() };
        let mut probe = Probe { decode, spent, prefix, closer: 0, base };
        probe.base = CLOSERS.into_iter().find_map(|closer| {
            probe.closer = closer;
            probe.after(&[])
        })?;
        Some(probe)
    }

    /// What comes of the prefix and `next`, unless they are turned down or the value does not end.
    pub fn after(&self, next: &[u8]) -> Option<Seen> {
        self.see(self.prefix.and(next))
    }

    fn see(&self, mut tape: Tape) -> Option<Seen> {
        tape.front.extend_from_slice(&[self.closer; CLOSING]);
        // Further lengths come from the back, and these keep them at zero.
        tape.front.extend_from_slice(&[0; 512]);
        let closed = tape.front.len() - 512;
        let Consumed { front, back, text } = (self.decode)(&tape.into_bytes());
        self.spent.set(self.spent.get() + OVERHEAD + text.as_ref().map_or(front, String::len));
        Some(Seen {
            bytes: front.saturating_sub(self.prefix.front.len()),
            lengths: (back / 2).saturating_sub(self.prefix.lengths.len()),
            text: in_order(&text.filter(|_| front < closed)?).into_owned(),
        })
    }

    /// Whether a string comes next, be it shown or hidden.
    pub fn is_at_a_text(&self) -> bool {
        self.base.lengths > 0
            && (self.with_a_text().is_some_and(|seen| seen.text.contains(MARKER))
                || self.hides_the_text())
    }

    /// Whether a string that comes next is read, and does not show.
    pub fn hides_the_text(&self) -> bool {
        self.with_a_text().is_some_and(|seen| {
            seen.text == self.base.text && seen.bytes == self.base.bytes + MARKER.len()
        })
    }

    /// Whether the string that comes next ends the value, and `show_rest` reads it with no length.
    pub fn takes_the_rest_for_a_text(&self, show_rest: ShowRest<'_>) -> bool {
        let shown = || show_rest(&self.prefix.and(MARKER.as_bytes()).into_bytes());
        matches!(self.base, Seen { bytes: 0, lengths: 1, .. })
            && self
                .with_a_text()
                .zip(shown())
                .is_some_and(|(seen, shown)| seen.text == in_order(&shown))
    }

    fn with_a_text(&self) -> Option<Seen> {
        let mut tape = self.prefix.clone();
        tape.push_text(MARKER);
        self.see(tape)
    }

    /// Moves past the next byte if it changes nothing that shows, whatever follows it.
    pub fn skip_unseen_byte(&mut self) -> bool {
        let is_unseen = |then: &[u8]| {
            let with = |byte| self.after(&[&[byte], then].concat());
            let unchanged = with(self.closer);
            FLIPS.iter().all(|flip| with(self.closer ^ flip) == unchanged)
        };
        let is_unseen = is_unseen(&[]) && is_unseen(&[3; 8]);
        if is_unseen {
            self.prefix.front.push(self.closer);
            self.base.bytes -= 1;
        }
        is_unseen
    }

    /// What each of the 256 bytes leads to. A flag, which is its lowest bit, is quick to tell.
    pub fn outcomes(&self) -> Vec<Option<Seen>> {
        let flag = [0, 1].map(|byte| self.after(&[byte]));
        let is_flag = flag[0] != flag[1]
            && FLIPS.iter().all(|&byte| self.after(&[byte]) == flag[usize::from(byte % 2)]);
        let outcome = |byte: u8| match is_flag {
            true => flag[usize::from(byte % 2)].clone(),
            false => self.after(&[byte]),
        };
        (0..=u8::MAX).map(outcome).collect()
    }

    /// The number that comes next, if one does, and which token of the text it is.
    pub fn number(&self) -> Option<(Number, usize)> {
        let token = self.token_of_byte(0)?;
        let is_part = |&at: &usize| self.token_of_byte(at) == Some(token);
        let width = 1 + (1..self.base.bytes.min(16)).take_while(is_part).count();
        let plain = Number::plain(width, false);
        let shown = |number: Number, bits: u128| {
            let mut bytes = Vec::new();
            number.write(bits, &mut bytes);
            Some(tokens(&self.after(&bytes)?.text).nth(token)?.text.to_owned())
        };
        let shows = |bits: u128, text: &str| shown(plain, bits).is_some_and(|shown| shown == text);
        let number = if tokens(&self.base.text).nth(token)?.kind == TokenKind::Char {
            (width == 4 && shows(0xe9, "'é'"))
                .then_some(Number { kind: NumberKind::Char, ..plain })?
        } else if matches!(width, 4 | 8) && shows(plain.float_bits(1.5), "1.5") {
            Number { kind: NumberKind::Float, ..plain }
        } else if shows(plain.mask(), "-1") && shows(1, "1") {
            Number::plain(width, true)
        } else {
            let in_order = [false, true].map(|is_big_endian| Number { is_big_endian, ..plain });
            let ranged = |number| range(number, |bits| shown(number, bits)?.parse().ok());
            in_order.into_iter().find_map(ranged).unwrap_or(plain)
        };
        Some((number, token))
    }

    /// The one number or character that the byte `at` places ahead changes, if it changes no more.
    fn token_of_byte(&self, at: usize) -> Option<usize> {
        let mut changed = None;
        for flip in [1, 0xfe] {
            let mut next = vec![self.closer; at + 1];
            next[at] ^= flip;
            let seen = self.after(&next).filter(|seen| seen.bytes == self.base.bytes)?;
            let mut others = tokens(&seen.text);
            for (place, token) in tokens(&self.base.text).enumerate() {
                let other = others.next()?;
                let is_scalar = matches!(token.kind, TokenKind::Number | TokenKind::Char);
                if other != token && (*changed.get_or_insert(place) != place || !is_scalar) {
                    return None;
                }
            }
        }
        changed
    }
}

/// `number` as the range that it counts through before it starts over, if it counts at all.
fn range(number: Number, value: impl Fn(u128) -> Option<i128>) -> Option<Number> {
    let lowest = value(0)?;
    let counts_to = |bits: u128| {
        value(bits).is_some_and(|number| Some(number) == lowest.checked_add_unsigned(bits))
    };
    if number.width == 16 || !counts_to(1) {
        return None;
    }
    let mask = number.mask();
    let (mut last, mut beyond) = (if counts_to(mask) { mask } else { 1 }, mask + 1);
    while last + 1 < beyond {
        let middle = last.midpoint(beyond);
        if counts_to(middle) { last = middle } else { beyond = middle }
    }
    let origin = lowest.min(0).unsigned_abs().min(last);
    let span = Span { origin, below: origin, above: last - origin };
    Some(Number { kind: NumberKind::Integer(span), ..number })
}
