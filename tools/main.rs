//! Makes the cases that are stored beside the games' generators, and rewrites their files.
//!
//! ```sh
//! cargo run --release --example stored_cases -- puyo-decks
//! ```
//!
//! Each result depends only on the source. `cargo test` runs the tests here, which hold the stored
//! decks to the slips that they were chosen for.

mod decks;
mod puyo;
mod puzzle;

use std::path::Path;
use std::{fs, io};

use clap::{Parser, ValueEnum};
use twinsolve::Puyo;
use twinsolve::internal::{Notation, TABLE_PUZZLE};

/// Make one file of stored cases again
#[derive(Parser)]
struct Arguments {
    file: StoredFile,
}

#[derive(Clone, ValueEnum)]
enum StoredFile {
    /// Boards that chain 18 times. The Puyo decks draw on them, so make those next.
    LongChains,
    PuyoDecks,
    PuzzleDecks,
}

fn main() -> io::Result<()> {
    match Arguments::parse().file {
        StoredFile::LongChains => write("puyo/long_chains.txt", &Puyo, &puyo::long_chains()),
        StoredFile::PuyoDecks => write("puyo/decks.txt", &Puyo, &puyo::decks()),
        StoredFile::PuzzleDecks => write("puzzle/decks.txt", &TABLE_PUZZLE, &puzzle::decks()),
    }
}

fn write<G: Notation>(file: &str, game: &G, cases: &[G::Case]) -> io::Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games").join(file);
    fs::write(&path, String::from_iter(cases.iter().map(|case| game.line(case) + "\n")))?;
    println!("wrote {} cases to {}", cases.len(), path.display());
    Ok(())
}
