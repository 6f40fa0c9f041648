//! Prints how each mutant of one problem fared, as a table or as JSON.

use serde::Serialize;

use crate::cli::{Exit, console};
use crate::report::{self, Status};
use crate::{Error, text};

#[derive(Serialize)]
pub(super) struct Score {
    pub problem: String,
    pub seed: u64,
    pub mutant: String,
    pub mistake: String,
    /// Cases up to the first failure. A survivor has none.
    pub cases: Option<u64>,
    /// The same for uniform random input, which only the games have.
    pub uniform_cases: Option<u64>,
    /// The size of the smallest failing case found, and that case.
    pub size: Option<usize>,
    pub input: Option<String>,
    pub verdict: Status,
    #[serde(skip)]
    pub size_in_words: Option<String>,
}

pub(super) struct Scoreboard {
    json: bool,
    name_width: usize,
    verdicts: Vec<Status>,
}

impl Scoreboard {
    pub fn begin(mutants: impl Iterator<Item = String>, json: bool) -> Result<Scoreboard, Error> {
        let name_width = mutants.map(|name| name.chars().count()).fold("mutant".len(), usize::max);
        let board = Scoreboard { json, name_width, verdicts: Vec::new() };
        board.print_row(["mutant", "cases", "uniform", "shrunk to", "verdict", "mistake"])?;
        Ok(board)
    }

    pub fn add(&mut self, score: &Score) -> Result<(), Error> {
        self.verdicts.push(score.verdict);
        if self.json {
            return console::print(report::json(score)).map(drop);
        }
        let cases = score.cases.map_or("SURVIVED".to_owned(), |cases| cases.to_string());
        let uniform = score.uniform_cases.map_or("-".to_owned(), |cases| cases.to_string());
        let size = score.size_in_words.as_deref().unwrap_or_default();
        let verdict = score.verdict.to_string();
        self.print_row([&score.mutant, &cases, &uniform, size, &verdict, &score.mistake])
    }

    /// `total` includes the mutants that could not be run, and so have no score.
    pub fn end(self, problem: &str, seed: u64, total: usize) -> Result<Exit, Error> {
        let count = |wanted| self.verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        let (survived, in_doubt) = (count(Status::AGREE), count(Status::Unconfirmed));
        let caught = self.verdicts.len() - survived - in_doubt;
        if !self.json {
            let problem = text::inert(problem);
            console::print(format!("{problem}: caught {caught} of {total} (seed {seed})\n"))?;
        }
        Ok(match (total - self.verdicts.len(), survived, in_doubt) {
            (1.., _, _) => Exit::Trouble,
            (_, 1.., _) => Exit::Disagreed,
            (_, _, 1..) => Exit::Unconfirmed,
            _ => Exit::Agreed,
        })
    }

    fn print_row(
        &self,
        [name, cases, uniform, size, verdict, mistake]: [&str; 6],
    ) -> Result<(), Error> {
        let width = self.name_width;
        let row =
            format!("{name:width$} {cases:>8} {uniform:>7}  {size:11}  {verdict:12}  {mistake}\n");
        if self.json { Ok(()) } else { console::print(row).map(drop) }
    }
}
