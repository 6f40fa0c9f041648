//! One line, or a part of one, with its decoration taken off.

use super::Grammar;
use crate::ParseError;

/// What may stand between cells, by kind. The first always ends a row, and the last is only spacing.
pub(super) const SEPARATORS: [&str; 5] = ["/\n", "[]{}()", "\"'`", COMMAS, " \\&"];
pub(super) const COMMAS: &str = ",;|+";

const COMMENT_OPENERS: [&str; 12] =
    ["<!--", "//!", "///", "//", "/*", "--", "#", "*", ">", "%", "- ", " "];
const COMMENT_CLOSERS: [&str; 3] = ["*/", "-->", " "];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Blank,
    /// A code fence, or nothing but brackets and the like.
    Frame,
    /// A line of a ruled table.
    Rule,
    /// Cells, and nothing else but separators.
    Cells,
    Prose,
}

#[derive(Clone)]
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// For each character, its column in the original line.
    columns: Vec<usize>,
    pub kind: Kind,
}

pub(super) fn is_separator(symbol: char) -> bool {
    SEPARATORS.iter().any(|kind| kind.contains(symbol))
}

impl Line {
    pub fn new(grammar: &Grammar, number: usize, text: &str) -> Line {
        let (columns, text): (_, String) = plain_symbols(text).into_iter().unzip();
        let mut bare = &text[..];
        while let Some(rest) = COMMENT_CLOSERS.iter().find_map(|mark| bare.strip_suffix(mark)) {
            bare = rest;
        }
        let end = bare.len();
        while let Some(rest) = COMMENT_OPENERS.iter().find_map(|mark| bare.strip_prefix(mark)) {
            bare = rest;
        }
        // `######` is more likely a row in another notation than an empty comment.
        let is_marks = bare.is_empty() && text.replace(' ', "").len() > 4 && !text.contains('/');
        let start = if is_marks { 0 } else { end - bare.len() };
        Line { number, text, columns, kind: Kind::Blank }.part(grammar, start, end)
    }

    pub fn part(&self, grammar: &Grammar, start: usize, end: usize) -> Line {
        let columns =
            self.columns.iter().copied().skip(self.text[..start].chars().count()).collect();
        Line { columns, ..self.with(grammar, self.text[start..end].to_owned()) }
    }

    pub fn with(&self, grammar: &Grammar, text: String) -> Line {
        let glyphs = text.replace(is_separator, "");
        let (width, cells) = (grammar.grid.width, grammar.cells_in(&glyphs));
        // One dash for each cell may be an empty row.
        let is_long = glyphs.len() > width + 2 || grammar.filler.is_none();
        let has_joints = text.starts_with('+') || is_long && text.contains(['|', '+']);
        let is_fence = text.starts_with("```") || text.starts_with("~~~") && text.len() != width;
        let kind = match glyphs.chars().count() {
            0 if text.is_empty() => Kind::Blank,
            0 => Kind::Frame,
            // A row after the backticks is no language's name.
            _ if is_fence && cells < width - 1 => Kind::Frame,
            _ if has_joints && glyphs.trim_matches(['-', '=', ':']).is_empty() => Kind::Rule,
            count if count == cells => Kind::Cells,
            _ => Kind::Prose,
        };
        Line { text, kind, ..self.clone() }
    }

    pub fn words(&self) -> Vec<&str> {
        self.text.split(is_separator).filter(|word| !word.is_empty()).collect()
    }

    /// Whether a list is repeated, joined, sliced or called on, so that its rows are not the case's.
    pub fn computes(&self) -> bool {
        let text = self.text.replace([' ', ')'], "");
        ["]*", "]+", "].", "][:"].iter().any(|operator| text.contains(operator))
    }

    /// The error for the first character that is neither cell nor separator.
    pub fn unknown_symbol(&self, grammar: &Grammar) -> Option<ParseError> {
        let alphabet = grammar.grid.alphabet;
        let is_cell = |symbol| (grammar.cell)(symbol).is_some_and(|cell| alphabet.contains(cell));
        let (at, symbol) =
            self.text.chars().enumerate().find(|it| !is_separator(it.1) && !is_cell(it.1))?;
        let column = self.columns.get(at).copied().unwrap_or(at + 1);
        Some(grammar.grid.unknown_symbol(self.number, column, symbol))
    }
}

/// Undoes what editors and web pages do to ASCII.
fn plain_symbols(text: &str) -> Vec<(usize, char)> {
    let mut symbols = Vec::new();
    for (column, symbol) in (1..).zip(text.chars()) {
        let plain = match symbol {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' => continue,
            '…' => {
                symbols.extend([(column, '.'); 2]);
                '.'
            }
            // The two characters of an escaped newline in a string literal.
            'n' if symbols.pop_if(|(_, last)| *last == '\\').is_some() => '\n',
            '‘' | '’' | '“' | '”' => '"',
            '−' | '–' | '─' | '━' | '═' => '-',
            '│' | '┃' | '║' => '|',
            '┄'..='╿' => '+',
            '！'..='～' => char::from((symbol as u32 - '！' as u32) as u8 + b'!'),
            _ if symbol.is_whitespace() => ' ',
            _ => symbol,
        };
        symbols.push((column, plain));
    }
    symbols
}
