use rayon::prelude::*;

use super::folder::{self, FolderFlags};
use super::signals::Interrupt;
use super::{AnyProblem, AnyProblemParser, Exit, console, problems, progress, with_game};
use crate::engine::{DEFAULT_CASES, seed};
use crate::games::Game;
use crate::games::score::{MutantScore, score};
use crate::{Error, report};

const RECIPES: &str = "\
Recipes:
  twinsolve mutants puyo --seed 1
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
    folder: FolderFlags,
}

impl Mutants {
    pub fn run(&self, interrupt: &Interrupt) -> Result<Exit, Error> {
        let seed = self.seed.unwrap_or_else(seed::random_seed);
        let named = match &self.problem {
            Some(AnyProblem::Folder(path)) => {
                return folder::mutants(path, &self.folder, seed, self.json, interrupt);
            }
            Some(AnyProblem::Game(name)) => Some(*name),
            None => None,
        };
        self.folder.refuse()?;
        let mut exit = Exit::Agreed;
        for name in problems(named, None)? {
            let scores = with_game!(name, |game| scores(game, seed))?;
            if scores.iter().any(|score| score.cases.is_none()) {
                exit = Exit::Disagreed;
            }
            console::print(if self.json {
                scores.iter().map(report::json).collect()
            } else {
                table(&scores)
            })?;
        }
        Ok(exit)
    }
}

fn scores<G: Game>(game: &G, seed: u64) -> Result<Vec<MutantScore>, Error> {
    let mutants = game.mutants();
    let bar = progress::bar(game.name(), Some(mutants.len() as u64));
    mutants.par_iter().map(|mutant| score(game, mutant, seed)).inspect(|_| bar.inc(1)).collect()
}

fn table(scores: &[MutantScore]) -> String {
    let row = |[mutant, cases, uniform, size, mistake]: [&str; 5]| {
        format!("{mutant:25} {cases:>8} {uniform:>7}  {size:10}  {mistake}\n")
    };
    let MutantScore { problem, seed, .. } = &scores[0];
    let caught = scores.iter().filter(|score| score.cases.is_some()).count();
    let mut text = format!(
        "{problem}: caught {caught} of {} within {DEFAULT_CASES} cases (seed {seed})\n",
        scores.len()
    );
    text += &row(["mutant", "cases", "uniform", "shrunk to", "mistake"]);
    for score in scores {
        let cases = score.cases.map_or("SURVIVED".to_owned(), |cases| cases.to_string());
        let uniform = score.uniform_cases.map_or("missed".to_owned(), |cases| cases.to_string());
        text += &row([
            &score.mutant,
            &cases,
            &uniform,
            score.size_in_words.as_deref().unwrap_or(""),
            score.mistake,
        ]);
    }
    text + "\n"
}
