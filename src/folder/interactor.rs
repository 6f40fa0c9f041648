//! A program that reads the case, talks to the subject, and says whether that was right.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use bytes::Bytes;

use super::case::Case;
use super::checker::{message_in, written};
use super::fixed::Answer;
use super::helper::{Helper, Wait};
use super::wrong_outputs;
use crate::engine::{Breakdown, Cancelled, Halt, Provenance, Reply, Verdict};
use crate::process::{self, Deadlock, Dialogue, End, Launch, Program, WatchedFile};
use crate::program::reply;
use crate::{Error, text};

const CANNOT_JUDGE: &str = "that may not be legal, and that the interactor cannot judge";
const NO_ANSWER: &str = "that twinsolve made, as the interactor reads an answer's file";
const FLUSH: &str = "The program and the interactor are both waiting to read. Does the program flush its output \
    after each line?";
/// What Python, Java, Node.js and Go print of an uncaught exception.
const UNCAUGHT: [&str; 4] = ["Traceback (most", "Exception in thread", "\n    at ", "\ngoroutine "];
/// The uncaught exceptions by which an interactor rejects: a failed assertion, or a line that is missing or is no
/// number. Any other may be its own bug.
const REJECTIONS: [&str; 8] = [
    "AssertionError",
    "EOFError",
    "invalid literal",
    "could not convert",
    "to unpack",
    "NoSuchElementException",
    "InputMismatchException",
    "NumberFormatException",
];

pub(super) struct Interactor {
    pub helper: Helper,
    /// If so, it is called as an ICPC package's output validator is, and exits 42 or 43. If not, it gets the path of
    /// the case, and exits 0, or 1 or 2.
    pub is_icpc: bool,
    /// Whether the user says that its exit code is all that counts.
    pub needs_no_checker: bool,
    /// An accepted solution. A case of ours that it fails too is no fair one.
    pub witness: Option<Program>,
    /// Whether it has shown that it rejects something.
    pub is_tested: Mutex<bool>,
}

/// A dialogue, and what the interactor did with its files.
pub(super) struct Interaction {
    pub dialogue: Dialogue,
    message: String,
    lacks_an_answer: bool,
    has_written_for_a_checker: bool,
}

impl Interactor {
    /// How `program` does on the case, within `time`.
    pub fn judge<A>(
        &self,
        program: &Program,
        case: &Case,
        time: Duration,
        cancelled: Cancelled<'_>,
    ) -> Result<Reply<A>, Halt> {
        let ruled =
            self.rule(program, case, self.interact(program, case, time, cancelled)?, cancelled);
        ruled.map_err(|halt| match halt {
            Halt::Fault(_) if case.provenance == Provenance::Unchecked => {
                Halt::Skipped(CANNOT_JUDGE)
            }
            other => other,
        })
    }

    pub fn interact(
        &self,
        program: &Program,
        case: &Case,
        time: Duration,
        cancelled: Cancelled<'_>,
    ) -> Result<Interaction, Halt> {
        let no_room =
            |error| Error::new(format!("cannot write the files for {}: {error}", self.helper));
        let (folder, mut blank) =
            (tempfile::tempdir().map_err(no_room)?, WatchedFile::new(b"\n").map_err(no_room)?);
        let answer = case.stored_answer().map(Answer::read).transpose()?;
        let arguments = self.arguments(folder.path(), case, answer, &blank).map_err(no_room)?;
        let dialogue = program.converse(
            time,
            (&self.helper.program, &arguments),
            self.accepts(),
            cancelled,
        )?;
        if cancelled() {
            return Err(Halt::Cancelled);
        }
        Ok(Interaction {
            dialogue,
            message: message_in(&folder.path().join("feedback")),
            lacks_an_answer: blank.was_taken(),
            has_written_for_a_checker: fs::read(folder.path().join("output"))
                .is_ok_and(|it| !text::is_blank(&it)),
        })
    }

    fn arguments(
        &self,
        folder: &Path,
        case: &Case,
        answer: Option<Bytes>,
        blank: &WatchedFile,
    ) -> io::Result<Vec<OsString>> {
        let mut arguments = vec![written(folder, "input", &case.input)?];
        if self.is_icpc {
            let feedback = folder.join("feedback/");
            fs::create_dir(&feedback)?;
            let answer = answer
                .map_or(Ok(blank.path().into()), |answer| written(folder, "answer", &answer))?;
            arguments.extend(
                [answer, feedback.into()]
                    .into_iter()
                    .chain(case.flags.checker.iter().map(Into::into)),
            );
        } else if self.helper.program.runnable.source_text().contains("registerInteraction") {
            // testlib refuses to start without a file to write to.
            arguments.push(folder.join("output").into());
        }
        Ok(arguments)
    }

    /// In the order of problemtools' `judge/execute.py`: the interactor's own fault, its rejection of a program that
    /// had not failed by itself, and then how the program ended.
    fn rule<A>(
        &self,
        program: &Program,
        case: &Case,
        interaction: Interaction,
        cancelled: Cancelled<'_>,
    ) -> Result<Reply<A>, Halt> {
        let Interaction { dialogue, message, lacks_an_answer, has_written_for_a_checker } =
            interaction;
        let Dialogue { program: launch, interactor, has_interactor_decided, deadlock, transcript } =
            dialogue;
        let transcript = transcript.in_words();
        let fault = |cause: String| Halt::from(case.fault(format!("{cause}\n{transcript}")));
        let broke =
            |verdict, detail: &str| Ok(Reply::broke(verdict, format!("{detail}\n\n{transcript}")));
        let helper = &self.helper;
        if let Some(cause) = process::set_up_trouble(
            &program.runnable,
            &Launch { took_input: true, ..launch.clone() },
        ) {
            return Err(Error::new(format!("{} {cause}", program.runnable.name)).into());
        } else if lacks_an_answer && !case.is_given() {
            return Err(Halt::Skipped(NO_ANSWER));
        } else if lacks_an_answer {
            return Err(fault(format!("{helper} reads the answer's file, and this case has none")));
        } else if let Some(deadlock) = deadlock {
            let doubt = self
                .doubt_about(&deadlock, &interactor)
                .filter(|_| !self.witness_passes(case, cancelled));
            if let Some(doubt) = doubt {
                return Err(fault(doubt));
            }
            let (crash_kind, detail) = ("deadlock".to_owned(), format!("{FLUSH}\n\n{transcript}"));
            return Ok(Reply::Broke(Breakdown {
                verdict: Verdict::Timeout,
                crash_kind,
                detail,
                printed: None,
            }));
        }
        match (self.is_icpc, interactor.end) {
            _ if !has_interactor_decided => {}
            (true, End::Exited(42)) | (false, End::SUCCESS) => {}
            (false, End::Exited(1 | 2))
                if !interactor.took_input && !self.is_in_trouble(&interactor) =>
            {
                return Err(fault(format!(
                    "{}\nIt had not yet read anything from the program",
                    helper.failure(interactor)
                )));
            }
            (true, End::Exited(43)) | (false, End::Exited(1 | 2))
                if self.is_icpc || !self.is_in_trouble(&interactor) =>
            {
                let said = text::excerpt(format!("{message}\n{}", interactor.stderr).trim());
                let reason = if said.is_empty() {
                    "The interactor rejects it.".to_owned()
                } else {
                    format!("The interactor says: {said}")
                };
                return broke(Verdict::WrongAnswer, &reason);
            }
            _ => {
                let failure = helper.failure(Launch { took_input: true, ..interactor });
                return Err(fault(format!("{failure}\n{message}").trim_end().to_owned()));
            }
        }
        match reply(program, launch)? {
            Reply::Broke(breakdown) => {
                Ok(Reply::Broke(Breakdown { detail: format!("{}\n\n{transcript}", breakdown.detail), printed: None, ..breakdown }))
            }
            _ if has_written_for_a_checker && !self.needs_no_checker => Err(Error::new(format!(
                "{helper} writes a file for a checker, and twinsolve runs none after an interactor. If its exit code is \
                 all that counts, add --checker none"
            )).with_remedy(["--checker none".to_owned()]).into()),
            accepted => self.test(case, cancelled).map(|()| accepted),
        }
    }

    fn is_in_trouble(&self, launch: &Launch) -> bool {
        let has_crashed = UNCAUGHT.iter().any(|sign| launch.stderr.contains(sign));
        self.helper.is_in_trouble(&Launch { took_input: true, ..launch.clone() })
            || has_crashed && !REJECTIONS.iter().any(|sign| launch.stderr.contains(sign))
    }

    /// The interactor may be the one that has not flushed. If it exits with nothing more to say, it was not.
    fn doubt_about(&self, deadlock: &Deadlock, interactor: &Launch) -> Option<String> {
        let has_nothing_held_back =
            deadlock.late_words.is_empty() && matches!(interactor.end, End::Exited(_));
        let late = match text::lossy(&deadlock.late_words) {
            _ if deadlock.was_the_programs_turn || has_nothing_held_back => {
                return None;
            }
            late if late.is_empty() => "did not exit in the usual way".to_owned(),
            late => format!("printed {:?}", text::excerpt(&late)),
        };
        Some(format!(
            "the program and {} are both waiting to read, so one of them lacks a flush. Once its input was closed, the \
             interactor {late}, so it may be that one",
            self.helper
        ))
    }

    /// Once, since an interactor that accepts silence and nonsense alike passes any program.
    fn test(&self, case: &Case, cancelled: Cancelled<'_>) -> Result<(), Halt> {
        let mut is_tested = self.is_tested.lock().expect("nothing panics with this lock");
        if *is_tested || self.is_icpc {
            return Ok(());
        }
        let no_room =
            |error| Error::new(format!("cannot write the files for {}: {error}", self.helper));
        let (folder, blank) =
            (tempfile::tempdir().map_err(no_room)?, WatchedFile::new(b"").map_err(no_room)?);
        let arguments = self.arguments(folder.path(), case, None, &blank).map_err(no_room)?;
        for said in wrong_outputs::SHAPELESS
            .map(<[u8]>::to_vec)
            .into_iter()
            .chain([b"-987654321\n".repeat(100)])
        {
            let launch = self.helper.run(
                |call| call.words.extend_from_slice(&arguments),
                &said,
                Wait::Briefly,
                cancelled,
            )?;
            *is_tested |= !launch.end.is_success();
        }
        let cause = "accepts silence and nonsense alike, so it checks nothing. It must exit with code 1 to reject";
        if *is_tested { Ok(()) } else { Err(Error::new(format!("{} {cause}", self.helper)).into()) }
    }

    /// If the accepted solution fails a case of ours too.
    pub fn doubt_a_case(&self, case: &Case, cancelled: Cancelled<'_>) -> Option<String> {
        let witness = self.witness.as_ref().filter(|_| !case.is_given())?;
        (!self.witness_passes(case, cancelled)).then(|| {
            format!(
                "{} is taken to be accepted, and it does not pass this case either",
                witness.runnable.name
            )
        })
    }

    fn witness_passes(&self, case: &Case, cancelled: Cancelled<'_>) -> bool {
        let interaction =
            self.witness.as_ref().map(|it| self.interact(it, case, it.allowance().time, cancelled));
        matches!(interaction, Some(Ok(Interaction { dialogue, .. })) if dialogue.program.end.is_success() && dialogue.interactor.end == self.accepts())
    }

    fn accepts(&self) -> End {
        End::Exited(if self.is_icpc { 42 } else { 0 })
    }
}
