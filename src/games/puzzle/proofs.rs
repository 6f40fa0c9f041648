//! What `verify puzzle` settles, by trying every state.

use twinsolve_reference::table::{self, Tiles};

use super::generate::ByDepth;
use super::oracle::{TABLE, state_of, with_other_parity};
use super::{LITERAL_PUZZLE, Puzzle, TABLE_PUZZLE};
use crate::games::Solvers;
use crate::games::claim::{self, Claim, Method, Refutation, Request, Verifiable};
use crate::puzzle::State;
use crate::{Enumerate, Error, Subject};

const STATES: u64 = 362_880;

/// States at each distance, as published in OEIS A089473.
const PUBLISHED: [usize; 32] = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
    16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];

impl Verifiable for Puzzle {
    fn claims(request: &Request<'_>) -> Result<Vec<Claim<State>>, Error> {
        let mut names = request.solver.map_or(vec!["fast", "reused"], |name| vec![name]);
        // The table has claims of its own; agreeing with itself would be none.
        names.retain(|&name| name != "table");
        let solvers: Result<Vec<_>, Error> =
            names.iter().map(|name| Puzzle::default().solver(name)).collect();
        if request.literal {
            return Ok(vec![against_the_port(solvers?, request.cases)]);
        }
        let mut claims = vec![
            on_every_state(
                "table",
                "the distance table is consistent at each state".to_owned(),
                |tiles| {
                    let detail = || "its distance does not follow from its neighbours'".to_owned();
                    Refutation::unless(
                        is_certified(tiles, |tiles| TABLE.distance(tiles)),
                        Some(state_of(tiles)),
                        detail,
                    )
                },
            ),
            Claim {
                parts: 1,
                ..on_every_state(
                    "histogram",
                    "its distances have the published histogram".to_owned(),
                    |_| histogram(),
                )
            },
        ];
        claims.extend(solvers?.into_iter().map(|solver| {
            let name = if solver.name == "reused" { "reused" } else { "search" };
            let statement = format!(
                "{} agrees with the table, and any path it gives is a shortest one",
                solver.name
            );
            let solvers = [solver];
            on_every_state(name, statement, move |tiles| {
                claim::agrees(&TABLE_PUZZLE, &solvers, &state_of(tiles))
            })
        }));
        Ok(claims)
    }
}

fn on_every_state(
    name: &'static str,
    statement: String,
    check: impl Fn(Tiles) -> Result<(), Refutation<State>> + Sync + 'static,
) -> Claim<State> {
    let check = Box::new(move |index| check(permutation(index)));
    Claim {
        name,
        statement,
        method: Method::Exhaustion,
        size: format!("{STATES} states"),
        parts: STATES,
        check,
    }
}

/// Counts through the permutations without the help of the table, which is itself in question.
fn permutation(mut index: u64) -> Tiles {
    let mut tiles = State::GOAL.tiles();
    for last in 1..9 {
        tiles[..=last].rotate_right((index % (last as u64 + 1)) as usize);
        index /= last as u64 + 1;
    }
    tiles
}

/// If this holds at every state, the distances are the true ones, by induction on each side.
fn is_certified(tiles: Tiles, distance: impl Fn(Tiles) -> Option<u32>) -> bool {
    let best_neighbour = table::neighbours(tiles).filter_map(&distance).min();
    distance(tiles)
        == if tiles == State::GOAL.tiles() { Some(0) } else { best_neighbour.map(|best| best + 1) }
}

fn histogram() -> Result<(), Refutation<State>> {
    let mut counts = Vec::new();
    for distance in (0..STATES).filter_map(|index| TABLE.distance(permutation(index))) {
        counts.resize(counts.len().max(distance as usize + 1), 0);
        counts[distance as usize] += 1;
    }
    Refutation::unless(counts == PUBLISHED, None, || format!("it has {counts:?}"))
}

fn against_the_port(
    mut solvers: Vec<Subject<'static, Puzzle>>,
    cases: Option<u64>,
) -> Claim<State> {
    solvers.extend(Puzzle::default().solver("table"));
    let names: Vec<&str> = solvers.iter().map(|solver| solver.name.as_str()).collect();
    let parts = cases.unwrap_or(STATES).min(STATES);
    let states = if parts == STATES {
        (0..STATES).map_while(|index| ByDepth.nth(index)).collect()
    } else {
        sample(parts)
    };
    Claim {
        name: "literal",
        statement: format!("{} agree with the literal port", names.join(", ")),
        method: if parts == STATES { Method::Exhaustion } else { Method::Test },
        size: format!("{parts} states"),
        parts,
        check: Box::new(move |index| {
            claim::agrees(&LITERAL_PUZZLE, &solvers, &states[index as usize])
        }),
    }
}

/// Distinct states, one from each depth and one unsolvable in turn, for as long as a depth lasts.
fn sample(count: u64) -> Vec<State> {
    // A prime larger than any level steps through each without repeating.
    const STRIDE: u64 = 1_000_003;
    let round = |nth: usize| {
        let levels = TABLE.levels().iter().filter(move |level| nth < level.len());
        let solvable = levels
            .map(move |level| state_of(level[(nth as u64 * STRIDE % level.len() as u64) as usize]));
        solvable.chain(ByDepth.nth(nth as u64 * STRIDE % ByDepth::SOLVABLE).map(with_other_parity))
    };
    (0..ByDepth::SOLVABLE as usize).flat_map(round).take(count as usize).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::games::puzzle::oracle::depth;

    #[test]
    fn every_permutation_is_counted_once() {
        assert_eq!((0..STATES).map(permutation).collect::<HashSet<_>>().len(), 362_880);
    }

    #[test]
    fn a_table_with_one_wrong_entry_is_not_certified() {
        for (text, wrong) in [
            ("123456780", Some(2)),
            ("103425786", Some(5)),
            ("103425786", None),
            ("360812745", Some(9)),
        ] {
            let tiles = text.parse::<State>().unwrap().tiles();
            assert!(is_certified(tiles, |other| TABLE.distance(other)));
            assert!(!is_certified(tiles, |other| if other == tiles {
                wrong
            } else {
                TABLE.distance(other)
            }));
        }
    }

    #[test]
    fn a_sample_has_every_depth_and_no_state_twice() {
        assert_eq!(sample(33).into_iter().map(depth).collect::<HashSet<_>>().len(), 33);
        assert_eq!(sample(STATES - 1).into_iter().collect::<HashSet<_>>().len(), 362_879);
    }
}
