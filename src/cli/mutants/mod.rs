//! `mutants`: a game's planted mistakes, or a folder's known wrong solutions.

mod folder;
mod game;
mod scoreboard;

use super::folder::FolderFlags;
use super::signals::Interrupt;
use super::{AnyProblem, AnyProblemParser, Exit, problems, with_game};
use crate::Error;
use crate::engine::seed;
use folder::HuntFlags;

const RECIPES: &str = "\
Recipes:
  twinsolve mutants puyo --seed 1
  twinsolve mutants problems/hello    Are its tests strong enough?
  twinsolve check puyo --solver mutant:drops-early --no-save";

/// Show how soon the generators catch each planted mistake, and how small it shrinks
#[derive(clap::Args)]
#[command(after_help = RECIPES)]
pub(super) struct Mutants {
    /// puyo, puzzle, or a folder with known wrong solutions [default: both built-in ones]
    #[arg(value_parser = AnyProblemParser, hide_possible_values = true)]
    problem: Option<AnyProblem>,
    /// [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object for each mutant
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hunt: HuntFlags,
    #[command(flatten)]
    folder: FolderFlags,
}

impl Mutants {
    pub fn run(&self, interrupt: &Interrupt) -> Result<Exit, Error> {
        let seed = self.seed.unwrap_or_else(seed::random_seed);
        let named = match &self.problem {
            Some(AnyProblem::Folder(path)) => {
                return folder::mutants(
                    path,
                    (&self.folder, &self.hunt),
                    seed,
                    self.json,
                    interrupt,
                );
            }
            Some(AnyProblem::Game(name)) => Some(*name),
            None => None,
        };
        self.folder.refuse().and(self.hunt.refuse())?;
        let mut exit = Exit::Agreed;
        for name in problems(named, None)? {
            let own = with_game!(name, |game| game::mutants(game, seed, self.json))?;
            exit = if matches!(own, Exit::Agreed) { exit } else { own };
        }
        Ok(exit)
    }
}
