//! What a [`Bias`] makes of an integer, a float or a character.

use rand::RngExt;

use super::number::{Number, NumberKind};
use super::strings;
use crate::draws::Bias;
use crate::engine::seed::{Rng, pick};

impl Number {
    /// The bits of a random value. Small values are negative only if they `may_be_negative`.
    pub fn biased(self, bias: Bias, may_be_negative: bool, rng: &mut Rng) -> u128 {
        let is_negative = (may_be_negative || !matches!(bias, Bias::Below(_))) && rng.random();
        let sign = if is_negative { -1.0 } else { 1.0 };
        match (self.kind, bias) {
            (NumberKind::Integer(span), _) => {
                let is_below = is_negative && span.below > 0 || span.above == 0;
                span.bits((
                    is_below,
                    bias.draw(if is_below { span.below } else { span.above }, rng),
                ))
            }
            (NumberKind::Float, Bias::Below(count)) => {
                self.float_bits(sign * f64::from(rng.random_range(0..count)))
            }
            (NumberKind::Float, Bias::Boundary) => {
                self.float_bits(sign * pick(&self.float_boundaries(), rng))
            }
            (NumberKind::Float, Bias::AnyMagnitude) => {
                let unit = pick(&[1.0, 2.0, 10.0, 1000.0, 1e-6], rng);
                self.float_bits(sign * f64::from(rng.random_range(0..1000)) / unit)
            }
            (NumberKind::Char, Bias::Below(count)) => {
                u128::from(b'a') + u128::from(rng.random_range(0..count) % 26)
            }
            (NumberKind::Char, Bias::Boundary) => u32::from(strings::odd_character(rng)).into(),
            (NumberKind::Char, Bias::AnyMagnitude) => u32::from(strings::character(rng)).into(),
            _ => bias.draw(self.mask(), rng),
        }
    }

    fn float_boundaries(self) -> [f64; 9] {
        let (largest, least_normal, epsilon) = match self.width {
            4 => (f32::MAX.into(), f32::MIN_POSITIVE.into(), f32::EPSILON.into()),
            _ => (f64::MAX, f64::MIN_POSITIVE, f64::EPSILON),
        };
        let (last_exact_integer, denormal) = (2.0 / epsilon, least_normal / 2.0);
        [
            0.0,
            0.5,
            1.0 + epsilon,
            last_exact_integer,
            largest,
            least_normal,
            denormal,
            f64::INFINITY,
            f64::NAN,
        ]
    }
}
