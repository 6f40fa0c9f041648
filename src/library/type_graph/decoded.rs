//! A case's bytes as draws that can be edited, and the way back.

use super::graph::{Choice, Chooser, END, Node, NodeId, Step, TypeGraph};
use super::number::{CHARACTERS, MOST_DRAWS_OF_A_NUMBER, Number};
use super::tape::{Consumed, Tape, take_text};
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
    pub fn as_values(graph: &'a TypeGraph, mut bytes: &[u8]) -> Option<Self> {
        let (mut draws, mut at) = (Vec::new(), graph.root);
        // Out of bytes a type takes the first of everything, and the graph may go round for ever.
        let mut steps_left = bytes.len() + graph.nodes.len();
        while at != END {
            steps_left = steps_left.checked_sub(1)?;
            let Node { idle, step } = &graph.nodes[at];
            bytes = bytes.get(*idle..).unwrap_or_default();
            let place = (at * MOST_DRAWS_OF_A_NUMBER) as u64;
            at = match step {
                Step::Nothing => return None,
                Step::Choice(Choice { options, option_of, .. }) => {
                    let option = option_of[usize::from(*bytes.split_off_first().unwrap_or(&0))];
                    draws.push(Draw { bound: options.len() as u64, value: option.into(), place });
                    options[usize::from(option)].1
                }
                Step::Number(number, next) => {
                    draws.extend(number.to_draws(number.read(&mut bytes), place));
                    *next
                }
                // A string ends at a zero, so a character goes without a change to any length.
                Step::Text(next) => {
                    let ranks = take_text(&mut bytes).chars().map(char_rank);
                    let values = ranks.map(|rank| u64::from(rank) + 1).chain([0]);
                    draws.extend(values.map(|value| Draw { bound: CHARACTERS, value, place }));
                    *next
                }
                Step::Hidden(len, next) => {
                    let values = (0..*len).map(|_| *bytes.split_off_first().unwrap_or(&0));
                    draws.extend(values.map(|value| Draw {
                        bound: 256,
                        value: value.into(),
                        place,
                    }));
                    *next
                }
            };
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
            let is_whole = self.graph.write(&mut follower, &mut tape);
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
