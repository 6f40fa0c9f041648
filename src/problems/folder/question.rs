//! Why a failure may be no fault of the subject's.

use super::case::{Case, Origin};
use super::known::Known;
use super::reference::Reference;
use crate::engine::Provenance;
use crate::text;

const STEERED: &str = "twinsolve made this input by steering the generator's random draws, and no validator says \
    that it is legal. Many generators are legal only by luck, as with distinct values. Add a validator, or \
    --trust-generator if all that yours can print is legal";
const RESEEDED: &str = "the generator always prints one case, so twinsolve gave it other random draws, and no \
    validator says that this input is legal. Seed it from its argument, or add a validator or --trust-generator";
const EDITED: &str =
    "twinsolve made this input by editing another, and no validator says that it is legal";
const SAVED: &str = "this case was saved when the reference or the generator was another, so it may be \
    another problem's input, and no validator says that it is legal. If it is illegal, delete its files";

/// What is in doubt, if nothing vouches for the case.
pub(super) fn about_the_input(case: &Case) -> Option<String> {
    let doubt = match &case.origin {
        _ if case.provenance != Provenance::Unchecked => return None,
        Origin::Generated(recipe) if recipe.plan.is_empty() => RESEEDED,
        Origin::Generated(_) => STEERED,
        Origin::Edited(_) => EDITED,
        Origin::Fixed(_) => SAVED,
    };
    Some(doubt.to_owned())
}

/// What is in doubt about a wrong answer on a case of ours. A brute force is written for the values
/// that its generator makes, and on larger ones it may be the one that is wrong.
pub(super) fn about_a_brute_force(
    reference: &Reference,
    known: Option<&Known>,
    case: &Case,
    [expected, actual]: [&[u8]; 2],
) -> Option<String> {
    let name = &reference.helper;
    match first_difference(expected, actual) {
        Some([expected, actual]) if wraps_to(actual, expected) => Some(format!(
            "{name} is a brute force, and its answer is the program's after an overflow"
        )),
        // Only a change of sign shows an overflow. An answer modulo 2^32 could be meant.
        Some([expected, actual])
            if wraps_to(expected, actual) && (expected < 0) != (actual < 0) =>
        {
            None
        }
        _ if known.is_some_and(|known| known.has_usual_values(case)) => None,
        _ => Some(format!(
            "{name} is a brute force, and your own cases do not show that it is right on values like these, \
             so either program may be the one that is wrong. A reference that is not named as a brute force is trusted \
             on every legal input"
        )),
    }
}

/// What is in doubt about a timeout on a case that the reference is too slow for as well.
pub(super) fn about_a_timeout(reference: &Reference) -> Option<String> {
    let name = &reference.helper;
    (!reference.is_brute_force).then(|| {
        format!("{name} is taken to be accepted, and it ran out of time on this input too")
    })
}

/// The first two tokens that differ, if both are integers.
fn first_difference(expected: &[u8], actual: &[u8]) -> Option<[i128; 2]> {
    let (expected, actual) =
        text::tokens(expected).zip(text::tokens(actual)).find(|(a, b)| a != b)?;
    let integer = |token| str::from_utf8(token).ok()?.parse().ok();
    Some([integer(expected)?, integer(actual)?])
}

/// Whether `whole` becomes `wrapped` in an integer of 32 or 64 bits that is too small for it.
fn wraps_to(whole: i128, wrapped: i128) -> bool {
    let signed = [(whole as i32).into(), (whole as i64).into()];
    let unsigned = [(whole as u32).into(), (whole as u64).into()];
    whole != wrapped && (signed.contains(&wrapped) || whole > 0 && unsigned.contains(&wrapped))
}
