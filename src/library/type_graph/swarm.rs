//! Swarm testing: each case gets its own random set of features, and keeps to them. Uniform choices
//! would never repeat a key, fill a list with one value, or go on for long without undoing their own work.

use rand::RngExt;

use super::features::{Features, Repeats, ValueStyle};
use super::graph::{Choice, Chooser, NodeId};
use super::number::{Number, NumberKind};
use super::strings;
use crate::draws::{Bias, boundaries};
use crate::engine::seed::{Rng, pick, pick_weighted};

/// How many items a case may have, for each that one collection may.
const ROOM: usize = 4;
/// One string of letters in this many is empty.
const EMPTY_TEXTS: u32 = 20;

pub(super) struct Swarm<'a> {
    pub rng: &'a mut Rng,
    /// The most items in one collection.
    most: usize,
    /// How many more the case may have.
    room: usize,
    usual: Features,
    features_by_node: Vec<Option<Features>>,
    /// The lengths of the open collections, multiplied.
    open: usize,
    last_length: Option<usize>,
    numbers: Vec<(Number, u128)>,
    alphabet: Vec<char>,
    texts: Vec<String>,
    /// What is left of the character that bytes are spelling, the last first.
    unspelt: Vec<u8>,
}

impl<'a> Swarm<'a> {
    pub fn new(most: usize, rng: &'a mut Rng) -> Self {
        let (usual, alphabet) = (Features::any(most, rng), strings::alphabet(rng));
        let (features_by_node, numbers, texts, unspelt) = Default::default();
        let room = ROOM * most.max(8);
        Swarm {
            rng,
            most,
            room,
            usual,
            features_by_node,
            open: 1,
            last_length: None,
            numbers,
            alphabet,
            texts,
            unspelt,
        }
    }

    fn features(&mut self, at: NodeId) -> &mut Features {
        if self.features_by_node.len() <= at {
            self.features_by_node.resize(at + 1, None);
        }
        self.features_by_node[at].get_or_insert_with(|| {
            let is_own = self.rng.random_ratio(1, 4);
            if is_own { Features::any(self.most, self.rng) } else { self.usual.clone() }
        })
    }

    /// For a new collection. Two side by side often have one length, and long ones hold short ones.
    fn length(&mut self) -> usize {
        let most = self.most.min((2 * self.most / self.open).max(4));
        let length = match self.last_length {
            Some(last) if last <= most && self.rng.random_ratio(1, 4) => last,
            _ if self.rng.random_ratio(1, 8) => boundaries::length(most.min(4), self.rng),
            _ => boundaries::length(most, self.rng),
        };
        *self.last_length.insert(length)
    }

    fn goes_on(&mut self, at: NodeId) -> bool {
        let (left, length) = self.features(at).items.unwrap_or_else(|| {
            let length = self.length();
            self.open *= length.max(1);
            (length, length)
        });
        let goes_on = left > 0 && self.room > 0;
        self.features(at).items = goes_on.then(|| (left - 1, length));
        match goes_on {
            true => self.room -= 1,
            false => self.open = (self.open / length.max(1)).max(1),
        }
        goes_on
    }

    /// `fresh`, unless this place is to repeat its values.
    fn in_runs(&mut self, at: NodeId, fresh: impl FnOnce(&mut Self) -> u128) -> u128 {
        let &mut Features { repeats, previous, .. } = self.features(at);
        let value = match (repeats, previous) {
            (Repeats::Runs { length, .. }, Some(it)) if !self.rng.random_ratio(1, length) => it,
            (Repeats::Runs { returns: true, .. }, Some(_)) => return fresh(self),
            _ => fresh(self),
        };
        *self.features(at).previous.insert(value)
    }

    fn earlier(&mut self, number: Number) -> Option<u128> {
        let mut tries = (0..self.numbers.len().min(4)).map(|_| pick(&self.numbers, self.rng));
        tries.find(|(other, _)| *other == number).map(|(_, bits)| bits)
    }

    fn fresh_number(&mut self, at: NodeId, number: Number) -> u128 {
        let &mut Features { values, is_signed, previous, .. } = self.features(at);
        let is_integer = matches!(number.kind, NumberKind::Integer(_));
        match (values, previous) {
            (ValueStyle::Biased(bias), _) => number.biased(bias, is_signed, self.rng),
            (ValueStyle::Climbing(most), Some(previous)) if is_integer => {
                let least = i8::from(most.abs() == 1);
                let step = self.rng.random_range(least..=most.abs()) * most.signum();
                previous.wrapping_add_signed(step.into())
            }
            _ => match self.earlier(number).filter(|_| self.rng.random_ratio(1, 3)) {
                Some(bits) if is_integer => {
                    bits.wrapping_add_signed(pick_weighted(&[(2, 0), (1, 1), (1, -1)], self.rng))
                }
                Some(bits) => bits,
                None => {
                    let few = Bias::Below(pick(&[2, 8, 64], self.rng));
                    let biases = [few, Bias::Boundary, Bias::AnyMagnitude, Bias::Uniform];
                    number.biased(pick(&biases, self.rng), true, self.rng)
                }
            },
        }
    }

    fn letter(&mut self, at: NodeId) -> char {
        let any = |swarm: &mut Self| u32::from(pick(&swarm.alphabet, swarm.rng)).into();
        char::from_u32(self.in_runs(at, any) as u32).unwrap_or_default()
    }

    fn byte_of_text(&mut self, at: NodeId) -> u8 {
        if self.unspelt.is_empty() {
            self.unspelt = self.letter(at).to_string().bytes().rev().collect();
        }
        self.unspelt.pop().unwrap_or_default()
    }
}

impl Chooser for Swarm<'_> {
    fn option(&mut self, at: NodeId, choice: &Choice) -> usize {
        if choice.is_loop {
            return self.goes_on(at).into();
        }
        let count = choice.options.len();
        if self.features(at).weights.is_empty() {
            // So many options are sizes or values, of which the first are the small ones.
            let reach = if count > 32 && self.rng.random() { self.most } else { count };
            let weights: &[u32] = if self.rng.random() { &[1] } else { &[0, 1, 1, 4] };
            let weight = |option| if option <= reach { pick(weights, self.rng) } else { 0 };
            let mut weights: Vec<u32> = (0..count).map(weight).collect();
            weights[self.rng.random_range(0..count.min(reach + 1))] += 1;
            self.features(at).weights = weights;
        }
        let fresh = |swarm: &mut Self| {
            let options: Vec<(u32, u128)> =
                swarm.features(at).weights.iter().copied().zip(0..).collect();
            pick_weighted(&options, swarm.rng)
        };
        self.in_runs(at, fresh) as usize
    }

    fn number(&mut self, at: NodeId, number: Number) -> u128 {
        let is_text = self.features(at).is_text;
        if is_text && number.kind == NumberKind::Char {
            return u32::from(self.letter(at)).into();
        } else if is_text && number == Number::plain(1, false) {
            return self.byte_of_text(at).into();
        }
        self.in_runs(at, |swarm| {
            let repeats = swarm.features(at).repeats;
            let is_full = matches!(repeats, Repeats::Pool(size) if swarm.numbers.len() >= size);
            is_full.then(|| swarm.earlier(number)).flatten().unwrap_or_else(|| {
                let bits = swarm.fresh_number(at, number);
                swarm.numbers.push((number, bits));
                bits
            })
        })
    }

    fn text(&mut self, at: NodeId) -> String {
        let values = self.features(at).values;
        let mut text = String::new();
        if !self.texts.is_empty() && self.rng.random_ratio(1, 4) {
            // An earlier string, perhaps with one more letter.
            text += &self.texts[self.rng.random_range(0..self.texts.len())];
            text.extend(self.rng.random::<bool>().then(|| pick(&self.alphabet, self.rng)));
        } else if matches!(values, ValueStyle::Climbing(_)) {
            text += &strings::fields(self.rng);
        } else if matches!(values, ValueStyle::Biased(Bias::Boundary | Bias::AnyMagnitude)) {
            text += &strings::numeral(self.rng);
            while self.rng.random_ratio(1, 3) {
                text.push(pick(&self.alphabet, self.rng));
                text += &strings::numeral(self.rng);
            }
        } else if !self.rng.random_ratio(1, EMPTY_TEXTS) {
            text.extend((0..self.length().min(self.room).max(1)).map(|_| self.letter(at)));
        }
        self.room = self.room.saturating_sub(text.len() / 4);
        self.texts.push(text.clone());
        text
    }

    /// Nothing says where one hidden field ends and the next begins, so that is left to chance.
    fn hidden(&mut self, at: NodeId, len: usize) -> Vec<u8> {
        let width = pick(&[1, 2, 4, 8, len, len], self.rng).min(len).min(size_of::<u128>());
        let (number, mut bytes) = (Number::plain(width, self.rng.random()), Vec::new());
        while bytes.len() < len {
            number.write(self.number(at, number), &mut bytes);
        }
        bytes.truncate(len);
        bytes
    }
}
