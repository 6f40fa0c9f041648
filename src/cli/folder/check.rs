//! `check` and `replay` on a folder.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{FolderFlags, suggest};
use crate::cli::cross_check::{CrossCheck, RunConfig};
use crate::cli::finding::Presented;
use crate::cli::options::Options;
use crate::cli::{console, input, progress};
use crate::engine::{Cancelled, Deadline, Executor, Extent};
use crate::folder::{
    self, Case, Entry, Fixed, Folder, Layout, Purpose, Roles, RunSettings, Solution,
};
use crate::process::{Launch, Program};
use crate::report::{ReachedSummary, Status, Summary};
use crate::{Error, text};

/// A longer input is replayed from a file.
const LONGEST_PIPED: usize = 200;

/// Runs the cases at `paths`, or else the folder's own.
pub(crate) fn check(
    check: &CrossCheck<'_>,
    path: &Path,
    flags: &FolderFlags,
    paths: &[PathBuf],
) -> Result<Summary, Error> {
    let given = [flags.as_typed(), check.options.for_a_program()].concat();
    run(check, path, flags, paths).map_err(|error| match check.extent {
        Extent::Listed => error,
        _ => error.suggesting(|remedy| suggest::command(path, check.program, &given, remedy)),
    })
}

fn run(
    check: &CrossCheck<'_>,
    path: &Path,
    flags: &FolderFlags,
    paths: &[PathBuf],
) -> Result<Summary, Error> {
    let (options, started) = (check.options, Instant::now());
    if options.solver.is_some() {
        return Err(Error::new("--solver is for puyo and puzzle; for a folder, name a PROGRAM"));
    }
    let program = (!check.program.is_empty()).then(|| Entry::new(check.program.to_vec()));
    let layout = flags.layout(path, program.as_ref())?;
    let corpus = options.corpus(path.strip_prefix(".").unwrap_or(path).join("corpus"));
    let mut cases = cases(&layout, corpus.as_deref(), paths)?;
    let require_a_case = |cases: &[_]| match cases.is_empty() && check.seed.is_none() {
        true => Err(Error::in_file(path, "it has no stored case to replay")),
        false => Ok(()),
    };
    require_a_case(&cases)?;

    let purpose = Purpose::Check { program: program.as_ref(), generates: check.shrink };
    let Options { timeout, memory, sanitize, .. } = *options;
    let (cold, search_time) = (options.is_cold(), check.extent.time());
    let settings =
        RunSettings { timeout, search_time, memory, sanitize, cold, ..RunSettings::default() };
    console::notes(options.program_note());
    let (mut opened, roles) = flags.open(layout, purpose, &mut cases, settings, check.interrupt)?;
    require_a_case(&cases)?;
    let (solutions, unbuilt) = built(&opened.subjects)?;
    // Vetting is part of the search's time, and may take half of it.
    let (vetting_started, halfway) =
        (Instant::now(), search_time.map_or(Deadline::NEVER, |time| Deadline::after(time / 2)));
    let vetting = progress::waiting("trying the helpers on known cases");
    let note = opened.folder.vet_reference(halfway, &|| check.interrupt.is_set())?;
    opened
        .folder
        .try_to_clear(paths.is_empty().then_some(solutions[0]), &|| check.interrupt.is_set())?;
    drop(vetting);
    console::notes(note);
    let check = CrossCheck { extent: check.extent.after(vetting_started.elapsed()), ..*check };
    let (target, programs) =
        (&opened.folder, &Vec::from_iter(solutions.iter().map(|solution| &solution.program)));

    let subjects = &Vec::from_iter(solutions.iter().map(|&solution| solution as &dyn Executor<_>));
    let together = &format!("each of {} right solutions", solutions.len());
    let outcome = check.run(RunConfig {
        target,
        subjects,
        programs,
        together,
        listed: Some(folder::listed(&cases)),
        corpus: corpus.as_deref(),
        mistakes: &[],
        shrinking: target.budget(programs),
        flags: flags.as_typed(),
        started,
    });
    console::notes(target.note());
    let mut outcome = outcome?;
    let summary = &mut outcome.summary;
    if summary.verdict == Status::AGREE && !summary.interrupted {
        target.require_an_answer()?;
    }
    summary.warnings.extend(unbuilt.into_iter().chain(target.warnings()));
    if summary.verdict == Status::AGREE && roles.is_self_check {
        summary.warnings.push(
            "it is the only right solution, so beyond the stored answers this only shows that it and the \
             helpers run. Name a PROGRAM to check".to_owned(),
        );
    }
    if summary.verdict == Status::AGREE && check.seed.is_some() {
        summary.warnings.extend(how_to_get_a_search(target, &roles));
        summary.reached = Some(reached(target));
    }
    summary.has_no_reference = !target.has_a_reference()
        && (target.reached().has_an_unanswered_case || target.needs_no_reference());
    check.present(outcome)
}

/// For a pass that lacked a reference, or anything to make new cases from.
fn how_to_get_a_search(folder: &Folder, roles: &Roles) -> Option<String> {
    let is_searched = folder.can_make_cases();
    if is_searched && !folder.has_a_reference() && !folder.needs_no_reference() {
        return Some(
            "there is no reference, so no answer to a new case was checked, but only crashes, time and memory. \
             Add an accepted solution as correct.cpp or the like, or with --reference".to_owned(),
        );
    }
    let edits = if is_searched { " and edits of them" } else { "" };
    (roles.generators.is_empty() && !folder.knows_what_is_legal()).then(|| format!(
        "there is no generator, so only fixed cases{edits} ran. For a real search, add a statement.md that \
         shows the format, or finish the spec that `twinsolve init` drafts; --generator adds a generator"
    ))
}

fn reached(folder: &Folder) -> ReachedSummary {
    let reached = folder.reached();
    let bounds = folder.bounds();
    let those = |are_touched| {
        let bounds = bounds.iter().filter(|bound| bound.is_touched == are_touched);
        bounds.map(|bound| bound.in_words.clone()).collect()
    };
    ReachedSummary {
        largest_answered_bytes: reached.largest_answered,
        largest_run_bytes: reached.largest_run,
        bounds_touched: those(true),
        bounds_missed: those(false),
        is_spec_learnt: folder.is_spec_learnt(),
    }
}

fn cases(
    layout: &Layout,
    corpus: Option<&Path>,
    paths: &[PathBuf],
) -> Result<Vec<Arc<Fixed>>, Error> {
    let (mut cases, mut notes) = (Vec::new(), Vec::new());
    if paths.is_empty() {
        cases = layout.cases(corpus, &mut notes)?;
    }
    console::notes(notes);
    for path in paths {
        match path.is_dir() || input::can_be_read_again(path) {
            true => cases.extend(layout.cases_at(path)?),
            false => cases.push(Fixed::read_now(input::name(path), input::open(path)?)?),
        }
    }
    Ok(cases)
}

/// The solutions that could be built, and a warning for each other one. If none could, that is an error.
fn built(subjects: &[Result<Solution, Error>]) -> Result<(Vec<&Solution>, Vec<String>), Error> {
    let solutions: Vec<&Solution> = subjects.iter().flatten().collect();
    let errors = subjects.iter().filter_map(|subject| subject.as_ref().err());
    match errors.clone().next() {
        Some(error) if solutions.is_empty() => Err(error.clone()),
        _ => Ok((solutions, errors.map(|error| format!("not checked: {error}")).collect())),
    }
}

impl Presented for Folder {
    const SHRINKS_SLOWLY: bool = true;

    fn name(&self) -> String {
        self.layout.name()
    }

    fn argument(&self) -> &Path {
        &self.layout.folder
    }

    fn size_in_words(&self, case: &Case) -> String {
        text::counted(case.input.len(), "byte")
    }

    fn how_it_was_made(&self, case: &Case) -> Option<&'static str> {
        (!case.is_given()).then(|| case.origin_in_a_word())
    }

    fn caveat(&self, case: &Case) -> Option<String> {
        self.caveat_on_a_saved_case(case)
    }

    fn shape_in_words(&self, case: &Case) -> Option<String> {
        self.describe(case)
    }

    fn flags_for_no_answer(&self) -> Option<String> {
        (!self.has_a_reference() && !self.needs_no_reference())
            .then(|| "--reference none".to_owned())
    }

    fn flags_to_accept(&self) -> Option<String> {
        self.needs_a_checker().then(|| "--checker none".to_owned())
    }

    fn has_answers(&self) -> bool {
        !self.is_interactive()
    }

    fn launch(
        &self,
        program: &Program,
        case: &Case,
        time: Duration,
        cancelled: Cancelled<'_>,
    ) -> Option<Launch> {
        Folder::launch(self, program, case, time, cancelled).ok()
    }

    fn first_difference(
        &self,
        case: &Case,
        expected: &[u8],
        actual: &[u8],
    ) -> Option<[Range<usize>; 2]> {
        self.where_answers_differ(case, expected, actual)
    }

    fn piped(&self, Case { input, .. }: &Case) -> Option<String> {
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n') && !br"\'".contains(byte);
        let is_fit = input.len() <= LONGEST_PIPED && input.iter().all(is_plain);
        is_fit
            .then(|| format!("printf %b '{}'", String::from_utf8_lossy(input).replace('\n', r"\n")))
    }
}
