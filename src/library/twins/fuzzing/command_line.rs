//! What libFuzzer has been asked to do. A target starts before libFuzzer reads its arguments.

use std::ffi::OsString;
use std::path::PathBuf;

pub(super) struct CommandLine {
    flags: Vec<String>,
    /// Either folders to fuzz from, or files to run. libFuzzer keeps what it adds in the first folder.
    pub paths: Vec<PathBuf>,
}

impl CommandLine {
    pub fn new(arguments: impl Iterator<Item = OsString>) -> CommandLine {
        let (flags, paths): (Vec<_>, Vec<_>) =
            arguments.partition(|it| it.as_encoded_bytes().starts_with(b"-"));
        CommandLine {
            flags: flags.iter().map(|flag| flag.to_string_lossy().into()).collect(),
            paths: paths.into_iter().map(PathBuf::from).collect(),
        }
    }

    /// As opposed to running some files, or minimising a folder.
    pub fn asks_to_fuzz(&self) -> bool {
        !self.has("-merge") && !self.has("-help") && self.paths.iter().all(|path| path.is_dir())
    }

    /// With several jobs, libFuzzer drops a seed that fails, and ends as if all were well.
    pub fn runs_the_seeds(&self) -> bool {
        !self.has("-fork=") && !self.paths.is_empty()
    }

    fn has(&self, start: &str) -> bool {
        self.flags.iter().any(|flag| flag.starts_with(start))
    }
}

#[cfg(test)]
#[test]
fn only_folders_are_fuzzed_from() {
    let read = |line: &str| CommandLine::new(line.split(' ').map(OsString::from));
    for (line, runs_the_seeds) in
        [("-runs=9 src docs", true), ("-fork=2 src", false), ("-runs=9", false)]
    {
        assert!(
            read(line).asks_to_fuzz() && read(line).runs_the_seeds() == runs_the_seeds,
            "{line}"
        );
    }
    for line in ["-minimize_crash=1 README.md", "README.md", "-merge=1 src docs", "missing"] {
        assert!(!read(line).asks_to_fuzz(), "{line}");
    }
}
