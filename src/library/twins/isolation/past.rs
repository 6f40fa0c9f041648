//! The results of the checks that this thread has made. A child gets them, so that on its way to a later
//! check it need not make those again, and its test takes the same turns.

use std::cell::RefCell;

use jzon::{JsonValue, object};

use super::message::{case_from_json, case_to_json};
use crate::library::in_process::Report;
use crate::library::twins::outcome::Checked;
use crate::{Error, Verdict};

thread_local!(static PAST: RefCell<Vec<JsonValue>> = const { RefCell::new(Vec::new()) });

pub(in crate::library::twins) fn remember(result: &Result<Checked, Error>) {
    PAST.with_borrow_mut(|past| past.push(to_json(result)));
}

pub(super) fn all() -> JsonValue {
    PAST.with_borrow(|past| past.clone().into())
}

fn to_json(result: &Result<Checked, Error>) -> JsonValue {
    match result {
        Err(error) => error.to_string().into(),
        Ok(Checked { case, report }) => object! {
            case: case.as_ref().map(case_to_json),
            seed: report.seed,
            verdict: report.verdict.to_string(),
            cases: report.cases,
            left_out: report.left_out,
            path: report.path.as_ref().map(|path| path.to_string_lossy().into_owned()),
            text: &*report.text,
        },
    }
}

pub(super) fn from_json(json: &JsonValue) -> Option<Result<Checked, Error>> {
    if let Some(message) = json.as_str() {
        return Some(Err(Error::new(message)));
    }
    let report = Report {
        seed: json["seed"].as_u64()?,
        verdict: Verdict::named(json["verdict"].as_str()?)?,
        cases: json["cases"].as_u64()?,
        left_out: json["left_out"].as_u64()?,
        path: json["path"].as_str().map(Into::into),
        says_little: false,
        text: json["text"].as_str()?.to_owned(),
    };
    Some(Ok(Checked { case: case_from_json(&json["case"]), report }))
}
