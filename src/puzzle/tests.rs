//! Quick checks that need none of the harness. The properties are in `tests/differential.rs`.

use twinsolve_reference::table::{self, Table};

use super::{Move, Solver, State};

#[test]
fn both_solvers_follow_the_table_at_every_depth() {
    let mut solver = Solver::default();
    for (depth, level) in Table::build().levels().iter().enumerate() {
        for &tiles in level.iter().step_by(1 + level.len() / 40) {
            let state = State::from_tiles(tiles).unwrap();
            assert_eq!([state.distance(), solver.distance(state)], [Some(depth as u32); 2]);
            for path in [state.path().unwrap(), solver.path(state).unwrap()] {
                assert_eq!(path.len(), depth, "{state:?}");
                let end = path.iter().try_fold(tiles, |at, &step| table::moved(at, step as usize));
                assert_eq!(end, Some(State::GOAL.tiles()), "{state:?}");
            }
            for step in Move::ALL {
                assert_eq!(state.moved(step).map(State::tiles), table::moved(tiles, step as usize));
            }
            let swapped = State::from_tiles(tiles.map(|t| [0, 2, 1, 3, 4, 5, 6, 7, 8][t as usize]));
            assert!(!swapped.clone().unwrap().is_solvable());
            assert_eq!(
                [swapped.clone().unwrap().path(), solver.path(swapped.unwrap())],
                [None, None]
            );
        }
        // It goes no deeper than it was asked.
        assert_eq!(format!("{solver:?}"), format!("Solver {{ depth: {depth}, .. }}"));
    }
}

#[test]
fn a_side_never_undoes_its_last_move() {
    let mut side = super::frontier::Side::new(State::GOAL);
    let sizes = [(); 7].map(|()| {
        side.grow();
        (0..9).map(|cell| side.frontier(cell).len()).sum::<usize>()
    });
    assert_eq!(sizes, [2, 4, 8, 16, 20, 40, 68]);
}

#[test]
fn text_reads_back_as_it_was_written() {
    let state = State::from_cells(b"103425786").unwrap();
    assert_eq!(state.tiles(), [1, 0, 3, 4, 2, 5, 7, 8, 6]);
    assert_eq!(format!("{state:?}"), "\n1 0 3\n4 2 5\n7 8 6\n");
    assert_eq!(state.to_string().parse(), Ok(state));
}

#[test]
fn tiles_that_are_no_permutation_are_refused() {
    let error = |tiles| State::from_tiles(tiles).unwrap_err().to_string();
    assert_eq!(error([1, 0, 3, 4, 2, 5, 7, 8, 8]), "8 appears twice and 6 is missing");
    assert_eq!(error([8, 1, 1, 1, 2, 3, 4, 5, 6]), "1 appears 3 times and 0 is missing");
    assert_eq!(error([1, 2, 3, 4, 5, 6, 7, 8, 9]), "9 is no tile and 0 is missing");
    assert_eq!(error([1, 2, 3, 4, 5, 6, 7, 255, 0]), "255 is no tile and 8 is missing");
    assert_eq!(State::from_cells(b"12345678"), None);
}
