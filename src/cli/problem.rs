//! From a problem's name to the problem.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{OsStringValueParser, PathBufValueParser, PossibleValue, TypedValueParser};

use crate::games::Solvers;
use crate::{Error, process};

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ProblemName {
    /// Baekjoon 11559: how many chains a board sets off
    Puyo,
    /// Baekjoon 1525: the fewest moves that solve an 8-puzzle
    Puzzle,
}

/// PROBLEM, for the commands that also take a folder.
#[derive(Clone)]
pub(super) enum AnyProblem {
    Game(ProblemName),
    Folder(PathBuf),
}

#[derive(Clone)]
pub(super) struct AnyProblemParser;

impl TypedValueParser for AnyProblemParser {
    type Value = AnyProblem;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<AnyProblem, clap::Error> {
        let parse = |value: OsString| match value
            .to_str()
            .map(|name| ProblemName::from_str(name, false))
        {
            Some(Ok(name)) => Ok(AnyProblem::Game(name)),
            _ if PathBuf::from(&value).is_dir() => Ok(AnyProblem::Folder(value.into())),
            _ => Err("it must be puyo, puzzle or a problem's folder; the current folder is `.`"),
        };
        OsStringValueParser::new().try_map(parse).parse_ref(command, argument, value)
    }

    /// For completions.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            ProblemName::value_variants().iter().filter_map(ValueEnum::to_possible_value),
        ))
    }
}

/// What `check` takes first.
#[derive(Clone)]
pub(super) enum FirstWord {
    Problem(AnyProblem),
    /// A source file or an executable, for the problem in its folder.
    Program(PathBuf),
}

#[derive(Clone)]
pub(super) struct FirstWordParser;

impl TypedValueParser for FirstWordParser {
    type Value = FirstWord;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<FirstWord, clap::Error> {
        let program = |path: PathBuf| match (process::language_of(&path), path.is_file()) {
            (Some(_), true) => Ok(FirstWord::Program(path)),
            (Some(_), false) => Err("there is no such file"),
            (None, true) if process::is_executable(&path) => Ok(FirstWord::Program(path)),
            (None, true) => Err(
                "it is no executable, and in no language that twinsolve builds. Give its folder, and end the line \
                 with `-- COMMAND FILE`",
            ),
            (None, false) => Err("it must be puyo, puzzle, a problem's folder or a program"),
        };
        let problem = AnyProblemParser.parse_ref(command, argument, value).map(FirstWord::Problem);
        problem.or_else(|_| {
            PathBufValueParser::new().try_map(program).parse_ref(command, argument, value)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        AnyProblemParser.possible_values()
    }
}

/// Evaluates `$body` with `$game` bound to the named problem.
macro_rules! with_game {
    ($name:expr, |$game:ident| $body:expr) => {
        match $name {
            $crate::cli::ProblemName::Puyo => {
                let $game = &$crate::Puyo;
                $body
            }
            $crate::cli::ProblemName::Puzzle => {
                let $game = &$crate::Puzzle::default();
                $body
            }
        }
    };
}
pub(super) use with_game;

/// The named problem, or else each one that has the solver.
pub(super) fn problems(
    named: Option<ProblemName>,
    solver: Option<&str>,
) -> Result<Vec<ProblemName>, Error> {
    let (mut usable, mut refusals) = (Vec::new(), Vec::new());
    for name in named.map_or(vec![ProblemName::Puyo, ProblemName::Puzzle], |name| vec![name]) {
        match with_game!(name, |game| game.solver(solver.unwrap_or("fast")).err()) {
            None => usable.push(name),
            Some(refusal) => refusals.push(refusal.to_string()),
        }
    }
    if usable.is_empty() { Err(Error::new(refusals.join("\n"))) } else { Ok(usable) }
}
