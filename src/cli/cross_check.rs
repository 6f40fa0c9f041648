//! What `check` and `replay` share: from their flags to the engine, and from its conclusion to a report.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::iter;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::explain::Failed;
use super::finding::{Commands, Presented, summarise};
use super::options::Options;
use super::progress::Progress;
use super::signals::Interrupt;
use super::usage::usage;
use super::{Exit, console};
use crate::engine::shrink::Budget;
use crate::engine::{
    self, Conclusion, Executor, Extent, Finding, Listed, Mistake, Monitor, RunPlan, Setup, Shard,
    corpus,
};
use crate::process::Program;
use crate::report::{self, Status, Summary};
use crate::{Error, Verdict, text};

pub(super) struct CrossCheck<'a> {
    pub options: &'a Options,
    /// A source file or a command. Without one, the subjects are the problem's own.
    pub program: &'a [OsString],
    pub extent: Extent,
    /// A replay has none.
    pub seed: Option<u64>,
    pub shard: Shard,
    pub jobs: usize,
    pub shrink: bool,
    /// Only under `--watch`: the saved failures whose shrinking was cut short. No other is shrunk again.
    pub half_shrunk: Option<&'a RefCell<BTreeSet<PathBuf>>>,
    pub interrupt: &'a Interrupt,
}

/// One problem and its subjects, ready to run.
pub(super) struct RunConfig<'a, T: Presented> {
    pub target: &'a T,
    pub subjects: &'a [&'a dyn Executor<T>],
    /// Those of the subjects that are programs.
    pub programs: &'a [&'a Program],
    /// What a pass calls the subjects, if there are several.
    pub together: &'a str,
    /// In place of the stored cases.
    pub listed: Option<Vec<Listed<T::Stored>>>,
    pub corpus: Option<&'a Path>,
    pub mistakes: &'a [Mistake<'a, T>],
    pub shrinking: Budget,
    /// The flags that make the problem what it is, as they would be typed.
    pub flags: Vec<String>,
    /// When the user began to wait, which is before any build.
    pub started: Instant,
}

/// A run whose result has yet to be printed.
pub(super) struct Outcome<'a, T: Presented> {
    pub summary: Summary,
    failed: Option<Failed<'a, T>>,
}

impl CrossCheck<'_> {
    /// Writes the files that were asked for, and gives the exit code.
    pub fn report(
        &self,
        mut runs: impl Iterator<Item = Result<Summary, Error>>,
    ) -> Result<Exit, Error> {
        let mut summaries = Vec::new();
        let mut finished = Ok(());
        while finished.is_ok()
            && !self.interrupt.is_set()
            && let Some(run) = runs.next()
        {
            finished = run.map(|summary| summaries.push(summary));
        }
        let written = self.options.files.write(&summaries, finished.as_ref().err());
        finished = finished.and(written);
        let any = |has: fn(&Summary) -> bool| summaries.iter().any(has);
        finished.map(|()| {
            match (any(|run| run.counterexample.is_some()), any(|run| run.unconfirmed.is_some())) {
                (true, _) => Exit::Disagreed,
                (_, true) => Exit::Unconfirmed,
                _ => Exit::Agreed,
            }
        })
    }

    pub fn run<'a, T: Presented>(&self, config: RunConfig<'a, T>) -> Result<Outcome<'a, T>, Error> {
        let RunConfig { target, subjects, programs, listed, corpus, mistakes, .. } = config;
        let problem = target.name();
        let monitor = &mut Progress::new(&problem, self.interrupt);
        monitor.announces = T::SHRINKS_SLOWLY;
        let budget = self
            .options
            .shrink_time
            .map_or(config.shrinking, |time| config.shrinking.lasting(time));
        let CrossCheck { extent, shard, jobs, .. } = *self;
        let setup = Setup { target, subjects, seed: self.seed.unwrap_or(0), jobs, monitor };
        let (shrink, save) = (self.shrink.then_some(budget), !self.options.no_save);
        let is_shrunk = &|file: &Path| {
            corpus::is_failure(file)
                && self.half_shrunk.is_some_and(|files| !files.borrow_mut().remove(file))
        };
        let plan = RunPlan { listed, corpus, extent, shard, shrink, is_shrunk, save, mistakes };
        let Conclusion { tally, mut warnings, finding } = engine::run(&setup, plan)?;
        if let Some(files) = self.half_shrunk.filter(|_| self.interrupt.is_set()) {
            let saved = finding.iter().filter(|finding| finding.shrunk.is_some());
            files.borrow_mut().extend(
                saved.flat_map(|finding| finding.path.iter().chain(&finding.source).cloned()),
            );
        }

        if finding
            .as_ref()
            .and_then(|found| found.shrunk.as_ref())
            .is_some_and(|found| found.out_of_time)
        {
            let time = budget.time;
            warnings.push(format!(
                "shrinking ran out of time after {time:?}; --shrink-time gives it more"
            ));
        }
        warnings.extend(finding.as_ref().and_then(|finding| target.caveat(&finding.first.case)));
        if jobs > 1 && tally.cases > 1 && programs.iter().any(|program| program.is_serial()) {
            monitor.note(
                "the command writes to the current folder, so it was run one case at a time"
                    .to_owned(),
            );
        }
        let failure = finding.as_ref().map(Finding::failure);
        let verdict = failure.map_or(Verdict::Agree, |failure| failure.verdict);
        let subject = failure.map_or(subjects[0].name(), |failure| &failure.subject).to_owned();
        // A deadlock is a timeout of its own kind, that is seen long before the limit.
        let was_cut_off =
            failure.is_some_and(|it| it.verdict == Verdict::Timeout && it.crash_kind.is_empty());
        // Of several programs that passed, the slowest is shown.
        let shown =
            programs.iter().filter(|program| failure.is_none() || program.runnable.name == subject);
        let usage = shown
            .max_by_key(|program| program.usage().time)
            .map(|program| usage(program, was_cut_off));
        warnings
            .extend(usage.iter().filter(|_| failure.is_none()).flat_map(|usage| usage.excesses()));

        let last_flags = match programs {
            [] => vec![format!("--solver {}", text::quoted(&subject))],
            _ => [self.options.for_a_program(), vec![format!("-- {subject}")]].concat(),
        };
        let flags = [config.flags, last_flags].concat();
        let status = failure.map_or(Status::AGREE, Status::of);
        let commands = Commands { flags: &flags, corpus: self.options.corpus.as_deref() };
        let program = programs.iter().find(|program| program.runnable.name == subject);
        let failed = failure.zip(program).map(|(failure, program)| Failed {
            target,
            program,
            case: failure.case.clone(),
            verdict,
        });
        let found = finding.map(|finding| summarise(target, finding, &commands));
        let (counterexample, unconfirmed) =
            if status == Status::Unconfirmed { (None, found) } else { (found, None) };
        let summary = Summary {
            problem: problem.clone(),
            in_words: if subjects.len() > 1 && status == Status::AGREE {
                config.together
            } else {
                &subject
            }
            .to_owned(),
            subject,
            subjects: subjects.iter().map(|subject| subject.name().to_owned()).collect(),
            verdict: status,
            seed: self.seed,
            cases: tally.cases,
            skipped: tally.skipped.values().sum(),
            seconds: config.started.elapsed().as_secs_f64(),
            interrupted: self.interrupt.is_set(),
            labels: tally.labels,
            sources: tally.sources,
            warnings,
            usage,
            reached: None,
            has_no_reference: false,
            counterexample,
            unconfirmed,
        };
        Ok(Outcome { summary, failed })
    }

    /// Prints the verdict, and then whatever shows why a program failed.
    pub fn present<T: Presented>(
        &self,
        Outcome { mut summary, failed }: Outcome<'_, T>,
    ) -> Result<Summary, Error> {
        if !self.interrupt.is_superseded() {
            self.print(&summary)?;
        }
        let found = summary.counterexample.as_mut().or(summary.unconfirmed.as_mut());
        let is_read = !self.options.json || self.options.files.are_wanted();
        let Some((failed, found)) =
            failed.zip(found).filter(|_| is_read && !self.interrupt.is_set())
        else {
            return Ok(summary);
        };
        let cancelled = &|| self.interrupt.is_set();
        let diagnosis = iter::once_with(|| failed.diagnosis(cancelled)).flatten();
        for clue in failed
            .standard_error(cancelled)
            .into_iter()
            .chain(diagnosis)
            .take_while(|_| !cancelled())
        {
            if !self.options.json {
                console::print(console::terminal().clue(&clue))?;
            }
            found.clues.push(clue);
        }
        Ok(summary)
    }

    fn print(&self, summary: &Summary) -> Result<(), Error> {
        if !self.options.json {
            console::print(console::terminal().summary(summary))?;
        } else if summary.interrupted && summary.found().is_none() {
            // No verdict fits, and a reader would take `agree` for a pass.
            console::notes([format!("interrupted after {}", text::counted(summary.cases, "case"))]);
        } else {
            let failed_sample =
                summary.counterexample.as_ref().and_then(|found| found.failed_sample.as_ref());
            console::notes(failed_sample.map(|how| format!("{} {how}", summary.subject)));
            summary
                .warnings
                .iter()
                .for_each(|warning| console::remark(&format!("warning: {warning}")));
            console::print(report::json(summary))?;
        }
        Ok(())
    }
}
