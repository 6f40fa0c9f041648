use std::path::{Path, PathBuf};

use super::answer::answer;
use super::folder::{self, FolderFlags};
use super::signals::Interrupt;
use super::{AnyProblem, AnyProblemParser, Exit, batch, console, input, with_game};
use crate::Error;
use crate::games::Game;

const RECIPES: &str = "\
Recipes:
  echo .Y..../.YG.../RRYG../RRYGG. | twinsolve solve puyo --trace
  twinsolve gen puzzle --cases 1000000 --batch | twinsolve solve puzzle --batch";

/// Print the answer to one case, or to one a line
#[derive(clap::Args)]
#[command(after_help = RECIPES)]
pub(super) struct Solve {
    /// puyo, puzzle, or a problem's folder
    #[arg(value_parser = AnyProblemParser, hide_possible_values = true)]
    problem: AnyProblem,
    /// The case, in the judge's format or as pasted from elsewhere [default: standard input]
    file: Option<PathBuf>,
    /// Read one whole case a line, and print one answer a line
    #[arg(long)]
    batch: bool,
    /// Draw each step before the answer
    #[arg(long, conflicts_with = "batch")]
    trace: bool,
    /// fast, reference, a Puyo back end, the puzzle's table or reused, or mutant:NAME
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    #[command(flatten)]
    folder: FolderFlags,
}

impl Solve {
    pub fn run(&self, interrupt: &Interrupt) -> Result<Exit, Error> {
        let path = self.file.as_deref().unwrap_or(Path::new(input::STDIN));
        match &self.problem {
            AnyProblem::Game(name) => {
                self.folder.refuse().and_then(|()| with_game!(name, |game| self.solve(game, path)))
            }
            _ if self.batch || self.trace || self.solver.is_some() => Err(Error::new(
                "--batch, --trace and --solver are for puyo and puzzle, not for a folder",
            )),
            AnyProblem::Folder(problem) => {
                folder::solve(problem, path, &self.folder, interrupt).map(|()| Exit::Agreed)
            }
        }
    }

    fn solve<G: Game>(&self, game: &G, path: &Path) -> Result<Exit, Error> {
        let default = if self.batch { game.default_batch_solver() } else { "fast" };
        let subject = game.solver(self.solver.as_deref().unwrap_or(default))?;
        if self.batch {
            return batch::solve(game, &subject, path);
        }
        let case = input::read_case(game, path)?;
        let answer = answer(&subject, &case)?;
        let strip = self.trace.then(|| game.strip(&case, &answer, None)).flatten();
        let working = strip.map_or(String::new(), |strip| console::terminal().strip(&strip));
        console::print(format!("{working}{answer}\n")).map(|_| Exit::Agreed)
    }
}
