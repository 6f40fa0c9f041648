//! Interval arithmetic on integers. A result always contains every value that is possible.

use super::ratio::{LARGEST, Ratio};
use super::term::Value;

/// Stands for no bound.
const INFINITY: i128 = 2 * LARGEST;

/// From `low` to `high`, both included. It is empty if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl From<Ratio> for Interval {
    fn from(number: Ratio) -> Interval {
        Interval { low: number.floor(), high: number.ceil() }
    }
}

impl Interval {
    pub const ALL: Interval = Interval { low: -INFINITY, high: INFINITY };
    pub const EMPTY: Interval = Interval { low: INFINITY, high: -INFINITY };
    /// What a condition may come to.
    pub const TRUTH: Interval = Interval { low: 0, high: 1 };

    pub fn new(low: i128, high: i128) -> Interval {
        Interval { low: low.clamp(-INFINITY, INFINITY), high: high.clamp(-INFINITY, INFINITY) }
    }

    pub fn point(value: i128) -> Interval {
        Interval::new(value, value)
    }

    /// For a string, that of its length.
    pub fn of_a_value(value: &Value) -> Interval {
        match value {
            Value::Number(number) => Interval::from(*number),
            Value::Text(text) => Interval::point(text.len() as i128),
        }
    }

    pub fn at_least(low: i128) -> Interval {
        Interval::new(low, INFINITY)
    }

    pub fn at_most(high: i128) -> Interval {
        Interval::new(-INFINITY, high)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn has_a_low_end(self) -> bool {
        self.low > -INFINITY
    }

    pub fn has_a_high_end(self) -> bool {
        self.high < INFINITY
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn intersection(self, other: Interval) -> Interval {
        Interval { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The smallest interval that contains both.
    pub fn hull(self, other: Interval) -> Interval {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Interval { low: self.low.min(other.low), high: self.high.max(other.high) },
        }
    }

    pub fn negated(self) -> Interval {
        Interval { low: -self.high, high: -self.low }
    }

    pub fn abs(self) -> Interval {
        Interval { low: self.low.max(-self.high).max(0), high: self.high.max(-self.low) }
    }

    pub fn plus(self, other: Interval) -> Interval {
        let is_bounded = |has_an_end: fn(Interval) -> bool| has_an_end(self) && has_an_end(other);
        let low =
            if is_bounded(Interval::has_a_low_end) { self.low + other.low } else { -INFINITY };
        let high =
            if is_bounded(Interval::has_a_high_end) { self.high + other.high } else { INFINITY };
        Interval::new(low, high)
    }

    pub fn minus(self, other: Interval) -> Interval {
        self.plus(other.negated())
    }

    /// What is left of a sum once one of its terms is taken out again.
    pub fn without(self, term: Interval) -> Interval {
        let low = if self.has_a_low_end() { self.low - term.low } else { self.low };
        Interval::new(low, if self.has_a_high_end() { self.high - term.high } else { self.high })
    }

    pub fn times(self, other: Interval) -> Interval {
        self.at_corners(other, |own, others| Interval::point(own.saturating_mul(others)))
    }

    pub fn divided_by(self, other: Interval) -> Interval {
        let quotient = |own: i128, others: i128| match own.abs() {
            INFINITY => Interval::point(own * others.signum()),
            _ => {
                let rounded_to_zero = own / others;
                let step = (own % others).signum() * others.signum();
                Interval::point(rounded_to_zero).hull(Interval::point(rounded_to_zero + step))
            }
        };
        if other.contains(0) || other.is_empty() {
            Interval::ALL
        } else {
            self.at_corners(other, quotient)
        }
    }

    pub fn power(self, exponent: Interval) -> Interval {
        let raised = |base: i128, exponent: i128| {
            Interval::point(base.saturating_pow(exponent.clamp(0, i128::BITS.into()) as u32))
        };
        let of_magnitudes = self.abs().at_corners(exponent, raised);
        match (self.low < 0, exponent.low < 0) {
            (false, false) => of_magnitudes,
            (false, true) => of_magnitudes.hull(Interval::TRUTH),
            (true, _) => of_magnitudes.hull(of_magnitudes.negated()),
        }
    }

    /// For an operation whose extremes come of the ends of its operands.
    pub fn at_corners(
        self,
        other: Interval,
        operation: impl Fn(i128, i128) -> Interval,
    ) -> Interval {
        let with = |own| operation(own, other.low).hull(operation(own, other.high));
        with(self.low).hull(with(self.high))
    }
}

#[cfg(test)]
#[test]
fn each_operation_contains_every_exact_result() {
    type Operation = (fn(Interval, Interval) -> Interval, fn(Ratio, Ratio) -> Option<Ratio>);
    let operations: [Operation; 4] = [
        (Interval::plus, Ratio::plus),
        (Interval::times, Ratio::times),
        (Interval::divided_by, Ratio::divided_by),
        (Interval::power, Ratio::power),
    ];
    let intervals =
        Vec::from_iter((-3..4).flat_map(|low| (low..4).map(move |high| Interval::new(low, high))));
    for (on_intervals, exact) in operations {
        for (&a, &b) in intervals.iter().flat_map(|a| intervals.iter().map(move |b| (a, b))) {
            let results = (a.low..=a.high)
                .flat_map(|x| (b.low..=b.high).filter_map(move |y| exact(x.into(), y.into())));
            let hull = results.map(Interval::from).fold(Interval::EMPTY, Interval::hull);
            assert_eq!(on_intervals(a, b).hull(hull), on_intervals(a, b), "{a:?} {b:?}");
        }
    }
    assert!(!Interval::at_least(1).minus(Interval::point(5)).has_a_high_end());
}
