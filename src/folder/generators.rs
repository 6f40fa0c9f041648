//! The programs that print cases.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use bytes::Bytes;

use super::fixed::tidied;
use super::generator_call::GeneratorCall;
use super::helper::{Helper, Wait};
use super::steering::{Hooks, SteeringFiles};
use crate::draws::Draw;
use crate::draws::steering::Course;
use crate::engine::{Cancelled, Halt};
use crate::process::{End, Launch, RunOptions};
use crate::{Error, text};

/// Fewer seeds could give one case by chance.
const ENOUGH_SEEDS: usize = 3;
/// Once it has printed this many different cases, a generator is past suspicion.
const VARIED: usize = 20;
/// One that seeds itself from the clock repeats each case about this often, or more.
const REPEATS_OF_A_CLOCK: usize = 100;
/// A generator is probed until two runs could not well have drawn the same by chance.
const ENOUGH_BITS: u32 = 32;
const MOST_PROBES: u32 = 8;
/// Small seeds often have cases that were written by hand.
const FIRST_PROBE: u32 = 1_234_567_800;
/// A generator that prints each of these seeds, and a case that grows with it, takes it for a size.
const SIZES: [u32; 2] = [317, 1013];
/// A failed run's output is only kept up to this size.
const LARGEST_KEPT: usize = 1 << 20;
/// The seed for which a generator that draws from a constant is left alone.
const SEED_OF_A_CONSTANT: u32 = 1;

pub(super) struct Generator {
    pub helper: Helper,
    pub call: Arc<GeneratorCall>,
    hooks: Arc<Hooks>,
    seeding: OnceLock<Seeding>,
    probing: Mutex<()>,
    /// How many seeds it was given, and digests of what it printed.
    printed: Mutex<(usize, HashSet<u64>)>,
    hasher: RandomState,
}

/// Where a generator's draws come from.
#[derive(Clone, Copy, PartialEq)]
enum Seeding {
    /// From the seed that it is given, so they are left as they are.
    Its,
    /// From the clock or the system, so the hooks draw from our seed instead.
    Ours,
    /// From a constant. The hooks draw from our seed too, but for one that shows what it prints by hand.
    Constant,
    /// The hooks do not see them, or not all.
    Hidden,
}

impl Generator {
    pub fn new(helper: Helper, call: GeneratorCall, hooks: Arc<Hooks>) -> Generator {
        let ((seeding, probing, printed), call) = (Default::default(), Arc::new(call));
        Generator { helper, call, hooks, seeding, probing, printed, hasher: RandomState::new() }
    }

    pub fn can_be_steered(&self, cancelled: Cancelled<'_>) -> Result<bool, Halt> {
        Ok(self.seeding(cancelled)? != Seeding::Hidden)
    }

    /// Whether it could print by hand what it prints for `seed`. One case that is legal by luck says
    /// nothing of those that other draws would give.
    pub fn is_left_alone_for(&self, seed: u32) -> bool {
        self.seeding.get() != Some(&Seeding::Constant) || seed == SEED_OF_A_CONSTANT
    }

    /// What it prints for `seed`, when its draws follow `course`.
    pub fn print(
        &self,
        seed: u32,
        course: &Course,
        cancelled: Cancelled<'_>,
    ) -> Result<Bytes, Halt> {
        let (input, _) = self.run(self.seeding(cancelled)?, seed, course, false, cancelled)?;
        if course.plan.is_empty() && input.is_empty() {
            self.require_output(cancelled)?;
        }
        if course.plan.is_empty() {
            let (seeds, distinct) =
                &mut *self.printed.lock().expect("nothing panics with this lock");
            *seeds += 1;
            distinct.extend((distinct.len() < VARIED).then(|| self.hasher.hash_one(&input)));
        }
        Ok(input)
    }

    /// The same, with the draws that it made.
    pub fn record(
        &self,
        seed: u32,
        course: &Course,
        cancelled: Cancelled<'_>,
    ) -> Result<(Bytes, Vec<Draw>), Halt> {
        self.run(self.seeding(cancelled)?, seed, course, true, cancelled)
    }

    /// If it seems to ignore its seed, or could not be steered.
    pub fn warning(&self) -> Option<String> {
        let (seeds, distinct) = &*self.printed.lock().expect("nothing panics with this lock");
        let what = match distinct.len() {
            1 if *seeds >= ENOUGH_SEEDS => "the same case for every one".to_owned(),
            few @ 2..VARIED if few * REPEATS_OF_A_CLOCK <= *seeds => {
                format!("only {few} different cases")
            }
            _ if self.seeding.get() == Some(&Seeding::Hidden) => {
                return Some(format!(
                    "the random draws of {} cannot be steered, so it was only given seeds",
                    self.helper
                ));
            }
            _ => return None,
        };
        Some(format!(
            "{} was given {seeds} seeds and printed {what}; it gets the seed as an argument, and on standard input",
            self.helper
        ))
    }

    /// One empty case may be legal. A program that prints nothing else is no generator.
    fn require_output(&self, cancelled: Cancelled<'_>) -> Result<(), Halt> {
        for seed in FIRST_PROBE..FIRST_PROBE + MOST_PROBES {
            if !self
                .run(self.seeding(cancelled)?, seed, &Course::default(), false, cancelled)?
                .0
                .is_empty()
            {
                return Ok(());
            }
        }
        let cause = "prints nothing. If it is no generator, name those that are with --generator";
        Err(self.call.failure(format!("{} {cause}", self.helper)).into())
    }

    /// Small seeds show that, before a large one could fill the memory.
    fn refuse_a_size(&self, cancelled: Cancelled<'_>) -> Result<(), Halt> {
        let (mut is_on_standard_input, mut least_bytes) = (false, SIZES[0] as usize);
        for size in SIZES {
            let launch = self.launch(size, |_| {}, Wait::Fully, cancelled)?;
            let says_it = text::tokens(&launch.stdout)
                .take(3)
                .any(|token| token == size.to_string().as_bytes());
            if !(launch.end.is_success() && says_it && launch.stdout.len() >= least_bytes) {
                return Ok(());
            }
            (is_on_standard_input, least_bytes) = (launch.took_input, launch.stdout.len() * 5 / 2);
        }
        Err(self.call.takes_a_size(is_on_standard_input).into())
    }

    fn seeding(&self, cancelled: Cancelled<'_>) -> Result<Seeding, Halt> {
        let _alone = self.seeding.get().is_none().then(|| self.probing.lock());
        if let Some(&seeding) = self.seeding.get() {
            return Ok(seeding);
        }
        self.refuse_a_size(cancelled)?;
        let seeding = self.probe(cancelled)?;
        Ok(*self.seeding.get_or_init(|| seeding))
    }

    /// One seed comes before and after another, so that a tick of the clock cannot pass for the seed's doing.
    fn probe(&self, cancelled: Cancelled<'_>) -> Result<Seeding, Halt> {
        let run = |seeding, seed| self.run(seeding, seed, &Course::default(), true, cancelled);
        let (mut bits, mut follows_the_seed, mut varies) = (0, false, false);
        for round in 0..MOST_PROBES {
            let seed = FIRST_PROBE + 2 * round;
            let [first, other, again] =
                [run(Seeding::Its, seed)?, run(Seeding::Its, seed + 1)?, run(Seeding::Its, seed)?];
            if first.1.is_empty() && other.1.is_empty() && bits == 0 || starts_over(&first.1) {
                return Ok(Seeding::Hidden);
            }
            varies = first != again;
            follows_the_seed = !varies && (follows_the_seed || first != other);
            bits += first.1.iter().map(bits_of).sum::<u32>();
            if varies || bits >= ENOUGH_BITS {
                break;
            }
        }
        if follows_the_seed {
            return Ok(Seeding::Its);
        } else if run(Seeding::Ours, FIRST_PROBE)? != run(Seeding::Ours, FIRST_PROBE)? {
            return Ok(Seeding::Hidden);
        } else if varies || self.helper.program.runnable.source_text().contains("time(") {
            return Ok(Seeding::Ours);
        }
        // A clock that counts seconds looks like a constant, until it ticks.
        let before = run(Seeding::Its, FIRST_PROBE)?;
        thread::sleep(Duration::from_secs(1));
        Ok(if run(Seeding::Its, FIRST_PROBE)? == before {
            Seeding::Constant
        } else {
            Seeding::Ours
        })
    }

    fn run(
        &self,
        seeding: Seeding,
        seed: u32,
        course: &Course,
        records: bool,
        cancelled: Cancelled<'_>,
    ) -> Result<(Bytes, Vec<Draw>), Halt> {
        let fault = |error| Error::new(format!("no temporary file for {}: {error}", self.helper));
        let is_ours =
            seeding == Seeding::Ours || seeding == Seeding::Constant && seed != SEED_OF_A_CONSTANT;
        let our_seed = is_ours.then_some(seed);
        let files = SteeringFiles::new(&self.hooks, our_seed, course, records).map_err(fault)?;
        let edit = |call: &mut RunOptions| {
            // Until its seeding is known, two runs may differ with no fault of the server's.
            call.trusted = self.seeding.get().map(|_| End::is_success as _);
            call.environment.extend(files.environment.clone());
        };
        let wait = if course.plan.is_empty() { Wait::Fully } else { Wait::Briefly };
        let launch = self.launch(seed, edit, wait, cancelled)?;
        if launch.end == End::OutOfTime && wait == Wait::Briefly {
            return Err(Halt::Skipped("that the generator was too slow for when it was steered"));
        }
        let input = case_in(launch, &self.helper, &self.call.command(seed), |cause| {
            self.call.failure(cause)
        })?;
        Ok((input, files.draws().map_err(fault)?))
    }

    fn launch(
        &self,
        seed: u32,
        edit: impl Fn(&mut RunOptions),
        wait: Wait,
        cancelled: Cancelled<'_>,
    ) -> Result<Launch, Halt> {
        let edit = |call: &mut RunOptions| {
            edit(call);
            self.call.give(seed, &mut call.words);
        };
        self.helper.run(edit, (self.call.seed(seed) + "\n").as_bytes(), wait, cancelled)
    }
}

fn bits_of(draw: &Draw) -> u32 {
    draw.bound.checked_ilog2().unwrap_or(64)
}

/// Whether a generator seeded itself again, to draw the same twice. Steering would break that tie.
fn starts_over(draws: &[Draw]) -> bool {
    let mut bits = 0;
    let is_past_chance = |draw: &Draw| {
        bits += bits_of(draw);
        bits >= ENOUGH_BITS + 16
    };
    let start = draws.iter().position(is_past_chance).map(|last| &draws[..=last]);
    start.is_some_and(|start| draws[1..].windows(start.len()).any(|later| later == start))
}

/// The case that `helper` printed, when it was run as `command`. `explain` makes an error of a failure.
pub(super) fn case_in(
    launch: Launch,
    helper: &Helper,
    command: &str,
    explain: impl Fn(String) -> Error,
) -> Result<Bytes, Error> {
    // It need not read the seed.
    let launch = Launch { took_input: true, ..launch };
    if launch.end == End::SUCCESS {
        return match helper.misplaced_output(&launch) {
            Some(cause) => Err(Error::new(format!("{helper} {cause}"))),
            None => Ok(tidied(launch.stdout.into())),
        };
    }
    let printed = Some(launch.stdout.clone()).filter(|printed| printed.len() <= LARGEST_KEPT);
    let error = explain(format!("{}\nIt was run as: {command}", helper.failure(launch)));
    Err(error.with_input(printed.unwrap_or_default()))
}
