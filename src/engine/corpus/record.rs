//! The `.json` file beside a saved failure.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use jzon::{JsonValue, object};

use crate::engine::Verdict;
use crate::{Error, text};

const FORMAT: u64 = 1;

pub(super) struct Record {
    /// All that the file says, so that a user's note in it is kept.
    json: JsonValue,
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
        let json = match fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                object! { format: FORMAT, failed: [] }
            }
            Err(error) => return Err(Error::in_file(path, error)),
            Ok(text) => {
                jzon::parse(&text).map_err(|cause| fault(&text::inert(&cause.to_string())))?
            }
        };
        let format = json["format"].as_u64().ok_or_else(|| fault("it has no `format`"))?;
        if format > FORMAT {
            let cause =
                format!("format {format} is newer than this twinsolve, which reads {FORMAT}");
            return Err(Error::in_file(path, cause));
        }
        let entries = json["failed"].as_array().ok_or_else(|| fault("it has no list `failed`"))?;
        let failed = entries.iter().map(FailureRecord::read).collect::<Option<_>>();
        let failed = failed.ok_or_else(|| fault("an entry of `failed` is damaged"))?;
        Ok(Record { json, failed })
    }

    /// The file's text, with `entry` in it once.
    pub fn text_with(mut self, entry: &FailureRecord) -> String {
        if let JsonValue::Array(entries) = &mut self.json["failed"]
            && !self.failed.contains(entry)
        {
            entries.push(entry.to_json());
        }
        self.json.pretty(2) + "\n"
    }
}

impl FailureRecord {
    fn read(json: &JsonValue) -> Option<FailureRecord> {
        let (limits, context) = (&json["limits"], &json["context"]);
        let text = |json: &JsonValue| json.as_str().map(str::to_owned);
        let limit =
            |json: &JsonValue| if json.is_null() { Some(None) } else { json.as_u64().map(Some) };
        Some(FailureRecord {
            subject: text(&json["subject"])?,
            verdict: Verdict::named(json["verdict"].as_str()?)?,
            limits: RecordedLimits {
                timeout_ms: limit(&limits["timeout_ms"])?,
                memory_bytes: limit(&limits["memory_bytes"])?,
            },
            context: context.is_object().then(|| Context {
                reference: text(&context["reference"]),
                reference_digest: text(&context["reference_digest"]),
                generator_digests: context["generator_digests"]
                    .members()
                    .filter_map(text)
                    .collect(),
                flags_of: text(&context["flags_of"]),
            }),
        })
    }

    fn to_json(&self) -> JsonValue {
        let FailureRecord { subject, verdict, limits, context } = self.clone();
        let mut json = object! {
            subject: subject,
            verdict: verdict.to_string(),
            limits: { timeout_ms: limits.timeout_ms, memory_bytes: limits.memory_bytes },
        };
        if let Some(context) = context {
            json["context"] = object! {
                reference: context.reference,
                reference_digest: context.reference_digest,
                generator_digests: context.generator_digests,
                flags_of: context.flags_of,
            };
        }
        json
    }
}
