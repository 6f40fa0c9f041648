//! The variables that replace a check's defaults. A setting in the code wins over them.

use std::env;
use std::time::Duration;

use crate::{Error, text};

const SEED: &str = "TWINSOLVE_SEED";
const CASES: &str = "TWINSOLVE_CASES";
const TIME: &str = "TWINSOLVE_TIME";

pub(super) fn seed() -> Result<Option<u64>, Error> {
    variable(SEED, "a whole number", |text| text.parse().ok())
}

pub(super) fn cases() -> Result<Option<u64>, Error> {
    variable(CASES, "a whole number above 0", |text| {
        text.replace('_', "").parse().ok().filter(|&it| it > 0)
    })
}

pub(super) fn time() -> Result<Option<Duration>, Error> {
    variable(TIME, "a time, such as 500ms, 30s or 5m", |text| {
        let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
        seconds.or_else(|| humantime::parse_duration(text).ok()).filter(|it| !it.is_zero())
    })
}

/// What to put before a command to repeat a run. `cases` is given if the defaults may not get that far.
pub(super) fn assignments(seed: u64, cases: Option<u64>) -> String {
    format!("{SEED}={seed}{}", cases.map(|cases| format!(" {CASES}={cases}")).unwrap_or_default())
}

/// An empty one counts as not set, as scripts often leave them so.
fn variable<V>(
    name: &str,
    what: &str,
    parse: impl Fn(&str) -> Option<V>,
) -> Result<Option<V>, Error> {
    let value = env::var_os(name).unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(None),
        text => parse(text).map(Some).ok_or_else(|| {
            Error::new(format!("{name} must be {what}, but it is {:?}", text::excerpt(text)))
        }),
    }
}
