//! Finds how far a validator lets one number go.

use bytes::Bytes;

use crate::draws::boundaries;

/// No limit is looked for beyond this. A number plus this is the same in its low 32 bits.
pub(super) const ABSURD: i64 = 1 << 62;
/// A validator that accepts this many items is taken to have no limit on them.
const ABSURD_COUNT: i64 = 2_000_001;

/// Whether the validator accepts a text.
pub(crate) type Accepts<'a> = &'a dyn Fn(&Bytes) -> Result<bool, NoAnswer>;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum NoAnswer {
    TooSlow,
    Cancelled,
}

/// The largest number from `legal` up that is allowed, if there is a limit. It goes by powers of ten,
/// since a validator's time may grow with the number.
pub(super) fn climb(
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

/// The same for a count, whose input grows with it.
pub(super) fn climb_a_count(
    mut legal: i64,
    allows: impl Fn(i64) -> Result<bool, NoAnswer>,
) -> Result<Option<i64>, NoAnswer> {
    for rung in (1..=6).map(|digits| 10_i64.pow(digits)).chain([ABSURD_COUNT]) {
        if rung <= legal {
            continue;
        } else if !allows(rung)? {
            return furthest(legal, rung, allows).map(Some);
        }
        legal = rung;
    }
    Ok(None)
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
        let asked = std::cell::Cell::new(0);
        let allows = |number| {
            asked.set(asked.get() + 1);
            Ok(number <= limit)
        };
        assert_eq!(climb(7, allows), Ok(Some(limit)));
        assert!(limit % 1000 != 0 || asked.get() <= 18, "{limit}");
    }
}
