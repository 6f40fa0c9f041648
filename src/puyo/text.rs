//! A board as the judge's text.

use std::array;
use std::fmt;
use std::str::FromStr;

use super::Board;
use crate::ParseError;
use crate::strict::GridFormat;

pub(crate) const GRID: GridFormat =
    GridFormat { width: Board::COLUMNS, height: Board::ROWS, alphabet: ".RGBPY", unit: "cell" };

/// For each byte, the three bits of its code in lanes 0 to 2; or a bit in lane 3 if it is no cell.
const SPREAD_CODES: [u64; 256] = {
    let mut table = [1 << 48; 256];
    table[b'.' as usize] = 0;
    table[b'R' as usize] = 0x0000_0000_0001;
    table[b'G' as usize] = 0x0000_0001_0000;
    table[b'B' as usize] = 0x0000_0001_0001;
    table[b'P' as usize] = 0x0001_0000_0000;
    table[b'Y' as usize] = 0x0001_0000_0001;
    table
};

fn is_cell(byte: u8) -> bool {
    GRID.alphabet.as_bytes().contains(&byte)
}

impl Board {
    /// A board from its lowest rows, top first. The rows above them are empty.
    ///
    /// # Errors
    /// If there are more than 12 rows, or one is not six cells from `.RGBPY`.
    pub fn from_bottom_rows(rows: &[&str]) -> Result<Board, ParseError> {
        let missing = Board::ROWS.saturating_sub(rows.len());
        // Padding goes last, so that an error's line is the caller's.
        let mut cells = GRID.cells(&(rows.join("\n") + &"\n......".repeat(missing)))?;
        cells.rotate_right(missing * Board::COLUMNS);
        Ok(Board::from_cells(&cells).expect("the grid has checked shape and alphabet"))
    }

    /// A board from the bytes `.RGBPY`, top row first, as [`to_rows`](Board::to_rows) gives them.
    ///
    /// # Errors
    /// If a cell is any other byte. The error's line is its row, counted from 1.
    pub fn from_rows(rows: [[u8; Board::COLUMNS]; Board::ROWS]) -> Result<Board, ParseError> {
        let cells = rows.as_flattened();
        Board::from_cells(cells).ok_or_else(|| {
            let at = cells.iter().position(|&cell| !is_cell(cell)).unwrap_or_default();
            let (row, column) = (at / Board::COLUMNS + 1, at % Board::COLUMNS + 1);
            ParseError::unknown_symbol(row, column, cells[at].into(), GRID.alphabet)
        })
    }

    /// A board from its columns, left first. Each is bytes from `.RGBPY`, **bottom first**. The cells
    /// above them, and any further columns, are empty.
    ///
    /// ```
    /// use twinsolve::puyo::Board;
    ///
    /// let board = Board::from_columns(&["RRG", "", "B"])?;
    /// assert_eq!(board, Board::from_bottom_rows(&["G.....", "R.....", "R.B..."])?);
    /// # Ok::<(), twinsolve::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If there are more than 6 columns, or one has more than 12 cells or any other byte.
    pub fn from_columns(columns: &[impl AsRef<[u8]>]) -> Result<Board, ParseError> {
        if columns.len() > Board::COLUMNS {
            return Err(ParseError::new(format!("{} columns, not 6 or fewer", columns.len())));
        }
        let mut rows = Board::EMPTY.to_rows();
        for (column, cells) in columns.iter().map(AsRef::as_ref).enumerate() {
            let fault = |cause| Err(ParseError::new(format!("column {} {cause}", column + 1)));
            if let Some(other) = cells.iter().find(|&&cell| !is_cell(cell)) {
                let (other, alphabet) = (other.escape_ascii(), GRID.alphabet);
                return fault(format!("has {other}, which is not one of {alphabet}"));
            } else if cells.len() > Board::ROWS {
                return fault(format!("has {} cells, not 12 or fewer", cells.len()));
            }
            rows.iter_mut().rev().zip(cells).for_each(|(row, &cell)| row[column] = cell);
        }
        Board::from_rows(rows)
    }

    /// The cells as the bytes `.RGBPY`, top row first.
    pub fn to_rows(&self) -> [[u8; Board::COLUMNS]; Board::ROWS] {
        let letter = |row, column| GRID.alphabet.as_bytes()[self.code(row, column)];
        array::from_fn(|row| array::from_fn(|column| letter(row, column)))
    }

    /// Reads exactly 72 bytes from `.RGBPY`, without a branch on any of them.
    pub(crate) fn from_cells(cells: &[u8]) -> Option<Board> {
        let cells: &[u8; 72] = cells.try_into().ok()?;
        let columns: [u64; Board::COLUMNS] = array::from_fn(|column| {
            let code = |row| SPREAD_CODES[usize::from(cells[row * Board::COLUMNS + column])];
            (0..Board::ROWS).fold(0, |above, row| above << 1 | code(row))
        });
        let plane = |index: usize| {
            let lanes = columns.iter().rev().map(|column| (column >> (16 * index)) as u16);
            lanes.fold(0, |plane, lane| plane << 16 | u128::from(lane))
        };
        let all_cells = columns.iter().fold(0, |any, column| any | column) >> 48 == 0;
        all_cells.then(|| Board { planes: [plane(0), plane(1), plane(2)] })
    }
}

/// Reads all 72 cells, as 12 lines or as one. Line ends, letter case and spacing may vary.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Board, ParseError> {
        Ok(Board::from_cells(&GRID.cells(text)?).expect("the grid has checked shape and alphabet"))
    }
}

/// Writes the judge's format: 12 lines of 6 cells, each ending in a newline.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_rows().iter().try_for_each(|row| writeln!(f, "{}", row.escape_ascii()))
    }
}

/// Draws the board, so that a failed assertion or a fuzzer's report can be read.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
