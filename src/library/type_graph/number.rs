//! A run of bytes that is one number or character.

use crate::draws::Draw;
use crate::library::debug_text::{char_of_rank, char_rank};

/// A character's draw is below this.
pub(super) const CHARACTERS: u64 = 1 << 21;

/// The high half of its magnitude, the low half, and its sign.
pub(super) const MOST_DRAWS_OF_A_NUMBER: usize = 3;

/// The magnitudes that the lowest draws of a float stand for, in place of denormal ones.
const PLAIN_FLOATS: [f64; 14] =
    [0.0, 1.0, 2.0, 3.0, 0.5, 0.1, 0.2, 10.0, 100.0, 1e8, 1e16, 1e30, f64::INFINITY, f64::NAN];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Number {
    /// In bytes, up to 16.
    pub width: usize,
    pub is_big_endian: bool,
    pub kind: NumberKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum NumberKind {
    Integer(Span),
    Float,
    Char,
}

/// The integers from `below` under the one nearest to zero, to `above` over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Span {
    /// The bits of the one nearest to zero.
    pub origin: u128,
    pub below: u128,
    pub above: u128,
}

/// Whether an integer is under its span's origin, and how far from it.
pub(super) type Offset = (bool, u128);

impl Span {
    /// An offset beyond the span gives its end.
    pub fn bits(self, (is_below, distance): Offset) -> u128 {
        match is_below && self.below > 0 || self.above == 0 {
            true => self.origin.wrapping_sub(distance.min(self.below)),
            false => self.origin.wrapping_add(distance.min(self.above)),
        }
    }

    pub fn offset(self, bits: u128, mask: u128) -> Offset {
        let from_lowest = bits.wrapping_sub(self.origin).wrapping_add(self.below) & mask;
        let place =
            (self.below + self.above).checked_add(1).map_or(from_lowest, |n| from_lowest % n);
        (place < self.below, place.abs_diff(self.below))
    }

    fn has_a_sign(self) -> bool {
        self.below > 0 && self.above > 0
    }
}

impl Number {
    /// A primitive integer.
    pub fn plain(width: usize, is_signed: bool) -> Number {
        let mask = u128::MAX >> (128 - 8 * width);
        let above = mask >> u8::from(is_signed);
        let span = Span { origin: 0, below: mask - above, above };
        Number { width, is_big_endian: false, kind: NumberKind::Integer(span) }
    }

    pub fn mask(self) -> u128 {
        u128::MAX >> (128 - 8 * self.width)
    }

    pub fn write(self, bits: u128, out: &mut Vec<u8>) {
        match self.is_big_endian {
            true => out.extend_from_slice(&bits.to_be_bytes()[16 - self.width..]),
            false => out.extend_from_slice(&bits.to_le_bytes()[..self.width]),
        }
    }

    /// Missing bytes count as zeros.
    pub fn read(self, bytes: &mut &[u8]) -> u128 {
        let mut own = [0; 16];
        let taken = bytes.split_off(..self.width.min(bytes.len())).unwrap_or_default();
        own[..taken.len()].copy_from_slice(taken);
        if self.is_big_endian {
            own[..taken.len()].reverse();
        }
        u128::from_le_bytes(own)
    }

    pub fn float_bits(self, float: f64) -> u128 {
        if self.width == 4 { (float as f32).to_bits().into() } else { float.to_bits().into() }
    }

    /// As draws that are lower for a plainer value: a magnitude, in two parts if wide, and a sign.
    pub fn to_draws(self, bits: u128, first_place: u64) -> Vec<Draw> {
        let sign_bit = self.mask() / 2 + 1;
        let (magnitude, largest, sign) = match self.kind {
            NumberKind::Integer(span) => {
                let (is_below, distance) = span.offset(bits, self.mask());
                (distance, span.above.max(span.below), span.has_a_sign().then_some(is_below))
            }
            NumberKind::Float => {
                let plain = PLAIN_FLOATS
                    .iter()
                    .position(|&plain| self.float_bits(plain) == bits & !sign_bit);
                let magnitude = plain.map_or(bits & !sign_bit, |at| at as u128);
                (magnitude, sign_bit - 1, Some(bits >= sign_bit))
            }
            NumberKind::Char => {
                // `arbitrary` moves a surrogate down to the first characters.
                let code = bits as u32 % 0x11_0000;
                let symbol = char::from_u32(code).or_else(|| char::from_u32(code - 0xd800));
                let symbol = symbol.unwrap_or_default();
                (char_rank(symbol).into(), u128::from(CHARACTERS) - 1, None)
            }
        };
        let high = (largest >> 64 > 0).then_some((magnitude >> 64, largest >> 64));
        let sign = sign.map(|sign| (sign.into(), 1));
        let parts = high.into_iter().chain([(magnitude, largest)]).chain(sign);
        let draw = |(place, (value, largest)): (u64, (u128, u128))| Draw {
            bound: u64::try_from(largest).unwrap_or(u64::MAX).wrapping_add(1),
            value: value as u64,
            place,
        };
        (first_place..).zip(parts).map(draw).collect()
    }

    /// The inverse of [`Number::to_draws`].
    pub fn bits_of_draws(self, mut draw: impl FnMut() -> u64) -> u128 {
        match self.kind {
            NumberKind::Integer(span) => {
                let high = if span.above.max(span.below) >> 64 > 0 { draw() } else { 0 };
                let distance = u128::from(high) << 64 | u128::from(draw());
                span.bits((span.has_a_sign() && draw() % 2 == 1, distance))
            }
            NumberKind::Float => {
                let magnitude = draw();
                let plain = usize::try_from(magnitude).ok().and_then(|at| PLAIN_FLOATS.get(at));
                let bits = plain.map_or(u128::from(magnitude), |&plain| self.float_bits(plain));
                bits & (self.mask() / 2) | u128::from(draw() % 2) << (8 * self.width - 1)
            }
            NumberKind::Char => u32::from(char_of_rank((draw() % CHARACTERS) as u32)).into(),
        }
    }
}
