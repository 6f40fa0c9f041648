//! For `fuzz_twins!`, and for this repository's own binary, tests, tools, benchmarks and fuzz targets. Not
//! part of the API.

#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::library::twins::FuzzTarget;
#[cfg(feature = "harness")]
pub use crate::{
    decode::text as decode,
    engine::seed::{seeded, with_bytes},
    format::{LargeCase, exercise_a_spec, exercise_a_statement, exercise_text_edits},
    games::choose::Choose,
    games::decks::{DECK_COUNT, DECK_SIZE},
    games::puzzle::{LITERAL_PUZZLE, TABLE_PUZZLE, port_can_afford},
    games::{Notation, Solvers, disagreement, fuzz_disagreement, puyo, puzzle, replay_from_source},
    library::typed::agreements,
};
