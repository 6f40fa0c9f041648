/// One choice that a generator made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Draw {
    /// It chose a number below this. 0 stands for 2^64.
    pub bound: u64,
    pub value: u64,
}

/// What a generator is to draw: each number modulo the bound that it meets, or one of the two below.
/// Past the end it draws at random, or a loop that waits for another value would never end.
pub(crate) type Plan = Vec<u64>;

/// What the generator would have drawn anyway.
#[cfg(feature = "cli")]
pub(crate) const RANDOM: u64 = u64::MAX;
/// The bound, less one.
#[cfg(feature = "cli")]
pub(crate) const LARGEST: u64 = u64::MAX - 1;
