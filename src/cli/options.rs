//! The flags that `check` and `replay` share.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::report_files::ReportFiles;
use super::values;
use crate::Error;
use crate::process::MEGABYTE;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {
    /// fast, reference, a Puyo back end, the puzzle's table or reused, mutant:NAME or fault:NAME
    /// [default: every fast solver]
    #[arg(long, value_name = "NAME")]
    pub solver: Option<String>,
    /// Where cases are read from and failures are saved [default: ./corpus, or FOLDER/corpus]
    #[arg(long, value_name = "DIR")]
    pub corpus: Option<PathBuf>,
    /// Use neither that folder nor a built-in problem's own cases
    #[arg(long, conflicts_with = "corpus")]
    pub no_corpus: bool,
    /// Do not save a counterexample
    #[arg(long)]
    pub no_save: bool,
    /// How long to shrink a failure [default: 20s]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub shrink_time: Option<Duration>,
    /// How long a program may take on one case [default: 2s, or the judge's limit for its language]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub timeout: Option<Duration>,
    /// How much memory a program may use, such as 32MB [default: a package's limit, or none]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    pub memory: Option<u64>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    pub sanitize: bool,
    /// Start Python and Java anew for every run; --memory does so too
    #[arg(long)]
    cold: bool,
    /// Print one JSON object for each problem
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub files: ReportFiles,
}

impl Options {
    /// The corpus to use, given where it is by default.
    pub fn corpus(&self, default: PathBuf) -> Option<PathBuf> {
        (!self.no_corpus).then(|| self.corpus.clone().unwrap_or(default))
    }

    pub fn require_a_program_to_sanitize(&self, program: &[OsString]) -> Result<(), Error> {
        match self.sanitize && program.is_empty() {
            true => Err(Error::new("--sanitize needs a PROGRAM in C or C++")),
            false => Ok(()),
        }
    }

    /// A warm run's memory is not the program's own, so a limit on it needs cold ones.
    pub fn is_cold(&self) -> bool {
        self.cold || self.memory.is_some()
    }

    /// What the user should know of how these flags meet a program.
    pub fn program_note(&self) -> Option<String> {
        let note =
            "--memory is not applied under --sanitize, since the sanitizer's own would count";
        (self.sanitize && self.memory.is_some()).then(|| note.to_owned())
    }

    /// The flags that a program's verdict depends on, as they would be typed.
    pub fn for_a_program(&self) -> Vec<String> {
        let timeout = self.timeout.map(|time| format!("--timeout {}ms", time.as_millis()));
        let memory =
            self.memory.map(|bytes| format!("--memory {}MB", bytes as f64 / MEGABYTE as f64));
        let sanitize = self.sanitize.then(|| "--sanitize".to_owned());
        [timeout, memory, sanitize].into_iter().flatten().collect()
    }
}
