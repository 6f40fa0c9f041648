//! Reading and writing a game's cases in the forms that people use.

use crate::games::paste::{self, Grammar};
use crate::{ParseError, Problem, text};

/// A pasted case.
pub struct PastedCase<C> {
    /// The case itself.
    pub case: C,
    /// What was assumed on the way.
    pub notes: Vec<String>,
    /// The answer that stood below it.
    pub stated_answer: Option<i64>,
}

/// The ways to write a grid, beyond the judge's format.
pub trait Notation: Problem {
    /// How pasted cases are read.
    fn grammar(&self) -> &'static Grammar;

    /// Reads exactly the cells, with no spacing, quickly.
    fn parse_cells(&self, cells: &[u8]) -> Option<Self::Case>;

    /// Reads one case as people paste it.
    fn read_pasted(&self, text: &str) -> Result<PastedCase<Self::Case>, ParseError> {
        let pasted = paste::read(self.grammar(), text)?;
        let case = self.parse(&pasted.cells)?;
        let mut notes = Vec::new();
        if pasted.rows_added > 0 {
            notes.push(format!("added {} on top", text::counted(pasted.rows_added, "empty row")));
        }
        if self.legalize(&case) != case {
            notes.push("some cells float, and the judge never sends such a board".to_owned());
        }
        Ok(PastedCase { case, notes, stated_answer: pasted.stated_answer })
    }

    /// Reads a line of a batch: every cell, or rows joined by slashes as [`compact`](Self::compact) writes.
    /// Also says whether top rows were left out.
    fn parse_line(&self, line: &str) -> Result<(Self::Case, bool), ParseError> {
        if !line.contains(['/', ',']) {
            return Ok((self.parse(line)?, false));
        }
        let (grid, pasted) = (self.grammar().grid, paste::read(self.grammar(), line)?);
        let (case, rows) = (self.parse(&pasted.cells)?, grid.height - pasted.rows_added);
        let is_compact = rows > 1 && line.trim().eq_ignore_ascii_case(&self.compact(&case));
        // Any other short line is more likely cut off, or a part of a case that has a row a line.
        if rows < grid.height && !is_compact {
            return Err(ParseError::wrong_width(1, rows * grid.width, grid.unit, grid.area()));
        }
        Ok((case, rows < grid.height))
    }

    /// The cells of each row, with no spacing.
    fn rows(&self, case: &Self::Case) -> Vec<String> {
        self.print(case).lines().map(|row| row.replace(' ', "")).collect()
    }

    /// A case as a line of a batch.
    fn line(&self, case: &Self::Case) -> String {
        self.print(case).split_whitespace().collect()
    }

    /// A case on one line, for people: rows joined by slashes, without empty top rows.
    fn compact(&self, case: &Self::Case) -> String {
        let rows = self.rows(case);
        let is_empty = |row: &&String| row.chars().all(|cell| Some(cell) == self.grammar().filler);
        rows[rows.iter().take_while(is_empty).count().min(rows.len() - 1)..].join("/")
    }
}
