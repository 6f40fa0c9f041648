//! Finds how far a validator lets each column go.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::format::bisect::{ABSURD, Accepts, NoAnswer, climb};
use crate::format::parsed::ParsedInput;
use crate::format::tree::Column;

/// Filled by the first thread that needs it and is not cancelled.
type Slot = Arc<Mutex<Option<Option<i64>>>>;

/// The limits that have been looked for so far. Each depends only on the examples.
pub(crate) struct ProbedLimits {
    examples: Vec<Arc<ParsedInput>>,
    found: Mutex<BTreeMap<(Column, bool), Slot>>,
}

impl ProbedLimits {
    /// A column is probed in the first of the `examples` that has it.
    pub(in crate::format) fn new(examples: Vec<Arc<ParsedInput>>) -> ProbedLimits {
        ProbedLimits { examples, found: Mutex::default() }
    }

    /// The most that `column` may be, or the least. Without a limit, the furthest that it was seen.
    /// It gives nothing if it is cancelled.
    pub(in crate::format) fn of(
        &self,
        column: Column,
        is_upper: bool,
        accepts: Accepts<'_>,
    ) -> Option<i64> {
        const UNPOISONED: &str = "nothing panics with this lock";
        let slot =
            self.found.lock().expect(UNPOISONED).entry((column, is_upper)).or_default().clone();
        let mut slot = slot.lock().expect(UNPOISONED);
        if slot.is_none() {
            let probed =
                self.examples.iter().find_map(|parsed| probe(parsed, column, is_upper, accepts));
            *slot = Some(probed.transpose().ok()?);
        }
        slot.flatten()
    }
}

/// Moves the column's furthest number, so that a sorted one stays so. Nothing if `parsed` lacks the column.
fn probe(
    parsed: &ParsedInput,
    column: Column,
    is_upper: bool,
    accepts: Accepts<'_>,
) -> Option<Result<i64, NoAnswer>> {
    // Looking for the least is looking for the most, with every sign turned.
    let sign = if is_upper { 1 } else { -1 };
    let outwards = |number: i64| number.saturating_mul(sign);
    let values = parsed
        .tree
        .values_by_column()
        .into_iter()
        .find(|values| parsed.tree.column(values[0].0) == column)?;
    let (token, own) = values
        .into_iter()
        .max_by_key(|&(token, number)| (outwards(number), token as i64 * sign))?;
    let seen = parsed.domain(token).numbers.as_ref()?;
    let seen = outwards(if is_upper { *seen.end() } else { *seen.start() });

    let furthest_accepted = Cell::new(seen);
    let allows = |far: i64| {
        let is_accepted = accepts(&parsed.tree.with_numbers([(token, outwards(far))]))?;
        if is_accepted && far < ABSURD / 2 {
            furthest_accepted.set(furthest_accepted.get().max(far));
        }
        Ok(is_accepted)
    };
    let limit = match climb(outwards(own), allows) {
        Ok(limit) => limit.unwrap_or(seen).max(seen),
        // Silence shows no limit, and going further would only meet more of it.
        Err(NoAnswer::TooSlow) => furthest_accepted.get(),
        Err(cancelled) => return Some(Err(cancelled)),
    };
    Some(Ok(outwards(limit)))
}
