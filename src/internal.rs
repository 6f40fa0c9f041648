//! For this repository's own binary, tests, tools, benchmarks and fuzz targets. Not part of the API.

#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::decode::text as decode;
pub use crate::engine::seed::{seeded, with_bytes};
pub use crate::format::{LargeCase, exercise_a_spec, exercise_a_statement, exercise_text_edits};
pub use crate::games::choose::Choose;
pub use crate::games::decks::{DECK_COUNT, DECK_SIZE};
pub use crate::games::puzzle::{LITERAL_PUZZLE, TABLE_PUZZLE, port_can_afford};
pub use crate::games::{
    Notation, Solvers, disagreement, fuzz_disagreement, puyo, puzzle, replay_from_source,
};
pub use crate::library::typed::agreements;
