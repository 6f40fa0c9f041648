//! `solve --batch`. Each thread reads a block of whole lines, solves it, and waits its turn to write.

mod block;
mod reader;

use std::path::Path;
use std::sync::{Condvar, Mutex};
use std::thread;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Exit, console, input};
use crate::engine::scan;
use crate::games::Game;
use crate::text;
use crate::{Error, ParseError, Subject};
use block::{Solved, solve_block};
use reader::{BlockReader, ReadFault};

const BLOCK_BYTES: usize = 128 * 1024;
/// For solvers so slow that a short file should still be shared out.
const SMALL_BLOCK_BYTES: usize = 256;
/// Beyond this, reading and writing are the limit, and more threads only take memory.
const MOST_THREADS: usize = 32;
const UNPOISONED: &str = "nothing panics with this lock";

pub(super) fn solve<G: Game>(
    game: &G,
    subject: &Subject<'_, G>,
    path: &Path,
) -> Result<Exit, Error> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input::open(path)?);
    let size =
        if game.batch_solver(&subject.name).is_some() { BLOCK_BYTES } else { SMALL_BLOCK_BYTES };
    let reader = Mutex::new(BlockReader::new(decoded, size));
    let sink =
        Sink { path, blocks: 0, lines: 0, bad_lines: 0, blank_lines: 0, short_lines: 0, end: None };
    let (sink, turn) = (Mutex::new(sink), Condvar::new());

    let worker = || {
        let mut solver = game.batch_solver(&subject.name);
        let mut block = Vec::new();
        loop {
            let Some((number, read)) = reader.lock().expect(UNPOISONED).next(&mut block) else {
                return;
            };
            let solved = read.map(|()| solve_block(game, subject, solver.as_mut(), &block));
            let waiting = sink.lock().expect(UNPOISONED);
            let mut sink =
                turn.wait_while(waiting, |sink| sink.blocks != number).expect(UNPOISONED);
            sink.take(solved);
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
    console::notes((sink.lines == 0).then(|| format!("{} has no cases", input::name(path))));
    if sink.short_lines > 0 {
        let (name, lines) = (input::name(path), text::counted(sink.short_lines, "line"));
        console::notes([format!("{name}: added empty rows on top of {lines}")]);
    }
    match sink.bad_lines {
        0 => Ok(Exit::Agreed),
        bad => Err(input::fault(
            path,
            format!("{} of {} had no answer", text::counted(bad, "line"), sink.lines),
        )),
    }
}

struct Sink<'a> {
    path: &'a Path,
    blocks: u64,
    lines: usize,
    bad_lines: usize,
    /// Blank lines that are harmless if the input ends with them.
    blank_lines: usize,
    /// Lines that left out their top rows.
    short_lines: usize,
    /// Set once nothing more is to be written. A closed pipe is no error.
    end: Option<Result<(), Error>>,
}

impl Sink<'_> {
    fn take(&mut self, solved: Result<Solved, ReadFault>) {
        self.blocks += 1;
        let is_blank = solved.as_ref().is_ok_and(|solved| solved.lines == 0);
        while !is_blank && self.blank_lines > 0 && self.end.is_none() {
            self.blank_lines -= 1;
            self.write_error("it is blank");
        }
        let stop = |cause| Some(Err(input::fault(self.path, cause)));
        match solved {
            _ if self.end.is_some() => {}
            Ok(solved) => self.write(solved),
            Err(ReadFault::Io(error)) => self.end = stop(error.to_string()),
            Err(ReadFault::EndlessLine) => {
                let end = stop(format!("reading stopped at line {}", self.lines + 1));
                self.write_error("it is longer than 1 MB");
                self.end = end;
            }
        }
    }

    fn write_error(&mut self, cause: &str) {
        let mut line = Solved::default();
        line.fail(ParseError::new(cause));
        self.write(line);
    }

    fn write(&mut self, solved: Solved) {
        for (index, error) in solved.errors {
            let error = input::fault(self.path, error.moved_to(self.lines + index + 1));
            console::remark(&format!("error: {error}"));
            self.bad_lines += 1;
        }
        self.lines += solved.lines;
        self.blank_lines += solved.blank_lines;
        self.short_lines += solved.short_lines;
        self.end =
            console::print(solved.output).map(|is_open| (!is_open).then_some(())).transpose();
    }
}

#[cfg(test)]
#[test]
fn no_line_is_split_or_doubled_wherever_the_blocks_end() {
    let text = b"103425786\r\n123456780\r\r360812745\n \n1\n1 0 3 4 2 5 7 8 6";
    use crate::games::Solvers;
    let game = crate::Puzzle::default();
    for size in 1..60 {
        let mut reader = BlockReader::new(&text[..], size);
        let (mut block, mut output) = (Vec::new(), Vec::new());
        while let Some((_, Ok(()))) = reader.next(&mut block) {
            let solved = solve_block(&game, &game.solver("fast").unwrap(), None, &block);
            output.extend([solved.output, b"error\n".repeat(solved.blank_lines)].concat());
        }
        assert_eq!(output, b"3\n0\nerror\n-1\nerror\nerror\n3\n", "blocks of {size}");
    }
}
