//! What `fuzz_twins!` calls.

use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs, process, thread};

use super::check::{failure_on, failure_on_a_case};
use super::command_line::Task;
use super::mutator::Mutator;
use crate::engine::{Listed, Store};
use crate::library::in_process::Settings;
use crate::library::twins::check::Request;
use crate::library::twins::functions::Calls;
use crate::library::twins::input_type::{InputType, Reader};
use crate::library::twins::target::Pair;
use crate::library::twins::{Twins, TwinsInput};
use crate::library::type_graph::{Reading, Walk};
use crate::{Error, text};

const HOW_TO_SHRINK: &str = "To shrink it and save it as a test, run the command that cargo-fuzz gives under \"Reproduce with\".";
/// As the main thread has.
const STACK: usize = 8 << 20;

/// Twins of any type, as a fuzz target. Only `fuzz_twins!` uses it.
pub struct FuzzTarget {
    twins: Box<dyn AnyTwins>,
    mutator: OnceLock<Mutator>,
}

impl FuzzTarget {
    /// `fuzz_crate` is the folder of the crate that the target is in.
    pub fn new<T, A>(mut twins: Twins<'static, T, A>, fuzz_crate: &str) -> Self
    where
        T: TwinsInput + ?Sized + 'static,
        A: PartialEq + Debug + 'static,
    {
        // A test's paths count from its package, but a fuzzer runs wherever it was started.
        let package = Path::new(fuzz_crate).parent().unwrap_or(Path::new(""));
        twins.settings.corpus = twins.settings.corpus.map(|folder| package.join(folder));
        FuzzTarget { twins: Box::new(twins), mutator: OnceLock::new() }
    }

    /// Does what must come before libFuzzer starts, and may end the process.
    pub fn start(&self) {
        let failure = match Task::of(env::args_os().skip(1)) {
            Task::Fuzz { folder, drops_failing_seeds } => {
                self.sow(folder.as_deref(), drops_failing_seeds)
            }
            // cargo-fuzz sets this to have an input printed.
            Task::Reproduce(files) if env::var_os("RUST_LIBFUZZER_DEBUG_PATH").is_none() => {
                self.shrink(&files)
            }
            _ => Ok(None),
        };
        match failure {
            Ok(None) => {}
            Ok(Some(report)) => {
                eprintln!("\n{report}\n");
                process::exit(1)
            }
            Err(error) => {
                eprintln!("\ncould not check the twins: {error}\n");
                process::exit(2)
            }
        }
    }

    /// Panics if the twins fail on this input.
    #[inline]
    pub fn check(&self, data: &[u8]) {
        if let Some(failure) = self.twins.failure_on(data) {
            panic!("{failure}\n\n{HOW_TO_SHRINK}\n");
        }
    }

    /// The value that these bytes give.
    pub fn show(&self, data: &[u8]) -> String {
        text::inert(&(self.twins.reader().show_rest)(data).unwrap_or("no value".into()))
    }

    /// Changes `data[..size]`, and gives its new size. Nothing means that libFuzzer is to change it.
    #[inline]
    pub fn mutate(
        &self,
        data: &mut [u8],
        size: usize,
        max_size: usize,
        seed: u32,
    ) -> Option<usize> {
        let new = self.mutator().mutated(&data[..size], seed)?;
        copy_into(data, &new, max_size)
    }

    /// Writes a mix of two inputs to `out`, and gives its size.
    #[inline]
    pub fn crossover(
        &self,
        first: &[u8],
        second: &[u8],
        out: &mut [u8],
        seed: u32,
    ) -> Option<usize> {
        copy_into(out, &self.mutator().crossed(first, second, seed)?, usize::MAX)
    }

    #[inline]
    fn mutator(&self) -> &Mutator {
        self.mutator.get_or_init(|| Mutator {
            input_type: InputType::new(self.twins.reader(), None),
            seeds: Vec::new(),
        })
    }

    /// Puts the examples and the corpus in libFuzzer's folder. Gives a failure that it would not see.
    fn sow(
        &self,
        folder: Option<&Path>,
        drops_failing_seeds: bool,
    ) -> Result<Option<String>, Error> {
        let corpus = self.twins.settings().corpus.as_deref();
        let canonical = |path: Option<&Path>| path?.canonicalize().ok();
        if let Some((folder, corpus)) = canonical(folder).zip(canonical(corpus))
            && folder.starts_with(&corpus)
        {
            return Err(Error::in_file(
                &corpus,
                "libFuzzer adds and deletes files, so do not give it the twins' corpus. Its cases are seeds anyway",
            ));
        }
        let Seeds { inputs, failure, input_type } =
            self.twins.seeds(drops_failing_seeds || folder.is_none())?;
        for (folder, input) in
            folder.iter().flat_map(|folder| inputs.iter().map(move |input| (folder, input)))
        {
            let mut digest = DefaultHasher::new();
            input.hash(&mut digest);
            let file = folder.join(format!("seed-{:016x}", digest.finish()));
            fs::write(&file, input).map_err(|error| Error::in_file(&file, error))?;
        }
        let from = corpus.map(|corpus| format!(" and {}", text::path(corpus))).unwrap_or_default();
        eprintln!("twinsolve: {} from the examples{from}", text::counted(inputs.len(), "seed"));
        let seeds = inputs
            .iter()
            .filter_map(|input| Walk::of(input_type.graph(), input, Reading::TakeRest))
            .collect();
        self.mutator.get_or_init(|| Mutator { input_type, seeds });
        Ok(failure)
    }

    /// A fuzz target has no Rust `main`, so its own thread lacks the name that isolation goes by.
    fn shrink(&self, artifacts: &[PathBuf]) -> Result<Option<String>, Error> {
        let main = thread::Builder::new().name("main".into()).stack_size(STACK);
        thread::scope(|scope| {
            let shrinking =
                main.spawn_scoped(scope, || self.twins.shrink(artifacts)).map_err(Error::new)?;
            shrinking.join().unwrap_or_else(|_| Err(Error::new("shrinking panicked")))
        })
    }
}

fn copy_into(out: &mut [u8], new: &[u8], max_size: usize) -> Option<usize> {
    out.get_mut(..new.len()).filter(|_| (1..=max_size).contains(&new.len()))?.copy_from_slice(new);
    Some(new.len())
}

struct Seeds {
    inputs: Vec<Vec<u8>>,
    /// The first among the cases that libFuzzer will not run for us.
    failure: Option<String>,
    input_type: InputType<'static>,
}

/// [`Twins`] without its types, which a `static` could not infer.
trait AnyTwins: Send + Sync {
    fn settings(&self) -> &Settings;
    fn reader(&self) -> Reader;
    fn failure_on(&self, data: &[u8]) -> Option<String>;
    fn seeds(&self, runs_all: bool) -> Result<Seeds, Error>;
    /// The report on the first of these files that fails.
    fn shrink(&self, artifacts: &[PathBuf]) -> Result<Option<String>, Error>;
}

impl<T: TwinsInput + ?Sized, A: PartialEq + Debug> AnyTwins for Twins<'static, T, A> {
    fn settings(&self) -> &Settings {
        &self.settings
    }

    fn reader(&self) -> Reader {
        self.functions.reader()
    }

    fn failure_on(&self, data: &[u8]) -> Option<String> {
        failure_on(&self.functions, data)
    }

    fn seeds(&self, runs_all: bool) -> Result<Seeds, Error> {
        let (pair, mut notes) = (Pair::new(&self.functions, None), Vec::new());
        let (input_type, mut inputs, mut failure) =
            (InputType::new(self.reader(), None), Vec::new(), None);
        for Listed { case, name, .. } in pair.stored(self.settings.corpus.as_deref(), &mut notes)? {
            let seed = input_type.converted(&case, Reading::TakeRest);
            let is_the_same =
                seed.is_some() && case.example.is_none() && !input_type.graph().hides_fields;
            if failure.is_none() && (runs_all || !is_the_same) {
                failure = failure_on_a_case(&pair, &case).map(|failure| {
                    format!("{failure}\n\nThat is {name}. The test runs it too, and shrinks it.")
                });
            }
            inputs.extend(seed.map(|seed| seed.bytes.to_vec()));
        }
        notes.iter().for_each(|note| eprintln!("twinsolve: {note}"));
        inputs.sort();
        inputs.dedup();
        Ok(Seeds { inputs, failure, input_type })
    }

    fn shrink(&self, artifacts: &[PathBuf]) -> Result<Option<String>, Error> {
        let settings = &Settings { replays_only: true, ..self.settings.clone() };
        // An artifact is as likely to be an abort or a hang as a wrong answer.
        let request =
            Request { calls: &self.functions, settings, is_isolated: cfg!(unix), artifacts };
        let checked = request.run()?;
        let unsaved =
            "\nnote: give these twins a `.corpus(folder)`, and this command saves the case there";
        Ok(checked
            .case
            .map(|_| checked.report.text + if settings.corpus.is_none() { unsaved } else { "" }))
    }
}
