//! The command that replays a case.

use std::env;
use std::path::{Path, PathBuf};

use crate::text;

/// Where the command gets its case.
pub(super) enum CaseSource {
    File(PathBuf),
    /// A command that prints it.
    Piped(String),
}

pub(super) fn command(problem: &Path, input: &CaseSource, flags: &[String]) -> String {
    let replay = format!("{} replay {}", launcher(), word(problem));
    let start = match input {
        CaseSource::File(file) => format!("{replay} {}", word(file)),
        CaseSource::Piped(source) => format!("{source} | {replay} -"),
    };
    flags.iter().fold(start, |command, flag| format!("{command} {flag}"))
}

/// A leading dash would read as a flag.
pub(super) fn word(path: &Path) -> String {
    match path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        true => text::quoted(Path::new(".").join(path)),
        false => text::quoted(path),
    }
}

/// Under `cargo run`, an installed twinsolve may lack the very edit that broke a solver.
pub(super) fn launcher() -> &'static str {
    let is_ours = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"));
    let checkout = env::var_os("CARGO_MANIFEST_DIR").filter(|_| is_ours);
    match checkout.is_some_and(|root| env::current_dir().is_ok_and(|here| here.starts_with(root))) {
        true if cfg!(debug_assertions) => "cargo run --",
        true => "cargo run --release --",
        false => "twinsolve",
    }
}
