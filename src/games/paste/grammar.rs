use crate::strict::GridFormat;

/// What one problem's cases look like.
pub struct Grammar {
    pub(crate) grid: &'static GridFormat,
    /// The cell that a character stands for, if any.
    pub(crate) cell: fn(char) -> Option<char>,
    /// The cell that fills omitted top rows, if they may be omitted.
    pub(crate) filler: Option<char>,
}

impl Grammar {
    pub(super) fn cells_in(&self, text: &str) -> usize {
        text.chars().filter_map(self.cell).count()
    }
}
