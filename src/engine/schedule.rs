//! Sources of cases, and the order in which they take turns.

use std::ops::Range;
use std::time::Duration;

use super::seed::{self, Rng};
use super::{Cancelled, Halt};

/// All that a generated case may depend on.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub seed: u64,
    /// The place of the case among all that are generated.
    pub index: u64,
    /// How many turns its source has had before, in its phase.
    pub nth: u64,
}

impl Turn {
    pub fn rng(self) -> Rng {
        seed::rng(self.seed, self.index)
    }

    /// The first of `items` on a source's first turn, the second on its second, and so on round.
    pub fn cycle<T: Copy>(self, items: &[T]) -> T {
        items[(self.nth % items.len() as u64) as usize]
    }
}

type Make<'a, C> = dyn Fn(Turn, Cancelled<'_>) -> Result<Option<C>, Halt> + Send + Sync + 'a;

/// One way to make cases.
pub(crate) struct Source<'a, C> {
    make: Box<Make<'a, C>>,
    name: Option<&'static str>,
    weight: u64,
    owed: u64,
    is_fallback: bool,
}

#[cfg_attr(not(any(feature = "cli", test)), expect(dead_code))]
impl<'a, C> Source<'a, C> {
    /// If `make` gives no case, the turn goes to the [fallbacks](Source::fallback) after it in the list.
    pub fn new(
        make: impl Fn(Turn, Cancelled<'_>) -> Result<Option<C>, Halt> + Send + Sync + 'a,
    ) -> Self {
        Source { make: Box::new(make), name: None, weight: 1, owed: 0, is_fallback: false }
    }

    /// A summary counts its cases under this name.
    pub fn named(self, name: &'static str) -> Self {
        Source { name: Some(name), ..self }
    }

    /// It gets this many turns in each round, in place of one.
    pub fn weight(self, weight: u64) -> Self {
        Source { weight, ..self }
    }

    /// A default search does not pass until it has tried this many of its cases, however long that
    /// takes, and no other source may crowd them out.
    pub fn owing(self, owed: u64) -> Self {
        Source { owed, ..self }
    }

    /// It also takes the turns for which a source before it in the list has no case.
    pub fn fallback(self) -> Self {
        Source { is_fallback: true, ..self }
    }
}

/// A generated case, and the name of its source if that has one.
pub(crate) struct Sourced<C> {
    pub case: C,
    pub source: Option<&'static str>,
}

/// Some sources that take turns, round after round, for a number of cases.
pub(crate) struct Phase<'a, C> {
    sources: Vec<Source<'a, C>>,
    round: Vec<Slot>,
    cases: u64,
    /// The share of a search's time after which it gives way to the next phase.
    until: f64,
}

/// One turn in a round.
#[derive(Clone, Copy)]
struct Slot {
    source: usize,
    /// How many turns that source has had earlier in the round.
    earlier: u64,
}

impl<'a, C> Phase<'a, C> {
    /// It has no end.
    pub fn new(sources: Vec<Source<'a, C>>) -> Self {
        let mut round = Vec::new();
        for (source, Source { weight, .. }) in sources.iter().enumerate() {
            round.extend((0..*weight).map(|earlier| Slot { source, earlier }));
        }
        // Each source's turns are spread evenly over the round, so that a short search meets them all.
        let moment = |slot: &Slot| (slot.earlier as f64 + 0.5) / sources[slot.source].weight as f64;
        round.sort_by(|a, b| moment(a).total_cmp(&moment(b)));
        let cases = if round.is_empty() { 0 } else { u64::MAX };
        Phase { sources, round, cases, until: 1.0 }
    }

    /// It ends after this many cases, or as many as it owes. With a time limit it also ends once the
    /// search has used the share `until` of that.
    #[cfg(any(feature = "cli", test))]
    pub fn ending(self, cases: u64, until: f64) -> Self {
        Phase { cases: self.cases.min(cases.max(self.cases_until_paid())), until, ..self }
    }

    fn cases_until_paid(&self) -> u64 {
        let owing = self.sources.iter().filter(|source| source.owed > 0);
        let rounds = owing.map(|source| source.owed.div_ceil(source.weight)).max();
        rounds.unwrap_or(0) * self.round.len() as u64
    }
}

/// Says which source makes each generated case. A case depends only on the seed and its index, so any
/// job or shard can make any of them.
pub(crate) struct Schedule<'a, C> {
    seed: u64,
    /// The cases that come before the first round.
    opening: Vec<C>,
    /// Only the first may have sources that are owed cases.
    phases: Vec<Phase<'a, C>>,
    /// If it has one, a default search goes on for this long, and not for a number of cases.
    pub usual_time: Option<Duration>,
}

impl<'a, C: Clone> Schedule<'a, C> {
    pub fn new(seed: u64, sources: Vec<Source<'a, C>>) -> Self {
        Schedule::in_phases(seed, vec![Phase::new(sources)], None)
    }

    pub fn in_phases(seed: u64, phases: Vec<Phase<'a, C>>, usual_time: Option<Duration>) -> Self {
        Schedule { seed, opening: Vec::new(), phases, usual_time }
    }

    pub fn opening_with(self, opening: Vec<C>) -> Self {
        Schedule { opening, ..self }
    }

    #[cfg(feature = "cli")]
    pub fn is_empty(&self) -> bool {
        self.len() == Some(0)
    }

    /// How many cases it has, if it has an end.
    pub fn len(&self) -> Option<u64> {
        self.phases().last().map(|(indexes, _)| indexes.end).filter(|&end| end < u64::MAX)
    }

    /// The indexes of each phase's cases, and the share of the time at which it ends.
    pub fn phases(&self) -> impl Iterator<Item = (Range<u64>, f64)> {
        let (mut start, mut end) = (0, self.opening.len() as u64);
        self.phases.iter().map(move |phase| {
            end = end.saturating_add(phase.cases);
            (std::mem::replace(&mut start, end)..end, phase.until)
        })
    }

    pub fn case(&self, index: u64, cancelled: Cancelled<'_>) -> Result<Sourced<C>, Halt> {
        const NONE_MADE: Halt = Halt::Skipped("that could not be made");
        if let Some(case) = usize::try_from(index).ok().and_then(|index| self.opening.get(index)) {
            return Ok(Sourced { case: case.clone(), source: None });
        }
        let ([own, later @ ..], turn) = self.turn(index).ok_or(NONE_MADE)? else {
            return Err(NONE_MADE);
        };
        for source in [own].into_iter().chain(later.iter().filter(|source| source.is_fallback)) {
            if let Some(case) = (source.make)(turn, cancelled)? {
                return Ok(Sourced { case, source: source.name });
            }
        }
        Err(NONE_MADE)
    }

    /// How many cases it takes to get through all those that are [owed](Source::owing), in whole rounds.
    pub fn cases_until_paid(&self) -> u64 {
        match self.phases[0].cases_until_paid() {
            0 => 0,
            cases => self.opening.len() as u64 + cases,
        }
    }

    pub fn is_owed(&self, index: u64) -> bool {
        self.turn(index).is_some_and(|(sources, turn)| turn.nth < sources[0].owed)
    }

    /// The source whose turn this is, with those after it in its list.
    fn turn(&self, index: u64) -> Option<(&[Source<'a, C>], Turn)> {
        let mut scheduled = index.checked_sub(self.opening.len() as u64)?;
        for Phase { sources, round, cases, .. } in &self.phases {
            if scheduled < *cases {
                let len = round.len() as u64;
                let Slot { source, earlier } = round[(scheduled % len) as usize];
                let nth = scheduled / len * sources[source].weight + earlier;
                return Some((&sources[source..], Turn { seed: self.seed, index, nth }));
            }
            scheduled -= cases;
        }
        None
    }
}
