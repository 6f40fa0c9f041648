//! Launches a program that may hang, crash, flood its output or leave children behind.
//!
//! One thread waits on the pipes and the process together, so no program can block it, and output is
//! bounded.

mod dialogue;
mod input;
mod meter;
mod pipes;
mod procfs;
mod running;
mod server;
mod spawn;

use std::io;

use super::invocation::{Allowance, End, Invocation, Launch};
pub(super) use dialogue::converse;
pub(crate) use input::WatchedFile;
use running::Running;
pub(super) use server::WarmServer;

pub(super) fn launch(
    invocation: &Invocation,
    input: &[u8],
    allowance: Allowance,
    cancelled: &dyn Fn() -> bool,
) -> io::Result<Launch> {
    let mut input = WatchedFile::new(input)?;
    let mut running = Running::start(invocation, input.handle()?.into(), allowance)?;
    let cut_short = watch(&mut running, cancelled)?;
    let launch = running.finish(cut_short)?;
    Ok(Launch { took_input: input.was_taken(), ..launch })
}

/// Reads the pipes until the program exits, which gives `None`, or until it has to be ended.
fn watch(running: &mut Running, cancelled: &dyn Fn() -> bool) -> io::Result<Option<End>> {
    loop {
        running.pipes.wait(running.exit_signal(), meter::TICK)?;
        running.pipes.drain()?;
        if running.has_exited()? {
            return Ok(None);
        }
        running.meter.sample_if_due();
        if let Some(end) = cancelled().then_some(End::Cancelled).or(running.excess()) {
            return Ok(Some(end));
        }
    }
}
