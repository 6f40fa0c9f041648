use arbitrary::Unstructured;

use super::{Chain, generate, labels, moves, port};
use crate::games::impl_arbitrary::impl_arbitrary;
use crate::games::paste::Grammar;
use crate::games::{Drawing, Notation, shipped};
use crate::picture::{self, Strip};
use crate::puyo::{Board, text};
use crate::{Error, Label, ParseError, Problem};

/// Puyo Puyo chains (Baekjoon 11559), with the literal port as the reference.
///
/// Cases include boards with floating cells, unless [`legal_only`](crate::Subject::legal_only) is set.
///
/// ```
/// use twinsolve::{Check, Puyo, Subject, puyo::Board};
///
/// Check::new(&Puyo, Subject::new("fast", Board::chains)).assert();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Puyo;

impl Problem for Puyo {
    type Case = Board;
    type Answer = Chain;

    fn name(&self) -> &str {
        "puyo"
    }

    fn parse(&self, text: &str) -> Result<Board, ParseError> {
        text.parse()
    }

    fn print(&self, board: &Board) -> String {
        board.to_string()
    }

    fn generate(&self, bytes: &mut Unstructured<'_>) -> arbitrary::Result<Board> {
        Ok(generate::board(bytes))
    }

    fn reference(&self, board: &Board) -> Result<Chain, Error> {
        Ok(port::chain(board))
    }

    fn simpler(&self, board: &Board) -> Vec<Board> {
        moves::simpler(board)
    }

    fn size(&self, board: &Board) -> usize {
        board.count()
    }

    fn mutate(&self, board: &Board, bytes: &mut Unstructured<'_>) -> arbitrary::Result<Board> {
        Ok(moves::mutated(board, bytes))
    }

    fn crossover(
        &self,
        first: &Board,
        second: &Board,
        bytes: &mut Unstructured<'_>,
    ) -> arbitrary::Result<Board> {
        Ok(moves::spliced(first, second, bytes))
    }

    fn legalize(&self, board: &Board) -> Board {
        board.settled()
    }

    fn labels(&self, board: &Board, expected: &Chain) -> Vec<Label> {
        labels::labels(board, expected)
    }

    fn compare(&self, _: &Board, expected: &Chain, actual: &Chain) -> Result<(), String> {
        actual.compare(expected)
    }

    fn draw(&self, board: &Board, expected: &Chain, actual: Option<&Chain>) -> String {
        picture::plain(&self.strips(board, expected, actual))
    }

    fn openers(&self) -> Vec<(String, Board)> {
        shipped(self)
    }

    fn first_cases(&self, seed: u64) -> Vec<Board> {
        generate::deck(seed)
    }
}

impl Drawing for Puyo {
    fn strip(&self, board: &Board, answer: &Chain, versus: Option<&Chain>) -> Option<Strip> {
        answer.strip(board, versus)
    }
}

impl Notation for Puyo {
    fn grammar(&self) -> &'static Grammar {
        &Grammar {
            grid: &text::GRID,
            cell: |symbol| {
                Some(symbol.to_ascii_uppercase()).filter(|&c| text::GRID.alphabet.contains(c))
            },
            filler: Some('.'),
        }
    }

    fn parse_cells(&self, cells: &[u8]) -> Option<Board> {
        Board::from_cells(cells)
    }
}

impl_arbitrary!(Board, Puyo);
