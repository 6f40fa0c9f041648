//! From a block of lines to a block of answers.

use crate::cli::answer::answer;
use crate::games::{BatchSolver, Game};
use crate::{ParseError, Subject};

#[derive(Default)]
pub(super) struct Solved {
    pub output: Vec<u8>,
    pub lines: usize,
    /// With each line's index in the block.
    pub errors: Vec<(usize, ParseError)>,
    /// Blank lines after those. They are errors only if another block has more.
    pub blank_lines: usize,
    /// Lines that left out their top rows.
    pub short_lines: usize,
}

pub(super) fn solve_block<G: Game>(
    game: &G,
    subject: &Subject<'_, G>,
    solver: Option<&mut BatchSolver<G::Case>>,
    mut block: &[u8],
) -> Solved {
    let mut solved = Solved::default();
    let blank_tail = block.len() - block.trim_ascii_end().len();
    let mut cases = Vec::with_capacity(block.len() / game.grammar().grid.area());
    let mut unparsed = Vec::new();
    while !block.is_empty() {
        let is_in_tail = block.len() <= blank_tail;
        match take_line(game, &mut block) {
            Ok((case, is_short)) => {
                cases.push(case);
                solved.short_lines += usize::from(is_short);
            }
            Err(_) if is_in_tail => solved.blank_lines += 1,
            Err(error) => unparsed.push((cases.len() + unparsed.len(), error)),
        }
    }
    let mut quick_answers = Vec::with_capacity(cases.len());
    if let Some(solver) = solver {
        solver(&cases, &mut quick_answers);
    }

    let mut unparsed = unparsed.into_iter().peekable();
    for (index, case) in cases.iter().enumerate() {
        while let Some((_, error)) = unparsed.next_if(|(line, _)| *line == solved.lines) {
            solved.fail(error);
        }
        match quick_answers.get(index) {
            Some(&answer) => solved.write(itoa::Buffer::new().format(answer)),
            None => match answer(subject, case) {
                Ok(answer) => solved.write(&answer.to_string()),
                Err(error) => solved.fail(ParseError::new(error)),
            },
        }
    }
    unparsed.for_each(|(_, error)| solved.fail(error));
    solved
}

impl Solved {
    #[inline]
    fn write(&mut self, answer: &str) {
        self.output.extend(answer.bytes());
        self.output.push(b'\n');
        self.lines += 1;
    }

    pub fn fail(&mut self, error: ParseError) {
        self.errors.push((self.lines, error));
        self.write("error");
    }
}

/// Parses the first line of `block`, and moves past it. Also says whether top rows were left out.
fn take_line<G: Game>(game: &G, block: &mut &[u8]) -> Result<(G::Case, bool), ParseError> {
    let area = game.grammar().grid.area();
    let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    // A line of nothing but cells needs no search for its end.
    let clean =
        block.get(area).is_some_and(is_end).then(|| game.parse_cells(&block[..area])).flatten();
    let length =
        if clean.is_some() { area } else { block.iter().position(is_end).unwrap_or(block.len()) };
    let (line, rest) = block.split_at(length);
    *block = match rest {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
        [] => rest,
    };
    if let Some(case) = clean {
        return Ok((case, false));
    }
    match game.parse_line(&String::from_utf8_lossy(line))? {
        (_, true) if rest.is_empty() => Err(ParseError::new(
            "it has too few rows and no line end, so it may be cut off. If it is whole, end the line",
        )),
        parsed => Ok(parsed),
    }
}
