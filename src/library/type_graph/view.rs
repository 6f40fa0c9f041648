//! A case's bytes as draws that can be edited, and the way back.

use std::sync::Arc;

use super::graph::{Choice, Chooser, END, Layout, Node, NodeId, Read};
use super::number::{CHARACTERS, Number};
use super::tape::{Reading, Tape, take_text};
use crate::draws::Draw;
use crate::library::debug_text::{oddness, with_oddness};

/// Enough closing bytes for what an edit may leave open.
const CLOSING: usize = 256;

#[derive(Clone)]
pub(crate) struct View<'a> {
    layout: &'a Layout,
    pub draws: Arc<[Draw]>,
    /// Where in the type each draw was made. What lies between two of one place is whole items.
    pub places: Arc<[usize]>,
    /// For bare bytes, how many of the first draws are those read from the back.
    from_the_back: Option<usize>,
}

impl<'a> View<'a> {
    /// Each choice, number and character, if the layout knows them all.
    pub fn of_values(layout: &'a Layout, mut bytes: &[u8]) -> Option<Self> {
        let (mut draws, mut places, mut at) = (Vec::new(), Vec::new(), layout.root);
        // Out of bytes a type takes the first of everything, and the graph may go round for ever.
        let mut steps_left = bytes.len() + layout.nodes.len();
        while at != END {
            steps_left = steps_left.checked_sub(1)?;
            let Node { idle, read } = &layout.nodes[at];
            bytes = bytes.get(*idle..).unwrap_or_default();
            let place = |part: usize| at * 3 + part;
            at = match read {
                Read::Nothing => return None,
                Read::Choice(Choice { options, option_of, .. }) => {
                    let option = option_of[usize::from(*bytes.split_off_first().unwrap_or(&0))];
                    draws.push(Draw { bound: options.len() as u64, value: option.into() });
                    places.push(place(0));
                    options[usize::from(option)].1
                }
                Read::Number(number, next) => {
                    let parts = number.to_draws(number.read(&mut bytes));
                    places.extend((0..parts.len()).map(place));
                    draws.extend(parts);
                    *next
                }
                // A string ends at a zero, so a character goes without a change to any length.
                Read::Text(next) => {
                    let values = take_text(&mut bytes).chars().map(|it| 1 + u64::from(oddness(it)));
                    draws.extend(values.chain([0]).map(|value| Draw { bound: CHARACTERS, value }));
                    places.resize(draws.len(), place(0));
                    *next
                }
            };
        }
        Some(View { layout, draws: draws.into(), places: places.into(), from_the_back: None })
    }

    /// Each byte, of which `back` were read from the back. Those are lengths, so they come first.
    pub fn of_bytes(layout: &'a Layout, bytes: &[u8], back: usize) -> Self {
        let (front, lengths) = bytes.split_at(bytes.len() - back);
        let draw = |&byte: &u8| Draw { bound: 256, value: byte.into() };
        let draws = lengths.iter().rev().chain(front).map(draw).collect();
        View { layout, draws, places: vec![0; bytes.len()].into(), from_the_back: Some(back) }
    }

    pub fn is_of_bytes(&self) -> bool {
        self.from_the_back.is_some()
    }

    /// The bytes for other draws. Of values, it also tells how many of those were drawn.
    pub fn follow(&self, plan: &[u64]) -> Option<(Vec<u8>, Option<usize>)> {
        let Some(back) = self.from_the_back else {
            let (mut follower, mut tape) = (Follower { plan, drawn: 0 }, Tape::default());
            let is_whole = self.layout.write(&mut follower, &mut tape);
            return is_whole.then(|| (tape.into_bytes(), Some(follower.drawn)));
        };
        let (lengths, front) = plan.split_at_checked(back)?;
        let closer = self.layout.closer;
        let closing = [closer; CLOSING].into_iter().filter(|_| closer != 0);
        let byte = |&value: &u64| value as u8;
        let bytes = front.iter().map(byte).chain(closing).chain(lengths.iter().rev().map(byte));
        Some((bytes.collect(), None))
    }
}

/// The bytes without those that were not read, if there are any.
pub(crate) fn trimmed(bytes: &[u8], reading: &Reading) -> Option<Vec<u8>> {
    (reading.used() < bytes.len())
        .then(|| [&bytes[..reading.front], &bytes[bytes.len() - reading.back..]].concat())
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
            || (self.draw() % CHARACTERS).checked_sub(1).map(|it| with_oddness(it as u32));
        std::iter::from_fn(character).collect()
    }
}
