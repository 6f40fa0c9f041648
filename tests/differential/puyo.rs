use quickcheck::TestResult;
use twinsolve::Puyo;
use twinsolve::puyo::{Backend, Board, Color};
use twinsolve_reference::puyo as port;

use crate::{agree, for_all, for_share, holds, solvers};

fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..Board::ROWS).flat_map(|row| (0..Board::COLUMNS).map(move |column| (row, column)))
}

fn board_of(cell: impl Fn(usize, usize) -> Option<Color>) -> Board {
    let mut board = Board::EMPTY;
    cells().for_each(|(row, column)| board.set(row, column, cell(row, column)));
    board
}

#[test]
fn every_back_end_agrees_with_the_port_at_every_step() {
    fn property(board: Board) -> TestResult {
        agree(&Puyo, &solvers(&Puyo), &board)
    }
    for_all(property as fn(_) -> _);
}

#[test]
fn every_back_end_agrees_with_the_port_on_a_batch() {
    fn property(boards: Vec<Board>, copies: u8) -> TestResult {
        let copies = 1 + usize::from(copies % 8);
        let expected: Vec<u32> =
            boards.iter().map(|board| port::solve(board.to_rows()) as u32).collect();
        let wrong = Backend::available().find(|backend| {
            let mut chains = vec![u32::MAX; boards.len() * copies];
            backend.chains_batch(&boards.repeat(copies), &mut chains);
            chains != expected.repeat(copies)
        });
        holds(wrong.is_none(), (wrong, copies, boards))
    }
    for_share(20, property as fn(_, _) -> _);
}

#[test]
fn mirroring_keeps_the_count() {
    fn property(board: Board) -> TestResult {
        let mirrored = board_of(|row, column| board.get(row, Board::COLUMNS - 1 - column));
        holds(Backend::available().all(|on| on.chains(&mirrored) == on.chains(&board)), board)
    }
    for_all(property as fn(_) -> _);
}

#[test]
fn recolouring_keeps_the_count() {
    fn property(board: Board, swaps: Vec<(u8, u8)>) -> TestResult {
        let mut palette = Color::ALL;
        swaps.iter().for_each(|&(a, b)| palette.swap(usize::from(a % 5), usize::from(b % 5)));
        let renamed = |color| Color::ALL.into_iter().zip(palette).find(|pair| pair.0 == color);
        let recoloured = board_of(|row, column| Some(renamed(board.get(row, column)?)?.1));
        holds(
            Backend::available().all(|on| on.chains(&recoloured) == on.chains(&board)),
            (palette, board),
        )
    }
    for_all(property as fn(_, _) -> _);
}

#[test]
fn a_step_removes_exactly_what_popped() {
    fn property(board: Board) -> TestResult {
        let column = |board: &Board, column| -> Vec<Color> {
            (0..Board::ROWS).filter_map(|row| board.get(row, column)).collect()
        };
        let lawful = |backend: Backend| {
            let mut before = board;
            backend.steps(&board).all(|step| {
                let kept =
                    board_of(|r, c| before.get(r, c).filter(|_| step.popped.get(r, c).is_none()));
                let was_there =
                    board_of(|r, c| step.popped.get(r, c).and(before.get(r, c))) == step.popped;
                before = step.after;
                let in_order =
                    (0..Board::COLUMNS).all(|c| column(&kept, c) == column(&step.after, c));
                was_there && step.popped.count() >= 4 && in_order && step.after.is_settled()
            })
        };
        holds(Backend::available().all(lawful), board)
    }
    for_all(property as fn(_) -> _);
}

#[test]
fn print_then_parse_is_the_identity() {
    fn property(board: Board) -> TestResult {
        holds(board.to_string().parse() == Ok(board), board)
    }
    for_all(property as fn(_) -> _);
}
