//! Sources of cases, and the order in which they take turns.

use super::seed::{self, Rng};
use super::{Cancelled, Halt};

/// All that a generated case may depend on.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub seed: u64,
    /// The place of the case among all that are generated.
    pub index: u64,
    /// How many turns its source has had before.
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
    /// If `make` gives no case, the turn goes to the next [fallback](Source::fallback) in the list.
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

/// Gives sources their turns, round after round. A case depends only on the seed and its index, so
/// any job or shard can make any of them.
pub(crate) struct Schedule<'a, C> {
    seed: u64,
    /// The cases that come before the first round.
    opening: Vec<C>,
    sources: Vec<Source<'a, C>>,
    round: Vec<Slot>,
}

/// One turn in a round.
#[derive(Clone, Copy)]
struct Slot {
    source: usize,
    /// How many turns that source has had earlier in the round.
    earlier: u64,
}

impl<'a, C: Clone> Schedule<'a, C> {
    pub fn new(seed: u64, sources: Vec<Source<'a, C>>) -> Self {
        let mut round = Vec::new();
        for (source, Source { weight, .. }) in sources.iter().enumerate() {
            round.extend((0..*weight).map(|earlier| Slot { source, earlier }));
        }
        // Each source's turns are spread evenly over the round, so that a short search meets them all.
        let moment = |slot: &Slot| (slot.earlier as f64 + 0.5) / sources[slot.source].weight as f64;
        round.sort_by(|a, b| moment(a).total_cmp(&moment(b)));
        Schedule { seed, opening: Vec::new(), sources, round }
    }

    pub fn opening_with(self, opening: Vec<C>) -> Self {
        Schedule { opening, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.round.is_empty()
    }

    pub fn case(&self, index: u64, cancelled: Cancelled<'_>) -> Result<Sourced<C>, Halt> {
        const NONE_MADE: Halt = Halt::Skipped("that could not be made");
        if let Some(case) = usize::try_from(index).ok().and_then(|index| self.opening.get(index)) {
            return Ok(Sourced { case: case.clone(), source: None });
        }
        let (place, turn) = self.turn(index).ok_or(NONE_MADE)?;
        let fallback = self.sources[place + 1..].iter().find(|source| source.is_fallback);
        for source in [&self.sources[place]].into_iter().chain(fallback) {
            if let Some(case) = (source.make)(turn, cancelled)? {
                return Ok(Sourced { case, source: source.name });
            }
        }
        Err(NONE_MADE)
    }

    /// How many cases it takes to get through all those that are [owed](Source::owing), in whole rounds.
    pub fn cases_until_paid(&self) -> u64 {
        let rounds = self.sources.iter().map(|source| source.owed.div_ceil(source.weight));
        match rounds.max() {
            None | Some(0) => 0,
            Some(rounds) => self.opening.len() as u64 + rounds * self.round.len() as u64,
        }
    }

    pub fn is_owed(&self, index: u64) -> bool {
        self.turn(index).is_some_and(|(place, turn)| turn.nth < self.sources[place].owed)
    }

    /// The place in the list of the source whose turn this is.
    fn turn(&self, index: u64) -> Option<(usize, Turn)> {
        let (scheduled, len) =
            (index.checked_sub(self.opening.len() as u64)?, self.round.len() as u64);
        let Slot { source, earlier } = self.round[scheduled.checked_rem(len)? as usize];
        let nth = scheduled / len * self.sources[source].weight + earlier;
        Some((source, Turn { seed: self.seed, index, nth }))
    }
}
