//! The inputs and the results of launching a process.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use bytes::Bytes;

pub(crate) const MEGABYTE: u64 = 1 << 20;

/// Environment variables, as names and values.
pub(super) type Variables = Vec<(&'static str, OsString)>;

/// Makes a list of [`OsString`]s from anything that converts to one.
macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(std::ffi::OsString::from($word)),*] };
}
pub(super) use words;

/// What to launch.
#[derive(Clone, Default)]
pub(super) struct Invocation {
    pub words: Vec<OsString>,
    /// The working folder, or `None` for the current one.
    pub folder: Option<PathBuf>,
    /// Variables to set, beyond the judge's own.
    pub environment: Variables,
}

/// What one launch may use.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub time: Duration,
    /// Resident bytes.
    pub memory: Option<u64>,
    /// Bytes on standard output, and on standard error if that counts.
    pub output: u64,
    pub counts_stderr: bool,
}

pub(super) const ALLOWANCE_OF_A_TOOL: Allowance = Allowance {
    time: Duration::from_secs(120),
    memory: None,
    output: 64 * MEGABYTE,
    counts_stderr: false,
};

/// Why a launch ended.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum End {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    /// It printed more than its allowance.
    Flooded,
    Cancelled,
}

impl End {
    pub const SUCCESS: End = End::Exited(0);

    pub fn is_success(self) -> bool {
        self == End::SUCCESS
    }
}

#[derive(Clone)]
pub(crate) struct Launch {
    pub end: End,
    pub stdout: Bytes,
    /// Only the last part of a long text is kept.
    pub stderr: String,
    /// Whether the program read or mapped any of its input. An empty input counts as read.
    pub took_input: bool,
    /// The files that it left in its working folder.
    pub left_files: Vec<OsString>,
    pub usage: Usage,
    /// Whether a server made this run. Then its standard error and its usage are not to be shown.
    pub is_warm: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    /// The time that the run would have taken on an idle machine.
    pub time: Duration,
    /// The peak of resident bytes. If it is not exact, it is an upper bound.
    pub memory: u64,
    pub memory_is_exact: bool,
}
