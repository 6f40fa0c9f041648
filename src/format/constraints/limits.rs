//! Finds how far a validator lets each column go.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use bytes::Bytes;

use crate::draws::boundaries;
use crate::format::parsed::ParsedInput;
use crate::format::tree::Column;

/// No limit is looked for beyond this. A number plus this is the same in its low 32 bits.
const ABSURD: i64 = 1 << 62;

/// Whether the validator accepts a text.
pub(crate) type Accepts<'a> = &'a dyn Fn(&Bytes) -> Result<bool, NoAnswer>;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum NoAnswer {
    TooSlow,
    Cancelled,
}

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

/// The largest number from `legal` up that is allowed, if there is a limit. It goes by powers of ten,
/// since a validator's time may grow with the number.
fn climb(
    mut legal: i64,
    allows: impl Fn(i64) -> Result<bool, NoAnswer>,
) -> Result<Option<i64>, NoAnswer> {
    for rung in [-1, 0].into_iter().chain((0..=9).map(|digits| 10_i64.pow(digits))) {
        if rung <= legal {
            continue;
        } else if !allows(rung)? {
            return furthest(legal, rung, allows).map(Some);
        }
        legal = rung;
    }
    // A validator that accepts the absurd reads into 32 bits, or has no limit there and so says nothing.
    let illegal = if allows(legal.saturating_add(ABSURD))? { i32::MAX.into() } else { ABSURD };
    if legal >= illegal || allows(illegal)? {
        return Ok(None);
    }
    furthest(legal, illegal, allows).map(Some)
}

/// The largest number from `legal` up to `illegal` that is allowed. Round ones are tried first, as most limits are.
fn furthest(
    mut legal: i64,
    mut illegal: i64,
    allows: impl Fn(i64) -> Result<bool, NoAnswer>,
) -> Result<i64, NoAnswer> {
    let mut rungs = boundaries::likely_limits();
    let mut has_tried_the_next = false;
    while legal < illegal - 1 {
        rungs.retain(|&rung| legal < rung && rung < illegal);
        let number = match rungs.get(rungs.len() / 2) {
            Some(&rung) => rung,
            None if !std::mem::replace(&mut has_tried_the_next, true) => legal + 1,
            None => legal.midpoint(illegal),
        };
        *(if allows(number)? { &mut legal } else { &mut illegal }) = number;
    }
    Ok(legal)
}

#[cfg(test)]
#[test]
fn any_limit_is_found_and_a_round_one_quickly() {
    for limit in [7, 8, 1000, 1234, 1_000_000_000, i32::MAX.into(), 1 << 60] {
        let asked = Cell::new(0);
        let allows = |number| {
            asked.set(asked.get() + 1);
            Ok(number <= limit)
        };
        assert_eq!(climb(7, allows), Ok(Some(limit)));
        assert!(limit % 1000 != 0 || asked.get() <= 17, "{limit}");
    }
}
