//! What a run found, and the four ways to show it.

mod json;
mod marked;
mod pages;
mod reached;
mod status;
mod summary;
mod terminal;
mod usage;

pub(crate) use json::json;
pub(crate) use marked::Marked;
pub(crate) use pages::{html, junit};
pub(crate) use reached::ReachedSummary;
pub(crate) use status::Status;
pub(crate) use summary::{Clue, FindingSummary, Question, Summary};
pub(crate) use terminal::Terminal;
pub(crate) use usage::UsageSummary;
