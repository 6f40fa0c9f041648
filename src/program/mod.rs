//! An outside program as the subject of any problem.

mod reply;
mod subject;
mod triage;

pub(crate) use reply::reply;
pub(crate) use triage::{Triage, suggest_files};
