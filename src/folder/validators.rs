//! The programs and the spec that say whether an input is legal. Each has a veto.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::case::{Case, Origin};
use super::fixed::Kind;
use super::helper::{Helper, Wait};
use super::pace::Patience;
use super::spec::FolderSpec;
use crate::engine::{Attempt, Cancelled, Halt, Provenance};
use crate::format::NoAnswer;
use crate::process::{End, Launch, RunOptions};
use crate::text;

const REJECTED: &str = "that the validator rejects";
const TOO_SLOW: &str = "that the validator is too slow for";
/// The first wait on a value that looks for a limit.
const PATIENCE: Duration = Duration::from_secs(2);
/// On an input of this many bytes, a validator that takes its time has not hung.
const LONG: usize = 16 << 10;
/// No problem has all of these for legal inputs.
const NONSENSE: [&str; 5] =
    ["-1999999999\n", "1999999999\n", "-1999999999 1999999999\n", "?! no input\n", ""];

pub(super) struct Validator {
    pub helper: Helper,
    /// What a package's flags call it. A `.ctd` script takes no flags.
    pub name: Option<String>,
    /// As an ICPC package's must. Any other accepts by exit code 0 too.
    pub accepts_by_42_alone: bool,
}

pub(super) struct Validators {
    all: Vec<Validator>,
    /// Whether none had to be left out.
    are_complete: bool,
    pub spec: Option<Arc<FolderSpec>>,
    /// For the texts that look for a limit.
    patience: Patience,
}

impl Validators {
    pub fn new(all: Vec<Validator>, are_complete: bool) -> Validators {
        Validators { all, are_complete, spec: None, patience: Patience::new(PATIENCE) }
    }

    pub fn with_spec(self, spec: Option<Arc<FolderSpec>>) -> Validators {
        Validators { spec, ..self }
    }

    /// The spec, if its open lines leave our cases unchecked.
    pub fn spec_in_doubt(&self) -> Option<&FolderSpec> {
        self.spec.as_deref().filter(|_| self.provenance() == Provenance::Unchecked)
    }

    /// Whether the folder has no validator program, not even one that cannot be run.
    pub fn are_no_programs(&self) -> bool {
        self.are_complete && self.all.is_empty()
    }

    /// The provenance of a text that we wrote.
    pub fn provenance(&self) -> Provenance {
        let has_a_whole_spec = self.spec.as_ref().is_some_and(|spec| spec.doubts.is_empty());
        match has_a_whole_spec || self.are_complete && !self.all.is_empty() {
            true => Provenance::Validated,
            false => Provenance::Unchecked,
        }
    }

    pub fn helpers(&self) -> impl Iterator<Item = &Helper> {
        self.all.iter().map(|validator| &validator.helper)
    }

    /// An illegal case is a fault of whoever made it, unless we did.
    pub fn admit(&self, case: &Case, attempt: Attempt<'_>) -> Result<(), Halt> {
        let wait = if case.is_a_stress() && case.input.len() >= LONG {
            Wait::Fully
        } else {
            Wait::on(case)
        };
        self.ask(case, |_| wait, attempt).map(drop)
    }

    /// Whether they accept a case of ours. Running out of time is no rejection.
    pub fn accept(&self, case: &Case, cancelled: Cancelled<'_>) -> Result<bool, Halt> {
        is_accepted(self.admit(case, Attempt::quick(cancelled)))
    }

    /// The same for a case that looks for a limit. Many edits depend on that, so it gets more time.
    pub fn accept_a_probe(&self, case: &Case, cancelled: Cancelled<'_>) -> Result<bool, NoAnswer> {
        let wait = |helper: &Helper| match case.input.len() {
            LONG.. => Wait::Fully,
            _ => Wait::UpTo(self.patience.wait().max(helper.brief_wait(&case.input))),
        };
        is_accepted(self.ask(case, wait, Attempt::quick(cancelled))).map_err(|halt| match halt {
            Halt::Cancelled => NoAnswer::Cancelled,
            _ => {
                self.patience.note(None);
                NoAnswer::TooSlow
            }
        })
    }

    /// What they print for a case that they accept.
    pub fn remarks_on(&self, case: &Case, cancelled: Cancelled<'_>) -> Option<Vec<Bytes>> {
        self.ask(case, |_| Wait::Fully, Attempt::quick(cancelled)).ok()
    }

    pub fn warning(&self) -> Option<String> {
        let warning = "the validator ran out of time on an extreme value, so edits did not reach all its limits";
        self.patience.has_had_an_overrun().then(|| warning.to_owned())
    }

    fn ask(
        &self,
        case: &Case,
        wait: impl Fn(&Helper) -> Wait,
        attempt: Attempt<'_>,
    ) -> Result<Vec<Bytes>, Halt> {
        self.spec.iter().try_for_each(|spec| ask_the_spec(spec, case))?;
        let ask = |validator: &Validator| {
            let run = || validator.accept(case, wait(&validator.helper), attempt);
            validator.helper.memo.get_or((&case.input, &case.flags.validators), attempt, run)
        };
        self.all.iter().map(ask).collect()
    }
}

fn ask_the_spec(spec: &FolderSpec, case: &Case) -> Result<(), Halt> {
    if case.drawing().is_some() {
        // It was checked when it was drawn.
        return Ok(());
    } else if !case.is_given() {
        return spec.spec.validate(&case.input).map_err(|_| Halt::Skipped(REJECTED));
    }
    spec.objection_to(&case.input).map_or(Ok(()), |objection| Err(rejection(case, &objection)))
}

/// What comes of a given case that is illegal. A saved one may only be out of date.
fn rejection(case: &Case, objection: &str) -> Halt {
    let what = match &case.origin {
        Origin::Fixed(fixed) if fixed.kind == Kind::Saved => return Halt::Skipped(REJECTED),
        Origin::Fixed(fixed) => format!("{} is an illegal input", fixed.name),
        _ => "the generator printed an illegal input".to_owned(),
    };
    case.fault(format!("{what}: {objection}").trim_end()).into()
}

fn is_accepted<T>(admission: Result<T, Halt>) -> Result<bool, Halt> {
    match admission {
        Ok(_) => Ok(true),
        Err(Halt::Skipped(REJECTED) | Halt::Fault(_)) => Ok(false),
        Err(other) => Err(other),
    }
}

impl Validator {
    /// Such as one that only prints what is wrong. It vouches for nothing.
    pub fn accepts_anything(&self, cancelled: Cancelled<'_>) -> bool {
        NONSENSE.iter().all(|text| {
            let launch = self.helper.run(|_| {}, text.as_bytes(), Wait::Briefly, cancelled);
            launch.is_ok_and(|launch| self.accepts()(launch.end))
        })
    }

    fn accepts(&self) -> fn(End) -> bool {
        match self.accepts_by_42_alone {
            true => |end| end == End::Exited(42),
            false => |end| matches!(end, End::Exited(0 | 42)),
        }
    }

    fn accept(&self, case: &Case, wait: Wait, attempt: Attempt<'_>) -> Result<Launch, Halt> {
        let flags = &case.flags.validators;
        let own = flags.get(&self.name).or(flags.get(&None));
        let arguments =
            own.filter(|_| self.name.is_some()).into_iter().flatten().map(OsString::from);
        let (helper, input) = (&self.helper, &case.input);
        // Rejecting a case of ours blames nobody, so that need not be confirmed.
        let trusted: fn(End) -> bool = match case.is_given() {
            false => |_| true,
            true => self.accepts(),
        };
        let edit = |call: &mut RunOptions| {
            call.words.extend(arguments.clone());
            call.trusted = attempt.may_be_inexact.then_some(trusted);
        };
        let launch = helper.run(edit, input, wait, attempt.cancelled)?;
        let is_rejection = match launch.end {
            end if self.accepts()(end) => return Ok(launch),
            End::OutOfTime if !case.is_given() => return Err(Halt::Skipped(TOO_SLOW)),
            _ if !case.is_given() => {
                return Err(Halt::Skipped(REJECTED));
            }
            End::Exited(_) => !helper.is_in_trouble(&launch),
            _ => false,
        };
        if !is_rejection {
            return Err(case.fault(helper.failure(launch)).into());
        }
        let why =
            text::excerpt(format!("{}\n{}", text::lossy(&launch.stdout), launch.stderr).trim());
        let how = if launch.end.is_success() { ", as only exit code 42 accepts" } else { "" };
        Err(rejection(case, &format!("{helper} rejects it{how}\n{why}")))
    }
}
