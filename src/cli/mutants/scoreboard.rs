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
    /// Only for a folder that has fixed cases.
    pub tests: Option<OwnTests>,
}

/// What a folder's own fixed cases make of a wrong solution.
#[derive(Serialize, Clone)]
pub(super) struct OwnTests {
    pub let_it_through: bool,
    pub rejected_by: Option<String>,
    /// Whether it gets the verdict that it is filed under.
    pub is_as_filed: bool,
    /// The file of a case that would catch it.
    pub new_test: Option<String>,
    /// They are the same for every solution, and unknown with no spec.
    pub bounds_missed: Option<Vec<String>>,
}

pub(super) struct Scoreboard {
    json: bool,
    name_width: usize,
    verdicts: Vec<Status>,
    tested: Vec<(String, OwnTests)>,
}

impl Scoreboard {
    /// `rival` heads the column for what twinsolve is compared with.
    pub fn begin(
        mutants: impl Iterator<Item = String>,
        json: bool,
        rival: &str,
    ) -> Result<Scoreboard, Error> {
        let name_width = mutants.map(|name| name.chars().count()).fold("mutant".len(), usize::max);
        let board = Scoreboard { json, name_width, verdicts: Vec::new(), tested: Vec::new() };
        board.print_row(["mutant", "cases", rival, "shrunk to", "verdict", "mistake"])?;
        Ok(board)
    }

    pub fn add(&mut self, score: &Score) -> Result<(), Error> {
        self.verdicts.push(score.verdict);
        self.tested.extend(score.tests.clone().map(|tests| (score.mutant.clone(), tests)));
        if self.json {
            return console::print(report::json(score)).map(drop);
        }
        let cases = score.cases.map_or("SURVIVED".to_owned(), |cases| cases.to_string());
        let rival = match &score.tests {
            Some(tests) => if tests.let_it_through { "PASSES" } else { "fails" }.to_owned(),
            None => score.uniform_cases.map_or("-".to_owned(), |cases| cases.to_string()),
        };
        let size = score.size_in_words.as_deref().unwrap_or_default();
        let verdict = score.verdict.to_string();
        self.print_row([&score.mutant, &cases, &rival, size, &verdict, &score.mistake])
    }

    /// `total` includes the mutants that could not be run, and so have no score.
    pub fn end(self, problem: &str, seed: u64, total: usize) -> Result<Exit, Error> {
        let count = |wanted| self.verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        let (survived, in_doubt) = (count(Status::AGREE), count(Status::Unconfirmed));
        let caught = self.verdicts.len() - survived - in_doubt;
        if !self.json {
            let problem = text::inert(problem);
            console::print(format!("{problem}: caught {caught} of {total} (seed {seed})\n"))?;
            console::print(text::inert(&self.on_the_tests()))?;
        }
        Ok(match (total - self.verdicts.len(), survived, in_doubt) {
            (1.., _, _) => Exit::Trouble,
            (_, 1.., _) => Exit::Disagreed,
            (_, _, 1..) => Exit::Unconfirmed,
            _ => Exit::Agreed,
        })
    }

    /// What a setter has to do about the folder's own tests.
    fn on_the_tests(&self) -> String {
        let Some((_, OwnTests { bounds_missed, .. })) = self.tested.first() else {
            return String::new();
        };
        let passing = self.tested.iter().filter(|(_, tests)| tests.let_it_through).count();
        let mut words = format!("Its own tests let {passing} of {} through.\n", self.tested.len());
        for (mutant, tests) in self.tested.iter().filter(|(_, tests)| !tests.is_as_filed) {
            words += &match (&tests.rejected_by, &tests.new_test) {
                (Some(test), _) => format!(
                    "  {mutant} fails {test}, but its verdicts are not those that it is filed under\n"
                ),
                (_, Some(test)) => format!("  {mutant} passes them all. Add {test}\n"),
                _ => format!(
                    "  {mutant} passes them all, and no legal case that it fails was found\n"
                ),
            };
        }
        words + &match bounds_missed.as_deref() {
            Some([]) => "They reach every bound that is known.\n".to_owned(),
            Some(bounds) => format!("No test reaches: {}\n", bounds.join(", ")),
            None => "Their bounds are unknown, as no spec or validator gives a format that all of them have.\n".to_owned(),
        }
    }

    fn print_row(
        &self,
        [name, cases, rival, size, verdict, mistake]: [&str; 6],
    ) -> Result<(), Error> {
        let width = self.name_width;
        let row =
            format!("{name:width$} {cases:>8} {rival:>7}  {size:11}  {verdict:12}  {mistake}\n");
        if self.json { Ok(()) } else { console::print(row).map(drop) }
    }
}
