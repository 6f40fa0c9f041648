//! Asks the solution that is taken to be right.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::time::Duration;

use bytes::Bytes;
use rustc_hash::FxBuildHasher;

use super::Entry;
use super::case::{Case, Origin};
use super::helper::{Helper, Wait};
use super::names::Name;
use super::pace::Patience;
use super::reach::Reach;
use crate::engine::{Attempt, Cancelled, Halt, Provenance};
use crate::process::{self, Allowance, End, Launch, RunOptions, Usage};
use crate::program::suggest_files;
use crate::{Error, text};

/// What an accepted solution may take on one of the user's files.
const TIME_FOR_A_FILE: Duration = Duration::from_secs(60);
/// Right programs differ in speed, and so do machines. Only an accepted solution that is this many times
/// within its limit shows that a case is fair here.
const HEADROOM: u32 = 2;
const MOST_FRUITLESS: usize = 12;
const UNPOISONED: &str = "nothing panics with this lock";
pub(super) const TOO_SLOW: &str = "that the reference is too slow for";

pub(super) struct Reference {
    pub helper: Helper,
    /// If not, it is an accepted solution, which is trusted on every legal input.
    pub is_brute_force: bool,
    /// For the fixed cases, and then for each generator: one of them may only make huge cases.
    patience: Vec<Patience>,
    /// Digests of the inputs that it ran out of time on, each with whether the case was given.
    too_slow_for: Mutex<HashSet<u64>>,
    reach: Reach,
    /// How many of the generators' cases it was too slow for, while it has answered no case that was made.
    fruitless: Mutex<Option<usize>>,
    /// What it may use on a case, and still show that a right program has room to spare there.
    comfort: Option<Allowance>,
    /// Digests of the inputs that it answered, but with no such room.
    strained_by: Mutex<HashSet<u64>>,
}

impl Reference {
    /// `patience` is how long it is at first waited for on a given case. `limits` are those that it would
    /// have as a subject, unless those follow from its own time.
    pub fn new(
        helper: Helper,
        entry: &Entry,
        patience: Duration,
        generators: usize,
        limits: Option<Allowance>,
    ) -> Reference {
        Reference {
            helper,
            is_brute_force: entry
                .words
                .iter()
                .any(|word| Name::of(word.as_ref()).is_of_a_brute_force()),
            patience: (0..=generators).map(|_| Patience::new(patience)).collect(),
            too_slow_for: Mutex::default(),
            reach: Reach::default(),
            fruitless: Mutex::new(Some(0)),
            comfort: limits.map(|limits| Allowance { time: limits.time / HEADROOM, ..limits }),
            strained_by: Mutex::default(),
        }
    }

    /// Nothing if it is too slow for the case.
    pub fn answer(&self, case: &Case, attempt: Attempt<'_>) -> Result<Option<Bytes>, Halt> {
        let key = FxBuildHasher.hash_one((&case.input, case.is_given()));
        let too_slow_for = || self.too_slow_for.lock().expect(UNPOISONED);
        if too_slow_for().contains(&key)
            || !case.is_given() && self.reach.is_beyond(case.input.len())
        {
            return Ok(None);
        }
        let run = || self.run(case, self.wait_on(case), attempt);
        let answer = match self.helper.memo.get_or(&case.input, attempt, run) {
            // A brute force may also have no room for a large case.
            Err(Halt::Fault(_)) if self.is_brute_force && case.is_a_stress() => None,
            Err(Halt::Skipped(_)) => None,
            other => Some(other?),
        };
        too_slow_for().extend(answer.is_none().then_some(key));
        self.reach.note(case.input.len(), answer.is_some());
        self.give_up_if_fruitless(case, answer.is_some())?;
        Ok(answer)
    }

    /// A generator of the largest tests would otherwise keep it busy for all the counted seeds.
    fn give_up_if_fruitless(&self, case: &Case, is_answered: bool) -> Result<(), Error> {
        let mut fruitless = self.fruitless.lock().expect(UNPOISONED);
        if is_answered && case.fixed().is_none() {
            *fruitless = None;
        }
        let (Some(count), Origin::Generated(recipe), true) =
            (&mut *fruitless, &case.origin, case.is_given())
        else {
            return Ok(());
        };
        *count += 1;
        if *count < MOST_FRUITLESS {
            return Ok(());
        }
        Err(Error::new(format!(
            "{} ran out of time on each of the first {MOST_FRUITLESS} generated cases, such as the {} from {}. Have \
             the generator print smaller ones, or add --reference none to check only crashes, time and memory",
            self.helper,
            text::counted(case.input.len(), "byte"),
            recipe.call.command(recipe.seed)
        )))
    }

    /// Whether it is near its limits on the case, or over them. If it `has_answered`, that run shows it.
    pub fn is_strained_by(
        &self,
        case: &Case,
        has_answered: bool,
        cancelled: Cancelled<'_>,
    ) -> bool {
        let wait = self.comfort.map_or(Wait::Fully, |comfort| Wait::UpTo(comfort.time));
        let finishes = || self.run(case, (wait, None), Attempt::exact(cancelled)).is_ok();
        let key = FxBuildHasher.hash_one(&case.input);
        !(has_answered || finishes()) || self.strained_by.lock().expect(UNPOISONED).contains(&key)
    }

    fn run(
        &self,
        case: &Case,
        (wait, patience): (Wait, Option<&Patience>),
        attempt: Attempt<'_>,
    ) -> Result<Launch, Halt> {
        let helper = &self.helper;
        let edit = |call: &mut RunOptions| {
            call.trusted = attempt.may_be_inexact.then_some(End::is_success)
        };
        let launch = helper.run(edit, &case.input, wait, attempt.cancelled)?;
        if let Some(patience) = patience {
            patience.note((launch.end != End::OutOfTime).then_some(launch.usage.time));
        }
        let Usage { time, memory, memory_is_exact } = launch.usage;
        let is_over = |comfort: Allowance| {
            time > comfort.time
                || memory_is_exact && comfort.memory.is_some_and(|most| memory > most)
        };
        if self.comfort.is_some_and(is_over) {
            self.strained_by.lock().expect(UNPOISONED).insert(FxBuildHasher.hash_one(&case.input));
        }
        let trouble = process::set_up_trouble(&helper.program.runnable, &launch)
            .or_else(|| helper.misplaced_output(&launch));
        match (launch.end, trouble) {
            (_, Some(cause)) => Err(suggest_files(
                case.fault(format!("{helper} {cause}")),
                &helper.program,
                &launch,
            )
            .into()),
            (End::SUCCESS, _) => Ok(launch),
            (End::OutOfTime, _) => Err(Halt::Skipped(TOO_SLOW)),
            _ => Err(case.fault(helper.failure(launch)).into()),
        }
    }

    /// With the patience that it comes from, if any.
    fn wait_on(&self, case: &Case) -> (Wait, Option<&Patience>) {
        let patience = match &case.origin {
            Origin::Fixed(fixed) if fixed.answer.is_some() => return (Wait::Fully, None),
            Origin::Fixed(_) if !self.is_brute_force => {
                let time = self.helper.program.allowance().time.max(TIME_FOR_A_FILE);
                return (Wait::UpTo(time), None);
            }
            Origin::Fixed(_) => &self.patience[0],
            Origin::Generated(recipe) if case.is_given() => &self.patience[1 + recipe.generator],
            // An accepted solution answers every legal case within its limit.
            Origin::Drawn(_)
                if case.provenance == Provenance::Validated && !self.is_brute_force =>
            {
                return (Wait::Fully, None);
            }
            _ if case.is_a_stress() && !self.is_brute_force => return (Wait::Fully, None),
            _ => return (Wait::Briefly, None),
        };
        (Wait::UpTo(patience.wait()), Some(patience))
    }
}
