//! `solve --batch`. Each thread reads a block of whole lines, solves it, and waits its turn to write.

use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::{Condvar, Mutex};
use std::{mem, thread};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Exit, console, input, solve};
use crate::decode::CASE_LIMIT;
use crate::harness::{scan, text};
use crate::suites::{BatchSolver, Suite};
use crate::{Error, ParseError, Subject};

const BLOCK_BYTES: usize = 128 * 1024;
/// For solvers so slow that a short file should still be shared out.
const SMALL_BLOCK_BYTES: usize = 256;
/// Beyond this, reading and writing are the limit, and more threads only take memory.
const MOST_THREADS: usize = 32;
const UNPOISONED: &str = "nothing panics with this lock";

pub(super) fn solve<S: Suite>(
    suite: &S,
    subject: &Subject<'_, S>,
    path: &Path,
) -> Result<Exit, Error> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input::open(path)?);
    let size =
        if suite.batch_solver(&subject.name).is_some() { BLOCK_BYTES } else { SMALL_BLOCK_BYTES };
    let source =
        Mutex::new(Source { reader: decoded, size, rest: Vec::new(), blocks: 0, ended: false });
    let (sink, turn) =
        (Mutex::new(Sink { path, blocks: 0, lines: 0, bad_lines: 0, end: None }), Condvar::new());

    let worker = || {
        let mut solver = suite.batch_solver(&subject.name);
        let (mut block, mut cases) = (Vec::new(), Vec::new());
        loop {
            let Some((number, read)) = source.lock().expect(UNPOISONED).next(&mut block) else {
                return;
            };
            let solved =
                read.map(|()| solve_block(suite, subject, solver.as_mut(), &block, &mut cases));
            let waiting = sink.lock().expect(UNPOISONED);
            let mut sink =
                turn.wait_while(waiting, |sink| sink.blocks != number).expect(UNPOISONED);
            sink.write(solved);
            turn.notify_all();
            if sink.end.is_some() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..scan::all_cores().min(MOST_THREADS) {
            // Fewer threads than cores still do all the work.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });

    let sink = sink.into_inner().expect(UNPOISONED);
    sink.end.transpose()?;
    match sink.bad_lines {
        0 => Ok(Exit::Agreed),
        bad => Err(input::fault(
            path,
            format!("{} of {} had no answer", text::counted(bad, "line"), sink.lines),
        )),
    }
}

enum ReadFault {
    EndlessLine,
    Io(io::Error),
}

struct Source<R> {
    reader: R,
    size: usize,
    /// The start of a line whose end has not been read.
    rest: Vec<u8>,
    blocks: u64,
    ended: bool,
}

impl<R: Read> Source<R> {
    /// Fills `block` with whole lines, as soon as there are any, and gives the block's number.
    fn next(&mut self, block: &mut Vec<u8>) -> Option<(u64, Result<(), ReadFault>)> {
        if self.ended {
            return None;
        }
        let read = self.fill(block);
        self.ended |= read.is_err();
        self.blocks += 1;
        Some((self.blocks - 1, read))
    }

    fn fill(&mut self, block: &mut Vec<u8>) -> Result<(), ReadFault> {
        let mut filled = self.rest.len();
        block.resize(filled + self.size, 0);
        block[..filled].copy_from_slice(&mem::take(&mut self.rest));
        loop {
            // A CR at the very end may be half of a CRLF, so it waits for the next byte.
            let unsearched = filled.saturating_sub(1);
            block.resize((filled + self.size).min(CASE_LIMIT + 2), 0);
            match self.reader.read(&mut block[filled..]) {
                Ok(0) if filled > CASE_LIMIT + 1 => return Err(ReadFault::EndlessLine),
                Ok(0) => self.ended = true,
                Ok(read) => filled += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadFault::Io(error)),
            }
            let ends_a_line =
                |&at: &usize| block[at] == b'\n' || block[at] == b'\r' && at + 1 < filled;
            let cut = if self.ended {
                Some(filled)
            } else {
                (unsearched..filled).rfind(ends_a_line).map(|at| at + 1)
            };
            if let Some(cut) = cut {
                self.rest = block[cut..filled].to_vec();
                block.truncate(cut);
                return Ok(());
            }
        }
    }
}

#[derive(Default)]
struct Solved {
    output: Vec<u8>,
    lines: usize,
    /// With each line's index in the block.
    errors: Vec<(usize, ParseError)>,
}

fn solve_block<S: Suite>(
    suite: &S,
    subject: &Subject<'_, S>,
    solver: Option<&mut BatchSolver<S::Case>>,
    mut block: &[u8],
    cases: &mut Vec<S::Case>,
) -> Solved {
    let mut solved = Solved::default();
    cases.clear();
    while !block.is_empty() {
        match take_line(suite, &mut block) {
            Ok(case) => cases.push(case),
            Err(error) => solved.errors.push((solved.lines, error)),
        }
        solved.lines += 1;
    }
    let mut answers = Vec::with_capacity(cases.len());
    if let Some(solver) = solver {
        solver(cases, &mut answers);
    }
    let mut unparsed = mem::take(&mut solved.errors).into_iter().peekable();
    let mut answers = answers.into_iter();
    let mut cases = cases.iter();
    for line in 0..solved.lines {
        let written = match unparsed.next_if(|(at, _)| *at == line) {
            Some((_, error)) => Err(error),
            None => match (cases.next(), answers.next()) {
                (_, Some(answer)) => {
                    solved.output.extend_from_slice(itoa::Buffer::new().format(answer).as_bytes());
                    Ok(())
                }
                (case, None) => solve::answer(subject, case.expect("a line is a case or an error"))
                    .map(|answer| solved.output.extend(answer.to_string().bytes()))
                    .map_err(ParseError::new),
            },
        };
        if let Err(error) = written {
            solved.output.extend(b"error");
            solved.errors.push((line, error));
        }
        solved.output.push(b'\n');
    }
    solved
}

/// Parses the first line of `block`, and moves past it. A clean line needs no search for its end.
fn take_line<S: Suite>(suite: &S, block: &mut &[u8]) -> Result<S::Case, ParseError> {
    let area = S::GRAMMAR.grid.area();
    let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let clean =
        block.get(area).is_some_and(is_end).then(|| S::from_cells(&block[..area])).flatten();
    let length =
        if clean.is_some() { area } else { block.iter().position(is_end).unwrap_or(block.len()) };
    let (line, rest) = block.split_at(length);
    *block = match rest {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
        [] => rest,
    };
    clean.map_or_else(|| suite.parse(&String::from_utf8_lossy(line)), Ok)
}

struct Sink<'a> {
    path: &'a Path,
    blocks: u64,
    lines: usize,
    bad_lines: usize,
    /// Set once nothing more is to be written. A closed pipe is no error.
    end: Option<Result<(), Error>>,
}

impl Sink<'_> {
    fn write(&mut self, solved: Result<Solved, ReadFault>) {
        self.blocks += 1;
        if self.end.is_some() {
            return;
        }
        self.end = match solved {
            Ok(solved) => {
                for (index, error) in solved.errors {
                    console::remark(&format!(
                        "error: {}",
                        input::fault(self.path, error.moved_to(self.lines + index + 1))
                    ));
                    self.bad_lines += 1;
                }
                self.lines += solved.lines;
                console::print(solved.output).map(|is_open| (!is_open).then_some(())).transpose()
            }
            Err(ReadFault::Io(error)) => Some(Err(input::fault(self.path, error))),
            Err(ReadFault::EndlessLine) => {
                let cause = format!(
                    "line {} is longer than 1 MB, so reading stopped there",
                    self.lines + 1
                );
                Some(console::print("error\n").and(Err(input::fault(self.path, cause))))
            }
        };
    }
}

#[cfg(test)]
#[test]
fn no_line_is_split_or_doubled_wherever_the_blocks_end() {
    let text = b"103425786\r\n123456780\r\r360812745\n\n1 0 3 4 2 5 7 8 6";
    let suite = crate::Puzzle::default();
    for size in 1..60 {
        let mut source =
            Source { reader: &text[..], size, rest: Vec::new(), blocks: 0, ended: false };
        let (mut block, mut output) = (Vec::new(), Vec::new());
        while let Some((_, Ok(()))) = source.next(&mut block) {
            output.extend(
                solve_block(&suite, &suite.solver("fast").unwrap(), None, &block, &mut Vec::new())
                    .output,
            );
        }
        assert_eq!(output, b"3\n0\nerror\n-1\nerror\n3\n", "blocks of {size}");
    }
}
