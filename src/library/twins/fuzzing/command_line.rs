//! What libFuzzer has been asked to do. A target starts before libFuzzer reads its arguments.

use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Debug, PartialEq)]
pub(super) enum Task {
    Fuzz {
        /// Where libFuzzer finds its seeds, and keeps what it adds.
        folder: Option<PathBuf>,
        /// With several jobs, libFuzzer drops a seed that fails, and ends as if all were well.
        drops_failing_seeds: bool,
    },
    /// Run these files, and no flag says more. That is how cargo-fuzz reproduces a failure.
    Reproduce(Vec<PathBuf>),
    /// Such as minimising an artifact or a folder.
    Other,
}

impl Task {
    pub fn of(arguments: impl Iterator<Item = OsString>) -> Task {
        let (flags, paths): (Vec<_>, Vec<_>) =
            arguments.partition(|it| it.as_encoded_bytes().starts_with(b"-"));
        let paths = Vec::from_iter(paths.into_iter().map(PathBuf::from));
        let mut flags = Vec::from_iter(flags.iter().map(|flag| flag.to_string_lossy()));
        flags.retain(|flag| !flag.starts_with("-artifact_prefix="));
        let has = |name: &str| flags.iter().any(|flag| flag.starts_with(name));
        if has("-merge") || has("-help") {
            Task::Other
        } else if paths.iter().all(|path| path.is_dir()) {
            Task::Fuzz { folder: paths.into_iter().next(), drops_failing_seeds: has("-fork=") }
        } else if flags.is_empty() && paths.iter().all(|path| path.is_file()) {
            Task::Reproduce(paths)
        } else {
            Task::Other
        }
    }
}

#[cfg(test)]
#[test]
fn only_a_bare_list_of_files_is_a_reproduction() {
    let task = |line: &str| Task::of(line.split(' ').map(OsString::from));
    let fuzz = |drops_failing_seeds| Task::Fuzz { folder: Some("src".into()), drops_failing_seeds };
    assert_eq!(task("-artifact_prefix=a/ -runs=9 src docs"), fuzz(false));
    assert_eq!(task("-fork=2 src"), fuzz(true));
    assert_eq!(task("-artifact_prefix=a/ README.md"), Task::Reproduce(vec!["README.md".into()]));
    for other in
        ["-minimize_crash=1 README.md", "-runs=255 README.md", "-merge=1 src docs", "missing"]
    {
        assert_eq!(task(other), Task::Other, "{other}");
    }
}
