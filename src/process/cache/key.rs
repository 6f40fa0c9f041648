//! All that a build depends on, but for the files that it finds by itself.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use sha2::{Digest, Sha256};

use super::dependency::Stamp;
use crate::process::invocation::{ALLOWANCE_OF_A_TOOL, End, Invocation};
use crate::process::launch::launch;
use crate::process::tool::{Tool, is_a_script, on_the_path};

/// Raised when an entry's layout changes, or what a recipe does without its flags showing it.
const FORMAT: &str = "1";
const VARIABLES: [&str; 10] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_RUN_PATH",
    "GCC_EXEC_PREFIX",
    "COMPILER_PATH",
    "JAVA_HOME",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVAC_OPTIONS",
];
/// With these, a build reads what no compiler lists, or depends on the processor.
const UNTRACKED: [&str; 10] =
    ["-l", "-L", "-B", "-Wl,", "@", "--extern", "-specs", "-fplugin", "-fprofile", "-M"];

#[derive(Clone)]
pub(crate) struct CacheKey(Sha256);

impl CacheKey {
    /// None if what `tool` makes cannot be kept. `version` is the flag that has it name itself.
    pub fn of(tool: &Tool, version: &str, cancelled: &dyn Fn() -> bool) -> Option<CacheKey> {
        let is_untracked = |word: &String| {
            word.contains("=native")
                || *word != "-lm" && UNTRACKED.iter().any(|it| word.starts_with(it))
        };
        if tool.0[1..].iter().any(is_untracked) {
            return None;
        }
        let mut key =
            CacheKey(Sha256::new()).with(FORMAT).with(identity(tool, version, cancelled)?);
        for word in &tool.0 {
            key = key.with(word).with(format!("{:?}", Stamp::of(word.as_ref())));
        }
        let value = |variable| env::var_os(variable).unwrap_or_default().into_encoded_bytes();
        Some(VARIABLES.into_iter().map(value).fold(key, CacheKey::with))
    }

    pub fn with(self, part: impl AsRef<[u8]>) -> CacheKey {
        let part = part.as_ref();
        CacheKey(self.0.chain_update(part.len().to_le_bytes()).chain_update(part))
    }

    pub fn with_words(self, words: &[OsString]) -> CacheKey {
        words.iter().map(|word| word.as_encoded_bytes()).fold(self, CacheKey::with).with("")
    }

    /// With the content of these files, wherever they are.
    pub fn with_files(self, files: &[PathBuf]) -> Option<CacheKey> {
        files.iter().try_fold(self, |key, file| Some(key.with(fs::read(file).ok()?)))
    }

    pub(super) fn name(&self) -> String {
        format!("{:x}", self.0.clone().finalize())
    }
}

/// Which file a tool is, and what it says that it is, since that file may only pass the work on.
fn identity(tool: &Tool, version: &str, cancelled: &dyn Fn() -> bool) -> Option<Vec<u8>> {
    static KNOWN: Mutex<BTreeMap<Vec<String>, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().ok()?;
    if !known.contains_key(&tool.0) {
        let file = on_the_path(&tool.0[0])?.canonicalize().ok()?;
        let mut identity = format!("{file:?} {:?}", Stamp::of(&file)?).into_bytes();
        // The real javac is slow to answer, and passes nothing on.
        if !file.ends_with("javac") || is_a_script(&file) {
            let scratch = tempfile::tempdir().ok()?;
            let environment = vec![("TMPDIR", scratch.path().into())];
            let invocation = Invocation { words: tool.with(&[version]), folder: None, environment };
            let said = launch(&invocation, b"", ALLOWANCE_OF_A_TOOL, cancelled)
                .ok()
                .filter(|it| it.end == End::SUCCESS)?;
            identity.extend([&said.stdout, said.stderr.as_bytes()].concat());
        }
        known.insert(tool.0.clone(), identity);
    }
    known.get(&tool.0).cloned()
}
