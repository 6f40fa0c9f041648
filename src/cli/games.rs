//! `check` and `replay` on a built-in problem.

use std::path::Path;
use std::time::Instant;

use super::cross_check::{CrossCheck, RunConfig};
use super::finding::Presented;
use super::options::Options;
use super::{console, progress};
use crate::Error;
use crate::engine::shrink::Budget;
use crate::engine::{Executor, Failure, Listed, Mistake};
use crate::games::Game;
use crate::library::typed::Typed;
use crate::picture::Strip;
use crate::process::{BuildOptions, Judge, MEGABYTE, Program, ProgramLimits, Runnable};
use crate::report::Summary;

/// Runs one game, with `given` in place of its stored cases.
pub(super) fn run<G: Game>(
    check: &CrossCheck<'_>,
    game: &G,
    given: Option<Vec<Listed<G::Case>>>,
) -> Result<Summary, Error> {
    let started = Instant::now();
    check.interrupt.defer();
    let program = build(check, game.judge())?;
    let (solvers, mutants) = (game.solvers(check.options.solver.as_deref())?, game.mutants());
    let subjects: Vec<&dyn Executor<_>> = match &program {
        Some(program) => vec![program],
        None => solvers.iter().map(|solver| solver as _).collect(),
    };
    let mistakes = mutants
        .iter()
        .map(|mutant| Mistake { description: mutant.mistake, subject: &mutant.subject });
    let target = &Typed::new(game, program.is_some());
    check.present(check.run(RunConfig {
        target,
        subjects: &subjects,
        programs: program.as_ref().as_slice(),
        together: "every fast solver",
        listed: given.map(|given| target.without_own_illegal(given)),
        corpus: check.options.corpus("corpus".into()).as_deref(),
        mistakes: &mistakes.collect::<Vec<_>>(),
        shrinking: Budget::DEFAULT,
        flags: Vec::new(),
        started,
    })?)
}

fn build(check: &CrossCheck<'_>, judge: Judge) -> Result<Option<Program>, Error> {
    let Options { timeout, memory, sanitize, .. } = *check.options;
    if check.program.is_empty() {
        let is_limited = timeout.is_some() || memory.is_some();
        console::notes(is_limited.then(|| "--timeout and --memory only limit programs".to_owned()));
        return Ok(None);
    }
    let options =
        BuildOptions { sanitize, cold: check.options.is_cold(), ..BuildOptions::default() };
    let building = progress::waiting("building the program");
    let runnable = Runnable::new(check.program, &options, &|| check.interrupt.is_set())?;
    drop(building);
    console::notes(runnable.notes.iter().cloned().chain(check.options.program_note()));
    Ok(Some(Program::new(runnable, ProgramLimits { timeout, memory, output: MEGABYTE, judge })))
}

impl<G: Game> Presented for Typed<'_, G> {
    fn name(&self) -> String {
        self.problem.name().to_owned()
    }

    fn argument(&self) -> &Path {
        self.problem.name().as_ref()
    }

    fn size_in_words(&self, case: &G::Case) -> String {
        self.problem.size_in_words(case)
    }

    fn piped(&self, case: &G::Case) -> Option<String> {
        Some(format!("echo {}", self.problem.compact(case)))
    }

    fn strips(&self, failure: &Failure<Self>) -> Vec<Strip> {
        self.problem.strips(&failure.case, &failure.expected, failure.answer.as_ref())
    }
}
