//! What `verify puyo` settles. The kernel is proved against the rules; the rules are tested against the
//! port. `docs/verification.md` says what that leaves to trust.

mod circuit;
mod primitives;
mod rules;
mod step;
mod symbolic;

use super::faults::{self, Constant};
use super::{Puyo, geometry, port};
use crate::games::Solvers;
use crate::games::claim::{self, Claim, Method, Refutation, Request, Verifiable};
use crate::library::typed::generated;
use crate::puyo::{Backend, Board, Color, kernel};
use crate::{Error, Subject};
use symbolic::Symbolic;

const GENERATED_BOARDS: u64 = 20_000;

impl Verifiable for Puyo {
    fn claims(request: &Request<'_>) -> Result<Vec<Claim<Board>>, Error> {
        if request.literal {
            return Err(Error::new(
                "--literal is for the puzzle; Puyo's checks always use the literal port",
            ));
        }
        let name = request.solver.unwrap_or("fast");
        Puyo.solver(name)?;
        if let Some((_, step)) = faults::steps().into_iter().find(|(fault, _)| *fault == name) {
            return Ok(step::claims(step));
        }
        let is_chosen = |solver: &str| {
            name == "fast" || solver.trim_end_matches("-batch") == name.trim_end_matches("-batch")
        };
        let backends: Vec<Backend> =
            Backend::available().filter(|backend| is_chosen(backend.name())).collect();
        if backends.is_empty() {
            return Err(Error::new(format!(
                "{name} does not run the kernel, so only `check` can test it"
            )));
        }
        let mut claims = step::claims(kernel::step);
        claims.extend(primitives::claims(backends));
        claims.push(rules_match_the_port(
            "pop-rule",
            "on every polyomino of up to five cells, everywhere",
            polyomino_boards(),
        ));
        claims.push(rules_match_the_port(
            "gravity-rule",
            "on every pattern of holes in every column",
            column_boards(),
        ));
        claims.push(whole_chains(
            Puyo.fast_solvers().into_iter().filter(|solver| is_chosen(&solver.name)).collect(),
        ));
        Ok(claims)
    }
}

fn rules_match_the_port(name: &'static str, scope: &str, boards: Vec<Board>) -> Claim<Board> {
    Claim {
        name,
        statement: format!("the rules agree with the port {scope}"),
        method: Method::Test,
        size: format!("{} boards", boards.len()),
        parts: boards.len() as u64,
        check: Box::new(move |index| {
            let board = boards[index as usize];
            let planes = board.planes.map(Symbolic::constant);
            let popped = rules::pops(&planes);
            let after = Board { planes: rules::after_fall(&planes, &popped).map(Symbolic::value) };
            let by_rules = (popped.value() != 0).then_some((popped.value(), after));
            let first = port::chain(&board).links.and_then(|links| links.first().copied());
            let by_port =
                first.map(|link| (link.popped.unwrap_or_default().occupied(), link.after));
            Refutation::unless(by_rules == by_port, Some(board), || {
                "their first steps differ".to_owned()
            })
        }),
    }
}

/// Each shape in each colour: alone in the air, and set in a full board that has no other group.
fn polyomino_boards() -> Vec<Board> {
    let mut boards = Vec::new();
    for shape in (1..=5).flat_map(rules::polyominoes) {
        let cells = shape.into_iter().map(|(column, level)| geometry::cell(column, level)).sum();
        for color in 0..5 {
            let chequered = rules::places().fold(Board::EMPTY, |board, (column, level)| {
                let other = Color::ALL[(color + 1 + (column + 2 * level) % 4) % 5];
                geometry::painted(&board, geometry::cell(column, level), other)
            });
            boards.extend(
                [Board::EMPTY, chequered]
                    .map(|board| geometry::painted(&board, cells, Color::ALL[color])),
            );
        }
    }
    boards
}

/// Each pattern, with a group elsewhere to set off the fall. Two colourings tell all twelve cells apart.
fn column_boards() -> Vec<Board> {
    let mut boards = Vec::new();
    for column in 0..Board::COLUMNS {
        let trigger = geometry::painted(
            &Board::EMPTY,
            0xf << (16 * ((column + 3) % Board::COLUMNS)),
            Color::Red,
        );
        for period in [4, 5] {
            let full = (0..Board::ROWS).fold(trigger, |board, level| {
                geometry::painted(&board, geometry::cell(column, level), Color::ALL[level % period])
            });
            boards.extend(
                (0..1 << Board::ROWS)
                    .map(|holes: u128| geometry::only(&full, !(holes << (16 * column)))),
            );
        }
    }
    boards
}

fn whole_chains(solvers: Vec<Subject<'static, Puyo>>) -> Claim<Board> {
    Claim {
        name: "chains",
        statement: "whole chains and batches agree with the port on each back end".to_owned(),
        method: Method::Test,
        size: format!("{GENERATED_BOARDS} boards"),
        parts: GENERATED_BOARDS,
        check: Box::new(move |index| {
            let board = generated(&Puyo, 0, index).expect("the generator accepts any bytes");
            claim::agrees(&Puyo, &solvers, &board)
        }),
    }
}

#[cfg(test)]
#[test]
fn there_are_as_many_tetrominoes_as_the_nineteen_shapes_have_places() {
    // Two straight, one square, and eight each of 2 × 3 and 3 × 2.
    assert_eq!(rules::polyominoes(4).len(), 3 * 12 + 6 * 9 + 5 * 11 + 8 * (5 * 10 + 4 * 11));
}
