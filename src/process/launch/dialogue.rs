//! Runs a program and an interactor, and passes what each prints to the other.
//!
//! Standing between them makes the verdict independent of races. Neither sees the end of its input before
//! the other has exited, neither can get `SIGPIPE`, and a program that fails is only reported as the first
//! to do so once the interactor has dealt with all that it printed.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::io::{ioctl_fionbio, ioctl_fionread};

use super::meter::TICK;
use super::pipes::wait_for;
use super::procfs;
use super::running::Running;
use crate::process::dialogue::{Deadlock, Dialogue, Speaker, Transcript};
use crate::process::invocation::{Allowance, End, Invocation, Launch};

/// Once this much waits for one side, the other is no longer read.
const MOST_QUEUED: usize = 16 << 20;
/// Both must have waited to read for this long. A thread may be about to wake.
const DEADLOCK: Duration = Duration::from_millis(100);
/// What the interactor has to catch up with a program that has failed, or for its last words.
const GRACE: Duration = Duration::from_secs(1);

struct Side {
    process: Running,
    /// Our end of its standard input, until that is closed, and the inode of that pipe.
    input: Option<PipeWriter>,
    inode: u64,
    /// What has yet to fit into that pipe.
    queue: VecDeque<u8>,
    written: u64,
    /// Whether it has read anything, or could have met the end of its input.
    has_heard: bool,
    ended: Option<Launch>,
}

struct Conversation {
    program: Side,
    interactor: Side,
    transcript: Transcript,
    /// When a byte last moved, or either was last found busy.
    stirred: Instant,
}

/// `accepts` is how the interactor ends if the program has been right so far. An error says whose it is.
pub(crate) fn converse(
    program: (&Invocation, Allowance),
    interactor: (&Invocation, Allowance),
    accepts: End,
    cancelled: &dyn Fn() -> bool,
) -> Result<Dialogue, (Speaker, io::Error)> {
    let longest = (program.1.time + interactor.1.time) * 2;
    let interactor = Side::start(interactor).map_err(|error| (Speaker::Interactor, error))?;
    let program = Side::start(program).map_err(|error| (Speaker::Program, error))?;
    let conversation = Conversation {
        program,
        interactor,
        transcript: Transcript::default(),
        stirred: Instant::now(),
    };
    conversation.run(accepts, longest, cancelled).map_err(|error| (Speaker::Program, error))
}

impl Conversation {
    /// No dialogue takes more than `longest`, even if neither side is charged for it.
    fn run(
        mut self,
        accepts: End,
        longest: Duration,
        cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Dialogue> {
        let (mut deadlock, started, mut failed) = (None, Instant::now(), None);
        while !cancelled() {
            self.step()?;
            let still = self.stirred.elapsed();
            match (self.program.end(), self.interactor.end()) {
                (Some(_), Some(_)) => break,
                (None, Some(end)) if end != accepts => break,
                (None, Some(_)) => self.program.close_input_once_delivered(),
                (Some(End::SUCCESS), None) if started.elapsed() > longest => {
                    self.interactor.stop(End::OutOfTime)?
                }
                (Some(End::SUCCESS), None) => self.interactor.close_input_once_delivered(),
                (Some(_), None) => {
                    let has_caught_up = still >= TICK && self.interactor.is_reading();
                    if has_caught_up || failed.get_or_insert_with(Instant::now).elapsed() >= GRACE {
                        break;
                    }
                }
                (None, None) if started.elapsed() > longest => self.program.stop(End::OutOfTime)?,
                (None, None)
                    if still >= DEADLOCK
                        && self.program.is_reading()
                        && self.interactor.is_reading() =>
                {
                    self.program.stop(End::OutOfTime)?;
                    deadlock = Some(self.ask_for_last_words()?);
                    break;
                }
                _ => {}
            }
        }
        let has_interactor_decided = self.interactor.ended.is_some() && deadlock.is_none();
        let Conversation { program, interactor, transcript, .. } = self;
        let (program, interactor) = (program.into_launch()?, interactor.into_launch()?);
        Ok(Dialogue { program, interactor, has_interactor_decided, deadlock, transcript })
    }

    /// Waits for something to do, and does it.
    fn step(&mut self) -> io::Result<()> {
        let Conversation { program, interactor, transcript, .. } = self;
        wait_for(
            [program.events(interactor), interactor.events(program)]
                .into_iter()
                .flatten()
                .collect(),
            TICK,
        )?;
        let has_moved = relay(program, interactor, Speaker::Program, transcript)?
            | relay(interactor, program, Speaker::Interactor, transcript)?;
        if has_moved {
            self.stirred = Instant::now();
        }
        let is_sample_due = [&self.program, &self.interactor]
            .iter()
            .any(|side| side.ended.is_none() && side.process.meter.is_due());
        if is_sample_due {
            self.sample();
        }
        // A quick dialogue spends no system calls on these.
        if is_sample_due || !has_moved {
            let Conversation { program, interactor, transcript, .. } = self;
            let has_ended = end_if_over(interactor, program, Speaker::Interactor, transcript)?
                | end_if_over(program, interactor, Speaker::Program, transcript)?;
            self.stirred = if has_ended { Instant::now() } else { self.stirred };
        }
        Ok(())
    }

    /// A side's sleep only counts while nothing moves, and it is not waiting to read.
    fn sample(&mut self) {
        let is_still = self.stirred.elapsed() >= TICK;
        for side in [&mut self.program, &mut self.interactor]
            .into_iter()
            .filter(|side| side.ended.is_none())
        {
            side.process.meter.is_excused = !is_still || side.is_reading();
            side.process.meter.sample_if_due();
            if !side.process.meter.is_asleep() {
                self.stirred = Instant::now();
            }
        }
    }

    fn ask_for_last_words(&mut self) -> io::Result<Deadlock> {
        let was_the_programs_turn = self.transcript.last_speaker() == Some(Speaker::Interactor);
        let (interactor, started, mut late_words) =
            (&mut self.interactor, Instant::now(), Vec::new());
        interactor.input = None;
        while !was_the_programs_turn
            && interactor.ended.is_none()
            && late_words.is_empty()
            && started.elapsed() < GRACE
        {
            interactor.process.pipes.wait(interactor.process.exit_signal(), TICK)?;
            let has_exited = interactor.process.has_exited()?;
            late_words = interactor.process.pipes.take_new_output()?;
            interactor.process.pipes.drain_stderr()?;
            interactor.ended = has_exited.then(|| interactor.process.finish(None)).transpose()?;
        }
        Ok(Deadlock { was_the_programs_turn, late_words })
    }
}

/// Passes on what `from` has printed, and says whether a byte moved.
fn relay(
    from: &mut Side,
    to: &mut Side,
    speaker: Speaker,
    transcript: &mut Transcript,
) -> io::Result<bool> {
    let is_heard = from.ended.is_none() && to.queue.len() < MOST_QUEUED;
    let said = if is_heard { from.process.pipes.take_new_output()? } else { Vec::new() };
    transcript.add(speaker, &said);
    Ok(to.send(&said) | !said.is_empty())
}

/// Reaps `side` if it has exited or is over a limit, and says whether it did.
fn end_if_over(
    side: &mut Side,
    other: &mut Side,
    speaker: Speaker,
    transcript: &mut Transcript,
) -> io::Result<bool> {
    if side.ended.is_some() {
        return Ok(false);
    }
    side.process.pipes.drain_stderr()?;
    let excess = side.process.excess();
    if excess.is_none() && !side.process.has_exited()? {
        return Ok(false);
    }
    let launch = side.reap(excess)?;
    transcript.add(speaker, &launch.stdout);
    other.send(&launch.stdout);
    Ok(true)
}

impl Side {
    fn start((invocation, allowance): (&Invocation, Allowance)) -> io::Result<Side> {
        let (theirs, ours) = io::pipe()?;
        ioctl_fionbio(&ours, true)?;
        let inode = rustix::fs::fstat(&ours)?.st_ino;
        let mut process = Running::start(invocation, theirs.into(), allowance)?;
        process.meter.is_excused = true;
        Ok(Side {
            process,
            input: Some(ours),
            inode,
            queue: VecDeque::new(),
            written: 0,
            has_heard: false,
            ended: None,
        })
    }

    fn end(&self) -> Option<End> {
        self.ended.as_ref().map(|launch| launch.end)
    }

    fn is_reading(&self) -> bool {
        self.queue.is_empty()
            && self.input.is_some()
            && procfs::is_only_reading(self.process.id(), self.inode)
    }

    fn events(&self, other: &Side) -> Vec<PollFd<'_>> {
        let [stdout, stderr] = self.process.pipes.outputs();
        let readable = [
            stdout.filter(|_| other.queue.len() < MOST_QUEUED),
            stderr,
            self.process.exit_signal(),
        ];
        let writable = self.input.as_ref().filter(|_| !self.queue.is_empty()).map(AsFd::as_fd);
        let events = readable
            .into_iter()
            .flatten()
            .map(|fd| (fd, PollFlags::IN))
            .chain(writable.map(|fd| (fd, PollFlags::OUT)));
        events
            .filter(|_| self.ended.is_none())
            .map(|(fd, flags)| PollFd::from_borrowed_fd(fd, flags))
            .collect()
    }

    /// Queues `said`, writes what fits, and says whether anything did. What nobody will read is dropped.
    fn send(&mut self, said: &[u8]) -> bool {
        let Some(input) = &mut self.input else { return false };
        self.queue.extend(said);
        match (!self.queue.is_empty()).then(|| input.write(self.queue.as_slices().0)) {
            Some(Ok(written)) => {
                self.queue.drain(..written);
                self.written += written as u64;
                return true;
            }
            Some(Err(error)) if error.kind() == ErrorKind::BrokenPipe => self.close_input(),
            _ => {}
        }
        false
    }

    fn close_input_once_delivered(&mut self) {
        if self.queue.is_empty() {
            self.close_input();
            self.has_heard = true;
        }
    }

    fn close_input(&mut self) {
        let unread = self.input.take().map(|input| ioctl_fionread(input).unwrap_or(0));
        self.has_heard |= unread.is_some_and(|unread| unread < self.written);
        self.queue = VecDeque::new();
    }

    fn reap(&mut self, cut_short: Option<End>) -> io::Result<&Launch> {
        let launch = self.process.finish(cut_short)?;
        self.close_input();
        Ok(self.ended.insert(Launch { took_input: self.has_heard, ..launch }))
    }

    fn stop(&mut self, end: End) -> io::Result<()> {
        self.reap(Some(end)).map(drop)
    }

    fn into_launch(mut self) -> io::Result<Launch> {
        if self.ended.is_none() {
            self.stop(End::Cancelled)?;
        }
        Ok(self.ended.expect("it was stopped"))
    }
}
