//! What the fuzz targets share.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, process};

use twinsolve::arbitrary::{self, Arbitrary, Unstructured};
use twinsolve::internal::{Notation, Solvers, fuzz_disagreement, replay_from_source};
use twinsolve::{Problem, Subject};

/// Checks solvers against a game's reference, on the inputs that `is_wanted` accepts.
pub struct Target<G: Problem> {
    game: G,
    solvers: Vec<Subject<'static, G>>,
    is_wanted: fn(&[u8]) -> bool,
}

impl<G: Solvers + Notation> Target<G> {
    /// Checks the solver named by `TWINSOLVE_SOLVER`, or else all the fast ones.
    pub fn new(game: G, is_wanted: fn(&[u8]) -> bool) -> Self {
        Target { solvers: or_exit(game.solvers(named_solver().as_deref())), game, is_wanted }
    }

    pub fn start(&self, name: &str) {
        copy_seeds(&self.game, name);
        // With several jobs, libFuzzer drops a seed that fails, and ends as if all were well.
        if env::args_os().any(|argument| argument.to_string_lossy().starts_with("-fork=")) {
            for seed in or_exit(fs::read_dir(seed_folder(name))) {
                self.check(&or_exit(fs::read(or_exit(seed).path())));
            }
        }
    }

    pub fn check(&self, data: &[u8]) {
        if (self.is_wanted)(data)
            && let Some(found) = fuzz_disagreement(&self.game, &self.solvers, data)
        {
            panic!("{found}");
        }
    }
}

/// A fuzzer's bytes. cargo-fuzz ends its report with their `Debug` form, after a signal or a hang too.
pub struct Input<'a, G>(pub &'a [u8], PhantomData<G>);

impl<'a, G> Arbitrary<'a> for Input<'a, G> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Input(bytes.bytes(bytes.len())?, PhantomData))
    }
}

impl<G: Notation + Default> fmt::Debug for Input<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, text) = (G::default(), String::from_utf8_lossy(self.0));
        let Ok(case) = game.parse(&text) else { return text.fmt(f) };
        let solver = named_solver().map_or(String::new(), |name| format!(" --solver {name}"));
        write!(f, "{}\nreproduce: {}{solver}", game.print(&case), replay_from_source(&game, &case))
    }
}

/// Copies the corpus into the target's default folder, which is the one that libFuzzer may change.
pub fn copy_seeds<P: Problem>(problem: &P, target: &str) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus");
    or_exit(twinsolve::fuzz::copy_seeds(problem, &corpus, &seed_folder(target)));
}

fn named_solver() -> Option<String> {
    env::var("TWINSOLVE_SOLVER").ok().filter(|name| !name.is_empty())
}

fn seed_folder(target: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target)
}

/// A fault of the set-up must not look like a finding.
fn or_exit<T>(result: Result<T, impl fmt::Display>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        process::exit(2)
    })
}

/// Defines a [`Target`] for libFuzzer, with the game's own mutations.
#[macro_export]
macro_rules! differential_target {
    ($type:ty = $game:expr, $wanted:expr) => {
        static TARGET: std::sync::LazyLock<$crate::Target<$type>> =
            std::sync::LazyLock::new(|| $crate::Target::new($game, $wanted));

        libfuzzer_sys::fuzz_target!(
            init: TARGET.start(env!("CARGO_BIN_NAME")),
            |input: $crate::Input<'_, $type>| TARGET.check(input.0)
        );
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            twinsolve::fuzz::mutate(&$game, data, size, max_size, seed)
        });
        libfuzzer_sys::fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
            twinsolve::fuzz::crossover(&$game, first, second, out, seed)
        });
    };
}

/// The `main` of a target that was not built by cargo-fuzz.
#[macro_export]
macro_rules! refuse_to_run_without_cargo_fuzz {
    () => {
        #[cfg(not(fuzzing))]
        fn main() -> Result<(), &'static str> {
            Err(concat!("run this with `cargo fuzz run ", env!("CARGO_BIN_NAME"), "`"))
        }
    };
}

/// One of `examples` with some edits, since random bytes would never get past a parser.
///
/// The first byte picks the example, or an empty text. The byte 0xff separates the edits. Each has two
/// bytes for its position and one for how many bytes it deletes, and then the bytes that it inserts.
pub fn edited_example(examples: &[&str], data: &[u8]) -> String {
    let Some((&choice, edits)) = data.split_first() else { return String::new() };
    let example = examples.get(usize::from(choice) % (examples.len() + 1));
    let mut text = example.map_or(Vec::new(), |example| example.as_bytes().to_vec());
    for edit in edits.split(|&byte| byte == 0xff) {
        let &[low, high, deleted, ref inserted @ ..] = edit else { continue };
        let start = usize::from(u16::from_le_bytes([low, high])) % (text.len() + 1);
        let end = text.len().min(start + usize::from(deleted % 16));
        text.splice(start..end, inserted.iter().copied());
    }
    String::from_utf8_lossy(&text).into_owned()
}
