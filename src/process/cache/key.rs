//! A hash of all that a build depends on, except the files that the compiler finds by itself.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use sha2::{Digest, Sha256};

use super::dependency::Stamp;
use crate::process::tool::{Tool, is_a_script, is_executable, on_the_path, run_tool};

/// Raise this when the layout of an entry changes, or a build changes in a way that its flags hide.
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
/// With one of these flags, a build reads what no compiler lists, or depends on the processor.
const UNTRACKED: [&str; 10] =
    ["-l", "-L", "-B", "-Wl,", "@", "--extern", "-specs", "-fplugin", "-fprofile", "-M"];

#[derive(Clone)]
pub(crate) struct CacheKey(Sha256);

impl CacheKey {
    /// Gives `None` if the tool's output cannot be cached. `version` is the flag that prints its version.
    pub fn of(tool: &Tool, version: &str, cancelled: &dyn Fn() -> bool) -> Option<CacheKey> {
        let is_untracked = |word: &String| {
            let has_the_prefix = UNTRACKED.iter().any(|flag| word.starts_with(flag));
            word.contains("=native") || has_the_prefix && word != "-lm"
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
        let key = variables_of_a_wrapper(tool)
            .iter()
            .fold(key, |key, (name, value)| key.with(name).with(value));
        Some(VARIABLES.into_iter().map(value).fold(key, CacheKey::with))
    }

    pub fn with(self, part: impl AsRef<[u8]>) -> CacheKey {
        let part = part.as_ref();
        CacheKey(self.0.chain_update(part.len().to_le_bytes()).chain_update(part))
    }

    pub fn with_words(self, words: &[OsString]) -> CacheKey {
        words.iter().map(|word| word.as_encoded_bytes()).fold(self, CacheKey::with).with("")
    }

    /// Adds the content of these files, but not their paths.
    pub fn with_files(self, files: &[PathBuf]) -> Option<CacheKey> {
        files.iter().try_fold(self, |key, file| Some(key.with(fs::read(file).ok()?)))
    }

    pub fn name(&self) -> String {
        format!("{:x}", self.0.clone().finalize())
    }
}

/// The variables that are named in a script which stands for the tool, as in `CC=./cc.sh` or `CC='sh cc.sh'`.
fn variables_of_a_wrapper(tool: &Tool) -> BTreeMap<String, Vec<u8>> {
    let command = on_the_path(&tool.0[0]).filter(|file| is_a_script(file));
    let arguments = tool.0[1..]
        .iter()
        .map(PathBuf::from)
        .filter(|file| file.is_file() && (is_a_script(file) || !is_executable(file)));
    let scripts = String::from_iter(
        command.into_iter().chain(arguments).filter_map(|file| fs::read_to_string(file).ok()),
    );
    let words = scripts.split(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '_');
    let value = |name: &str| Some((name.to_owned(), env::var_os(name)?.into_encoded_bytes()));
    words.filter(|word| !word.is_empty()).filter_map(value).collect()
}

/// Identifies a tool by its file and by the version that it prints, since the file may be a wrapper.
fn identity(tool: &Tool, version: &str, cancelled: &dyn Fn() -> bool) -> Option<Vec<u8>> {
    static KNOWN: Mutex<BTreeMap<Vec<String>, Vec<u8>>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().ok()?;
    if !known.contains_key(&tool.0) {
        let file = on_the_path(&tool.0[0])?.canonicalize().ok()?;
        let mut identity = format!("{file:?} {:?}", Stamp::of(&file)?).into_bytes();
        // The real javac is slow to answer, and is no wrapper.
        if !file.ends_with("javac") || is_a_script(&file) {
            let scratch = tempfile::tempdir().ok()?;
            let said = run_tool(tool.with(&[version]), scratch.path(), cancelled).ok();
            let said = said.filter(|launch| launch.end.is_success())?;
            identity.extend([&said.stdout, said.stderr.as_bytes()].concat());
        }
        known.insert(tool.0.clone(), identity);
    }
    known.get(&tool.0).cloned()
}
