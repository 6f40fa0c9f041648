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
use crate::process::{End, RunOptions};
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
        let [answer, output] = [answer, output].map(|text| {
            if self.gets_trimmed_text { trimmed(text).into() } else { Cow::from(text) }
        });
        let (answer, output) = (&*answer, &*output);
        let no_room =
            |error| Error::new(format!("cannot write the files for {}: {error}", self.helper));
        let folder = tempfile::tempdir().map_err(no_room)?;
        let file = |name: &str, content: &[u8]| -> io::Result<OsString> {
            fs::write(folder.path().join(name), content).map(|()| folder.path().join(name).into())
        };
        let feedback = folder.path().join("feedback/");
        let (arguments, stdin) = match self.is_icpc {
            true => {
                let feedback = fs::create_dir(&feedback).map(|()| (&feedback).into());
                let files = [file("input", &case.input), file("answer", answer), feedback];
                (
                    Vec::from_iter(
                        files
                            .into_iter()
                            .chain(case.flags.checker.iter().map(|flag| Ok(flag.into()))),
                    ),
                    output,
                )
            }
            false => (
                vec![file("input", &case.input), file("output", output), file("answer", answer)],
                &[][..],
            ),
        };
        let arguments = arguments.into_iter().collect::<io::Result<Vec<_>>>().map_err(no_room)?;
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
            // An interpreter that cannot load the checker, or meets its bug, exits 1 too.
            (true, End::Exited(43)) | (false, End::Exited(1 | 2))
                if !self.helper.is_in_trouble(&launch) =>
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

fn message_in(feedback: &Path) -> String {
    text::excerpt(&text::lossy(&fs::read(feedback.join("judgemessage.txt")).unwrap_or_default()))
}
