//! The strict text format of both problems: a whole grid, a row a line or all on one line.
//!
//! Line ends, letter case and spacing may vary. Nothing may be left out, so a truncated case never
//! parses.

use crate::ParseError;

/// What to say of a zero byte where text should be.
pub(crate) const ZERO_BYTE: &str = "it has a zero byte, so it may be UTF-16 with no byte-order mark. \
                                    Save it as UTF-8, or as UTF-16 with the mark";

/// The shape and alphabet of a problem's input.
pub(crate) struct GridFormat {
    pub width: usize,
    pub height: usize,
    pub alphabet: &'static str,
    /// What messages call one position.
    pub unit: &'static str,
}

impl GridFormat {
    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// The cells of `text` in reading order, in upper case.
    pub fn cells(&self, text: &str) -> Result<Vec<u8>, ParseError> {
        let mut cells = Vec::with_capacity(self.area());
        let mut rows = Vec::new();
        for (number, line) in (1..).zip(lines(text.trim_start_matches('\u{feff}'))) {
            let start = cells.len();
            for (column, symbol) in (1..).zip(line.chars()).filter(|(_, c)| !c.is_whitespace()) {
                if !self.alphabet.contains(symbol.to_ascii_uppercase()) {
                    return Err(self.unknown_symbol(number, column, symbol));
                }
                cells.push(symbol.to_ascii_uppercase() as u8);
            }
            if cells.len() > start {
                rows.push((number, cells.len() - start));
            }
        }
        self.check_shape(&rows).map(|()| cells)
    }

    pub fn unknown_symbol(&self, line: usize, column: usize, symbol: char) -> ParseError {
        match symbol {
            '\0' => ParseError::on_line(line, ZERO_BYTE),
            _ => ParseError::unknown_symbol(line, column, symbol, self.alphabet),
        }
    }

    /// `rows` holds the number and the cell count of each line that is not blank.
    fn check_shape(&self, rows: &[(usize, usize)]) -> Result<(), ParseError> {
        let wrong = |(line, found), wanted| ParseError::wrong_width(line, found, self.unit, wanted);
        match *rows {
            [] => Err(ParseError::new(format!("no {}s", self.unit))),
            [(_, found)] if found == self.area() => Ok(()),
            [only] => Err(wrong(only, self.area())),
            _ => match rows.iter().find(|&&(_, found)| found != self.width) {
                Some(&ragged) => Err(wrong(ragged, self.width)),
                None if rows.len() == self.height => Ok(()),
                None => Err(ParseError::new(format!("{} rows, not {}", rows.len(), self.height))),
            },
        }
    }
}

/// Splits at LF, CRLF and a lone CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let grid = GridFormat { width: 3, height: 2, alphabet: ".AB", unit: "cell" };
        grid.cells(text).map_or_else(|e| e.to_string(), |cells| String::from_utf8(cells).unwrap())
    }

    #[test]
    fn line_ends_case_and_spacing_may_vary() {
        for text in ["A.B\nBBA\n", "a.b\rbba", "\u{feff}A . B\r\n\r\nB\tB\u{a0}A\r\n", "A.BBBA"] {
            assert_eq!(read(text), "A.BBBA", "{text:?}");
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_cause() {
        assert_eq!(read(" \n"), "no cells");
        assert_eq!(read("A.BBB"), "line 1 has 5 cells, not 6");
        assert_eq!(read("\r\nA.\r\nBBBA"), "line 2 has 2 cells, not 3");
        assert_eq!(read("AAA\nAAA\nAAA"), "3 rows, not 2");
        assert_eq!(read("AAA\nA \x1bA"), "line 2, column 3, \\u{1b} is not one of .AB");
    }
}
