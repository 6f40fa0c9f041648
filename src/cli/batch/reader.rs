//! Cuts a stream into blocks of whole lines, in bounded memory.

use std::io::{self, ErrorKind, Read};
use std::mem;

use crate::decode::CASE_LIMIT;

pub(super) enum ReadFault {
    EndlessLine,
    Io(io::Error),
}

pub(super) struct BlockReader<R> {
    reader: R,
    size: usize,
    /// The start of a line whose end has not been read.
    rest: Vec<u8>,
    blocks: u64,
    ended: bool,
}

impl<R: Read> BlockReader<R> {
    pub fn new(reader: R, size: usize) -> Self {
        BlockReader { reader, size, rest: Vec::new(), blocks: 0, ended: false }
    }

    /// Fills `block` with whole lines, as soon as there are any, and gives the block's number.
    pub fn next(&mut self, block: &mut Vec<u8>) -> Option<(u64, Result<(), ReadFault>)> {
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
