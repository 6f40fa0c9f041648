//! Which cases a run tries, and in what order.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

/// A case that was not generated.
#[derive(Clone, Debug)]
pub(crate) struct Listed<C> {
    pub case: C,
    /// What to call it.
    pub name: String,
    /// What a summary counts it under, if the problem has several sources.
    pub source: Option<&'static str>,
    pub file: Option<PathBuf>,
    /// The answer in the `.out` file beside it.
    pub stored_answer: Option<String>,
}

impl<C> Listed<C> {
    pub fn unnamed(case: C) -> Self {
        Listed { case, name: String::new(), source: None, file: None, stored_answer: None }
    }
}

/// Every `count`-th case of a run, starting with number `index`. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// How many of `total` cases are this shard's.
    pub fn share(self, total: u64) -> u64 {
        total.saturating_sub(self.index - 1).div_ceil(self.count)
    }

    /// Where this shard's `nth` case is in the whole run.
    pub fn position(self, nth: u64) -> u64 {
        nth * self.count + self.index - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index @ 1.., count)) if index <= count => Ok(Shard { index, count }),
            _ => Err("a shard is I/N, with I from 1 to N"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_together_cover_each_case_once() {
        for (total, count) in [(0, 1), (10, 1), (10, 3), (2, 5), (12, 4)] {
            let shards =
                (1..=count).map(|index| format!("{index}/{count}").parse::<Shard>().unwrap());
            let positions =
                |shard: Shard| (0..shard.share(total)).map(move |nth| shard.position(nth));
            let mut covered: Vec<u64> = shards.flat_map(positions).collect();
            covered.sort();
            assert_eq!(covered, (0..total).collect::<Vec<_>>());
        }
    }

    #[test]
    fn only_a_shard_in_range_parses() {
        assert_eq!("2/3".parse::<Shard>().unwrap().to_string(), "2/3");
        for nonsense in ["3/2", "0/2", "1/0", "1", "a/b", "-1/2"] {
            assert!(nonsense.parse::<Shard>().is_err(), "{nonsense}");
        }
    }
}
