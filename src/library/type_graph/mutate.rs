//! Changes to a value by its parts: a string's tokens, a number, a variant, or the items of a collection.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::graph::{Choice, NodeId, Step, TypeGraph};
use super::number::{Number, NumberKind};
use super::swarm::Swarm;
use super::tape::Reading;
use super::text_edits;
use super::walk::{Value, Visit, Walk};
use crate::draws::Bias;
use crate::engine::seed::{Rng, pick, pick_weighted};

/// About the most items in a collection that an edit brings into being.
const FRESH_ITEMS: usize = 4;
/// Items are not repeated into a walk that is longer than this.
const LONGEST: usize = 8192;

/// The bytes of `walk` after a few edits. Parts may come from `donor`.
pub(crate) fn mutate(
    graph: &TypeGraph,
    mut walk: Walk,
    donor: &Walk,
    reading: Reading,
    rng: &mut Rng,
) -> Option<Vec<u8>> {
    for _ in 0..pick_weighted(&[(6, 1), (1, 2), (1, 3)], rng) {
        Mutator { graph, visits: &mut walk.0, donor: &donor.0, rng }.edit();
    }
    // An edit need only take visits out, or begin an item. The swarm supplies what is then missing.
    walk.filled_in_by(Swarm::new(FRESH_ITEMS, rng), graph, reading)
}

/// The same for a value that the graph does not know: a stretch of its bytes gives way to another.
pub(crate) fn mutate_bytes(bytes: &[u8], donor: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut stretch = |len: usize| {
        let start = rng.random_range(0..=len);
        start..len.min(start + pick(&[0, 1, 1, 4, 16], rng))
    };
    let (old, borrowed) = (stretch(bytes.len()), stretch(donor.len()));
    let new = if rng.random() {
        donor[borrowed].to_vec()
    } else {
        old.clone().map(|_| rng.random()).collect()
    };
    [&bytes[..old.start], &new, &bytes[old.end..]].concat()
}

struct Mutator<'a> {
    graph: &'a TypeGraph,
    visits: &'a mut Vec<Visit>,
    donor: &'a [Visit],
    rng: &'a mut Rng,
}

impl Mutator<'_> {
    fn edit(&mut self) {
        // A string is one visit, but has many places to change.
        let weighted = |(place, visit): (usize, &Visit)| match &visit.value {
            Value::Text(text) => (1 + text.len().min(16) as u32, place),
            _ => (1, place),
        };
        let places = Vec::from_iter(self.visits.iter().enumerate().map(weighted));
        if places.is_empty() {
            return;
        }
        let place = pick_weighted(&places, self.rng);
        let at = self.visits[place].at;
        match (&self.graph.nodes[at].step, &self.visits[place].value) {
            (Step::Choice(choice), _) if choice.is_loop => {
                if self.edit_bytes_as_text(place, choice).is_none() {
                    self.edit_items(place);
                }
            }
            (Step::Choice(choice), _) => self.change_option(place, choice),
            (&Step::Number(number, _), &Value::Number(bits)) => {
                self.visits[place].value = Value::Number(self.changed_number(at, number, bits));
            }
            (_, Value::Text(text)) => {
                let texts = self.donor.iter().filter_map(|visit| match &visit.value {
                    Value::Text(text) => Some(text),
                    _ => None,
                });
                let donor = Vec::from_iter(texts).choose(self.rng).copied().unwrap_or(text);
                self.visits[place].value = Value::Text(text_edits::edited(text, donor, self.rng));
            }
            _ => _ = self.visits.remove(place),
        }
    }

    fn changed_number(&mut self, at: NodeId, number: Number, bits: u128) -> u128 {
        let is_alike = |visit: &&Visit| {
            visit.at == at
                || matches!(self.graph.nodes[visit.at].step, Step::Number(other, _) if other == number)
        };
        let others = Vec::from_iter(self.visits.iter().filter(is_alike));
        let step = pick(&[-1, 1], self.rng);
        match (self.rng.random_range(0..6), others.choose(self.rng).map(|it| &it.value)) {
            (0, _) => bits.wrapping_add_signed(step),
            (1, Some(&Value::Number(other))) => other,
            (2, Some(&Value::Number(other))) if matches!(number.kind, NumberKind::Integer(_)) => {
                other.wrapping_add_signed(step)
            }
            _ => {
                let biases = [
                    Bias::SMALL,
                    Bias::Boundary,
                    Bias::Boundary,
                    Bias::AnyMagnitude,
                    Bias::Uniform,
                ];
                number.biased(pick(&biases, self.rng), true, self.rng)
            }
        }
    }

    /// The old variant's fields go with it, up to the first visit that the new one can lead to.
    fn change_option(&mut self, place: usize, choice: &Choice) {
        let (at, option) = (self.visits[place].at, self.rng.random_range(0..choice.options.len()));
        let is_stale = |visit: &&Visit| !self.graph.reaches(choice.options[option].1, visit.at, at);
        let stale = self.visits[place + 1..].iter().take_while(is_stale).count();
        self.visits.splice(place..=place + stale, [Visit { at, value: Value::Option(option) }]);
    }

    /// Between two visits of a collection's flag lie whole items. So those can be cut out, or put in at any other.
    fn edit_items(&mut self, place: usize) {
        let at = self.visits[place].at;
        let mut items = |visits: &[Visit], from: Option<usize>| {
            let flags = Vec::from_iter((0..visits.len()).filter(|&it| visits[it].at == at));
            let first = match from {
                Some(from) => flags.binary_search(&from).ok()?,
                None => self.rng.random_range(0..flags.len().max(1)),
            };
            let count = pick(&[1, 1, 1, 2, 4, flags.len()], self.rng);
            Some(*flags.get(first)?..*flags.get(first + count).or(flags.last())?)
        };
        let (here, anywhere, donors) =
            (items(self.visits, Some(place)), items(self.visits, None), items(self.donor, None));
        let (here, anywhere) = (here.unwrap_or_default(), anywhere.unwrap_or_default());
        let new = match self.rng.random_range(0..6) {
            0 => return drop(self.visits.drain(here)),
            1 => self.visits[anywhere].to_vec(),
            2 => {
                let times = pick(&[1, 2, 16, 256], self.rng);
                let repeated = self.visits[here.clone()].iter().cycle().take(here.len() * times);
                if here.len() * times > LONGEST { return } else { repeated.cloned().collect() }
            }
            3 => self.donor[donors.unwrap_or_default()].to_vec(),
            _ => vec![Visit { at, value: Value::Option(1) }],
        };
        if self.visits.len() + new.len() <= LONGEST {
            self.visits.splice(place..place, new);
        }
    }

    /// Mostly, if the flag at `place` is that of a list of bytes that spell a text.
    fn edit_bytes_as_text(&mut self, place: usize, choice: &Choice) -> Option<()> {
        let (flag, item) = (self.visits[place].at, choice.options[1].1);
        let is_a_byte = matches!(self.graph.nodes[item].step, Step::Number(number, next) if next == flag && number == Number::plain(1, false));
        if !is_a_byte || self.rng.random_ratio(1, 4) {
            return None;
        }
        let is_inside = |visit: &&Visit| {
            visit.at == item || visit.at == flag && matches!(visit.value, Value::Option(1))
        };
        let start = place - self.visits[..place].iter().rev().take_while(is_inside).count();
        let end = place + self.visits[place..].iter().take_while(is_inside).count();
        let text_of = |visits: &[Visit]| {
            let bytes = visits.iter().filter_map(|visit| match visit.value {
                Value::Number(bits) if visit.at == item => Some(bits as u8),
                _ => None,
            });
            String::from_utf8(bytes.collect()).ok()
        };
        let (text, donor) =
            (text_of(&self.visits[start..end])?, text_of(self.donor).unwrap_or_default());
        let visits = |byte: u8| {
            [
                Visit { at: flag, value: Value::Option(1) },
                Visit { at: item, value: Value::Number(byte.into()) },
            ]
        };
        self.visits.splice(
            start..end,
            text_edits::edited(&text, &donor, self.rng).bytes().flat_map(visits),
        );
        Some(())
    }
}
