//! Why a failure may be no fault of the subject's.

use super::case::{Case, Origin};
use crate::engine::Provenance;

const STEERED: &str = "twinsolve made this input by steering the generator's random draws, and no validator says \
    that it is legal. Many generators are legal only by luck, as with distinct values. Add a validator, or \
    --trust-generator if all that yours can print is legal";
const EDITED: &str =
    "twinsolve made this input by editing another, and no validator says that it is legal";

/// What is in doubt, if nothing vouches for the case.
pub(super) fn about_the_input(case: &Case) -> Option<String> {
    let doubt = match case.origin {
        _ if case.provenance != Provenance::Unchecked => return None,
        Origin::Generated(_) => STEERED,
        _ => EDITED,
    };
    Some(doubt.to_owned())
}
