use arbitrary::Unstructured;

use super::oracle::{self, ReferenceKind};
use super::{Route, generate};
use crate::games::impl_arbitrary::impl_arbitrary;
use crate::games::paste::Grammar;
use crate::games::{Drawing, Notation, shipped};
use crate::picture::{self, Strip};
use crate::puzzle::{State, text};
use crate::{Enumerate, Error, Label, ParseError, Problem};

/// The 8-puzzle (Baekjoon 1525).
///
/// The literal port takes a large part of a second on a deep state, so a table of distances answers.
/// The port checks that answer on every shallow state, and on a small share of the others.
///
/// ```
/// use twinsolve::{Check, Puzzle, Subject, puzzle::State};
///
/// let mine = Subject::new("mine", |state: &State| state.path());
/// Check::new(&Puzzle::default(), mine).cases(200).assert();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Puzzle {
    reference: ReferenceKind,
}

/// The puzzle with only the table as its reference.
pub const TABLE_PUZZLE: Puzzle = Puzzle { reference: ReferenceKind::Table };
/// The puzzle with only the literal port as its reference. It generates states that the port can afford.
pub const LITERAL_PUZZLE: Puzzle = Puzzle { reference: ReferenceKind::Port };

impl Puzzle {
    /// Steers generated states to those that the reference can afford.
    fn affordable(&self, state: State) -> arbitrary::Result<State> {
        Ok(if self.reference == ReferenceKind::Port {
            oracle::nearest_affordable(state)
        } else {
            state
        })
    }
}

impl Problem for Puzzle {
    type Case = State;
    type Answer = Route;

    fn name(&self) -> &str {
        "puzzle"
    }

    fn parse(&self, text: &str) -> Result<State, ParseError> {
        text.parse()
    }

    fn print(&self, state: &State) -> String {
        state.to_string()
    }

    fn generate(&self, bytes: &mut Unstructured<'_>) -> arbitrary::Result<State> {
        self.affordable(generate::state(bytes))
    }

    fn reference(&self, state: &State) -> Result<Route, Error> {
        self.reference.answer(*state).map(Route::from)
    }

    fn simpler(&self, state: &State) -> Vec<State> {
        generate::simpler(*state)
    }

    /// The depth. Unsolvable states come after all others, by their misplaced tiles.
    fn size(&self, state: &State) -> usize {
        let misplaced =
            || state.tiles().iter().zip(State::GOAL.tiles()).filter(|(a, b)| *a != b).count();
        oracle::depth(*state).map_or_else(|| 32 + misplaced(), |depth| depth as usize)
    }

    fn mutate(&self, state: &State, bytes: &mut Unstructured<'_>) -> arbitrary::Result<State> {
        self.affordable(generate::mutated(*state, bytes))
    }

    fn crossover(
        &self,
        first: &State,
        second: &State,
        _: &mut Unstructured<'_>,
    ) -> arbitrary::Result<State> {
        self.affordable(generate::composed(*first, *second))
    }

    fn labels(&self, state: &State, _: &Route) -> Vec<Label> {
        let blank = state.tiles().iter().position(|&tile| tile == 0).unwrap_or(0);
        vec![
            oracle::depth(*state)
                .map_or(Label::flag("unsolvable"), |depth| Label::level("depth", depth)),
            Label::level("blank", blank as u32),
        ]
    }

    fn compare(&self, state: &State, expected: &Route, actual: &Route) -> Result<(), String> {
        actual.compare(*state, expected)
    }

    fn draw(&self, state: &State, expected: &Route, actual: Option<&Route>) -> String {
        picture::plain(&self.strips(state, expected, actual))
    }

    fn openers(&self) -> Vec<(String, State)> {
        shipped(self)
    }

    fn enumeration(&self) -> Option<&dyn Enumerate<State>> {
        Some(&generate::ByDepth)
    }

    fn first_cases(&self, seed: u64) -> Vec<State> {
        generate::deck(seed)
    }
}

impl Drawing for Puzzle {
    fn strip(&self, state: &State, answer: &Route, versus: Option<&Route>) -> Option<Strip> {
        answer.strip(*state, versus.is_none())
    }
}

impl Notation for Puzzle {
    fn grammar(&self) -> &'static Grammar {
        &Grammar {
            grid: &text::GRID,
            cell: |symbol| match symbol {
                '_' | 'x' | 'X' | '.' => Some('0'),
                _ => symbol.is_ascii_digit().then_some(symbol),
            },
            filler: None,
        }
    }

    fn parse_cells(&self, cells: &[u8]) -> Option<State> {
        State::from_cells(cells)
    }
}

impl_arbitrary!(State, Puzzle::default());
