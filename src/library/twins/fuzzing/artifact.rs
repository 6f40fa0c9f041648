//! From an artifact to a shrunk case in the corpus.

use std::fmt::Debug;
use std::path::PathBuf;
use std::thread;

use crate::Error;
use crate::library::in_process::Settings;
use crate::library::twins::check::Request;
use crate::library::twins::functions::Calls;

/// As the main thread has.
const STACK: usize = 8 << 20;
const UNSAVED: &str =
    "\nnote: give these twins a `.corpus(folder)`, and this command saves the case there";

/// The reports on those of the files that fail, if any does.
pub(super) fn shrink<A: Debug>(
    calls: &dyn Calls<A>,
    settings: &Settings,
    artifacts: &[PathBuf],
) -> Result<Option<String>, Error> {
    if artifacts.is_empty() || artifacts.iter().any(|path| path.is_dir()) {
        return Err(Error::new(
            "TWINSOLVE_SHRINK is set, so put an artifact's path after the target's name",
        ));
    }
    let settings = &Settings { replays_only: true, ..settings.clone() };
    let shrink_one = |artifact| {
        // An artifact is as likely to be an abort or a hang as a wrong answer.
        let request =
            Request { calls, settings, is_isolated: cfg!(unix), artifact: Some(artifact) };
        request.run().map(|checked| checked.case.map(|_| checked.report.text)).transpose()
    };
    let shrink_all = || artifacts.iter().map(PathBuf::as_path).filter_map(shrink_one).collect();
    // A fuzz target has no Rust `main`, so its own thread lacks the name that isolation goes by.
    let main = thread::Builder::new().name("main".into()).stack_size(STACK);
    let reports: Vec<String> = thread::scope(|scope| {
        let shrinking = main.spawn_scoped(scope, shrink_all).map_err(Error::new)?;
        shrinking.join().unwrap_or_else(|_| Err(Error::new("shrinking panicked")))
    })?;
    let unsaved = if settings.corpus.is_none() { UNSAVED } else { "" };
    Ok((!reports.is_empty()).then(|| reports.join("\n\n") + unsaved))
}
