//! The ten planted bugs, through `twins`.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arbitrary::Arbitrary;

use crate::planted::{lists, structures, values};
use crate::{Bug, Effort};

macro_rules! bugs {
    ($($group:ident::$name:ident),*) => {
        vec![$((
            stringify!($name),
            Box::new(|seed| check($group::$name::fast, $group::$name::slow, seed)),
        )),*]
    };
}

pub fn bugs() -> Vec<Bug> {
    bugs![
        lists::search,
        lists::sort,
        lists::codec,
        lists::seam,
        structures::map,
        structures::intervals,
        structures::tree,
        structures::matrix,
        values::parser,
        values::mean
    ]
}

pub fn check<T, A>(fast: fn(&T) -> A, slow: fn(&T) -> A, seed: u64) -> Option<Effort>
where
    T: for<'a> Arbitrary<'a> + Debug,
    A: PartialEq + Debug,
{
    let calls = AtomicU64::new(0);
    let counted = |input: &T| {
        calls.fetch_add(1, Relaxed);
        fast(input)
    };
    // One job makes no call that is then thrown away.
    let outcome = twinsolve::twins(counted, slow).seed(seed).jobs(1).run().unwrap();
    Some(Effort {
        cases_to_find: outcome.cases(),
        runs_to_shrink: calls.load(Relaxed) - outcome.cases(),
        final_size: format!("{:?}", outcome.input()?).len() as u64,
    })
}
