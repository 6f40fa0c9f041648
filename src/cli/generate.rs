use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, mem};

use bytes::Bytes;

use super::folder::{self, FolderFlags};
use super::signals::Interrupt;
use super::{AnyProblem, AnyProblemParser, Exit, console, progress, values, with_game};
use crate::engine::scan::{self, scan};
use crate::engine::{Attempt, Cancelled, Halt, Oracle, Target, seed};
use crate::games::Notation;
use crate::library::typed::Typed;
use crate::{Error, files, text};

const RECIPES: &str = "\
Recipes:
  twinsolve gen puyo --seed 7 | ./a.out
  twinsolve gen puzzle --cases 50 --out cases/";

/// Cases are printed once they add up to this many bytes.
const PRINTED_AT_ONCE: usize = 64 * 1024;

/// Print generated cases, all of which the judge could send
#[derive(clap::Args)]
#[command(after_help = RECIPES)]
pub(super) struct Generate {
    /// puyo, puzzle, or a problem's folder
    #[arg(value_parser = AnyProblemParser, hide_possible_values = true)]
    problem: AnyProblem,
    /// How many; an empty line stands between two
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    cases: u64,
    /// [default: random]
    #[arg(long, value_name = "T")]
    seed: Option<u64>,
    /// Write one case a line, as `solve --batch` reads them
    #[arg(long)]
    batch: bool,
    /// Write each case and its answer to DIR, as SEED-NUMBER.in and .out
    #[arg(long, value_name = "DIR", conflicts_with = "batch")]
    out: Option<PathBuf>,
    #[command(flatten)]
    folder: FolderFlags,
}

impl Generate {
    pub fn run(&self, interrupt: &Interrupt) -> Result<Exit, Error> {
        let seed = self.seed.unwrap_or_else(seed::random_seed);
        console::notes(self.seed.is_none().then(|| format!("seed {seed}")));
        match &self.problem {
            AnyProblem::Game(name) => with_game!(name, |problem| {
                self.folder.refuse()?;
                let target = &Typed::new(problem, true);
                self.emit(target, seed, interrupt, |case| match self.batch {
                    true => (problem.line(case) + "\n").into(),
                    false => target.input(case),
                })?;
            }),
            _ if self.batch => {
                return Err(Error::new("--batch is for puyo and puzzle, not for a folder"));
            }
            AnyProblem::Folder(path) => {
                let opened =
                    folder::open_generators(path, self.out.is_some(), &self.folder, interrupt)?;
                self.emit(&opened.folder, seed, interrupt, |case| case.input.clone())?;
                console::notes(opened.folder.warnings());
            }
        }
        Ok(Exit::Agreed)
    }

    /// Makes the cases on every core, and prints or writes them in order.
    fn emit<T: Target>(
        &self,
        target: &T,
        seed: u64,
        interrupt: &Interrupt,
        text: impl Fn(&T::Case) -> Bytes + Sync,
    ) -> Result<(), Error> {
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder).map_err(|error| Error::in_file(folder, error))?;
        }
        let schedule = target.schedule(seed);
        let make = |index, cancelled: Cancelled<'_>| -> Result<_, Halt> {
            let cancelled = &|| cancelled() || interrupt.is_set();
            let case = schedule.case(index, cancelled)?.case;
            target.admit(&case, Attempt::exact(cancelled))?;
            let answer = self
                .out
                .as_ref()
                .map(|_| target.reference(&case, Attempt::exact(cancelled)))
                .transpose()?;
            Ok((text(&case), answer.map(|answer| target.output(&target.keep(answer)))))
        };
        let bar = self.out.as_ref().map(|_| progress::bar("writing", Some(self.cases)));
        let mut unprinted = Vec::new();
        // Unless this is `Ok(true)`, nothing more is wanted. A closed pipe is no error.
        let state = Mutex::new(Ok(true));
        let state = || state.lock().expect("nothing panics with this lock");
        let mut take = |index: u64, (input, answer): (Bytes, Option<Bytes>)| {
            if let Some((folder, answer)) = self.out.as_ref().zip(answer) {
                let path = folder.join(format!("{seed}-{:04}", index + 1));
                write_unless_there(&path.with_extension("in"), &input)?;
                write_unless_there(&path.with_extension("out"), &text::ending_a_line(answer))?;
                bar.iter().for_each(|bar| bar.inc(1));
                return Ok(true);
            }
            unprinted.extend((index > 0 && !self.batch).then_some(b'\n'));
            unprinted.extend_from_slice(&if index + 1 < self.cases {
                text::ending_a_line(input)
            } else {
                input
            });
            let is_due = unprinted.len() >= PRINTED_AT_ONCE || index + 1 == self.cases;
            if is_due { console::print(mem::take(&mut unprinted)) } else { Ok(true) }
        };
        let work = |index, cancelled: Cancelled<'_>| match make(index, cancelled) {
            Ok(made) => ControlFlow::Continue(Ok((index, made))),
            Err(halt) => ControlFlow::Break(Err(Error::from(halt))),
        };
        scan(
            scan::all_cores(),
            0..self.cases,
            || *state() != Ok(true),
            work,
            |made| {
                if *state() == Ok(true) {
                    let next = made.and_then(|(index, made)| take(index, made));
                    *state() = next;
                }
            },
        );
        state().clone().map(drop)
    }
}

/// Never replaces a file, but has no quarrel with one that already says the same.
fn write_unless_there(path: &Path, content: &[u8]) -> Result<(), Error> {
    if fs::read(path).is_ok_and(|old| old == content) {
        return Ok(());
    }
    files::write_new(path, content).map_err(|error| Error::in_file(path, error))
}
