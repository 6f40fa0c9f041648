//! What is asked of the generator, and what it gives.

use bytes::Bytes;
use rand::RngExt;

use super::sizes::Scale;
use crate::engine::seed::Rng;
use crate::format::spec::profile::Profile;

/// All that a drawn input depends on, beside its spec and the dictionary.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub scale: Scale,
    pub pattern: Pattern,
    pub seed: u64,
}

/// What the values of a case are like.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pattern {
    Random,
    /// As in the jury's test with this number. Past the last, it is random.
    Jury(usize),
    /// Uniform, and with no value twice in a list if there is room. Few constraints forbid that.
    Distinct,
    /// Each is the simplest that is allowed.
    Plain,
}

pub(crate) struct Drawn {
    pub text: Bytes,
    pub profile: Profile,
    /// At this [scale](Scale::Items) or any larger one, the same request gives about the same size.
    pub items: usize,
}

impl Request {
    pub fn small(scale: usize, rng: &mut Rng) -> Request {
        Request { scale: Scale::Small(scale), pattern: Pattern::Random, seed: rng.random() }
    }
}
