//! A program that says whether an output is right.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::Path;

use super::case::Case;
use super::compare::trimmed;
use super::helper::{Helper, Wait};
use crate::engine::{Cancelled, Halt, Ruling};
use crate::process::{End, RunOptions, WatchedFile};
use crate::{Error, text};

pub(super) struct Checker {
    pub helper: Helper,
    /// If so, it gets INPUT ANSWER FEEDBACK_DIR and the output on standard input, and exits 42 or 43.
    /// If not, it gets INPUT OUTPUT ANSWER, and exits 0, or 1 or 2.
    pub is_icpc: bool,
    /// Whether it expects no space at the end of a line or of the text, as on testcase.ac.
    pub gets_trimmed_text: bool,
}

/// What a checker made of an output.
pub(super) struct Opinion {
    pub ruling: Ruling,
    /// Whether it only rejected by an uncaught exception.
    pub has_crashed: bool,
}

impl Checker {
    pub fn judge(
        &self,
        case: &Case,
        answer: &[u8],
        output: &[u8],
        wait: Wait,
        cancelled: Cancelled<'_>,
    ) -> Result<Opinion, Halt> {
        let answer = self.as_it_expects(answer);
        self.ask(case, |folder| written(folder, "answer", &answer), output, wait, cancelled)
    }

    /// With no answer. It has no opinion if it looks for one.
    pub fn judge_alone(
        &self,
        case: &Case,
        output: &[u8],
        wait: Wait,
        cancelled: Cancelled<'_>,
    ) -> Result<Option<Opinion>, Halt> {
        let mut blank = WatchedFile::new(b"\n").map_err(|error| self.no_room(error))?;
        match self.ask(case, |_| Ok(blank.path().into()), output, wait, cancelled) {
            Ok(_) | Err(Halt::Fault(_)) if blank.was_taken() => Ok(None),
            other => other.map(Some),
        }
    }

    fn as_it_expects<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        if self.gets_trimmed_text { trimmed(text).into() } else { text.into() }
    }

    fn no_room(&self, error: io::Error) -> Error {
        Error::new(format!("cannot write the files for {}: {error}", self.helper))
    }

    /// `answer` gives the path of the answer, which it may write in the folder that it gets.
    fn ask(
        &self,
        case: &Case,
        answer: impl FnOnce(&Path) -> io::Result<OsString>,
        output: &[u8],
        wait: Wait,
        cancelled: Cancelled<'_>,
    ) -> Result<Opinion, Halt> {
        let output = &*self.as_it_expects(output);
        let folder = tempfile::tempdir().map_err(|error| self.no_room(error))?;
        let (input, answer) = (written(folder.path(), "input", &case.input), answer(folder.path()));
        let feedback = folder.path().join("feedback/");
        let (paths, flags, stdin) = match self.is_icpc {
            true => (
                [input, answer, fs::create_dir(&feedback).map(|()| (&feedback).into())],
                &case.flags.checker[..],
                output,
            ),
            false => ([input, written(folder.path(), "output", output), answer], &[][..], &[][..]),
        };
        let arguments = paths.into_iter().chain(flags.iter().map(|flag| Ok(flag.into())));
        let arguments =
            arguments.collect::<io::Result<Vec<_>>>().map_err(|error| self.no_room(error))?;
        let accepts: fn(End) -> bool =
            if self.is_icpc { |end| end == End::Exited(42) } else { End::is_success };
        let edit = |call: &mut RunOptions| {
            call.words.extend_from_slice(&arguments);
            call.trusted = Some(accepts);
        };
        let launch = self.helper.run(edit, stdin, wait, cancelled)?;

        let said = || {
            let parts = [message_in(&feedback), text::lossy(&launch.stdout), launch.stderr.clone()];
            text::excerpt(parts.map(|part| part.trim().to_owned()).join("\n").trim())
        };
        let has_crashed = launch.stderr.contains("Traceback (most")
            || launch.stderr.contains("Exception in thread");
        let ruling = match (self.is_icpc, launch.end) {
            (true, End::Exited(42)) | (false, End::SUCCESS) => Ok(Ruling::Accepted),
            // An interpreter that cannot load the checker, or meets its bug, exits 1 too. None exits 43.
            (true, End::Exited(43)) | (false, End::Exited(1 | 2))
                if self.is_icpc || !self.helper.is_in_trouble(&launch) =>
            {
                Ok(Ruling::Rejected(match said() {
                    nothing if nothing.is_empty() => "The checker rejects it.".to_owned(),
                    reason => format!("The checker says: {reason}"),
                }))
            }
            _ => Err(case
                .fault(
                    format!("{}\n{}", self.helper.failure(launch), message_in(&feedback))
                        .trim_end(),
                )
                .into()),
        };
        ruling.map(|ruling| Opinion { ruling, has_crashed })
    }
}

pub(super) fn written(folder: &Path, name: &str, content: &[u8]) -> io::Result<OsString> {
    fs::write(folder.join(name), content).map(|()| folder.join(name).into())
}

pub(super) fn message_in(feedback: &Path) -> String {
    text::excerpt(&text::lossy(&fs::read(feedback.join("judgemessage.txt")).unwrap_or_default()))
}
