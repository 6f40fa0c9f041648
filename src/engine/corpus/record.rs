//! The `.json` file beside a saved failure.
//!
//! It is read and written by hand, as serde's derive would double the time that `twins` takes to build.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde_json::{Value, json};

use crate::Error;
use crate::engine::Verdict;

const FORMAT: u64 = 1;

pub(super) struct Record {
    /// All that the file says, so that a user's note in it is kept.
    json: Value,
    failed: Vec<FailureRecord>,
}

/// One subject's failure on the case.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FailureRecord {
    pub subject: String,
    pub verdict: Verdict,
    pub limits: RecordedLimits,
    pub context: Option<Context>,
}

/// What tells a folder's problem from another that shares its corpus, and how the case was judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Context {
    /// As it would be typed.
    pub reference: Option<String>,
    pub reference_digest: Option<String>,
    pub generator_digests: Vec<String>,
    /// The package's case whose flags it has.
    pub flags_of: Option<String>,
}

/// The limits in force. A function runs under none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RecordedLimits {
    pub timeout_ms: Option<u64>,
    pub memory_bytes: Option<u64>,
}

/// The failures that are recorded beside a `.in` file. A damaged record has none.
#[cfg(feature = "cli")]
pub(crate) fn recorded_failures(input: &Path) -> Vec<FailureRecord> {
    Record::read(&input.with_extension("json")).map_or(Vec::new(), |record| record.failed)
}

impl Record {
    /// The record at `path`, or an empty one if there is no such file.
    pub fn read(path: &Path) -> Result<Record, Error> {
        let fault = |cause: &str| Error::in_file(path, format!("not a failure record: {cause}"));
        let json: Value = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                json!({ "format": FORMAT, "failed": [] })
            }
            Err(error) => return Err(Error::in_file(path, error)),
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|it| fault(&it.to_string()))?,
        };
        let format = json["format"].as_u64().ok_or_else(|| fault("it has no `format`"))?;
        if format > FORMAT {
            let cause =
                format!("format {format} is newer than this twinsolve, which reads {FORMAT}");
            return Err(Error::in_file(path, cause));
        }
        let entries = json["failed"].as_array().ok_or_else(|| fault("it has no list `failed`"))?;
        let failed = entries.iter().map(FailureRecord::read).collect::<Result<_, _>>();
        let failed = failed.map_err(|cause| fault(&cause.to_string()))?;
        Ok(Record { json, failed })
    }

    /// The file's text, with `entry` in it once.
    pub fn text_with(mut self, entry: &FailureRecord) -> String {
        if let Value::Array(entries) = &mut self.json["failed"]
            && !self.failed.contains(entry)
        {
            entries.push(entry.to_json());
        }
        format!("{:#}\n", self.json)
    }
}

impl FailureRecord {
    fn read(json: &Value) -> Result<FailureRecord, Error> {
        macro_rules! field {
            ($object:ident.$key:ident) => {
                serde_json::from_value($object[stringify!($key)].clone())
                    .map_err(|cause| Error::new(format!("`{}`: {cause}", stringify!($key))))?
            };
        }
        let (limits, context) = (&json["limits"], &json["context"]);
        let verdict: String = field!(json.verdict);
        let generator_digests: Option<_> = field!(context.generator_digests);
        Ok(FailureRecord {
            subject: field!(json.subject),
            verdict: Verdict::named(&verdict)
                .ok_or_else(|| Error::new(format!("{verdict:?} is no verdict")))?,
            limits: RecordedLimits {
                timeout_ms: field!(limits.timeout_ms),
                memory_bytes: field!(limits.memory_bytes),
            },
            context: context.is_object().then_some(Context {
                reference: field!(context.reference),
                reference_digest: field!(context.reference_digest),
                generator_digests: generator_digests.unwrap_or_default(),
                flags_of: field!(context.flags_of),
            }),
        })
    }

    fn to_json(&self) -> Value {
        let RecordedLimits { timeout_ms, memory_bytes } = self.limits;
        let mut json = json!({
            "subject": self.subject,
            "verdict": self.verdict.to_string(),
            "limits": { "timeout_ms": timeout_ms, "memory_bytes": memory_bytes },
        });
        if let Some(context) = &self.context {
            json["context"] = json!({
                "reference": context.reference,
                "reference_digest": context.reference_digest,
                "generator_digests": context.generator_digests,
                "flags_of": context.flags_of,
            });
        }
        json
    }
}
