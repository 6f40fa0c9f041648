//! `mutants` on a folder: its known wrong solutions.

use std::path::Path;

use super::scoreboard::{Score, Scoreboard};
use crate::cli::folder::FolderFlags;
use crate::cli::progress::Progress;
use crate::cli::signals::Interrupt;
use crate::cli::{Exit, console};
use crate::engine::{self, Conclusion, Deadline, Extent, RunPlan, Setup};
use crate::folder::{self, Purpose, RunSettings};
use crate::report::Status;
use crate::{Error, text};

pub(super) fn mutants(
    path: &Path,
    flags: &FolderFlags,
    seed: u64,
    json: bool,
    interrupt: &Interrupt,
) -> Result<Exit, Error> {
    let layout = flags.layout(path, None)?;
    let (problem, mut cases) = (&layout.name(), layout.cases(None, &mut Vec::new())?);
    let (mut opened, _) =
        flags.open(layout, Purpose::Mutants, &mut cases, RunSettings::default(), interrupt)?;
    console::notes(opened.folder.vet_reference(Deadline::NEVER, &|| interrupt.is_set())?);
    let target = &opened.folder;

    let names = target.layout.wrong.iter().map(|wrong| wrong.entry.to_string());
    let mut board = Scoreboard::begin(names, json)?;
    for (wrong, solution) in target.layout.wrong.iter().zip(&opened.subjects) {
        let mutant = wrong.entry.to_string();
        let hunted = solution.as_ref().map_err(Error::clone).and_then(|solution| {
            let plan = RunPlan {
                extent: Extent::Limited { cases: None, time: None },
                shrink: Some(target.budget(&[&solution.program])),
                ..RunPlan::search(folder::listed(&cases), 0)
            };
            let monitor = &Progress::new(&mutant, interrupt);
            engine::run(&Setup { monitor, ..Setup::new(target, &[solution], seed) }, plan)
        });
        let Conclusion { tally, warnings, finding } = match hunted {
            _ if interrupt.is_set() => return Ok(Exit::Interrupted),
            Ok(conclusion) => conclusion,
            // A helper's fault on a generated case would only come again for the others.
            Err(error) if error.input().is_some() => return Err(error),
            Err(error) => {
                console::remark(&format!("error: {error}"));
                continue;
            }
        };
        console::notes(warnings.iter().map(|warning| format!("{mutant}: {warning}")));
        let failure = finding.as_ref().map(|finding| finding.failure());
        let input = failure.map(|failure| &failure.case.input);
        board.add(&Score {
            problem: problem.clone(),
            seed,
            mutant,
            mistake: wrong.label.clone(),
            cases: failure.map(|_| tally.cases),
            uniform_cases: None,
            size: input.map(|input| input.len()),
            input: input.map(|input| String::from_utf8_lossy(input).into_owned()),
            verdict: failure.map_or(Status::AGREE, Status::of),
            size_in_words: input.map(|input| text::counted(input.len(), "byte")),
        })?;
    }
    console::notes(target.warnings());
    board.end(problem, seed, opened.subjects.len())
}
