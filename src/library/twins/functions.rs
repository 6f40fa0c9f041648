//! A user's functions as ones of a case. This is all that needs the input's type.

use std::fmt::Debug;

use arbitrary::{Arbitrary, Unstructured};

use super::case::Case;
use super::input_type::Consume;
use crate::Error;
use crate::library::in_process::Filter;
use crate::library::type_graph::Consumed;

type Function<'a, A> = Box<dyn Fn(&Case) -> Result<A, Error> + Send + Sync + 'a>;

pub(super) struct Functions<'a, A> {
    pub fast: Function<'a, A>,
    pub slow: Function<'a, A>,
    pub filter: Filter<'a, Case>,
    pub read: Consume,
}

impl<'a, A> Functions<'a, A> {
    pub fn new<T: for<'b> Arbitrary<'b> + Debug>(
        fast: impl Fn(&T) -> A + Send + Sync + 'a,
        slow: impl Fn(&T) -> A + Send + Sync + 'a,
    ) -> Self {
        Functions {
            fast: Box::new(move |case| Ok(fast(&input(case)?))),
            slow: Box::new(move |case| Ok(slow(&input(case)?))),
            filter: Filter::new(),
            read: read::<T>,
        }
    }
}

pub(super) fn input<T: for<'b> Arbitrary<'b>>(case: &Case) -> Result<T, Error> {
    T::arbitrary(&mut Unstructured::new(&case.bytes))
        .map_err(|_| Error::new("the input's `Arbitrary` does not make the same of the same bytes"))
}

fn read<T: for<'b> Arbitrary<'b> + Debug>(bytes: &[u8]) -> Consumed {
    Consumed::of(bytes, |source| Some(format!("{:?}", T::arbitrary(source).ok()?)))
}
