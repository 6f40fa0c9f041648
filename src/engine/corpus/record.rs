//! The `.json` file beside a saved failure.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::engine::Verdict;

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    format: u64,
    pub failed: Vec<FailureRecord>,
    /// Whatever else the file says, such as a user's note, is kept.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

/// One subject's failure on the case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FailureRecord {
    pub subject: String,
    pub verdict: Verdict,
    pub limits: RecordedLimits,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub context: Option<Context>,
}

/// What tells a folder's problem from another that shares its corpus, and how the case was judged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Context {
    /// As it would be typed.
    pub reference: Option<String>,
    pub reference_digest: Option<String>,
    pub generator_digests: Vec<String>,
    /// The package's case whose flags it has.
    pub flags_of: Option<String>,
}

/// The failures that are recorded beside a `.in` file. A damaged record has none.
#[cfg(feature = "cli")]
pub(crate) fn recorded_failures(input: &Path) -> Vec<FailureRecord> {
    Record::read(&input.with_extension("json")).map_or(Vec::new(), |record| record.failed)
}

/// The limits in force. A function runs under none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RecordedLimits {
    pub timeout_ms: Option<u64>,
    pub memory_bytes: Option<u64>,
}

impl Record {
    /// The record at `path`, or an empty one if there is no such file.
    pub fn read(path: &Path) -> Result<Record, Error> {
        let fault = |cause| Error::in_file(path, format!("not a failure record: {cause}"));
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Record {
                    format: FORMAT,
                    failed: Vec::new(),
                    others: Default::default(),
                });
            }
            other => other.map_err(|error| Error::in_file(path, error))?,
        };
        let json: serde_json::Value = serde_json::from_slice(&bytes).map_err(fault)?;
        match json["format"].as_u64() {
            Some(newer) if newer > FORMAT => Err(Error::in_file(
                path,
                format!("format {newer} is newer than this twinsolve, which reads {FORMAT}"),
            )),
            _ => serde_json::from_value(json).map_err(fault),
        }
    }
}
