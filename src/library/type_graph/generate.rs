//! New bytes for a type: by its graph as far as that goes, and then by guesswork.

use rand::RngExt;

use super::bias::{self, pick};
use super::graph::{Chooser, Layout, MOST_BYTES, Read};
use super::number::Number;
use super::style::Style;
use super::tape::{Decode, Tape};
use crate::engine::Turn;
use crate::engine::seed::Rng;

/// One case in this many ignores the graph, in case that missed something.
const UNGUIDED: u32 = 10;
/// A type that nests may go one level deeper for each byte.
const MOST_NESTING_BYTES: usize = 400;
const CLOSING: usize = 4096;

/// About the most items in one collection.
#[derive(Clone, Copy)]
pub(crate) struct Scale(usize);

impl Scale {
    pub const SMALL: Scale = Scale(4);

    /// The first cases are small, so that a plain bug shows on a plain case. Later ones take turns.
    pub fn of_turn(turn: Turn) -> Scale {
        const SCALES: [usize; 16] = [3, 8, 20, 4, 40, 10, 2, 300, 6, 20, 80, 4, 12, 40, 150, 1100];
        let ramp = turn.nth.min(1 << 10).pow(2) as usize / 64 + 2;
        Scale(turn.cycle(&SCALES).min(ramp))
    }
}

pub(crate) fn generate(
    layout: &Layout,
    decode: Decode<'_>,
    Scale(most): Scale,
    rng: &mut Rng,
) -> Vec<u8> {
    let is_guided = !rng.random_ratio(1, UNGUIDED);
    let (mut style, mut tape) = (Style::new(most, rng), Tape::default());
    if is_guided && layout.write(&mut style, &mut tape) {
        return tape.into_bytes();
    }

    let guess = Guess::any(layout, style.rng);
    let mut len = bias::length(most, style.rng).max(1) * guess.item_len();
    if layout.is_recursive {
        len = len.min(MOST_NESTING_BYTES);
    }
    // For a type that asks how many items there are, one of these is about right.
    for _ in 0..style.rng.random_range(0..=3) {
        tape.push_length(len / pick(&[1, 1, 2, 4], style.rng));
    }
    guess.write(len, layout, &mut style, &mut tape);
    if layout.is_greedy {
        return tape.into_bytes();
    } else if layout.is_recursive {
        return tape.and(&[layout.closer; CLOSING]).into_bytes();
    }
    // A size that was drawn early may call for many more bytes, and those should not be constant.
    let lacking = |zeros: usize| {
        let reading = decode(&tape.and(&vec![0; zeros]).into_bytes());
        reading.text.map_or(zeros, |_| reading.front.saturating_sub(tape.front.len()))
    };
    let lacking = Some(lacking(CLOSING))
        .filter(|&it| it < CLOSING / 2)
        .unwrap_or_else(|| lacking(MOST_BYTES));
    guess.write((2 * lacking).min(MOST_BYTES), layout, &mut style, &mut tape);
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
    fn any(layout: &Layout, rng: &mut Rng) -> Guess {
        let known = match layout.nodes[rng.random_range(0..layout.nodes.len())].read {
            Read::Number(number, _) => Some(number),
            _ => None,
        };
        let number = known.unwrap_or(Number::plain(pick(&[1, 1, 2, 4, 4, 8], rng), rng.random()));
        match rng.random_range(0..8) {
            0..5 if layout.is_recursive => Guess::Values,
            0..6 => Guess::Numbers { number, is_flagged: rng.random_ratio(1, 6) },
            _ => Guess::AnyBytes,
        }
    }

    fn item_len(self) -> usize {
        match self {
            Guess::Numbers { number, is_flagged } => number.width + usize::from(is_flagged),
            _ => 8,
        }
    }

    /// Adds at least `len` bytes.
    fn write(self, len: usize, layout: &Layout, style: &mut Style<'_>, tape: &mut Tape) {
        let end = tape.front.len() + len;
        while tape.front.len() < end {
            let start = tape.front.len();
            match self {
                Guess::Values => _ = layout.write(style, tape),
                Guess::Numbers { number, is_flagged } => {
                    tape.front.extend(is_flagged.then_some(1));
                    number.write(style.number(layout.nodes.len(), number), &mut tape.front);
                }
                Guess::AnyBytes => {}
            }
            if tape.front.len() == start {
                tape.front.push(style.rng.random());
            }
        }
    }
}
