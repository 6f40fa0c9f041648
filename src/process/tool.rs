//! Finds and runs compilers and interpreters, with any flags from a variable such as `CC`.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::invocation::{ALLOWANCE_OF_A_TOOL, Invocation, Launch};
use super::launch::launch;
use crate::Error;

/// A command, followed by the flags that the user gave it.
pub(super) struct Tool(pub Vec<String>);

impl Tool {
    pub fn named(command: &str) -> Tool {
        Tool(vec![command.to_owned()])
    }

    /// Takes the command from the environment variable, or uses `default` if that is empty.
    pub fn chosen_by(variable: &str, default: &str) -> Result<Tool, Error> {
        let value = env::var(variable).unwrap_or_default();
        if value.trim().is_empty() {
            return Ok(Tool::named(default));
        }
        split_command(&value).map(Tool).map_err(|error| Error::new(format!("{variable}: {error}")))
    }

    /// Whether one of the user's flags sets the same thing as `flag`.
    pub fn overrides(&self, flag: &str) -> bool {
        self.0[1..].iter().any(|theirs| setting(theirs) == setting(flag))
    }

    /// Gives the user's command, followed by those of `flags` that it does not override.
    pub fn with(&self, flags: &[&str]) -> Vec<OsString> {
        let ours = flags.iter().copied().filter(|flag| !self.overrides(flag));
        self.0.iter().map(String::as_str).chain(ours).map(OsString::from).collect()
    }
}

/// Runs a tool in the current folder, so that a version manager picks the version that the user
/// expects. A tool that is killed cannot clean up, so its temporary files go to `scratch`.
pub(super) fn run_tool(
    words: Vec<OsString>,
    scratch: &Path,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<Launch> {
    let environment = vec![("TMPDIR", scratch.into()), ("GOTMPDIR", scratch.into())];
    launch(&Invocation { words, folder: None, environment }, b"", ALLOWANCE_OF_A_TOOL, cancelled)
}

/// Splits a command into words as a shell would, unless the whole of it names a file.
pub(crate) fn split_command(command: &str) -> Result<Vec<String>, Error> {
    match shlex::split(command) {
        _ if Path::new(command).is_file() => Ok(vec![command.to_owned()]),
        Some(words) if !words.is_empty() => Ok(words),
        Some(_) => Err(Error::new("the command is empty")),
        None => Err(Error::new(format!("a quote is not closed in {command}"))),
    }
}

/// Finds the executable that a command's first word names.
pub(crate) fn on_the_path(command: impl AsRef<OsStr>) -> Option<PathBuf> {
    which::which(command).ok()
}

pub(crate) fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run =
        |file: &std::fs::Metadata| std::os::unix::fs::MetadataExt::mode(file) & 0o111 != 0;
    #[cfg(not(unix))]
    let may_run = |_| false;
    path.metadata().is_ok_and(|file| file.is_file() && may_run(&file))
}

pub(crate) fn is_a_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

/// Names what a flag sets, so that `-O0` and `-O2`, or `-DBOJ` and `-UBOJ`, give the same name.
fn setting(flag: &str) -> &str {
    let name = flag.trim_start_matches('-').split('=').next().unwrap_or(flag);
    match name {
        _ if flag.starts_with("--cfg") || flag.starts_with("-W") => flag,
        _ if flag.starts_with("-O") || name.ends_with("opt-level") => "O",
        _ if flag.starts_with("-D") || flag.starts_with("-U") => &name[1..],
        "fsanitize" => flag,
        _ => name,
    }
}

#[cfg(test)]
#[test]
fn the_users_flags_win() {
    let merged = |theirs: &str, ours: &[&str]| {
        Tool(split_command(theirs).unwrap()).with(ours).join(" ".as_ref())
    };
    let ours = ["-std=gnu++17", "-O2", "-DBOJ", "-DONLINE_JUDGE"];
    assert_eq!(
        merged("g++ --std=c++20 -O0 -UBOJ", &ours),
        "g++ --std=c++20 -O0 -UBOJ -DONLINE_JUDGE"
    );
    let ours = ["--edition=2021", "-O", "--cfg=BOJ"];
    assert_eq!(
        merged("rustc --edition 2024 -C opt-level=1 --cfg=A", &ours),
        "rustc --edition 2024 -C opt-level=1 --cfg=A --cfg=BOJ"
    );
}
