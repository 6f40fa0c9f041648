//! The production step against the rules, on all 6^72 boards, by SAT.

use std::array;

use super::circuit::Bit;
use super::rules::{self, Place};
use super::symbolic::Symbolic;
use crate::games::claim::{Claim, Method, Refutation};
use crate::games::puyo::faults::StepFn;
use crate::puyo::Board;
use crate::puyo::kernel::{self, Planes};

/// One step from any board.
struct Run {
    before: Planes<Symbolic>,
    popped: Symbolic,
    after: Planes<Symbolic>,
}

pub(super) fn claims(step: StepFn<Symbolic>) -> Vec<Claim<Board>> {
    // Each of the 128 bits is asked about, so that nothing can hide beyond the board's edge.
    let claim = |name, statement: &str, violation: fn(&Run, Place) -> Bit| Claim {
        name,
        statement: statement.to_owned(),
        method: Method::Sat,
        size: "6^72 boards".to_owned(),
        parts: 128,
        check: Box::new(move |bit| {
            let before = any_board();
            let (popped, after) = step(before);
            let (column, level) = (bit as usize / 16, bit as usize % 16);
            let inputs = violation(&Run { before, popped, after }, (column, level)).satisfy();
            Refutation::unless(inputs.is_none(), inputs.map(board_of), || {
                format!("it fails in column {}, row {} from the bottom", column + 1, level + 1)
            })
        }),
    };
    vec![
        claim("pop", "a cell pops exactly when a one-colour tetromino covers it", |run, place| {
            run.popped.0[rules::index(place)] ^ rules::pops(&run.before).0[rules::index(place)]
        }),
        claim(
            "gravity",
            "after a pop, each column keeps its other puyos in order",
            |run, place| {
                run.popped.any()
                    & differ(&run.after, &rules::after_fall(&run.before, &run.popped), place)
            },
        ),
        claim(
            "no-hole",
            "the gravity loop has closed every hole within its bound",
            |run, (column, level)| {
                let is_occupied = |level| rules::is_occupied(&run.after, (column, level));
                run.popped.any() & is_occupied(level) & !is_occupied(level.saturating_sub(1))
            },
        ),
        claim("rest", "a step that pops nothing changes nothing", |run, place| {
            !run.popped.any() & differ(&run.after, &run.before, place)
        }),
        claim("closure", "a step gives a well-formed board again", |run, place| {
            let [_, middle, high] = run.after.map(|plane| plane.0[rules::index(place)]);
            if is_on_board(place) { middle & high } else { rules::is_occupied(&run.after, place) }
        }),
        claim(
            "carry",
            "a chain's loop sees each pop, and carries the occupied cells",
            |run, place| {
                let (pops, [a, b, c, occupied]) =
                    kernel::advance(kernel::with_occupied(run.before));
                let is_occupied = occupied.0[rules::index(place)];
                let misses_a_pop = Bit::constant(place == (0, 0)) & (pops.any() ^ run.popped.any());
                misses_a_pop | (is_occupied ^ rules::is_occupied(&[a, b, c], place))
            },
        ),
    ]
}

fn is_on_board((column, level): Place) -> bool {
    column < Board::COLUMNS && level < Board::ROWS
}

fn differ(first: &Planes<Symbolic>, second: &Planes<Symbolic>, place: Place) -> Bit {
    Bit::any(
        (0..3).map(|plane| {
            first[plane].0[rules::index(place)] ^ second[plane].0[rules::index(place)]
        }),
    )
}

/// Three free bits a cell. Codes 6 and 7 mean nothing, so the middle bit clears the high one.
fn any_board() -> Planes<Symbolic> {
    let free = |plane: usize, bit: usize| match is_on_board((bit / 16, bit % 16)) {
        true => Bit::input(128 * plane + bit),
        false => Bit::FALSE,
    };
    let [low, middle] = [0, 1].map(|plane| Symbolic(array::from_fn(|bit| free(plane, bit))));
    [low, middle, Symbolic(array::from_fn(|bit| free(2, bit) & !free(1, bit)))]
}

/// What [`any_board`] is when just these inputs are true.
fn board_of(inputs: Vec<usize>) -> Board {
    let mut planes = [0_u128; 3];
    for input in inputs {
        planes[input / 128] |= 1 << (input % 128);
    }
    planes[2] &= !planes[1];
    Board { planes }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Shard;
    use crate::puyo::vector::Lanes;

    #[test]
    fn a_symbolic_cell_takes_exactly_the_six_codes() {
        let cell = any_board().map(|plane| plane.0[rules::index((5, 11))]);
        for code in 0..8 {
            let is_code = Bit::all((0..3).map(|at| cell[at] ^ Bit::constant(code >> at & 1 == 0)));
            assert_eq!(
                is_code.satisfy().map(|inputs| board_of(inputs).code(0, 5)),
                (code < 6).then_some(code)
            );
        }
    }

    #[test]
    fn each_claim_can_be_refuted() {
        let broken: [StepFn<Symbolic>; 6] = [
            |board| (kernel::popping(board).up(), board),
            |[a, b, c]| (kernel::popping([a, b, c]), kernel::step([a, b, c]).1.map(Lanes::left)),
            |board| (kernel::popping(board), kernel::remove(board, kernel::popping(board))),
            |board| (kernel::popping(board), kernel::settle(board)),
            |[a, b, c]| (a, [a, b, b.or(c)]),
            |board| (board[0], board),
        ];
        for (index, step) in broken.into_iter().enumerate() {
            let claim = claims(step).swap_remove(index);
            assert!(claim.settle(Shard::WHOLE, || {}).is_some(), "{} cannot fail", claim.name);
        }
    }
}
