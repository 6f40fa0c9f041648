//! `mutants` on a folder: whether its own tests catch its known wrong solutions, and whether twinsolve does.

use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;
use std::time::Duration;

use super::scoreboard::{OwnTests, Score, Scoreboard};
use crate::cli::folder::FolderFlags;
use crate::cli::progress::{self, Progress};
use crate::cli::signals::Interrupt;
use crate::cli::{Exit, console, values};
use crate::engine::{self, Conclusion, Deadline, Executor, Extent, RunPlan, Setup};
use crate::folder::{self, Fixed, Folder, Purpose, RunSettings, Solution, Wrong};
use crate::report::Status;
use crate::{Error, text};

/// What the validator may be asked for its limits.
const TIME_FOR_BOUNDS: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "For a folder")]
pub(super) struct HuntFlags {
    /// How long to look for a case that catches a solution which passes the tests [default: as for check]
    #[arg(long, value_parser = values::duration)]
    time: Option<Duration>,
    /// How long to shrink each failure [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    shrink_time: Option<Duration>,
    /// Where such cases are left, with their answers [default: FOLDER/missing-tests]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// All that is the same for each wrong solution.
struct Hunt<'a> {
    target: &'a Folder,
    tests: &'a [Arc<Fixed>],
    bounds_missed: Option<Vec<String>>,
    flags: &'a HuntFlags,
    seed: u64,
    interrupt: &'a Interrupt,
}

impl HuntFlags {
    pub fn refuse(&self) -> Result<(), Error> {
        match self.time.or(self.shrink_time).is_some() || self.out.is_some() {
            true => {
                Err(Error::new("--time, --shrink-time and --out are for a problem in a folder"))
            }
            false => Ok(()),
        }
    }
}

pub(super) fn mutants(
    path: &Path,
    (folder_flags, flags): (&FolderFlags, &HuntFlags),
    seed: u64,
    json: bool,
    interrupt: &Interrupt,
) -> Result<Exit, Error> {
    let layout = folder_flags.layout(path, None)?;
    let (problem, mut tests) = (&layout.name(), layout.cases(None, &mut Vec::new())?);
    let (opened, _) = folder_flags.open(
        layout,
        Purpose::Mutants,
        &mut tests,
        RunSettings::default(),
        interrupt,
    )?;
    // A test with a wrong answer would catch any solution.
    opened.folder.require_a_vetted_reference(&|| interrupt.is_set())?;
    let (target, end) = (&opened.folder, Deadline::after(flags.time.unwrap_or(TIME_FOR_BOUNDS)));
    let waiting = progress::waiting("looking for the bounds that the tests reach");
    let is_over = &|| interrupt.is_set() || end.has_passed();
    let bounds_missed =
        (!tests.is_empty()).then(|| target.bounds_missed_by(&tests, is_over)).flatten();
    drop(waiting);
    let hunt = Hunt { target, tests: &tests, bounds_missed, flags, seed, interrupt };

    let mut board = Scoreboard::begin(
        target.layout.wrong.iter().map(|wrong| wrong.entry.to_string()),
        json,
        "tests",
    )?;
    for (wrong, solution) in target.layout.wrong.iter().zip(&opened.subjects) {
        match solution
            .as_ref()
            .map_err(Error::clone)
            .and_then(|solution| hunt.score(wrong, solution))
        {
            _ if interrupt.is_set() => return Ok(Exit::Interrupted),
            Ok(score) => board.add(&score)?,
            // A helper's fault on a generated case would only come again for the others.
            Err(error) if error.input().is_some() => return Err(error),
            Err(error) => console::remark(&format!("error: {error}")),
        }
    }
    console::notes(target.warnings().chain(target.layout.caveat_on_margins()));
    board.end(problem, seed, opened.subjects.len())
}

impl Hunt<'_> {
    fn score(&self, wrong: &Wrong, solution: &Solution) -> Result<Score, Error> {
        let (target, mutant) = (self.target, wrong.entry.to_string());
        let waiting = progress::waiting(&format!("running the tests on {mutant}"));
        let rejected = target.reject(wrong, solution, self.tests, &|| self.interrupt.is_set())?;
        drop(waiting);

        let budget = target.budget(&[&solution.program]);
        let shrink = Some(self.flags.shrink_time.map_or(budget, |time| budget.lasting(time)));
        let (listed, extent) = match &rejected {
            Some(rejected) => (slice::from_ref(&rejected.test), Extent::Listed),
            // With one that it passes, a search that makes no case is no error.
            None => (
                &self.tests[..self.tests.len().min(1)],
                Extent::Limited { cases: None, time: self.flags.time },
            ),
        };
        let plan = RunPlan { extent, shrink, ..RunPlan::search(folder::listed(listed), 0) };
        let (monitor, subject) =
            (&Progress::new(&mutant, self.interrupt), solution as &dyn Executor<_>);
        let setup = Setup { monitor, ..Setup::new(target, slice::from_ref(&subject), self.seed) };
        let Conclusion { tally, warnings, finding } = engine::run(&setup, plan)?;
        console::notes(warnings.iter().map(|warning| format!("{mutant}: {warning}")));

        let failure = finding
            .as_ref()
            .map_or(rejected.as_ref().map(|it| &*it.failure), |it| Some(it.failure()));
        let is_let_through = rejected.is_none() && !self.tests.is_empty();
        let folder = self.flags.out.clone().unwrap_or(target.layout.folder.join("missing-tests"));
        let lacking = failure.filter(|failure| is_let_through && failure.is_confirmed());
        let new_test = lacking
            .map(|failure| target.write_as_a_test(failure, wrong.entry.path(), &folder))
            .transpose()?;
        let input = failure.map(|failure| &failure.case.input);
        Ok(Score {
            problem: target.layout.name(),
            seed: self.seed,
            mistake: wrong.label.clone(),
            cases: failure.map(|_| {
                rejected
                    .as_ref()
                    .map_or((self.tests.len() - listed.len()) as u64 + tally.cases, |it| it.number)
            }),
            uniform_cases: None,
            size: input.map(|input| input.len()),
            input: input.map(|input| String::from_utf8_lossy(input).into_owned()),
            verdict: failure.map_or(Status::AGREE, Status::of),
            size_in_words: input.map(|input| text::counted(input.len(), "byte")),
            tests: (!self.tests.is_empty()).then(|| OwnTests {
                let_it_through: is_let_through,
                is_as_filed: rejected.as_ref().is_some_and(|it| it.is_as_filed),
                rejected_by: rejected.as_ref().map(|it| it.name.clone()),
                new_test: new_test.as_deref().map(text::short_path),
                bounds_missed: self.bounds_missed.clone(),
            }),
            mutant: mutant.clone(),
        })
    }
}
