//! One line, or a part of one, with its decoration taken off.

use super::Grammar;
use crate::ParseError;

/// What may stand between cells, by kind. The first always ends a row, and the last is only spacing.
pub(super) const SEPARATORS: [&str; 5] = ["/\n", "[]{}()", "\"'`", COMMAS, " \\&"];
pub(super) const COMMAS: &str = ",;|+";

/// Marks that comment out or quote the rest of their line.
const LINE_COMMENTS: [&str; 8] = ["//!", "///", "//", "--", "#", ">", "%", ";"];
const BLOCK_OPENERS: [&str; 2] = ["<!--", "/*"];
const BLOCK_CLOSERS: [&str; 2] = ["-->", "*/"];
const BULLETS: [&str; 3] = ["*", "- ", " "];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LineKind {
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
    pub kind: LineKind,
    /// How many comments or quotations it is in.
    pub comment_depth: usize,
}

pub(super) fn is_separator(symbol: char) -> bool {
    SEPARATORS.iter().any(|kind| kind.contains(symbol))
}

impl Line {
    /// `in_block` says whether a block comment is open, and is updated for the next line.
    pub fn new(grammar: &Grammar, number: usize, text: &str, in_block: &mut bool) -> Line {
        let (columns, text): (_, String) =
            plain_symbols(&text.replace("vec![", "    [")).into_iter().unzip();
        let closed = BLOCK_CLOSERS.iter().find_map(|mark| text.trim_end().strip_suffix(mark));
        let mut bare = closed.unwrap_or(&text).trim_end();
        let (end, mut comment_depth) = (bare.len(), 0);
        let marks = [&BLOCK_OPENERS[..], &LINE_COMMENTS, &BULLETS].concat();
        while let Some(mark) = marks.iter().find(|&mark| bare.starts_with(mark)) {
            *in_block |= BLOCK_OPENERS.contains(mark);
            comment_depth += usize::from(LINE_COMMENTS.contains(mark));
            bare = &bare[mark.len()..];
        }
        comment_depth += usize::from(*in_block);
        *in_block &= closed.is_none();
        // `######` is more likely a row in another notation than an empty comment.
        let is_marks = bare.is_empty() && text.replace(' ', "").len() > 4 && !text.contains('/');
        let start = if is_marks { 0 } else { end - bare.len() };
        Line { number, text, columns, kind: LineKind::Blank, comment_depth }
            .part(grammar, start, end)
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
            0 if text.is_empty() => LineKind::Blank,
            0 => LineKind::Frame,
            // A row after the backticks is no language's name.
            _ if is_fence && cells < width - 1 => LineKind::Frame,
            _ if has_joints && glyphs.trim_matches(['-', '=', ':']).is_empty() => LineKind::Rule,
            count if count == cells => LineKind::Cells,
            _ => LineKind::Prose,
        };
        Line { text, kind, ..self.clone() }
    }

    pub fn words(&self) -> Vec<&str> {
        self.text.split(is_separator).filter(|word| !word.is_empty()).collect()
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> ParseError {
        ParseError::on_line(self.number, cause)
    }

    /// The error for the first character that is neither cell nor separator.
    pub fn unknown_symbol(&self, grammar: &Grammar) -> Option<ParseError> {
        let alphabet = grammar.grid.alphabet;
        let is_cell = |symbol| (grammar.cell)(symbol).is_some_and(|cell| alphabet.contains(cell));
        let (at, symbol) = self
            .text
            .chars()
            .enumerate()
            .find(|&(_, symbol)| !is_separator(symbol) && !is_cell(symbol))?;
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
