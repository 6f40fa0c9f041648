//! Bugs planted under the kernel, to show that the prover can fail.
//!
//! Each is a wrapper of the vector trait, so the same faulty kernel runs on symbolic bits and on real
//! ones.

use super::{Puyo, geometry};
use crate::Subject;
use crate::puyo::Board;
use crate::puyo::backend::portable::Portable;
use crate::puyo::kernel::{self, Planes};
use crate::puyo::solver::steps_by;
use crate::puyo::vector::{Carried, Lanes, Vector};

/// A vector that can hold a given plane.
pub(super) trait Constant: Vector {
    fn constant(plane: u128) -> Self;
}

impl Constant for Portable {
    fn constant(plane: u128) -> Self {
        Portable(plane)
    }
}

pub(super) type StepFn<V> = fn(Planes<V>) -> (V, Planes<V>);

/// A shift down loses the top row.
const TOP_ROW: u8 = 0;
/// A shift left loses what crosses the middle of the register.
const SEAM: u8 = 1;
/// The gravity loop gives up one turn early.
const SHORT_LOOP: u8 = 2;
/// The average is wrong for one value of three whole columns: one plane in 2^36.
const RARE: u8 = 3;

/// Each fault's name, and the production step on top of it.
pub(super) fn steps<V: Constant>() -> [(&'static str, StepFn<V>); 4] {
    [
        ("fault:top-row", step::<V, TOP_ROW>),
        ("fault:seam", step::<V, SEAM>),
        ("fault:short-loop", step::<V, SHORT_LOOP>),
        ("fault:rare", step::<V, RARE>),
    ]
}

pub(super) fn subjects() -> [Subject<'static, Puyo>; 4] {
    steps::<Portable>().map(|(name, step)| {
        let on_integers = move |board: &Board| {
            let (popped, after) = step(board.planes.map(Portable));
            (popped.0, after.map(|plane| plane.0))
        };
        Subject::new(name, move |board: &Board| steps_by(*board, on_integers).collect::<Vec<_>>())
    })
}

fn step<V: Constant, const FAULT: u8>(planes: Planes<V>) -> (V, Planes<V>) {
    let (popped, after) = kernel::step(planes.map(Faulty::<V, FAULT>));
    (popped.0, after.map(|plane| plane.0))
}

#[derive(Clone, Copy)]
struct Faulty<V, const FAULT: u8>(V);

impl<V: Constant, const FAULT: u8> Faulty<V, FAULT> {
    fn losing(self, fault: u8, cells: u128) -> V {
        if FAULT == fault { self.0.without(V::constant(cells)) } else { self.0 }
    }
}

macro_rules! unchanged {
    ($($op:ident($($other:ident)?)),*) => {$(
        fn $op(self $(, $other: Self)?) -> Self {
            Faulty(self.0.$op($($other.0)?))
        }
    )*};
}

impl<V: Constant, const FAULT: u8> Lanes for Faulty<V, FAULT> {
    unchanged!(and(other), or(other), xor(other), without(other), up(), right(), increment());

    fn down(self) -> Self {
        Faulty(self.losing(TOP_ROW, geometry::BOTTOM_ROW << (Board::ROWS - 1)).down())
    }

    fn left(self) -> Self {
        Faulty(self.losing(SEAM, geometry::column(4)).left())
    }

    fn average(self, other: Self) -> Self {
        let right = self.0.average(other.0);
        if FAULT != RARE {
            return Faulty(right);
        }
        let mismatch = self.0.xor(V::constant(0x0a6d_09b3_0d56)).and(V::constant(0x0fff_0fff_0fff));
        let wrong = right.without(V::constant(geometry::column(0)));
        Faulty(V::repeat(1, [wrong; 4], |_| mismatch, |_| [right; 4])[0])
    }
}

impl<V: Constant, const FAULT: u8> Vector for Faulty<V, FAULT> {
    fn repeat(
        bound: usize,
        state: Carried<Self>,
        pending: impl Fn(Carried<Self>) -> Self,
        body: impl Fn(Carried<Self>) -> Carried<Self>,
    ) -> Carried<Self> {
        let bound = if FAULT == SHORT_LOOP && bound > 1 { bound - 1 } else { bound };
        let bare = |state: Carried<Self>| state.map(|vector| vector.0);
        V::repeat(bound, bare(state), |s| pending(s.map(Faulty)).0, |s| bare(body(s.map(Faulty))))
            .map(Faulty)
    }
}
