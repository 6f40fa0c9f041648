use quickcheck::TestResult;
use twinsolve::Puyo;
use twinsolve::internal::{Notation, TABLE_PUZZLE, decode, seeded};
use twinsolve::puyo::Board;
use twinsolve::puzzle::State;

use crate::decorate::decorated;
use crate::{for_all, holds};

/// The rows under several mixes of decoration.
fn pastes(game: &impl Notation, rows: &[String], seed: u64) -> Vec<String> {
    seeded(seed, 4, |bytes| decode(&decorated(game, rows, bytes)))
}

fn reads_back<G: Notation>(game: &G, case: &G::Case, seed: u64) -> TestResult {
    let is_misread = |text: &String| !game.read_pasted(text).is_ok_and(|read| read.case == *case);
    let misread = pastes(game, &game.rows(case), seed).into_iter().find(is_misread);
    holds(misread.is_none(), misread)
}

/// `choice` picks the row, the place, and the cell to add.
fn is_refused_once_ragged<G: Notation>(
    game: &G,
    case: &G::Case,
    alphabet: &str,
    choice: u64,
) -> TestResult {
    let ragged = seeded(choice, 2, |bytes| {
        let mut rows = game.rows(case);
        let index = bytes.choose_index(rows.len()).unwrap();
        let row = &mut rows[index];
        if bytes.arbitrary().unwrap() {
            row.remove(bytes.choose_index(row.len()).unwrap());
        } else {
            let cell = *bytes.choose(alphabet.as_bytes()).unwrap();
            row.insert(bytes.choose_index(row.len() + 1).unwrap(), cell.into());
        }
        rows
    });
    let mut texts = ragged.iter().flat_map(|rows| pastes(game, rows, choice));
    let accepted = texts.find(|text| game.read_pasted(text).is_ok() || game.parse(text).is_ok());
    holds(accepted.is_none(), accepted)
}

#[test]
fn any_mix_of_decorations_reads_as_the_clean_case() {
    for_all((|board, seed| reads_back(&Puyo, &board, seed)) as fn(Board, u64) -> _);
    for_all((|state, seed| reads_back(&TABLE_PUZZLE, &state, seed)) as fn(State, u64) -> _);
}

#[test]
fn a_row_with_one_cell_too_few_or_too_many_is_always_refused() {
    for_all(
        (|board, choice| is_refused_once_ragged(&Puyo, &board, ".RGBPY", choice))
            as fn(Board, u64) -> _,
    );
    for_all(
        (|state, choice| is_refused_once_ragged(&TABLE_PUZZLE, &state, "012345678", choice))
            as fn(State, u64) -> _,
    );
}

#[test]
fn a_truncated_case_never_parses_strictly() {
    fn property(board: Board, state: State) -> TestResult {
        let (board, state) = (board.to_string(), state.to_string());
        let board_parses = (0..board.len() - 1).any(|end| board[..end].parse::<Board>().is_ok());
        let state_parses = (0..state.len() - 1).any(|end| state[..end].parse::<State>().is_ok());
        holds(!board_parses && !state_parses, (board, state))
    }
    crate::for_share(20, property as fn(_, _) -> _);
}
