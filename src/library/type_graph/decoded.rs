//! A case's bytes as draws that can be edited, and the way back.

use super::graph::{Choice, Chooser, NodeId, Step, TypeGraph};
use super::number::{CHARACTERS, MOST_DRAWS_OF_A_NUMBER, Number};
use super::tape::{Consumed, Reading, Tape};
use super::walk::{Value, Visit, Walk};
use crate::draws::{Draw, Draws};
use crate::library::debug_text::{char_of_rank, char_rank};

/// Enough closing bytes for what an edit may leave open.
const CLOSING: usize = 256;

pub(crate) struct Decoded<'a> {
    graph: &'a TypeGraph,
    pub draws: Draws,
    /// For bare bytes, how many of the first draws are those read from the back.
    from_the_back: Option<usize>,
}

impl<'a> Decoded<'a> {
    /// Each choice, number and character, if the graph knows them all.
    pub fn as_values(graph: &'a TypeGraph, bytes: &[u8]) -> Option<Self> {
        let mut draws = Vec::new();
        for Visit { at, value } in Walk::of(graph, bytes, Reading::Arbitrary)?.0 {
            let place = (at * MOST_DRAWS_OF_A_NUMBER) as u64;
            let draw = |bound: u64| move |value: u64| Draw { bound, value, place };
            match (&graph.nodes[at].step, value) {
                (Step::Choice(choice), Value::Option(option)) => {
                    draws.push(draw(choice.options.len() as u64)(option as u64));
                }
                (Step::Number(number, _), Value::Number(bits)) => {
                    draws.extend(number.to_draws(bits, place));
                }
                // A string ends at a zero, so a character goes without a change to any length.
                (_, Value::Text(text)) => {
                    let ranks = text.chars().map(|symbol| u64::from(char_rank(symbol)) + 1);
                    draws.extend(ranks.chain([0]).map(draw(CHARACTERS)));
                }
                (_, Value::Hidden(bytes)) => {
                    draws.extend(bytes.into_iter().map(u64::from).map(draw(256)))
                }
                _ => unreachable!("a walk has at each node the value that it takes"),
            }
        }
        Some(Decoded { graph, draws: draws.into(), from_the_back: None })
    }

    /// Each byte, of which `back` were read from the back. Those are lengths, so they come first.
    pub fn as_bytes(graph: &'a TypeGraph, bytes: &[u8], back: usize) -> Self {
        let (front, lengths) = bytes.split_at(bytes.len() - back);
        let draw = |&byte: &u8| Draw { bound: 256, value: byte.into(), place: 0 };
        let draws = lengths.iter().rev().chain(front).map(draw).collect();
        Decoded { graph, draws, from_the_back: Some(back) }
    }

    /// The bytes for other draws. Of values, it also tells how many of those were drawn.
    pub fn encode(&self, plan: &[u64]) -> Option<(Vec<u8>, Option<usize>)> {
        let Some(back) = self.from_the_back else {
            let (mut follower, mut tape) = (Follower { plan, drawn: 0 }, Tape::default());
            let is_whole = self.graph.write(&mut follower, &mut tape, Reading::Arbitrary);
            return is_whole.then(|| (tape.into_bytes(), Some(follower.drawn)));
        };
        let (lengths, front) = plan.split_at_checked(back)?;
        let closer = self.graph.closer;
        let closing = [closer; CLOSING].into_iter().filter(|_| closer != 0);
        let byte = |&value: &u64| value as u8;
        let bytes = front.iter().map(byte).chain(closing).chain(lengths.iter().rev().map(byte));
        Some((bytes.collect(), None))
    }
}

/// The bytes without those that were not read, if there are any.
pub(crate) fn trimmed(bytes: &[u8], consumed: &Consumed) -> Option<Vec<u8>> {
    (consumed.used() < bytes.len())
        .then(|| [&bytes[..consumed.front], &bytes[bytes.len() - consumed.back..]].concat())
}

/// Past the end of its plan it draws zeros, which lead to the end.
struct Follower<'a> {
    plan: &'a [u64],
    drawn: usize,
}

impl Follower<'_> {
    fn draw(&mut self) -> u64 {
        self.drawn += 1;
        self.plan.get(self.drawn - 1).copied().unwrap_or(0)
    }
}

impl Chooser for Follower<'_> {
    fn option(&mut self, _: NodeId, choice: &Choice) -> usize {
        (self.draw() % choice.options.len() as u64) as usize
    }

    fn number(&mut self, _: NodeId, number: Number) -> u128 {
        number.bits_of_draws(|| self.draw())
    }

    fn text(&mut self, _: NodeId) -> String {
        let character =
            || (self.draw() % CHARACTERS).checked_sub(1).map(|rank| char_of_rank(rank as u32));
        std::iter::from_fn(character).collect()
    }

    fn hidden(&mut self, _: NodeId, len: usize) -> Vec<u8> {
        (0..len).map(|_| self.draw() as u8).collect()
    }
}
