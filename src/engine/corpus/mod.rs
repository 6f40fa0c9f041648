//! Cases on disk: `NAME.in` with `NAME.out`, and saved failures in `failures/`.
//!
//! The corpus is users' data. Nothing here deletes a case or replaces one with another.

mod list;
mod record;
mod save;

pub(crate) use list::{CAPTION, FAILURES, FileWarnings, answer_file, entries, inputs, is_failure};
pub(crate) use record::{Context, FailureRecord, RecordedLimits};
pub(crate) use save::{save, save_case};
#[cfg(feature = "cli")]
pub(crate) use {record::recorded_failures, save::short_digest};
