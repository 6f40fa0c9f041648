//! A state as the judge's text.

use std::fmt;
use std::str::FromStr;

use super::State;
use crate::ParseError;
use crate::strict::GridFormat;

pub(crate) const GRID: GridFormat =
    GridFormat { width: 3, height: 3, alphabet: "012345678", unit: "tile" };

impl State {
    /// A state from its tiles in reading order, with 0 for the blank.
    ///
    /// # Errors
    /// If the tiles are not a permutation of 0 to 8.
    pub fn from_tiles(tiles: [u8; 9]) -> Result<State, ParseError> {
        State::pack(tiles).ok_or_else(|| {
            let count = |tile: u8| tiles.iter().filter(|&&other| other == tile).count();
            let missing = (0..9).find(|&tile| count(tile) == 0).unwrap_or_default();
            let surplus = tiles.into_iter().find(|&tile| tile > 8 || count(tile) > 1);
            let fault = match surplus.map(|tile| (tile, count(tile))).unwrap_or_default() {
                (tile @ 9.., _) => format!("{tile} is no tile"),
                (tile, 2) => format!("{tile} appears twice"),
                (tile, times) => format!("{tile} appears {times} times"),
            };
            ParseError::new(format!("{fault} and {missing} is missing"))
        })
    }

    /// Reads exactly nine ASCII digits.
    #[cfg(any(test, feature = "harness"))]
    pub(crate) fn from_cells(cells: &[u8]) -> Option<State> {
        State::pack(<[u8; 9]>::try_from(cells).ok()?.map(|digit| digit.wrapping_sub(b'0')))
    }
}

/// Reads all nine tiles, as three lines or as one. Line ends and spacing may vary.
impl FromStr for State {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<State, ParseError> {
        let cells = GRID.cells(text)?;
        State::from_tiles(std::array::from_fn(|cell| cells[cell] - b'0'))
    }
}

/// Writes the judge's format: three lines of three numbers, each ending in a newline.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().chunks(3).try_for_each(|row| writeln!(f, "{} {} {}", row[0], row[1], row[2]))
    }
}

/// Draws the state, so that a failed assertion or a fuzzer's report can be read.
impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
