//! `mutants` on a folder: its known wrong solutions.

use std::path::Path;

use serde::Serialize;

use super::FolderFlags;
use crate::cli::progress::Progress;
use crate::cli::signals::Interrupt;
use crate::cli::{Exit, console};
use crate::engine::{self, Conclusion, Deadline, Extent, RunPlan, Setup};
use crate::folder::{self, Layout, Purpose, RunSettings};
use crate::report::{self, Status};
use crate::{Error, text};

/// It has every key that a built-in problem's has.
#[derive(Serialize)]
struct Score<'a> {
    problem: &'a str,
    seed: u64,
    mutant: String,
    mistake: &'a str,
    cases: Option<u64>,
    uniform_cases: (),
    size: Option<usize>,
    input: Option<String>,
    verdict: Status,
}

pub(crate) fn mutants(
    path: &Path,
    flags: &FolderFlags,
    seed: u64,
    json: bool,
    interrupt: &Interrupt,
) -> Result<Exit, Error> {
    let layout = Layout::read(path)?;
    let (problem, mut cases) = (&layout.name(), layout.cases(None, &mut Vec::new())?);
    let (mut opened, _) =
        flags.open(layout, Purpose::Mutants, &mut cases, RunSettings::default(), interrupt)?;
    console::notes(opened.folder.vet_reference(Deadline::NEVER, &|| interrupt.is_set())?);
    let target = &opened.folder;

    let width = target
        .layout
        .wrong
        .iter()
        .map(|wrong| wrong.entry.to_string().chars().count())
        .fold(6, usize::max);
    let row = |[mutant, cases, size, verdict]: [&str; 4]| {
        format!("{mutant:width$} {cases:>8}  {size:14}  {verdict}\n")
    };
    console::print(if json {
        String::new()
    } else {
        row(["mutant", "cases", "shrunk to", "verdict"])
    })?;
    let (mut caught, mut survived, mut had_trouble) = (0, 0, false);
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
                had_trouble = true;
                continue;
            }
        };
        console::notes(warnings.iter().map(|warning| format!("{mutant}: {warning}")));
        let failure = finding.as_ref().map(|finding| finding.failure());
        let score = Score {
            problem,
            seed,
            mutant,
            mistake: &wrong.label,
            cases: failure.map(|_| tally.cases),
            uniform_cases: (),
            size: failure.map(|failure| failure.case.input.len()),
            input: failure
                .filter(|_| json)
                .map(|it| String::from_utf8_lossy(&it.case.input).into_owned()),
            verdict: failure.map_or(Status::AGREE, Status::of),
        };
        match score.verdict {
            Status::AGREE => survived += 1,
            Status::Unconfirmed => {}
            Status::Verdict(_) => caught += 1,
        }
        let cases = score.cases.map_or("SURVIVED".to_owned(), |cases| cases.to_string());
        let size = score.size.map_or(String::new(), |size| text::counted(size, "byte"));
        console::print(if json {
            report::json(&score)
        } else {
            row([&score.mutant, &cases, &size, &score.verdict.to_string()])
        })?;
    }
    console::notes(target.warnings());
    let total = format!(
        "{}: caught {caught} of {} (seed {seed})\n",
        text::inert(problem),
        opened.subjects.len()
    );
    console::print(if json { String::new() } else { total })?;
    Ok(if had_trouble {
        Exit::Trouble
    } else if survived > 0 {
        Exit::Disagreed
    } else if caught < opened.subjects.len() {
        Exit::Unconfirmed
    } else {
        Exit::Agreed
    })
}
