//! New bytes for a type: by its graph as far as that goes, and then by guesswork.

use rand::RngExt;

use super::graph::{Chooser, MOST_BYTES, Step, TypeGraph};
use super::number::Number;
use super::swarm::Swarm;
use super::tape::{Decode, Reading, Tape};
use crate::draws::boundaries;
use crate::engine::Turn;
use crate::engine::seed::{Rng, pick, pick_weighted};

/// One case in this many ignores the graph, in case that missed something.
const UNGUIDED: u32 = 10;
/// A type that nests may go one level deeper for each byte.
const MOST_NESTING_BYTES: usize = 400;
const CLOSING: usize = 4096;
const SCALES: [usize; 16] = [3, 8, 20, 4, 40, 10, 2, 300, 6, 20, 80, 4, 12, 40, 150, 1100];

/// About the most items in one collection.
#[derive(Clone, Copy)]
pub(crate) struct Scale(usize);

impl Scale {
    pub const SMALL: Scale = Scale(4);

    /// Small and large cases take turns, from the start.
    pub fn of_turn(turn: Turn) -> Scale {
        Scale(turn.cycle(&SCALES))
    }

    /// For a fuzzer, in whose time one large case costs as much as a thousand others.
    pub fn mostly_small(rng: &mut Rng) -> Scale {
        Scale(pick(&SCALES, rng).min(pick(&SCALES, rng)))
    }
}

pub(crate) fn generate(
    graph: &TypeGraph,
    decode: Decode<'_>,
    Scale(most): Scale,
    reading: Reading,
    rng: &mut Rng,
) -> Vec<u8> {
    let is_guided = !rng.random_ratio(1, UNGUIDED);
    let (mut swarm, mut tape) = (Swarm::new(most, rng), Tape::default());
    if is_guided && graph.write(&mut swarm, &mut tape, reading) {
        return tape.into_bytes();
    }

    let guess = Guess::any(graph, swarm.rng);
    let mut len = boundaries::length(most, swarm.rng).max(1) * guess.item_len();
    if graph.is_recursive {
        len = len.min(MOST_NESTING_BYTES);
    }
    // For a type that asks how many items there are, one of these is about right.
    for _ in 0..swarm.rng.random_range(0..=3) {
        tape.push_length(len / pick(&[1, 1, 2, 4], swarm.rng));
    }
    guess.write(len, graph, &mut swarm, &mut tape);
    if graph.is_greedy {
        return tape.into_bytes();
    } else if graph.is_recursive {
        return tape.and(&[graph.closer; CLOSING]).into_bytes();
    }
    // A size that was drawn early may call for many more bytes, and those should not be constant.
    let lacking = |zeros: usize| {
        let consumed = decode(&tape.and(&vec![0; zeros]).into_bytes());
        consumed.text.map_or(zeros, |_| consumed.front.saturating_sub(tape.front.len()))
    };
    let little = lacking(CLOSING);
    let lacking = if little < CLOSING / 2 { little } else { lacking(MOST_BYTES) };
    guess.write((2 * lacking).min(MOST_BYTES), graph, &mut swarm, &mut tape);
    tape.into_bytes()
}

/// What unknown bytes may be.
#[derive(Clone, Copy)]
enum Guess {
    /// More values of the whole type, as a tree's branches are.
    Values,
    /// A row of numbers, with a byte before each that keeps a collection going if `is_flagged`.
    Numbers {
        number: Number,
        is_flagged: bool,
    },
    AnyBytes,
}

impl Guess {
    fn any(graph: &TypeGraph, rng: &mut Rng) -> Guess {
        let known = match graph.nodes[rng.random_range(0..graph.nodes.len())].step {
            Step::Number(number, _) => Some(number),
            _ => None,
        };
        let number = known.unwrap_or(Number::plain(pick(&[1, 1, 2, 4, 4, 8], rng), rng.random()));
        let numbers = Guess::Numbers { number, is_flagged: rng.random_ratio(1, 6) };
        let guesses: &[_] = match graph.is_recursive {
            true => &[(5, Guess::Values), (1, numbers), (2, Guess::AnyBytes)],
            false => &[(6, numbers), (2, Guess::AnyBytes)],
        };
        pick_weighted(guesses, rng)
    }

    fn item_len(self) -> usize {
        match self {
            Guess::Numbers { number, is_flagged } => number.width + usize::from(is_flagged),
            _ => 8,
        }
    }

    /// Adds at least `len` bytes.
    fn write(self, len: usize, graph: &TypeGraph, swarm: &mut Swarm<'_>, tape: &mut Tape) {
        let end = tape.front.len() + len;
        while tape.front.len() < end {
            let start = tape.front.len();
            match self {
                Guess::Values => _ = graph.write(swarm, tape, Reading::Arbitrary),
                Guess::Numbers { number, is_flagged } => {
                    tape.front.extend(is_flagged.then_some(1));
                    number.write(swarm.number(graph.nodes.len(), number), &mut tape.front);
                }
                Guess::AnyBytes => {}
            }
            if tape.front.len() == start {
                tape.front.push(swarm.rng.random());
            }
        }
    }
}
