//! **Not a port.** Every puzzle distance, from one sweep backwards over the port's moves.
//!
//! The port needs a large part of a second for a deep state. This table is the oracle where that
//! is too slow, and the port checks the table at every depth.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::puzzle::{DC, DR, DZERO};

/// Tiles in reading order, with 0 for the blank.
pub type Tiles = [u8; 9];

/// The distance to the goal of every state that has one.
pub struct Table {
    distances: HashMap<Tiles, u8>,
    levels: Vec<Vec<Tiles>>,
}

impl Table {
    /// Sweeps the 181,440 solvable states.
    pub fn build() -> Table {
        let goal = [1, 2, 3, 4, 5, 6, 7, 8, 0];
        let mut distances = HashMap::with_capacity(181_440);
        distances.insert(goal, 0);
        let mut levels = Vec::new();
        let mut level = vec![goal];

        while !level.is_empty() {
            let mut next_level = Vec::new();
            for next in level.iter().flat_map(|&tiles| neighbours(tiles)) {
                if let Entry::Vacant(unseen) = distances.entry(next) {
                    unseen.insert(levels.len() as u8 + 1);
                    next_level.push(next);
                }
            }
            levels.push(level);
            level = next_level;
        }
        Table { distances, levels }
    }

    /// The fewest moves to the goal, or `None` if it cannot be reached.
    pub fn distance(&self, tiles: Tiles) -> Option<u32> {
        self.distances.get(&tiles).map(|&distance| distance.into())
    }

    /// The states at distance 0, at distance 1, and so on.
    pub fn levels(&self) -> &[Vec<Tiles>] {
        &self.levels
    }
}

/// The state after the blank moves up, down, left or right (`direction` 0 to 3), if it can.
pub fn moved(mut tiles: Tiles, direction: usize) -> Option<Tiles> {
    let blank = tiles.iter().position(|&tile| tile == 0)? as i32;
    let (row, column) = (blank / 3 + DR[direction], blank % 3 + DC[direction]);
    ((0..3).contains(&row) && (0..3).contains(&column)).then(|| {
        tiles.swap(blank as usize, (blank + DZERO[direction]) as usize);
        tiles
    })
}

/// The states one move away.
pub fn neighbours(tiles: Tiles) -> impl Iterator<Item = Tiles> {
    (0..4).filter_map(move |direction| moved(tiles, direction))
}
