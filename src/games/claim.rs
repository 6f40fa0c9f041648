//! The statements that `verify` proves or tests.

use std::ops::ControlFlow;

use super::Game;
use crate::engine::Shard;
use crate::engine::scan::{self, scan};
use crate::library::typed::counterexample;
use crate::{Counterexample, Error, Subject};

/// A statement that holds if each of its parts does.
pub(crate) struct Claim<C> {
    pub name: &'static str,
    pub statement: String,
    pub method: Method,
    /// What the parts cover, in words.
    pub size: String,
    pub parts: u64,
    pub check: Box<dyn Fn(u64) -> Result<(), Refutation<C>> + Sync>,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    Sat,
    Exhaustion,
    /// Covers every value of each lane, but not every combination of lanes.
    PerLane,
    /// Covers only some inputs, so it proves nothing.
    Test,
}

impl Method {
    pub fn proves(self) -> bool {
        matches!(self, Method::Sat | Method::Exhaustion)
    }
}

pub(crate) struct Refutation<C> {
    /// An input on which the claim fails, if it is about inputs.
    pub case: Option<C>,
    /// The solver that fails it, if one was run.
    pub solver: Option<String>,
    pub detail: String,
}

impl<C> Refutation<C> {
    pub fn unless(
        holds: bool,
        case: Option<C>,
        detail: impl FnOnce() -> String,
    ) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Refutation { case, solver: None, detail: detail() }) }
    }
}

/// Which claims `verify` is asked for.
pub(crate) struct Request<'a> {
    pub solver: Option<&'a str>,
    pub literal: bool,
    pub cases: Option<u64>,
}

pub(crate) trait Verifiable: Game {
    fn claims(request: &Request<'_>) -> Result<Vec<Claim<Self::Case>>, Error>;
}

impl<C: Send> Claim<C> {
    /// Checks this shard's parts, and gives the first refutation.
    pub fn settle(&self, shard: Shard, tick: impl Fn() + Sync) -> Option<Refutation<C>> {
        let work = |nth, _: &dyn Fn() -> bool| match (self.check)(shard.position(nth)) {
            Ok(()) => ControlFlow::Continue(None),
            Err(refutation) => ControlFlow::Break(Some(refutation)),
        };
        let mut last = None;
        scan(
            scan::all_cores(),
            0..shard.share(self.parts),
            || false,
            work,
            |result| {
                tick();
                last = result;
            },
        );
        last
    }
}

/// The usual check of one case, as a part of a claim.
pub(crate) fn agrees<G: Game>(
    game: &G,
    subjects: &[Subject<'static, G>],
    case: &G::Case,
) -> Result<(), Refutation<G::Case>> {
    let (solver, detail) = match counterexample(game, subjects, case, None) {
        Ok(None) => return Ok(()),
        Ok(Some(Counterexample { subject, expected, actual, detail, .. })) => {
            let actual = actual.as_deref().unwrap_or("no answer");
            let words = format!("{subject} gives {actual}, the reference {expected}. {detail}");
            (Some(subject), words.trim_end().to_owned())
        }
        Err(error) => (None, error.to_string()),
    };
    Err(Refutation { case: Some(case.clone()), solver, detail })
}
