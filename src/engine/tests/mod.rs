//! The engine on a toy problem, through the adapter that [`Check`](crate::Check) uses.

mod corpus;
mod diagnose;
mod evaluate;
mod schedule;
mod search;
mod shrink;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Attempt, Executor, Failure, Halt, Monitor, Reply, Target};
use crate::library::typed::Typed;
use crate::library::typed::toy::Sum;

type Toy = Typed<'static, Sum>;

/// A subject that sees how it is asked, as a program does.
struct Scripted<F>(F);

fn scripted(
    script: impl Fn(&Vec<u8>, Attempt<'_>) -> Result<Reply<u32>, Halt> + Sync,
) -> impl Executor<Toy> {
    Scripted(script)
}

impl<F: Fn(&Vec<u8>, Attempt<'_>) -> Result<Reply<u32>, Halt> + Sync> Executor<Toy>
    for Scripted<F>
{
    fn name(&self) -> &str {
        "scripted"
    }

    fn execute(&self, _: &Toy, case: &Vec<u8>, attempt: Attempt<'_>) -> Result<Reply<u32>, Halt> {
        (self.0)(case, attempt)
    }
}

impl Monitor for AtomicBool {
    fn interrupted(&self) -> bool {
        self.load(Relaxed)
    }
}

fn failure<T: Target>(
    target: &T,
    subject: &dyn Executor<T>,
    case: &T::Case,
) -> Option<Arc<Failure<T>>> {
    super::evaluate(target, &[subject], case, Attempt::FULL).unwrap().failure().cloned()
}
