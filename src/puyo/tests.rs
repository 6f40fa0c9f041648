//! Quick checks that need none of the harness. The properties are in `tests/differential/`.

use twinsolve_reference::puyo as port;

use super::{Backend, Board, Color};

/// Boards of every density and number of colours, floating and not.
fn boards() -> Vec<Board> {
    let mut seed = 1_u64;
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    };
    let mut board = |index: usize| {
        let mut board = Board::EMPTY;
        for (row, column) in (0..72).map(|cell| (cell / 6, cell % 6)) {
            let filled = below(8) <= index % 8;
            board.set(row, column, filled.then(|| Color::ALL[(below(1 + index % 5) + index) % 5]));
        }
        board
    };
    let longest = include_str!("../games/puyo/long_chains.txt").lines().step_by(8);
    (0..1500).map(&mut board).chain(longest.map(|line| line.parse().unwrap())).collect()
}

#[test]
fn every_back_end_follows_the_port_step_by_step() {
    for board in boards() {
        let mut expected = Vec::new();
        let chains = port::solve_observed(board.to_rows(), |_, after| expected.push(*after));
        assert_eq!(board.chains() as i32, chains, "{board:?}");
        for backend in Backend::available() {
            let actual: Vec<_> = backend.steps(&board).map(|step| step.after.to_rows()).collect();
            assert_eq!(actual, expected, "{backend:?} {board:?}");
            assert_eq!(backend.chains(&board) as i32, chains, "{backend:?} {board:?}");
        }
    }
}

#[test]
fn a_batch_of_any_length_gives_each_board_its_own_count() {
    let boards = boards();
    let expected: Vec<u32> = boards.iter().map(|b| port::solve(b.to_rows()) as u32).collect();
    for backend in Backend::available() {
        for start in (0..300).map(|len| boards.len() - len).chain([0]) {
            let mut chains = vec![99; boards.len() - start];
            backend.chains_batch(&boards[start..], &mut chains);
            assert_eq!(chains, expected[start..], "{backend:?} from {start}");
        }
    }
}

#[test]
fn a_step_shows_what_popped() {
    let board = Board::from_bottom_rows(&["G.....", "YYYY.B"]).unwrap();
    let popped: Vec<Board> = board.steps().map(|step| step.popped).collect();
    assert_eq!(popped, [Board::from_bottom_rows(&["YYYY.."]).unwrap()]);
}

#[test]
fn cells_read_back_as_they_were_set_or_parsed() {
    for board in boards() {
        let text = board.to_string();
        assert_eq!(text.parse(), Ok(board));
        assert_eq!(board.count(), text.matches(char::is_alphabetic).count());
        let floats = |cell: usize| {
            board.get(cell / 6, cell % 6).is_some()
                && text.as_bytes()[cell / 6 * 7 + 7 + cell % 6] == b'.'
        };
        assert_eq!(board.is_settled(), !(0..66).any(floats), "{board:?}");
    }
    let mut board = Board::from_bottom_rows(&["RGBPY."]).unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(|column| board.get(11, column)), Color::ALL.map(Some));
    board.set(11, 2, Some(Color::Purple));
    board.set(11, 4, None);
    assert_eq!(format!("{board:?}"), format!("\n{}RGPP..\n", "......\n".repeat(11)));
}

#[test]
fn what_is_no_board_is_refused() {
    let error = Board::from_bottom_rows(&["RR....", "RRR"]).unwrap_err();
    assert_eq!(error.to_string(), "line 2 has 3 cells, not 6");
    assert_eq!(Board::from_cells(&[b'R'; 71]), None);
    for cell in 0..72 {
        let mut cells = [b'Y'; 72];
        cells[cell] = b'X';
        assert_eq!(Board::from_cells(&cells), None);
    }
    for (row, column) in [(12, 0), (0, 6)] {
        assert!(std::panic::catch_unwind(|| Board::EMPTY.get(row, column)).is_err());
    }
}

#[test]
fn rows_columns_heights_and_settling_agree_with_the_cells() {
    for board in boards() {
        let rows = board.to_rows();
        let columns: [Vec<u8>; 6] =
            std::array::from_fn(|column| rows.iter().rev().map(|row| row[column]).collect());
        assert_eq!(Board::from_rows(rows), Ok(board));
        assert_eq!(Board::from_columns(&columns), Ok(board));
        let height =
            |cells: &Vec<u8>| cells.iter().rposition(|&cell| cell != b'.').map_or(0, |at| at + 1);
        assert_eq!(board.heights(), columns.each_ref().map(height));
        let packed =
            columns.map(|cells| Vec::from_iter(cells.into_iter().filter(|&cell| cell != b'.')));
        assert_eq!(Board::from_columns(&packed), Ok(board.settled()));
    }
}

#[test]
fn rows_and_columns_that_are_no_board_are_refused() {
    let mut rows = Board::EMPTY.to_rows();
    rows[2][4] = 0;
    let error = Board::from_rows(rows).unwrap_err();
    assert_eq!(error.to_string(), r"line 3, column 5, \0 is not one of .RGBPY");
    let error = |columns: &[&str]| Board::from_columns(columns).unwrap_err().to_string();
    assert_eq!(error(&[""; 7]), "7 columns, not 6 or fewer");
    assert_eq!(error(&["R", "RGBRGBRGBRGBR"]), "column 2 has 13 cells, not 12 or fewer");
    assert_eq!(error(&["Rx"]), "column 1 has x, which is not one of .RGBPY");
}
