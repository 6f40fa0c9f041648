//! `--junit` and `--report`. An older run's pass must never be taken for this one's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::report::{self, Summary};

/// One of these is near the start of every report.
const SIGNATURES: [&str; 2] = ["<title>twinsolve: ", r#"<testsuites name="twinsolve""#];

type Render = fn(&[Summary], Option<&Error>) -> String;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct ReportFiles {
    /// Write a JUnit XML file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a self-contained HTML page
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

impl ReportFiles {
    /// Replaces what an earlier run wrote before any work, which also shows a bad path early.
    pub fn clear(&self) -> Result<(), Error> {
        // One bad path must not keep the other file from being cleared.
        let cleared: Vec<_> = self.each().map(|(path, render)| clear(path, render)).collect();
        cleared.into_iter().collect()
    }

    /// `error` is what ended the run after these summaries, if anything did.
    pub fn write(&self, summaries: &[Summary], error: Option<&Error>) -> Result<(), Error> {
        self.each().try_for_each(|(path, render)| {
            fs::write(path, render(summaries, error)).map_err(|error| Error::in_file(path, error))
        })
    }

    pub fn are_wanted(&self) -> bool {
        self.each().next().is_some()
    }

    fn each(&self) -> impl Iterator<Item = (&Path, Render)> {
        let formats = [(&self.junit, report::junit as Render), (&self.report, report::html)];
        formats.into_iter().filter_map(|(path, render)| Some((path.as_deref()?, render)))
    }
}

/// Clears the reports that a command line names, when it cannot be parsed.
pub(super) fn clear_those_named(arguments: impl Iterator<Item = OsString>) {
    let words: Vec<OsString> = arguments.skip(1).take_while(|word| word != "--").collect();
    if !words.first().is_some_and(|command| command == "check" || command == "replay") {
        return;
    }
    for (before, word) in words.iter().zip(&words[1..]) {
        let (flag, path) = match word.to_str().and_then(|word| word.split_once('=')) {
            Some((flag @ ("--junit" | "--report"), path)) => (flag, Path::new(path)),
            _ => (before.to_str().unwrap_or_default(), Path::new(word)),
        };
        let render = match flag {
            _ if path.as_os_str().as_encoded_bytes().starts_with(b"-") => continue,
            "--junit" => report::junit,
            "--report" => report::html,
            _ => continue,
        };
        // The error in the arguments is the one to report.
        let _ = clear(path, render);
    }
}

/// A file that is no report of ours is more likely a slip, such as `--junit pom.xml`.
fn clear(path: &Path, render: Render) -> Result<(), Error> {
    let start = start_of(path);
    if !start.is_empty() && !SIGNATURES.iter().any(|signature| start.contains(signature)) {
        return Err(Error::in_file(path, "this file is no earlier report, so it is not replaced"));
    }
    // A stream, such as `/dev/stdout`, holds no older result and must get only one report.
    let is_stream = path.exists() && !path.is_file() || path.starts_with("/dev");
    let unfinished = Error::new("the run ended with no result");
    let content = if is_stream { String::new() } else { render(&[], Some(&unfinished)) };
    fs::write(path, content).map_err(|error| Error::in_file(path, error))
}

/// Empty, unless it is a regular file that can be read.
fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    }
    String::from_utf8_lossy(&start).into_owned()
}
