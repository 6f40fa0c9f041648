//! Takes the place of `launch` on systems where programs cannot be run and measured.

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use super::dialogue::{Dialogue, Speaker};
use super::invocation::{Allowance, End, Invocation, Launch};

pub(super) fn launch(
    _: &Invocation,
    _: &[u8],
    _: Allowance,
    _: &dyn Fn() -> bool,
) -> io::Result<Launch> {
    Err(io::Error::other("checking a program needs Linux; on Windows, use WSL"))
}

pub(super) fn converse(
    (program, allowance): (&Invocation, Allowance),
    _: (&Invocation, Allowance),
    _: End,
    cancelled: &dyn Fn() -> bool,
) -> Result<Dialogue, (Speaker, io::Error)> {
    let refusal = launch(program, b"", allowance, cancelled).err();
    Err((Speaker::Program, refusal.expect("nothing launches here")))
}

pub(crate) struct WatchedFile;

impl WatchedFile {
    pub fn new(_: &[u8]) -> io::Result<WatchedFile> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn path(&self) -> std::path::PathBuf {
        Default::default()
    }

    pub fn was_taken(&mut self) -> bool {
        true
    }
}

pub(super) struct WarmServer {
    pub is_spent: bool,
}

impl WarmServer {
    pub fn start(_: Invocation, _: Allowance) -> io::Result<WarmServer> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn peak_memory(&self) -> u64 {
        0
    }

    pub fn run(
        &mut self,
        _: &[OsString],
        _: &[(&str, OsString)],
        _: &[u8],
        _: Duration,
        _: &dyn Fn() -> bool,
    ) -> io::Result<Option<Launch>> {
        Ok(None)
    }
}
