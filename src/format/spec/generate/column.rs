//! Plans all the values of one variable in one list, in the shapes that a jury gives its lists.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::engine::seed::{Rng, pick, pick_weighted};
use crate::format::spec::domain::Order;

/// How the values of a list stand to each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrangement {
    AsDrawn,
    Equal,
    Sorted,
    Reversed,
    /// Sorted, but for one swap.
    NearlySorted,
    /// It rises, and then falls.
    Mountain,
    /// A low value and a high one take turns.
    Alternating,
    /// It repeats its first few values.
    Periodic,
}

impl Arrangement {
    /// Short lists often have these shapes by chance, and long ones never.
    pub fn any(is_short: bool, rng: &mut Rng) -> Arrangement {
        use Arrangement::*;
        let shaped = [Equal, Sorted, Reversed, NearlySorted, Mountain, Alternating, Periodic];
        let shaped = pick(&shaped, rng);
        pick_weighted(&[(if is_short { 5 } else { 1 }, AsDrawn), (1, shaped)], rng)
    }

    /// Distinct values keep only the order of a shape.
    pub fn apply(self, values: &mut [i64], are_distinct: bool, rng: &mut Rng) {
        let len = values.len();
        match self {
            _ if len < 2 => {}
            Arrangement::AsDrawn => {}
            Arrangement::Equal | Arrangement::Periodic if !are_distinct => {
                let period = if self == Arrangement::Equal { 1 } else { rng.random_range(2..=5) };
                (period..len).for_each(|at| values[at] = values[at - period]);
            }
            Arrangement::Alternating if !are_distinct => {
                let ends = [values.iter().min(), values.iter().max()].map(|end| *end.unwrap_or(&0));
                values.iter_mut().enumerate().for_each(|(at, value)| *value = ends[at % 2]);
            }
            _ => {
                values.sort_unstable();
                self.rearrange_sorted(values, rng);
            }
        }
    }

    fn rearrange_sorted(self, values: &mut [i64], rng: &mut Rng) {
        let (len, sorted) = (values.len(), || values.to_vec());
        let from_places = |place_of: &dyn Fn(usize) -> usize| {
            let sorted = sorted();
            Vec::from_iter((0..len).map(|at| sorted[place_of(at)]))
        };
        match self {
            Arrangement::Reversed => values.reverse(),
            Arrangement::NearlySorted => {
                values.swap(rng.random_range(0..len), rng.random_range(0..len))
            }
            Arrangement::Mountain => {
                let mountain = from_places(&|at| (2 * at).min(2 * (len - at) - 1));
                values.copy_from_slice(&mountain);
            }
            Arrangement::Alternating => {
                let zigzag = from_places(&|at| if at % 2 == 0 { at / 2 } else { len - 1 - at / 2 });
                values.copy_from_slice(&zigzag);
            }
            Arrangement::Periodic => values.rotate_left(1),
            _ => {}
        }
    }
}

/// Puts `values` in the order that a spec demands. For a strict one, they must have been drawn from a
/// range that ends `values.len() - 1` below the legal one, since each is raised by its place.
pub(super) fn put_in_order(values: &mut [i64], Order { is_rising, is_strict }: Order) {
    values.sort_unstable();
    if is_strict {
        values.iter_mut().zip(0..).for_each(|(value, place)| *value += place);
    }
    if !is_rising {
        values.reverse();
    }
}

/// Distinct values in random order, from `values` as [`put_in_order`] takes them for a strict order.
pub(super) fn make_distinct(values: &mut [i64], rng: &mut Rng) {
    put_in_order(values, Order { is_rising: true, is_strict: true });
    values.shuffle(rng);
}
