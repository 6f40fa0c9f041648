//! Exact numbers, since a constraint may halve an odd count or bound a decimal.

use std::cmp::Ordering;
use std::fmt;

/// No number in a spec or its inputs may be larger, so that sums of them cannot overflow.
pub(super) const LARGEST: i128 = 10_i128.pow(36);

/// In lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ratio {
    numerator: i128,
    denominator: i128,
}

impl From<i128> for Ratio {
    fn from(numerator: i128) -> Ratio {
        Ratio { numerator, denominator: 1 }
    }
}

/// Each operation gives nothing if its result is undefined, or too large.
impl Ratio {
    pub fn new(numerator: i128, denominator: i128) -> Option<Ratio> {
        let (numerator, denominator) = match denominator {
            0 => return None,
            1 => (numerator, 1),
            _ => {
                let divisor = gcd(numerator.checked_abs()?, denominator) * denominator.signum();
                (numerator / divisor, denominator / divisor)
            }
        };
        let is_small = numerator.checked_abs()? <= LARGEST && denominator <= LARGEST;
        is_small.then_some(Ratio { numerator, denominator })
    }

    /// Reads `-12`, `0.25` or `2e5`.
    pub fn parse(text: &str) -> Option<Ratio> {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let places = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i128);
        let exponent = i128::from(exponent.parse::<i32>().ok()?) - places;
        let scale = Ratio::from(10).power(exponent.into())?;
        Ratio::new(digits.replace('.', "").parse().ok()?, 1)?.times(scale)
    }

    pub fn integer(self) -> Option<i128> {
        (self.denominator == 1).then_some(self.numerator)
    }

    pub fn floor(self) -> i128 {
        self.integer().unwrap_or_else(|| self.numerator.div_euclid(self.denominator))
    }

    pub fn ceil(self) -> i128 {
        -self.negated().floor()
    }

    pub fn negated(self) -> Ratio {
        Ratio { numerator: -self.numerator, ..self }
    }

    pub fn abs(self) -> Ratio {
        Ratio { numerator: self.numerator.abs(), ..self }
    }

    pub fn plus(self, other: Ratio) -> Option<Ratio> {
        let (own, others) = self.over_one_denominator(other)?;
        Ratio::new(own.checked_add(others)?, self.denominator.checked_mul(other.denominator)?)
    }

    pub fn times(self, other: Ratio) -> Option<Ratio> {
        let denominator = self.denominator.checked_mul(other.denominator)?;
        Ratio::new(self.numerator.checked_mul(other.numerator)?, denominator)
    }

    pub fn divided_by(self, other: Ratio) -> Option<Ratio> {
        self.times(Ratio::new(other.denominator, other.numerator)?)
    }

    pub fn power(self, exponent: Ratio) -> Option<Ratio> {
        let exponent = exponent.integer()?;
        let raised = |base: i128| base.checked_pow(exponent.unsigned_abs().try_into().ok()?);
        let (numerator, denominator) = (raised(self.numerator)?, raised(self.denominator)?);
        if exponent < 0 {
            Ratio::new(denominator, numerator)
        } else {
            Ratio::new(numerator, denominator)
        }
    }

    pub fn compare(self, other: Ratio) -> Option<Ordering> {
        self.over_one_denominator(other).map(|(own, others)| own.cmp(&others))
    }

    fn over_one_denominator(self, other: Ratio) -> Option<(i128, i128)> {
        if self.denominator == other.denominator && self.denominator == 1 {
            return Some((self.numerator, other.numerator));
        }
        let own = self.numerator.checked_mul(other.denominator)?;
        Some((own, other.numerator.checked_mul(self.denominator)?))
    }

    /// With this many digits after the point, if that is enough.
    pub fn with_places(self, places: u32) -> Option<String> {
        let scale = 10_i128.checked_pow(places)?;
        let units = self.times(scale.into())?.integer()?;
        let (sign, width) = (if units < 0 { "-" } else { "" }, places as usize);
        Some(match (units.abs() / scale, units.abs() % scale) {
            (whole, _) if places == 0 => format!("{sign}{whole}"),
            (whole, fraction) => format!("{sign}{whole}.{fraction:0width$}"),
        })
    }
}

/// As a decimal with no more digits than it needs, or else as a fraction.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (0..=LARGEST.ilog10()).find_map(|places| self.with_places(places)) {
            Some(decimal) => f.write_str(&decimal),
            None => write!(f, "{}/{}", self.numerator, self.denominator),
        }
    }
}

pub(super) fn gcd(first: i128, second: i128) -> i128 {
    if second == 0 { first.abs() } else { gcd(second, first % second) }
}

/// The Miller–Rabin test. With the first twelve primes as witnesses, it is exact below 2^64.
pub(super) fn is_prime(number: u64) -> bool {
    const WITNESSES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let modulus = u128::from(number);
    if modulus < 2 || WITNESSES.iter().any(|witness| modulus % witness == 0) {
        return WITNESSES.contains(&modulus);
    }
    let twos = (modulus - 1).trailing_zeros();
    let odd_part = (modulus - 1) >> twos;
    WITNESSES.iter().all(|&witness| {
        let mut residue = 1;
        for bit in (0..=odd_part.ilog2()).rev() {
            residue = residue * residue % modulus;
            residue = if odd_part >> bit & 1 == 1 { residue * witness % modulus } else { residue };
        }
        let mut squares = std::iter::successors(Some(residue), |last| Some(last * last % modulus));
        residue == 1 || squares.by_ref().take(twos as usize).any(|square| square == modulus - 1)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_and_printed_exactly() {
        let printed = |text| Ratio::parse(text).map(|number| number.to_string());
        assert_eq!(printed("2e5").as_deref(), Some("200000"));
        assert_eq!(printed("-0.250").as_deref(), Some("-0.25"));
        assert_eq!(printed("1e37"), None);
        assert_eq!(Ratio::new(-3, 2).map(|half| (half.floor(), half.ceil())), Some((-2, -1)));
    }

    #[test]
    fn primes_are_told_from_strong_pseudoprimes() {
        let by_division =
            |number: u64| number > 1 && (2..number).all(|less| !number.is_multiple_of(less));
        assert!((0..3000).all(|number| is_prime(number) == by_division(number)));
        assert!(is_prime(998_244_353) && is_prime((1 << 61) - 1) && !is_prime(3_215_031_751));
    }
}
