use crate::Error;
use crate::engine::{Halt, Tally};

pub(crate) const LEFT_OUT: &str = "that `only` left out";
/// A pass must have judged at least one case in this many.
const LEAST_SHARE: u64 = 20;

type Predicate<'a, T> = dyn Fn(&T) -> bool + Send + Sync + 'a;

/// The predicates given to `only`.
pub(crate) struct Filter<'a, T: ?Sized>(Vec<Box<Predicate<'a, T>>>);

impl<'a, T: ?Sized> Filter<'a, T> {
    pub fn new() -> Self {
        Filter(Vec::new())
    }

    pub fn add(&mut self, predicate: impl Fn(&T) -> bool + Send + Sync + 'a) {
        self.0.push(Box::new(predicate));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn admit(&self, input: &T) -> Result<(), Halt> {
        if self.0.iter().all(|keeps| keeps(input)) { Ok(()) } else { Err(Halt::Skipped(LEFT_OUT)) }
    }
}

pub(super) fn left_out(tally: &Tally) -> u64 {
    tally.skipped.get(LEFT_OUT).copied().unwrap_or(0)
}

/// A pass on hardly any of the cases says too little to count as one.
pub(super) fn require_enough_kept(tally: &Tally) -> Result<(), Error> {
    let (left_out, taken) = (left_out(tally), tally.taken());
    if (taken - left_out) * LEAST_SHARE >= taken {
        return Ok(());
    }
    Err(Error::new(format!(
        "`only` left out {left_out} of {taken} cases, so a pass would say little. \
         Build the inputs that you want, for instance by sorting them, in place of waiting for them"
    )))
}
