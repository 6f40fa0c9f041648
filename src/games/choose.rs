use std::ops::RangeInclusive;

use arbitrary::Unstructured;

/// Random choices that a generator reads from its bytes. They cannot fail: once the bytes run out, each
/// is the lowest possible, so every loop over them needs a bound of its own.
pub trait Choose {
    /// A number in the range.
    fn between(&mut self, range: RangeInclusive<usize>) -> usize;

    /// A number from 0 up to, but not including, `bound`.
    fn below(&mut self, bound: usize) -> usize {
        self.between(0..=bound - 1)
    }

    /// False once the bytes run out.
    fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == chances - 1
    }

    /// One of the items.
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Puts the items in any order.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.between(0..=last));
        }
    }
}

impl Choose for Unstructured<'_> {
    fn between(&mut self, range: RangeInclusive<usize>) -> usize {
        let lowest = *range.start();
        self.int_in_range(range).unwrap_or(lowest)
    }
}
