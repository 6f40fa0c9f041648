/// The colour of a puyo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// `R`
    Red = 1,
    /// `G`
    Green,
    /// `B`
    Blue,
    /// `P`
    Purple,
    /// `Y`
    Yellow,
}

impl Color {
    /// The five colours.
    pub const ALL: [Color; 5] =
        [Color::Red, Color::Green, Color::Blue, Color::Purple, Color::Yellow];
}

/// Twelve rows of six cells, each empty or holding a puyo. Puyos may float.
///
/// Rows count from the top and columns from the left, both from 0, as in the judge's text. That
/// text is what [`Display`](std::fmt::Display) writes and [`FromStr`](std::str::FromStr) reads.
///
/// ```
/// use twinsolve::puyo::{Board, Color};
///
/// let mut board = Board::EMPTY;
/// board.set(11, 0, Some(Color::Red));
/// assert!(board.to_string().ends_with("......\nR.....\n"));
/// assert_eq!(board.to_string().parse(), Ok(board));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// Plane `i` holds bit `i` of each cell's code: 0 if empty, else its [`Color`]. A column is a
    /// 16-bit lane with the bottom row in bit 0. Every other bit is zero.
    pub(crate) planes: [u128; 3],
}

impl Board {
    /// The number of rows.
    pub const ROWS: usize = 12;
    /// The number of columns.
    pub const COLUMNS: usize = 6;
    /// The board with no puyos.
    pub const EMPTY: Board = Board { planes: [0; 3] };

    /// What a cell holds.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn get(&self, row: usize, column: usize) -> Option<Color> {
        self.code(row, column).checked_sub(1).map(|index| Color::ALL[index])
    }

    /// Fills or empties a cell. Nothing falls.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn set(&mut self, row: usize, column: usize, cell: Option<Color>) {
        let bit = Board::bit(row, column);
        let code = cell.map_or(0, |color| color as u128);
        for (index, plane) in self.planes.iter_mut().enumerate() {
            *plane = *plane & !(1 << bit) | (code >> index & 1) << bit;
        }
    }

    /// The number of puyos.
    pub fn count(&self) -> usize {
        self.occupied().count_ones() as usize
    }

    /// Whether no puyo floats. The judge only sends such boards.
    pub fn is_settled(&self) -> bool {
        self.floating() == 0
    }

    /// The board after every puyo has fallen as far as it can. Nothing pops.
    ///
    /// ```
    /// use twinsolve::puyo::Board;
    ///
    /// let board = Board::from_bottom_rows(&["R.....", "......", "G....B"])?;
    /// assert_eq!(board.heights(), [3, 0, 0, 0, 0, 1]);
    /// assert_eq!(board.settled(), Board::from_bottom_rows(&["R.....", "G....B"])?);
    /// # Ok::<(), twinsolve::ParseError>(())
    /// ```
    #[must_use]
    pub fn settled(&self) -> Board {
        let mut board = *self;
        while let floating @ 1.. = board.floating() {
            board.planes = board.planes.map(|plane| plane & !floating | (plane & floating) >> 1);
        }
        board
    }

    /// For each column, how many cells there are up to its highest puyo, any gaps included.
    pub fn heights(&self) -> [usize; Board::COLUMNS] {
        let lane = |column: usize| (self.occupied() >> (16 * column)) as u16;
        std::array::from_fn(|column| 16 - lane(column).leading_zeros() as usize)
    }

    /// The puyos above a gap. Adding one to a column clears those that stand on the floor.
    fn floating(&self) -> u128 {
        const BOTTOM_ROW: u128 = u128::MAX / 0xffff;
        self.occupied() & (self.occupied() + BOTTOM_ROW)
    }

    pub(crate) fn occupied(&self) -> u128 {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    pub(crate) fn code(&self, row: usize, column: usize) -> usize {
        let bit = Board::bit(row, column);
        (0..3).fold(0, |code, index| code | ((self.planes[index] >> bit & 1) as usize) << index)
    }

    /// Where a cell is in a plane.
    pub(crate) fn bit(row: usize, column: usize) -> usize {
        assert!(row < Board::ROWS && column < Board::COLUMNS, "no cell ({row}, {column})");
        16 * column + (Board::ROWS - 1 - row)
    }
}
