//! What the kernel needs from a vector.
//!
//! A vector holds one plane of one or more boards: 128 bits a board, as eight 16-bit lanes. A lane
//! is a column, with its bottom cell in bit 0. No operation carries anything between boards.

/// Straight-line operations.
pub(crate) trait Lanes: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`
    fn without(self, other: Self) -> Self;
    /// Moves every bit up one row. Like the other three moves, it shifts in zeros.
    fn up(self) -> Self;
    fn down(self) -> Self;
    /// Moves every lane to the next lower one.
    fn left(self) -> Self;
    fn right(self) -> Self;
    /// Adds 1 to each lane, wrapping.
    fn increment(self) -> Self;
    /// `(self + other + 1) / 2` in each lane, without overflow.
    fn average(self, other: Self) -> Self;
}

/// Three planes, and a fourth vector that goes with them through a loop.
pub(crate) type Carried<V> = [V; 4];

/// Lanes with the kernel's only control flow: a bounded loop, which a prover can unroll.
pub(crate) trait Vector: Lanes {
    /// Applies `body` while any bit of `pending` is set, at most `bound` times.
    fn repeat(
        bound: usize,
        state: Carried<Self>,
        pending: impl Fn(Carried<Self>) -> Self,
        body: impl Fn(Carried<Self>) -> Carried<Self>,
    ) -> Carried<Self>;
}

/// The most boards that any register holds.
pub(crate) const MAX_BOARDS: usize = 4;

/// Lanes in a processor's register.
pub(crate) trait Register: Lanes {
    const BOARDS: usize;

    /// Reads the first `BOARDS` planes.
    fn load(planes: &[u128]) -> Self;
    /// Writes the first `BOARDS` planes.
    fn store(self, planes: &mut [u128]);
    /// Whether any bit is set.
    fn any(self) -> bool;
    /// Whether any bit of the board in `slot` is set.
    fn any_in(self, slot: usize) -> bool;
}

impl<R: Register> Vector for R {
    #[inline(always)]
    fn repeat(
        bound: usize,
        mut state: Carried<R>,
        pending: impl Fn(Carried<R>) -> R,
        body: impl Fn(Carried<R>) -> Carried<R>,
    ) -> Carried<R> {
        for _ in 0..bound {
            if !pending(state).any() {
                break;
            }
            state = body(state);
        }
        state
    }
}
