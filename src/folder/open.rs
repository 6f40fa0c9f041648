//! From roles to a problem that can be run: every program built, side by side, under its limits.

use std::path::PathBuf;
use std::slice;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::builder::{Instrumentation, ProgramBuilder};
use super::built::Built;
use super::checker::Checker;
use super::generator_call::{GeneratorCall, or_leftover};
use super::generators::Generator;
use super::grader::Grader;
use super::helper::Helper;
use super::interactor::Interactor;
use super::layout::Convention;
use super::maker::CaseMaker;
use super::reference::Reference;
use super::sole_checker::SoleChecker;
use super::steering::Hooks;
use super::suspicion::Suspicion;
use super::time_limit::{self, TimeLimit};
use super::validator_setup::UnbuiltValidators;
use super::{Entry, Folder, Layout, Purpose, Role, Roles, Solution, allocator};
use crate::format::{Dictionary, Tolerance};
use crate::process::{Judge, JudgeLimits, NamedFiles, Program, ProgramLimits, Runnable};
use crate::{Error, text};

const GENERATOR_TIME: Duration = Duration::from_secs(20);
/// A shell loop would wait for a slow brute force, so on a given case it gets this long at first.
const PATIENCE: Duration = Duration::from_secs(10);
/// The ICPC format's typical limit for validation.
const HELPER_TIME: Duration = Duration::from_secs(60);

/// The flags that bear on how a folder's programs are built and run.
#[derive(Default)]
pub(crate) struct RunSettings {
    pub includes: Vec<PathBuf>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    pub files: Option<NamedFiles>,
    pub timeout: Option<Duration>,
    /// The limit on the whole search.
    pub search_time: Option<Duration>,
    pub memory: Option<u64>,
    pub sanitize: bool,
    pub cold: bool,
    pub trusts_generators: bool,
}

pub(crate) struct Opened {
    pub folder: Folder,
    /// One for each of [`Roles::subjects`].
    pub subjects: Vec<Result<Solution, Error>>,
    pub notes: Vec<String>,
    /// Holds copies that the programs run from.
    _builder: Arc<ProgramBuilder>,
}

pub(crate) fn open(
    layout: Layout,
    roles: &Roles,
    purpose: Purpose<'_>,
    settings: &RunSettings,
    interrupted: Arc<dyn Fn() -> bool + Send + Sync>,
) -> Result<Opened, Error> {
    allocator::release_large_blocks();
    let builder = Arc::new(ProgramBuilder::new(settings.includes.clone(), &layout, settings.cold));
    let mut notes = notes(&layout, roles, settings);
    let validators = UnbuiltValidators::new(roles, &builder, &mut notes)?;
    let validator_entries = validators.entries();

    let hooks = Arc::new(Hooks::new()?);
    let build = |role, entry| {
        let instrumentation = match role {
            Role::Subject if settings.sanitize => Instrumentation::Sanitizers,
            Role::Generator => Instrumentation::Hooks(&hooks),
            _ => Instrumentation::Nothing,
        };
        builder.build(entry, role, instrumentation, &*interrupted)
    };
    let wanted = [
        (
            Role::Reference,
            roles.reference.as_ref().or(roles.witness.as_ref()).map_or(&[][..], slice::from_ref),
        ),
        (Role::Interactor, roles.interactor.as_slice()),
        (Role::Generator, &roles.generators),
        (Role::Printer, &roles.printers),
        (Role::Validator, &validator_entries),
        (Role::Checker, &roles.checkers),
        (Role::Subject, &roles.subjects),
    ];
    let mut built = Built::side_by_side(&wanted, build);
    notes.extend(built.notes());

    let (reference_time, reference_judge) = reference_limits(&layout, purpose, settings);
    let mut reference = built.helpers(Role::Reference, reference_time, reference_judge).pop();
    let validation_time = layout.rules.validation_time.max(Some(HELPER_TIME));
    let interactor_time = if roles.has_an_icpc_interactor {
        validation_time
    } else {
        settings.timeout.max(Some(PATIENCE))
    };
    let interactor =
        built.all_helpers(Role::Interactor, interactor_time)?.pop().map(|helper| Interactor {
            helper,
            is_icpc: roles.has_an_icpc_interactor,
            needs_no_checker: roles.declines_a_checker,
            witness: reference.take().and_then(|witness| Some(witness.ok()?.program)),
            is_tested: Mutex::new(false),
        });
    let reference = match reference {
        Some(Err(error)) if roles.can_spare_the_reference => {
            notes.push(format!("only the stored answers are used: {error}"));
            None
        }
        other => other.transpose()?,
    };
    let reference = reference.zip(roles.reference.as_ref()).map(|(mut helper, entry)| {
        helper.program.files =
            settings.files.clone().map(|files| NamedFiles { may_print: true, ..files });
        let affordable = settings.search_time.map_or(PATIENCE, |time| PATIENCE.min(time / 4));
        let patience = settings.timeout.unwrap_or(helper.program.allowance().time.max(affordable));
        let is_stated = layout.timing.is_none() || settings.timeout.is_some();
        let limits =
            is_stated.then(|| helper.program.allowance_under(limits(&layout, settings, None)));
        Reference::new(helper, entry, patience, roles.generators.len(), limits)
    });

    let generator_time = settings.timeout.max(Some(GENERATOR_TIME));
    let generator = |(helper, entry): (Result<Helper, Error>, &Entry)| {
        let others = roles.generators.iter().filter(|other| other.words != entry.words);
        let others =
            Vec::from_iter(others.map(|other| format!("--generator {}", other.as_a_value())));
        let helper = helper.map_err(|error| or_leftover(error, &entry.to_string(), &others))?;
        let call = GeneratorCall::new(&helper.program.runnable, others, layout.seeds);
        Ok(Generator::new(helper, call, hooks.clone()))
    };
    let generators = built.helpers(Role::Generator, generator_time, Judge::default());
    let generators = generators
        .into_iter()
        .zip(&roles.generators)
        .map(generator)
        .collect::<Result<_, Error>>()?;
    let printers = built.all_helpers(Role::Printer, generator_time)?;

    let helpers = built.helpers(Role::Validator, Some(HELPER_TIME), Judge::default());
    let validators =
        validators.assemble(helpers, roles, layout.convention, &mut notes, &*interrupted)?;
    let validators = validators.with_spec(layout.spec.clone());

    let gets_trimmed_text = layout.convention == Convention::TestcaseAc;
    let checker = |helper| Checker { helper, is_icpc: roles.has_icpc_checkers, gets_trimmed_text };
    let checkers = built.all_helpers(Role::Checker, validation_time)?;
    let checkers = checkers.into_iter().map(checker).collect();

    let timing = layout.timing.clone().filter(|_| settings.timeout.is_none());
    let time_limit = timing.map(|timing| {
        Arc::new(TimeLimit {
            timing,
            builder: builder.clone(),
            interrupted: interrupted.clone(),
            known: OnceLock::new(),
            accepted: OnceLock::new(),
            last: Mutex::default(),
        })
    });
    let solution = |runnable| solution(runnable, &layout, purpose, settings, time_limit.clone());
    let mut subjects =
        Vec::from_iter(built.take(Role::Subject).map(|runnable| runnable.map(solution)));
    if layout.is_run_through_files && settings.files.is_none() && interactor.is_none() {
        notes.extend(
            subjects.iter_mut().flatten().filter_map(|it| it.keep_to_its_files(&*interrupted)),
        );
    }
    let programs = subjects.iter().flatten().map(|solution| &solution.program);
    let is_from_a_statement = layout.judge.limits.time.is_some() && !layout.judge.is_enforced;
    let may_be_meant_for_pypy = is_from_a_statement
        && settings.timeout.is_none()
        && programs.clone().any(|program| program.runnable.runs_under_cpython());
    let programs = programs.chain(reference.iter().map(|reference| &reference.helper.program));
    let dictionary = Dictionary::of(programs.map(|program| program.runnable.source_text()));
    let grader = Grader {
        may_differ: layout
            .several_answers
            .clone()
            .filter(|_| roles.checkers.is_empty() && !roles.declines_a_checker),
        checkers,
        convention: layout.convention,
        tolerance: settings.tolerance.map(Tolerance::either).or(layout.tolerance),
        ignores_case: settings.ignores_case,
        has_several_answers: layout.has_several_answers && !roles.declines_a_checker,
        ignores_flags: roles.declines_a_checker && layout.has_a_checker(),
        are_checkers_tested: Mutex::new(false),
    };
    let folder = Folder {
        maker: CaseMaker::new(
            &layout,
            generators,
            validators,
            settings.trusts_generators,
            dictionary,
        ),
        suspicion: Suspicion::of(&layout, roles),
        layout,
        identity: roles.identity.clone(),
        reference,
        can_spare_the_reference: roles.can_spare_the_reference,
        is_vetting_postponed: false,
        printers,
        sole_checker: roles
            .has_a_sole_checker()
            .then_some(SoleChecker { is_relied_on: roles.relies_on_the_checker }),
        grader,
        interactor,
        outdated: Mutex::default(),
        may_be_meant_for_pypy,
        reached: Mutex::default(),
        has_had_an_answer: AtomicBool::new(false),
        only_prints: matches!(purpose, Purpose::Solve | Purpose::Generate { .. }),
    };
    Ok(Opened { folder, subjects, notes, _builder: builder })
}

fn solution(
    runnable: Runnable,
    layout: &Layout,
    purpose: Purpose<'_>,
    settings: &RunSettings,
    time_limit: Option<Arc<TimeLimit>>,
) -> Solution {
    // The accepted solutions are within a limit that follows from them.
    let is_accepted = matches!(purpose, Purpose::Check { program: None, .. });
    let for_now = time_limit
        .as_ref()
        .map(|limit| if is_accepted { time_limit::GENEROUS } else { limit.timing.resolution });
    let mut program = Program::new(runnable, limits(layout, settings, for_now));
    program.files = settings.files.clone();
    Solution {
        program,
        is_accepted: is_accepted && layout.convention != Convention::Loose,
        is_known_wrong: matches!(purpose, Purpose::Mutants),
        time_limit: time_limit.filter(|_| !is_accepted),
    }
}

/// A subject's. `time` is for a package that states none.
fn limits(layout: &Layout, settings: &RunSettings, time: Option<Duration>) -> ProgramLimits {
    let (timeout, memory) = (settings.timeout.or(time), settings.memory);
    ProgramLimits { timeout, memory, output: layout.output_limit, judge: layout.judge }
}

/// A reference that is too slow only skips a case, so it gets twice the problem's time and any memory.
fn reference_limits(
    layout: &Layout,
    purpose: Purpose<'_>,
    settings: &RunSettings,
) -> (Option<Duration>, Judge) {
    let has_nothing_to_skip_to = matches!(purpose, Purpose::Solve | Purpose::Generate { .. });
    let is_unlimited = has_nothing_to_skip_to || layout.timing.is_some();
    let limits =
        JudgeLimits { time: layout.judge.limits.time.map(|time| time * 2), ..layout.judge.limits };
    (
        settings.timeout.or(is_unlimited.then_some(HELPER_TIME)),
        Judge { limits, is_enforced: false, counts_stderr: false, ..layout.judge },
    )
}

fn notes(layout: &Layout, roles: &Roles, settings: &RunSettings) -> Vec<String> {
    let listing = |why, paths: Vec<&PathBuf>| {
        let names: Vec<String> = paths.into_iter().map(|path| text::path(path)).collect();
        (!names.is_empty()).then(|| format!("left out, as {why}: {}", names.join(", ")))
    };
    let unusable = layout.unusable.iter().map(|(_, path)| path).filter(|path| path.exists());
    let unusable = listing("twinsolve cannot build them", unusable.collect());
    let look_alikes =
        listing("they are blank or named as build files", layout.look_alikes.iter().collect());
    let flags =
        [("--tolerance", settings.tolerance.is_some()), ("--ignore-case", settings.ignores_case)];
    let unused = flags.into_iter().filter(|(_, is_given)| *is_given && !roles.checkers.is_empty());
    let unused = unused.map(|(flag, _)| format!("{flag} is not used, since there is a checker"));
    [unusable, look_alikes].into_iter().flatten().chain(unused).collect()
}
