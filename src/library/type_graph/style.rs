//! One case's way of choosing. Each case keeps to a few habits, since uniform choices never repeat a
//! key, fill a list with one value, or go on for long without undoing their own work.

use rand::RngExt;

use super::bias::{self, pick};
use super::graph::{Choice, Chooser, NodeId};
use super::habit::{Habit, Repeats, Values};
use super::number::{Number, NumberKind};
use crate::engine::seed::Rng;

/// How many items a case may have, for each that one collection may.
const ROOM: usize = 4;

pub(super) struct Style<'a> {
    pub rng: &'a mut Rng,
    /// The most items in one collection.
    most: usize,
    /// How many more the case may have.
    room: usize,
    usual: Habit,
    habits: Vec<Option<Habit>>,
    /// The lengths of the open collections, multiplied.
    open: usize,
    last_length: Option<usize>,
    numbers: Vec<(Number, u128)>,
    alphabet: Vec<char>,
    texts: Vec<String>,
    /// What is left of the character that bytes are spelling, the last first.
    unspelt: Vec<u8>,
}

impl<'a> Style<'a> {
    pub fn new(most: usize, rng: &'a mut Rng) -> Self {
        let (usual, alphabet) = (Habit::any(most, rng), bias::alphabet(rng));
        let (habits, numbers, texts, unspelt) = Default::default();
        let room = ROOM * most.max(8);
        Style {
            rng,
            most,
            room,
            usual,
            habits,
            open: 1,
            last_length: None,
            numbers,
            alphabet,
            texts,
            unspelt,
        }
    }

    fn habit(&mut self, at: NodeId) -> &mut Habit {
        if self.habits.len() <= at {
            self.habits.resize(at + 1, None);
        }
        self.habits[at].get_or_insert_with(|| {
            let is_own = self.rng.random_ratio(1, 4);
            if is_own { Habit::any(self.most, self.rng) } else { self.usual.clone() }
        })
    }

    /// For a new collection. Two side by side often have one length, and long ones hold short ones.
    fn length(&mut self) -> usize {
        let most = self.most.min((2 * self.most / self.open).max(4));
        let length = match self.last_length {
            Some(last) if last <= most && self.rng.random_ratio(1, 4) => last,
            _ if self.rng.random_ratio(1, 8) => bias::length(most.min(4), self.rng),
            _ => bias::length(most, self.rng),
        };
        *self.last_length.insert(length)
    }

    fn goes_on(&mut self, at: NodeId) -> bool {
        let (left, length) = self.habit(at).items.unwrap_or_else(|| {
            let length = self.length();
            self.open *= length.max(1);
            (length, length)
        });
        let goes_on = left > 0 && self.room > 0;
        self.habit(at).items = goes_on.then(|| (left - 1, length));
        match goes_on {
            true => self.room -= 1,
            false => self.open = (self.open / length.max(1)).max(1),
        }
        goes_on
    }

    /// `fresh`, unless the habit of this place is to repeat.
    fn in_runs(&mut self, at: NodeId, fresh: impl FnOnce(&mut Self) -> u128) -> u128 {
        let &mut Habit { repeats, previous, .. } = self.habit(at);
        let value = match (repeats, previous) {
            (Repeats::Runs { length, .. }, Some(it)) if !self.rng.random_ratio(1, length) => it,
            (Repeats::Runs { returns: true, .. }, Some(_)) => return fresh(self),
            _ => fresh(self),
        };
        *self.habit(at).previous.insert(value)
    }

    fn earlier(&mut self, number: Number) -> Option<u128> {
        let mut tries = (0..self.numbers.len().min(4)).map(|_| pick(&self.numbers, self.rng));
        tries.find(|(other, _)| *other == number).map(|(_, bits)| bits)
    }

    fn fresh_number(&mut self, at: NodeId, number: Number, values: Values) -> u128 {
        let is_integer = matches!(number.kind, NumberKind::Integer(_));
        match (values, self.habit(at).previous) {
            (Values::Small { count, is_signed }, _) => {
                bias::small(number, count, is_signed, self.rng)
            }
            (Values::Extreme, _) => bias::extreme(number, self.rng),
            (Values::AnyMagnitude, _) => bias::of_any_magnitude(number, self.rng),
            (Values::AnyBits, _) => self.rng.random(),
            (Values::Climbing(step), Some(previous)) if is_integer => {
                let step =
                    self.rng.random_range(i8::from(step.abs() == 1)..=step.abs()) * step.signum();
                previous.wrapping_add_signed(step.into())
            }
            _ => match self.earlier(number).filter(|_| self.rng.random_ratio(1, 3)) {
                Some(bits) if is_integer => {
                    bits.wrapping_add_signed(pick(&[0, 0, 1, -1], self.rng))
                }
                Some(bits) => bits,
                None => {
                    let small =
                        Values::Small { count: pick(&[2, 8, 64], self.rng), is_signed: true };
                    let values = [small, Values::Extreme, Values::AnyMagnitude, Values::AnyBits];
                    let values = pick(&values, self.rng);
                    self.fresh_number(at, number, values)
                }
            },
        }
    }

    fn letter(&mut self, at: NodeId) -> char {
        let any = |style: &mut Self| u32::from(pick(&style.alphabet, style.rng)).into();
        char::from_u32(self.in_runs(at, any) as u32).unwrap_or_default()
    }

    fn byte_of_text(&mut self, at: NodeId) -> u8 {
        if self.unspelt.is_empty() {
            self.unspelt = self.letter(at).to_string().bytes().rev().collect();
        }
        self.unspelt.pop().unwrap_or_default()
    }
}

impl Chooser for Style<'_> {
    fn option(&mut self, at: NodeId, choice: &Choice) -> usize {
        if choice.is_loop {
            return self.goes_on(at).into();
        }
        let count = choice.options.len();
        if self.habit(at).weights.is_empty() {
            // So many options are sizes or values, of which the first are the small ones.
            let reach = if count > 32 && self.rng.random() { self.most } else { count };
            let weights: &[u32] = if self.rng.random() { &[1] } else { &[0, 1, 1, 4] };
            let weight = |option| if option <= reach { pick(weights, self.rng) } else { 0 };
            let mut weights: Vec<u32> = (0..count).map(weight).collect();
            weights[self.rng.random_range(0..count.min(reach + 1))] += 1;
            self.habit(at).weights = weights;
        }
        let fresh = |style: &mut Self| {
            let total = style.habit(at).weights.iter().sum();
            let mut left = style.rng.random_range(0..total);
            let is_reached =
                |&weight: &u32| left.checked_sub(weight).map(|rest| left = rest).is_none();
            style.habit(at).weights.iter().position(is_reached).unwrap_or(0) as u128
        };
        self.in_runs(at, fresh) as usize
    }

    fn number(&mut self, at: NodeId, number: Number) -> u128 {
        let is_text = self.habit(at).is_text;
        if is_text && number.kind == NumberKind::Char {
            return u32::from(self.letter(at)).into();
        } else if is_text && number == Number::plain(1, false) {
            return self.byte_of_text(at).into();
        }
        self.in_runs(at, |style| {
            let &mut Habit { values, repeats, .. } = style.habit(at);
            let is_full = matches!(repeats, Repeats::Pool(size) if style.numbers.len() >= size);
            is_full.then(|| style.earlier(number)).flatten().unwrap_or_else(|| {
                let bits = style.fresh_number(at, number, values);
                style.numbers.push((number, bits));
                bits
            })
        })
    }

    fn text(&mut self, at: NodeId) -> String {
        let mut text = String::new();
        match self.rng.random_range(0..8) {
            0 | 1 if !self.texts.is_empty() => {
                text = self.texts[self.rng.random_range(0..self.texts.len())].clone();
                text.extend(self.rng.random::<bool>().then(|| pick(&self.alphabet, self.rng)));
            }
            _ if matches!(self.habit(at).values, Values::Extreme | Values::AnyMagnitude) => {
                text = bias::numeral(self.rng);
                while self.rng.random_ratio(1, 3) {
                    text.push(pick(&self.alphabet, self.rng));
                    text += &bias::numeral(self.rng);
                }
            }
            _ => text.extend((0..self.length().min(self.room)).map(|_| self.letter(at))),
        }
        self.room = self.room.saturating_sub(text.len() / 4);
        self.texts.push(text.clone());
        text
    }
}
