use crate::games::paste::{self, Grammar};
use crate::{ParseError, Problem, text};

/// A pasted case.
pub struct Reading<C> {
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
    fn read_pasted(&self, text: &str) -> Result<Reading<Self::Case>, ParseError> {
        let pasted = paste::read(self.grammar(), text)?;
        let case = self.parse(&pasted.cells)?;
        let mut notes = Vec::new();
        if pasted.rows_added > 0 {
            notes.push(format!("added {} on top", text::counted(pasted.rows_added, "empty row")));
        }
        if self.legalize(&case) != case {
            notes.push("some cells float, and the judge never sends such a board".to_owned());
        }
        Ok(Reading { case, notes, stated_answer: pasted.stated_answer })
    }

    /// Reads a line of a batch: every cell, or rows joined by slashes as [`compact`](Self::compact) writes.
    fn parse_line(&self, line: &str) -> Result<Self::Case, ParseError> {
        if !line.contains(['/', ',']) {
            return self.parse(line);
        }
        let (grid, pasted) = (self.grammar().grid, paste::read(self.grammar(), line)?);
        let rows = grid.height - pasted.rows_added;
        let top = &pasted.cells[pasted.rows_added * grid.width..][..grid.width];
        let is_compact = line.contains('/')
            && !line.trim_end().ends_with('/')
            && top.chars().any(|cell| Some(cell) != self.grammar().filler);
        // Else it is more likely a truncated line, or a part of a case that has a row a line.
        if rows < grid.height && !(is_compact && rows > 1) {
            return Err(ParseError::wrong_width(1, rows * grid.width, grid.unit, grid.area()));
        }
        self.parse(&pasted.cells)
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
