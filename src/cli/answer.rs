use crate::engine::Reply;
use crate::{Error, Problem, Subject};

/// A built-in solver's answer, for `solve`, which compares it with nothing.
pub(super) fn answer<P: Problem>(
    solver: &Subject<'_, P>,
    case: &P::Case,
) -> Result<P::Answer, Error> {
    let why = match solver.reply(case, None) {
        Reply::Answer(answer) | Reply::FinalAnswer(answer) => return Ok(answer),
        Reply::Broke(breakdown) => format!(": {}", breakdown.detail),
        Reply::Printed(_) => String::new(),
    };
    Err(Error::new(format!("{} gave no answer{why}", solver.name)))
}
