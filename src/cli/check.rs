use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::iter;
use std::path::PathBuf;
use std::time::Duration;

use super::cross_check::CrossCheck;
use super::folder::{self, FolderFlags};
use super::options::Options;
use super::problem::{FirstWord, FirstWordParser};
use super::signals::Interrupt;
use super::watch::{Watched, watch};
use super::{AnyProblem, Exit, console, games, problems, values, with_game};
use crate::engine::{Extent, Shard, scan, seed};
use crate::folder::{Entry, Layout};
use crate::{Error, process};

const USAGE: &str = "\
twinsolve check [OPTIONS] PROGRAM [REFERENCE [GENERATOR]]
       twinsolve check [OPTIONS] [PROBLEM [PROGRAM]...]";
const RECIPES: &str = "\
Programs run unsandboxed, with your rights, a package's too. Check only code that you would run yourself.

Recipes:
  twinsolve check                                  Both fast solvers
  twinsolve check puyo wrong.cpp --sanitize        A source file: .c .cpp .rs .go .py .js .java .kt
  twinsolve check puzzle --memory 32MB -- ./a.out  A command, under the judge's memory limit
  twinsolve check a.cpp                            Any problem, beside brute.cpp and gen.py, or its samples
  twinsolve check a.cpp b.py 'mk.cpp {seed} 10'    The same, with the reference and the generator named
  twinsolve check a.cpp --watch                    Again at each save
  twinsolve check puyo --time 10m --seed 1 --shard 2/8";

/// Look for a case on which a solver or a program disagrees with the reference
#[derive(clap::Args)]
#[command(after_help = RECIPES, override_usage = USAGE)]
pub(super) struct Check {
    /// puyo, puzzle, a problem's folder, or a program in one [default: both built-in ones]
    #[arg(value_parser = FirstWordParser, hide_possible_values = true)]
    problem: Option<FirstWord>,
    /// A source file to build, or a command; put it after -- if it has flags. After a program: its
    /// reference, and then its generator
    #[arg(conflicts_with = "solver")]
    program: Vec<OsString>,
    /// How many cases to run, the corpus included [default: 1000, or 500 after a larger corpus; a folder
    /// goes by time]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    cases: Option<u64>,
    /// How long to look [default: at most 30s after the corpus, unless --cases is given; for a folder 10s, or
    /// up to 30s for slow programs, and a generator's seeds 1 to 1000 all run]
    #[arg(long, value_parser = values::duration)]
    time: Option<Duration>,
    /// [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Cases to run at once; this never changes the result [default: all cores]
    #[arg(long, value_name = "J", value_parser = values::jobs)]
    jobs: Option<usize>,
    /// Run every Nth case, starting with the Ith
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Check again whenever the program, a helper or a case is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    folder: FolderFlags,
}

impl Check {
    pub fn run(&self, interrupt: &Interrupt) -> Result<Exit, Error> {
        self.options.files.clear()?;
        let request = self.in_full()?;
        self.options.require_a_program_to_sanitize(&request.program)?;
        if !self.watch {
            return self.once(&request, None, interrupt);
        } else if request.program.is_empty()
            && !matches!(request.problem, Some(AnyProblem::Folder(_)))
        {
            return Err(Error::new("--watch needs a PROGRAM or a folder"));
        }
        let half_shrunk = RefCell::default();
        let check = |round: &Interrupt| {
            self.options.files.clear().and_then(|()| self.once(&request, Some(&half_shrunk), round))
        };
        Ok(watch(interrupt, || request.watched(), check))
    }

    fn once(
        &self,
        Request { problem, program, flags }: &Request,
        half_shrunk: Option<&RefCell<BTreeSet<PathBuf>>>,
        interrupt: &Interrupt,
    ) -> Result<Exit, Error> {
        let seed = self.seed.unwrap_or_else(seed::random_seed);
        if self.seed.is_none() && self.shard != Shard::WHOLE {
            console::notes(["shards only add up to one run if they share a --seed".to_owned()]);
        }
        if self.options.corpus.as_ref().is_some_and(|root| !root.exists()) {
            let note = "the --corpus folder does not exist yet, so it adds no case";
            console::notes([note.to_owned()]);
        }
        let check = CrossCheck {
            options: &self.options,
            program,
            extent: Extent::Limited { cases: self.cases, time: self.time },
            seed: Some(seed),
            shard: self.shard,
            jobs: self.jobs.unwrap_or_else(scan::all_cores),
            shrink: true,
            half_shrunk,
            interrupt,
        };
        let named = match problem {
            Some(AnyProblem::Folder(path)) => {
                return check.report(iter::once_with(|| folder::check(&check, path, flags, &[])));
            }
            Some(AnyProblem::Game(name)) => Some(*name),
            None => None,
        };
        flags.refuse()?;
        let names = problems(named, self.options.solver.as_deref())?;
        check.report(names.into_iter().map(|name| {
            with_game!(name, |game| games::run(&check, game, self.options.no_corpus.then(Vec::new)))
        }))
    }

    fn in_full(&self) -> Result<Request, Error> {
        let as_given = |problem| Request {
            problem,
            program: self.program.clone(),
            flags: self.folder.clone(),
        };
        Ok(match &self.problem {
            None => as_given(None),
            Some(FirstWord::Problem(problem)) => as_given(Some(problem.clone())),
            Some(FirstWord::Program(file)) => {
                let folder = process::folder_of(file);
                Request {
                    problem: Some(AnyProblem::Folder(folder.into())),
                    program: Entry::at(&folder.join(file.file_name().unwrap_or_default())).words,
                    flags: self.folder.with_helpers(&self.program)?,
                }
            }
        })
    }
}

/// What is to be checked, in whichever form that was given.
struct Request {
    problem: Option<AnyProblem>,
    program: Vec<OsString>,
    flags: FolderFlags,
}

impl Request {
    fn watched(&self) -> Watched {
        let mut files = BTreeSet::from_iter(
            self.program.iter().map(PathBuf::from).chain(self.flags.files_named()),
        );
        let Some(AnyProblem::Folder(folder)) = &self.problem else {
            return Watched { files, folder: None };
        };
        let program = (!self.program.is_empty()).then(|| Entry::new(self.program.clone()));
        // The check itself will say what is wrong with the folder.
        files.extend(Layout::read(folder, program.as_ref()).iter().flat_map(Layout::files));
        Watched { files, folder: Some(folder.clone()) }
    }
}
