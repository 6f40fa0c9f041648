//! `solve` and `gen` on a folder.

use std::path::Path;

use super::FolderFlags;
use crate::Error;
use crate::cli::signals::Interrupt;
use crate::cli::{console, input};
use crate::engine::{Attempt, Oracle, Store};
use crate::folder::{Fixed, Opened, Purpose, RunSettings};

/// Prints the reference's answer to the case in `file`.
pub(crate) fn solve(
    folder: &Path,
    file: &Path,
    flags: &FolderFlags,
    interrupt: &Interrupt,
) -> Result<(), Error> {
    let layout = flags.layout(folder, None)?;
    let fixed = Fixed::read_now(input::name(file), input::open(file)?)?;
    let (opened, _) =
        flags.open(layout, Purpose::Solve, &mut Vec::new(), RunSettings::default(), interrupt)?;
    let (target, cancelled) = (&opened.folder, &|| interrupt.is_set());
    let case = target.open(&fixed, cancelled)?;
    target.admit(&case, Attempt::exact(cancelled))?;
    console::print(target.output(&target.reference(&case, Attempt::exact(cancelled))?)).map(drop)
}

pub(crate) fn open_generators(
    folder: &Path,
    with_answers: bool,
    flags: &FolderFlags,
    interrupt: &Interrupt,
) -> Result<Opened, Error> {
    let purpose = Purpose::Generate { with_answers };
    flags
        .open(
            flags.layout(folder, None)?,
            purpose,
            &mut Vec::new(),
            RunSettings::default(),
            interrupt,
        )
        .map(|(opened, _)| opened)
}
