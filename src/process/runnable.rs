//! Turns the words that a user typed into something that can be launched.

use std::env;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use tempfile::TempDir;

use super::builder::{BuildOptions, Builder};
use super::conditions;
use super::invocation::{ALLOWANCE_OF_A_TOOL, End, Invocation, MEGABYTE, Variables, words};
use super::judge::Bonus;
use super::language::{Language, PYPY, language_of};
use super::launch::launch;
use super::source::SourceFile;
use super::tool::{is_a_script, on_the_path};
use super::warm::ServerCommand;
use crate::{Error, text};

/// This is enough for any compiler. A program's own limits may raise it.
const LEAST_STACK: u64 = 256 * MEGABYTE;
/// Solutions rarely free their memory, and no judge minds. An abort gets a trace of its calls.
const SANITIZER_OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];
const LAUNCH_COST_OF_A_COMMAND: usize = 3;
const LAUNCH_COST_WARM: usize = 3;
/// This is `ENOEXEC`, the error of `exec` for a file that is no program.
const NOT_A_PROGRAM: i32 = 8;

/// A source file that has been built, or a command.
pub(crate) struct Runnable {
    /// The command as the user would type it.
    pub name: String,
    /// What the user should know of how it was built.
    pub notes: Vec<String>,
    pub is_sanitized: bool,
    /// What it finds in its working folder, by absolute path.
    pub own_files: Vec<PathBuf>,
    pub(super) invocation: Invocation,
    /// For a command, the language and the source are guessed from its words.
    pub(super) language: Option<&'static Language>,
    pub(super) source: Option<SourceFile>,
    /// The copy that runs in place of the source.
    pub(super) copy: Option<PathBuf>,
    pub(super) server: Option<ServerCommand>,
    /// How a source in C or C++ was built.
    recipe: Option<(Vec<OsString>, BuildOptions)>,
    /// The folder that a source was built in. A command has none.
    pub(super) build_folder: Option<TempDir>,
}

impl Runnable {
    /// `words` is a source file and its arguments, or else a command.
    pub fn new(
        words: &[OsString],
        options: &BuildOptions,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Runnable, Error> {
        conditions::prepare(LEAST_STACK);
        let path = Path::new(&words[0]);
        let language = Language::of_source(path).filter(|_| !is_a_script_command(words));
        let is_c_family = language.is_some_and(|language| ["C", "C++"].contains(&language.name));
        if options.sanitize && !is_c_family {
            return Err(Error::new("--sanitize needs a C or C++ source file"));
        }
        let command = Runnable::command(words);
        let Some(language) = language else { return Ok(command) };
        if let Some(second) = words[1..].iter().find(|word| is_a_source(word.as_ref())) {
            let second = text::quoted(second);
            return Err(Error::new(format!(
                "{second} is a second source file; give one program at a time"
            )));
        }

        let source = SourceFile::read(path)?;
        let folder = tempfile::tempdir()
            .map_err(|error| Error::new(format!("no temporary folder: {error}")))?;
        let mut builder = Builder {
            source: &source,
            options,
            folder: folder.path(),
            cancelled,
            notes: vec![],
            copy: None,
            server: None,
        };
        let mut run = (language.build)(&mut builder)?;
        let server = builder.server.filter(|_| !options.cold);
        let forks = language.name == "Python";
        let server = server.map(|words| ServerCommand { words, first_argument: run.len(), forks });
        run.extend(words[1..].iter().map(as_seen_from_anywhere));
        let environment = if options.sanitize { sanitizer_environment() } else { Vec::new() };
        Ok(Runnable {
            notes: builder.notes,
            copy: builder.copy,
            recipe: is_c_family.then(|| (words.to_vec(), options.clone())),
            is_sanitized: options.sanitize,
            invocation: Invocation { words: run, folder: None, environment },
            language: Some(language),
            source: Some(source),
            build_folder: Some(folder),
            server,
            ..command
        })
    }

    /// The same source with the sanitizers, if it is in C or C++ and can be built so.
    pub(super) fn sanitized(&self, cancelled: &dyn Fn() -> bool) -> Option<Runnable> {
        let (words, options) = self.recipe.clone()?;
        let built =
            Runnable::new(&words, &BuildOptions { sanitize: true, ..options }, cancelled).ok()?;
        Some(Runnable { own_files: self.own_files.clone(), ..built })
    }

    /// Takes the `run` script in `folder`, after running the `build` script if there is one.
    pub fn from_scripts(folder: &Path, cancelled: &dyn Fn() -> bool) -> Result<Runnable, Error> {
        let [build, run] = ["build", "run"].map(|script| folder.join(script));
        if build.exists() {
            let folder = Some(folder.into());
            let invocation = Invocation { words: words![build], folder, environment: vec![] };
            let built = launch(&invocation, b"", ALLOWANCE_OF_A_TOOL, cancelled)
                .map_err(|error| Error::new(format!("cannot run its build script: {error}")))?;
            if built.end != End::SUCCESS {
                let said = text::excerpt(&built.stderr);
                return Err(Error::new(format!("its build script failed:\n{said}")));
            }
        }
        Ok(Runnable::command(&[run.into()]))
    }

    /// Estimates the cost of one run, in launches of a C program. It goes by the language and not by
    /// a clock, so that the results that depend on it can be repeated.
    pub fn launch_cost(&self) -> usize {
        let cold = self.language.map_or(LAUNCH_COST_OF_A_COMMAND, |language| language.launch_cost);
        if self.server.is_some() { LAUNCH_COST_WARM } else { cold }
    }

    /// Whether it is a Python program that PyPy does not run.
    pub fn runs_under_cpython(&self) -> bool {
        self.language.is_some_and(|language| language.name == "Python") && !self.runs_under_pypy()
    }

    fn runs_under_pypy(&self) -> bool {
        let is_pypy = |word: &OsString| {
            language_of(word.as_ref()).is_none() && word.to_string_lossy().contains("pypy")
        };
        self.language.is_some_and(|language| language.name == "Python")
            && self.invocation.words.iter().any(is_pypy)
    }

    pub(super) fn bonus(&self) -> Bonus {
        if self.runs_under_pypy() {
            PYPY
        } else {
            self.language.map_or(Bonus::NONE, |language| language.bonus)
        }
    }

    /// It is empty for a command that names no source file.
    pub fn source_text(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.text)
    }

    /// Sets a variable for every run.
    pub fn set(&mut self, variable: &'static str, value: &str) {
        self.invocation.environment.push((variable, value.into()));
    }

    fn command(words: &[OsString]) -> Runnable {
        let source = words.iter().map(Path::new).find(|path| is_a_source(path));
        Runnable {
            name: words.iter().map(text::quoted).collect::<Vec<_>>().join(" "),
            notes: Vec::new(),
            is_sanitized: false,
            own_files: Vec::new(),
            invocation: Invocation { words: words.to_vec(), ..Invocation::default() },
            language: words.iter().find_map(|word| Language::of_word(word)),
            source: source.and_then(|path| SourceFile::read(path).ok()),
            copy: None,
            recipe: None,
            build_folder: None,
            server: None,
        }
    }

    pub(super) fn cannot_launch(&self, error: &io::Error) -> Error {
        let command = Path::new(&self.invocation.words[0]);
        let name = text::path(command);
        let is_unfound = error.kind() == ErrorKind::NotFound;
        let is_bare_file = is_unfound && command.is_file() && command.components().count() == 1;
        let cause = match is_unfound {
            true if is_bare_file => {
                format!("command not found: {name}. To run the file of that name, write ./{name}")
            }
            true => format!("command not found: {name}"),
            false => format!("cannot run {name}: {error}"),
        };
        let is_no_program = error.kind() == ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(NOT_A_PROGRAM);
        if !(is_bare_file || is_no_program && command.is_file()) {
            return Error::new(cause);
        }
        Error::new(format!(
            "{cause}\nIf it is a source file: twinsolve builds {}. For any other language, build it \
             yourself and end the line with `-- COMMAND FILE`, as in `-- ruby main.rb`",
            Language::list()
        ))
    }
}

fn is_a_source(path: &Path) -> bool {
    Language::of_source(path).is_some() && path.is_file()
}

/// `./run.py ARGUMENT` is a command if the system can run it: it has a `#!` line and the right to.
fn is_a_script_command(words: &[OsString]) -> bool {
    words.len() > 1 && on_the_path(&words[0]).is_some_and(|path| is_a_script(&path))
}

/// Makes an argument absolute if it names a file, since a built source runs in a folder of its own.
pub(super) fn as_seen_from_anywhere(argument: &OsString) -> OsString {
    let absolute = path::absolute(argument).ok().filter(|path| path.is_file());
    absolute.map_or(argument.clone(), PathBuf::into_os_string)
}

/// The user's own options come last, and so win.
fn sanitizer_environment() -> Variables {
    let merged = |(variable, ours): (&'static str, &str)| {
        let theirs = env::var_os(variable).unwrap_or_default();
        (variable, [ours.into(), theirs].join(":".as_ref()))
    };
    SANITIZER_OPTIONS.map(merged).to_vec()
}
