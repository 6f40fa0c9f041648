use std::time::Duration;

use super::{Puzzle, oracle};
use crate::games::Game;
use crate::process::{Judge, JudgeLimits, MEGABYTE};
use crate::puzzle::State;

impl Game for Puzzle {
    fn judge(&self) -> Judge {
        let limits =
            JudgeLimits { time: Some(Duration::from_secs(1)), memory: Some(32 * MEGABYTE) };
        Judge { limits, jvm_memory: Some(256 * MEGABYTE), ..Judge::default() }
    }

    fn size_in_words(&self, state: &State) -> String {
        oracle::depth(*state).map_or("unsolvable".to_owned(), |depth| format!("depth {depth}"))
    }
}
