//! The vector trait on formulas. This is what each primitive means.

use std::array;

use super::circuit::Bit;
use crate::games::puyo::faults::Constant;
use crate::puyo::vector::{Carried, Lanes, Vector};

/// One plane of one board, bit by bit.
#[derive(Clone, Copy)]
pub(super) struct Symbolic(pub [Bit; 128]);

impl Symbolic {
    pub fn any(self) -> Bit {
        Bit::any(self.0)
    }

    /// The value of a plane that holds only constants.
    pub fn value(self) -> u128 {
        assert!(self.0.iter().all(|&bit| bit <= Bit::TRUE), "a bit is not constant");
        self.0.iter().rev().fold(0, |value, &bit| value << 1 | u128::from(bit == Bit::TRUE))
    }

    fn zip(self, other: Self, op: impl Fn(Bit, Bit) -> Bit) -> Self {
        Symbolic(array::from_fn(|index| op(self.0[index], other.0[index])))
    }

    /// Each bit comes from that many lanes and levels further on, or is zero.
    fn shifted(self, lanes: isize, levels: isize) -> Self {
        Symbolic(array::from_fn(|index| {
            match ((index / 16).checked_add_signed(lanes), (index % 16).checked_add_signed(levels))
            {
                (Some(lane @ ..8), Some(level @ ..16)) => self.0[16 * lane + level],
                _ => Bit::FALSE,
            }
        }))
    }

    /// Sixteen of the 17 bits of `self + other + 1` in each lane, from bit `lowest`.
    fn sum_plus_one(self, other: Self, lowest: usize) -> Self {
        let mut result = [Bit::FALSE; 128];
        for first in (0..128).step_by(16) {
            let (mut sum, mut carry) = ([Bit::FALSE; 17], Bit::TRUE);
            for (level, digit) in sum[..16].iter_mut().enumerate() {
                let (a, b) = (self.0[first + level], other.0[first + level]);
                *digit = a ^ b ^ carry;
                carry = a & b | carry & (a ^ b);
            }
            sum[16] = carry;
            result[first..][..16].copy_from_slice(&sum[lowest..][..16]);
        }
        Symbolic(result)
    }
}

impl Constant for Symbolic {
    fn constant(plane: u128) -> Self {
        Symbolic(array::from_fn(|index| Bit::constant(plane >> index & 1 == 1)))
    }
}

impl Lanes for Symbolic {
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    fn up(self) -> Self {
        self.shifted(0, -1)
    }

    fn down(self) -> Self {
        self.shifted(0, 1)
    }

    fn left(self) -> Self {
        self.shifted(1, 0)
    }

    fn right(self) -> Self {
        self.shifted(-1, 0)
    }

    fn increment(self) -> Self {
        self.sum_plus_one(Symbolic::constant(0), 0)
    }

    fn average(self, other: Self) -> Self {
        self.sum_plus_one(other, 1)
    }
}

impl Vector for Symbolic {
    /// Unrolls the loop. Once nothing is pending the state stays as it is, and so nothing is again.
    fn repeat(
        bound: usize,
        state: Carried<Self>,
        pending: impl Fn(Carried<Self>) -> Self,
        body: impl Fn(Carried<Self>) -> Carried<Self>,
    ) -> Carried<Self> {
        (0..bound).fold(state, |state, _| {
            let (go_on, next) = (pending(state).any(), body(state));
            array::from_fn(|index| next[index].zip(state[index], |new, old| go_on.choose(new, old)))
        })
    }
}
