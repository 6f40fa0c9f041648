//! Any bytes, as lines of tokens.

use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

use crate::text;

pub(super) struct Tokenized {
    pub text: Bytes,
    tokens: Vec<Range<u32>>,
    /// Where each line starts, in bytes and in tokens, and then where the text ends.
    starts: Vec<(u32, u32)>,
}

impl Tokenized {
    /// `text` must be under 4 GB.
    pub fn new(text: &Bytes) -> Arc<Tokenized> {
        // Counted first, since growing would leave freed blocks of the text's own size behind.
        let mut tokens = Vec::with_capacity(text::tokens(text).count());
        let mut starts = Vec::with_capacity(text.iter().filter(|&&byte| byte == b'\n').count() + 2);
        let mut at = 0;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            starts.push((at, tokens.len() as u32));
            for run in line.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
                let end = at + run.len() as u32;
                tokens.extend((!run[0].is_ascii_whitespace()).then_some(at..end));
                at = end;
            }
        }
        starts.push((at, tokens.len() as u32));
        Arc::new(Tokenized { text: text.clone(), tokens, starts })
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// Whether there is no token on `line` or after it.
    pub fn is_blank_from(&self, line: usize) -> bool {
        self.starts[line].1 as usize == self.tokens.len()
    }

    pub fn tokens_in(&self, lines: Range<usize>) -> Range<usize> {
        self.starts[lines.start].1 as usize..self.starts[lines.end].1 as usize
    }

    pub fn tokens_on(&self, line: usize) -> Range<usize> {
        self.tokens_in(line..line + 1)
    }

    pub fn line_of(&self, token: usize) -> usize {
        self.starts.partition_point(|&(_, first)| first as usize <= token) - 1
    }

    pub fn bytes_of_lines(&self, lines: Range<usize>) -> Range<usize> {
        self.starts[lines.start].0 as usize..self.starts[lines.end].0 as usize
    }

    pub fn bytes_of(&self, token: usize) -> Range<usize> {
        self.tokens[token].start as usize..self.tokens[token].end as usize
    }

    /// Neighbours on one line, with the one separator that must go with them.
    pub fn bytes_of_tokens(&self, tokens: Range<usize>) -> Range<usize> {
        let line = self.tokens_on(self.line_of(tokens.start));
        let (start, end) = (self.bytes_of(tokens.start).start, self.bytes_of(tokens.end - 1).end);
        if tokens.end < line.end {
            start..self.bytes_of(tokens.end).start
        } else if tokens.start > line.start {
            self.bytes_of(tokens.start - 1).end..end
        } else {
            start..end
        }
    }

    pub fn word(&self, token: usize) -> &[u8] {
        &self.text[self.bytes_of(token)]
    }

    /// Only an integer that prints as it is written, so that `007` stays a word.
    pub fn number(&self, token: usize) -> Option<i64> {
        let word = self.word(token);
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        let is_plain = word == b"0" || matches!(digits.first(), Some(b'1'..=b'9'));
        const LONGEST: usize = "-9223372036854775808".len();
        (is_plain && word.len() <= LONGEST).then(|| str::from_utf8(word).ok()?.parse().ok())?
    }
}
