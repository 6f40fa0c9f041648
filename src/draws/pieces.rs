//! The orders in which parts of a list, and lower numbers, are tried.

use std::iter;
use std::ops::Range;

/// How many times `len` is halved before its pieces are single items.
pub(crate) fn levels(len: usize) -> u32 {
    len.next_power_of_two().ilog2()
}

/// `0..len` in about 2^`level` pieces, the last first: what comes later rarely has anything that
/// depends on it. Past single items there are none.
pub(crate) fn pieces(len: usize, level: u32) -> impl Iterator<Item = Range<usize>> + Send + use<> {
    let (size, len) = (len.div_ceil(1 << level).max(1), if level <= levels(len) { len } else { 0 });
    (0..len).step_by(size).rev().map(move |start| start..len.min(start + size))
}

/// The whole, its halves, their halves, and so on.
pub(crate) fn all_pieces(len: usize) -> impl Iterator<Item = Range<usize>> + Send {
    (0..=levels(len)).flat_map(move |level| pieces(len, level))
}

/// Half of `distance`, a quarter, and so on down to 1. Taking each step that works is a bisection.
pub(crate) fn steps(distance: u64) -> impl Iterator<Item = u64> + Send {
    iter::successors(Some(distance.div_ceil(2)), |&step| (step > 1).then(|| step.div_ceil(2)))
        .filter(|&step| step > 0)
}

/// The first of each list, then the second of each, and so on.
pub(crate) fn in_turn<I: Iterator>(lists: Vec<I>) -> impl Iterator<Item = I::Item> {
    let mut waiting = std::collections::VecDeque::from(lists);
    iter::from_fn(move || {
        loop {
            let mut list = waiting.pop_front()?;
            if let Some(item) = list.next() {
                waiting.push_back(list);
                return Some(item);
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_get_finer_down_to_single_items() {
        let all: Vec<_> = all_pieces(5).collect();
        assert_eq!(all, [0..5, 3..5, 0..3, 4..5, 2..4, 0..2, 4..5, 3..4, 2..3, 1..2, 0..1]);
        assert_eq!(all_pieces(0).count() + pieces(5, 4).count(), 0);
    }

    #[test]
    fn steps_halve_and_lists_take_turns() {
        assert!(steps(10).eq([5, 3, 2, 1]) && steps(0).count() == 0);
        assert!(in_turn(vec![0..3, 7..8, 4..6]).eq([0, 7, 4, 1, 5, 2]));
    }
}
