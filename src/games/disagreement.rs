//! The failure messages of this repository's own tests and fuzz targets.

use super::Notation;
use crate::library::typed::{counterexample, fuzz};
use crate::{Counterexample, Subject};

/// The first solver that fails `case`: its name, the case drawn, and the command that replays it.
pub fn disagreement<G: Notation>(
    game: &G,
    solvers: &[Subject<'_, G>],
    case: &G::Case,
) -> Option<String> {
    let found = counterexample(game, solvers, case, None).expect("the reference answers");
    found.map(|found| in_words(game, &found))
}

/// The same for a fuzzer's input.
pub fn fuzz_disagreement<G: Notation>(
    game: &G,
    solvers: &[Subject<'_, G>],
    data: &[u8],
) -> Option<String> {
    fuzz::find(game, solvers, data).map(|found| in_words(game, &found))
}

/// The command that replays, shrinks and saves `case`.
///
/// It builds from the source, since an installed binary lacks the latest edit; and not for release,
/// since tests and fuzz targets have overflow checks too.
pub fn replay_from_source<G: Notation>(game: &G, case: &G::Case) -> String {
    format!("echo {} | cargo run -- replay {} - --shrink", game.compact(case), game.name())
}

fn in_words<G: Notation>(game: &G, found: &Counterexample<G>) -> String {
    let Counterexample { subject, verdict, drawing, case, .. } = found;
    let replay = replay_from_source(game, case);
    format!("{subject}: {verdict}\n\n{drawing}\n\nreproduce: {replay} --solver {subject}\n")
}
