use std::ffi::OsString;
use std::iter;
use std::path::PathBuf;

use super::cross_check::CrossCheck;
use super::folder::{self, FolderFlags};
use super::options::Options;
use super::signals::Interrupt;
use super::{
    AnyProblem, AnyProblemParser, Exit, ProblemName, console, games, input, problems, with_game,
};
use crate::engine::corpus::{self, FileWarnings};
use crate::engine::{Extent, Listed, Shard, scan};
use crate::games::Game;
use crate::library::typed::stored;
use crate::{Error, Problem};

const RECIPES: &str = "\
Programs run unsandboxed, with your rights. Replay only code that you would run yourself.

Recipes:
  twinsolve replay                                           The whole corpus
  twinsolve replay puyo fuzz/artifacts/puyo/crash-* --shrink Shrink and save a find, with this build
  twinsolve replay puyo corpus/puyo/failures -- fixed.cpp    See whether a fix holds
  twinsolve replay . big.in -- wrong.cpp                     One input, for a problem in a folder";

/// Run stored cases again, up to the first that fails
#[derive(clap::Args)]
#[command(after_help = RECIPES)]
pub(super) struct Replay {
    /// puyo, puzzle, or a problem's folder [default: both built-in ones]
    #[arg(value_parser = AnyProblemParser, hide_possible_values = true)]
    problem: Option<AnyProblem>,
    /// Files of one case each, folders of .in files, or - for standard input [default: the corpus]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Shrink the failure, and save it in the corpus
    #[arg(long)]
    shrink: bool,
    #[command(flatten)]
    options: Options,
    /// A source file to build, or a command
    #[arg(last = true, conflicts_with = "solver", requires = "problem")]
    program: Vec<OsString>,
    #[command(flatten)]
    folder: FolderFlags,
}

impl Replay {
    pub fn run(&self, interrupt: &Interrupt) -> Result<Exit, Error> {
        self.options.files.clear()?;
        self.options.require_a_program_to_sanitize(&self.program)?;
        let check = CrossCheck {
            options: &self.options,
            program: &self.program,
            extent: Extent::Listed,
            seed: None,
            shard: Shard::WHOLE,
            jobs: scan::all_cores(),
            shrink: self.shrink,
            half_shrunk: None,
            interrupt,
        };
        let named = match &self.problem {
            Some(AnyProblem::Folder(path)) => {
                return check.report(iter::once_with(|| {
                    folder::check(&check, path, &self.folder, &self.paths)
                }));
            }
            Some(AnyProblem::Game(name)) => Some(*name),
            None => None,
        };
        self.folder.refuse()?;
        let names = problems(named, self.options.solver.as_deref())?;
        check.report(names.into_iter().map(|name| {
            with_game!(name, |game| games::run(&check, game, self.given(game, named)?))
        }))
    }

    /// The cases that the paths name, or `None` for the corpus.
    fn given<G: Game>(
        &self,
        game: &G,
        named: Option<ProblemName>,
    ) -> Result<Option<Vec<Listed<G::Case>>>, Error> {
        if self.paths.is_empty() {
            return self.require_a_corpus(named).map(|()| None);
        }
        let (mut listed, mut file_warnings) = (Vec::new(), FileWarnings::default());
        for path in &self.paths {
            if !path.is_dir() {
                listed.push(Listed {
                    source: None,
                    case: input::read_case(game, path)?,
                    name: input::name(path),
                    file: input::can_be_read_again(path).then(|| path.clone()),
                    stored_answer: stored::stored_answer(path)?,
                });
                continue;
            }
            let own = path.join(game.name());
            let cases = stored::load_folder(
                game,
                if own.is_dir() { &own } else { path },
                &mut file_warnings,
            )?;
            if cases.is_empty() {
                return Err(Error::in_file(path, "this folder has no .in file to replay"));
            }
            listed.extend(cases);
        }
        console::notes(file_warnings.into_notes());
        Ok(Some(listed))
    }

    /// The built-in cases must not hide that a corpus which was asked for by name is empty.
    fn require_a_corpus(&self, named: Option<ProblemName>) -> Result<(), Error> {
        if self.options.no_corpus {
            return Err(Error::new("with --no-corpus, name a PATH to replay"));
        }
        let Some(root) = &self.options.corpus else { return Ok(()) };
        for name in problems(named, None)? {
            let folder = with_game!(name, |game| root.join(game.name()));
            if !corpus::inputs(&folder, &mut FileWarnings::default())?.is_empty() {
                return Ok(());
            }
        }
        Err(Error::in_file(root, "this corpus is empty: it has no PROBLEM/NAME.in file to replay"))
    }
}
