//! `solve` and `gen` on a folder.

use std::path::Path;

use super::FolderFlags;
use crate::Error;
use crate::cli::signals::Interrupt;
use crate::cli::{console, input};
use crate::engine::{Attempt, Spec};
use crate::folder::{Fixed, Layout, Opened, Purpose, Settings};

/// Prints the reference's answer to the case in `file`.
pub(crate) fn solve(
    folder: &Path,
    file: &Path,
    flags: &FolderFlags,
    interrupt: &Interrupt,
) -> Result<(), Error> {
    let layout = Layout::read(folder)?;
    let fixed = Fixed::read_now(input::name(file), input::open(file)?)?;
    let (opened, _) =
        flags.open(layout, Purpose::Solve, &mut Vec::new(), Settings::default(), interrupt)?;
    let (spec, cancelled) = (&opened.folder, &|| interrupt.is_set());
    let case = spec.open(&fixed, cancelled)?;
    spec.admit(&case, Attempt::cold(cancelled))?;
    console::print(spec.output(&spec.reference(&case, Attempt::cold(cancelled))?)).map(drop)
}

pub(crate) fn open_generators(
    folder: &Path,
    with_answers: bool,
    flags: &FolderFlags,
    interrupt: &Interrupt,
) -> Result<Opened, Error> {
    let purpose = Purpose::Generate { with_answers };
    flags
        .open(Layout::read(folder)?, purpose, &mut Vec::new(), Settings::default(), interrupt)
        .map(|(opened, _)| opened)
}
