//! What `fuzz_twins!` calls.

use std::fmt::Debug;
use std::path::Path;
use std::{env, process};

use super::check::failure_on;
use super::command_line::CommandLine;
use super::mutator::Mutator;
use super::{artifact, seeds};
use crate::library::twins::functions::Calls;
use crate::library::twins::input_type::InputType;
use crate::library::twins::{Twins, TwinsInput};
use crate::{Error, text};

const HOW_TO_SHRINK: &str = "To shrink it and save it as a test, put TWINSOLVE_SHRINK=1 before the `cargo fuzz run` that reproduces it.";

type Check = Box<dyn Fn(&[u8]) -> Option<String> + Send + Sync>;

/// Twins of any type, as a fuzz target. Only `fuzz_twins!` uses it.
pub struct FuzzTarget {
    failure_on: Check,
    mutator: Mutator,
}

impl FuzzTarget {
    /// A target with no seeds.
    pub fn new<T, A>(twins: Twins<'static, T, A>) -> Self
    where
        T: TwinsInput + ?Sized + 'static,
        A: PartialEq + Debug + 'static,
    {
        let input_type = InputType::new(twins.functions.reader(), None);
        let failure_on = Box::new(move |data: &[u8]| failure_on(&twins.functions, data));
        FuzzTarget { failure_on, mutator: Mutator { input_type, seeds: Vec::new() } }
    }

    /// Does what must come before libFuzzer starts, and may end the process. `fuzz_crate` is the folder of
    /// the crate that the target is in.
    ///
    /// The shrinker is only built in if `SHRINKS`, since libFuzzer slows down with the size of the binary.
    pub fn start<const SHRINKS: bool, T, A>(
        mut twins: Twins<'static, T, A>,
        fuzz_crate: &str,
    ) -> Self
    where
        T: TwinsInput + ?Sized + 'static,
        A: PartialEq + Debug + 'static,
    {
        // A test's paths count from its package, but a fuzzer runs wherever it was started.
        let package = Path::new(fuzz_crate).parent().unwrap_or(Path::new(""));
        twins.settings.corpus = twins.settings.corpus.map(|folder| package.join(folder));
        let (corpus, command_line) =
            (twins.settings.corpus.as_deref(), CommandLine::new(env::args_os().skip(1)));

        #[cfg(unix)]
        crate::library::in_process::system::give_signals_a_spare_stack();
        or_exit(seeds::refuse_the_corpus(corpus, &command_line));
        let input_type = InputType::new(twins.functions.reader(), None);
        let (mut seeds, mut failure) = (Vec::new(), None);
        if SHRINKS {
            failure =
                or_exit(artifact::shrink(&twins.functions, &twins.settings, &command_line.paths));
        } else if command_line.asks_to_fuzz() {
            let sown = or_exit(seeds::sow(&twins.functions, &input_type, corpus, &command_line));
            (seeds, failure) = (sown.walks, sown.failure);
        }
        if let Some(report) = failure {
            eprintln!("\n{report}\n");
            process::exit(1)
        }
        let mut target = FuzzTarget::new(twins);
        target.mutator = Mutator { input_type, seeds };
        target
    }

    /// Panics if the twins fail on this input.
    #[inline]
    pub fn check(&self, data: &[u8]) {
        if let Some(failure) = (self.failure_on)(data) {
            panic!("{failure}\n");
        }
    }

    /// The value that these bytes give, and what to do with it.
    pub fn show(&self, data: &[u8]) -> String {
        let value = (self.mutator.input_type.reader.show_rest)(data);
        format!("{}\n\n{HOW_TO_SHRINK}", text::inert(value.as_deref().unwrap_or("no value")))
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
        let new = self.mutator.mutated(&data[..size], seed)?;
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
        copy_into(out, &self.mutator.crossed(first, second, seed)?, usize::MAX)
    }
}

fn copy_into(out: &mut [u8], new: &[u8], max_size: usize) -> Option<usize> {
    out.get_mut(..new.len()).filter(|_| (1..=max_size).contains(&new.len()))?.copy_from_slice(new);
    Some(new.len())
}

/// A fault of the set-up must not look like a finding.
fn or_exit<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("\ncould not check the twins: {error}\n");
        process::exit(2)
    })
}
