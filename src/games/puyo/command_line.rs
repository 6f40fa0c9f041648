use std::time::Duration;

use super::Puyo;
use crate::games::Game;
use crate::process::{Judge, JudgeLimits, MEGABYTE};
use crate::puyo::Board;
use crate::text;

impl Game for Puyo {
    fn judge(&self) -> Judge {
        let limits =
            JudgeLimits { time: Some(Duration::from_secs(1)), memory: Some(256 * MEGABYTE) };
        Judge { limits, ..Judge::default() }
    }

    fn size_in_words(&self, board: &Board) -> String {
        text::counted(board.count(), "puyo")
    }
}
