//! What came of a program and an interactor that talked over their standard streams.

use std::collections::VecDeque;

use super::invocation::Launch;
use crate::text;

/// How many lines of each end of a dialogue are kept, and how much of each line.
const LINES_KEPT: usize = 20;
const LONGEST_LINE: usize = 120;

pub(crate) struct Dialogue {
    /// One that was stopped because the other had settled the matter ends as `Cancelled`.
    pub program: Launch,
    pub interactor: Launch,
    /// Whether the interactor ended by its own choice, and not because the program had gone.
    pub has_interactor_decided: bool,
    pub deadlock: Option<Deadlock>,
    pub transcript: Transcript,
}

/// Both waited to read.
pub(crate) struct Deadlock {
    /// Whether the interactor had the last word, so that it was the program's turn.
    pub was_the_programs_turn: bool,
    /// What the interactor printed once its input was closed, which it may have been holding back.
    pub late_words: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Speaker {
    Program,
    Interactor,
}

/// The two ends of a dialogue, in a bounded space.
#[derive(Default)]
pub(crate) struct Transcript {
    /// Each with who said it, and whether it was cut.
    lines: VecDeque<(Speaker, Vec<u8>, bool)>,
    left_out: u64,
    is_in_a_line: bool,
}

impl Transcript {
    pub(super) fn add(&mut self, speaker: Speaker, said: &[u8]) {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_in_a_line || self.last_speaker() != Some(speaker) {
                self.lines.push_back((speaker, Vec::new(), false));
            }
            if self.lines.len() > 2 * LINES_KEPT {
                self.lines.remove(LINES_KEPT);
                self.left_out += 1;
            }
            self.is_in_a_line = !piece.ends_with(b"\n");
            let (_, line, is_cut) = self.lines.back_mut().expect("a line was begun");
            let (piece, room) =
                (piece.strip_suffix(b"\n").unwrap_or(piece), LONGEST_LINE - line.len());
            line.extend_from_slice(&piece[..piece.len().min(room)]);
            *is_cut |= piece.len() > room;
        }
    }

    pub(super) fn last_speaker(&self) -> Option<Speaker> {
        self.lines.back().map(|(speaker, ..)| *speaker)
    }

    /// In the manner of an ICPC package's `.interaction` file.
    pub fn in_words(&self) -> String {
        let line = |(speaker, said, is_cut): &(Speaker, Vec<u8>, bool)| {
            let (mark, cut) = (
                if *speaker == Speaker::Program { '>' } else { '<' },
                if *is_cut { "…" } else { "" },
            );
            format!("{mark} {}{cut}", text::visible(String::from_utf8_lossy(said).trim_end()))
        };
        let mut lines = Vec::from_iter(self.lines.iter().map(line));
        if lines.is_empty() {
            return "Neither has printed anything.".to_owned();
        } else if self.left_out > 0 {
            lines.insert(LINES_KEPT, format!("[{}]", text::counted(self.left_out, "more line")));
        }
        format!(
            "The dialogue, with > for the program and < for the interactor:\n{}",
            lines.join("\n")
        )
    }
}

#[cfg(test)]
#[test]
fn a_transcript_joins_pieces_and_keeps_only_its_ends() {
    let mut transcript = Transcript::default();
    [&b"? "[..], b"1\n? 2"].iter().for_each(|piece| transcript.add(Speaker::Program, piece));
    transcript.add(Speaker::Interactor, &b"no\n".repeat(100));
    transcript.add(Speaker::Program, &[b'x'; 500]);
    let words = transcript.in_words();
    assert!(
        words.contains(":\n> ? 1\n> ? 2\n< no\n") && words.contains("< no\n[63 more lines]\n< no")
    );
    assert!(words.ends_with(&format!("< no\n> {}…", "x".repeat(LONGEST_LINE))));
}
