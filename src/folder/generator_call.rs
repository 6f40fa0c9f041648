//! How a generator is called, and what to suggest when it wants to be called otherwise.

use std::ffi::OsString;

use crate::process::Runnable;
use crate::process::pattern::regex;
use crate::{Error, text};

const SEED: &str = "{seed}";
/// What a suggestion has for an argument that is no seed.
const SOME_SIZE: &str = "10";
/// A generator is only read for this many arguments.
const MOST_ARGUMENTS: usize = 9;

pub(super) struct GeneratorCall {
    /// As it would be typed, with or without `{seed}`.
    name: String,
    /// The arguments that its source reads, each with whether it seeds from that one.
    wanted: Vec<bool>,
    /// The flags that name the folder's other generators.
    others: Vec<String>,
    /// Seeds wrap around at this.
    seeds: u32,
}

impl GeneratorCall {
    pub fn new(runnable: &Runnable, others: Vec<String>, seeds: u32) -> GeneratorCall {
        GeneratorCall {
            name: runnable.name.clone(),
            wanted: arguments_in(runnable.source_text()),
            others,
            seeds,
        }
    }

    pub fn seed(&self, seed: u32) -> String {
        (seed % self.seeds).to_string()
    }

    pub fn command(&self, seed: u32) -> String {
        let seed = self.seed(seed);
        match self.name.contains(SEED) {
            true => self.name.replace(SEED, &seed),
            false => format!("{} {seed}", self.name),
        }
    }

    /// Puts the seed in place of `{seed}`, or else last.
    pub fn give(&self, seed: u32, words: &mut Vec<OsString>) {
        let seed = self.seed(seed);
        if !self.name.contains(SEED) {
            return words.push(seed.into());
        }
        for word in words {
            *word = word.to_str().map_or(word.clone(), |word| word.replace(SEED, &seed).into());
        }
    }

    /// For a run that failed. Unless the user has said where the seed goes, it may have lacked an argument.
    pub fn failure(&self, cause: String) -> Error {
        let is_bare =
            !self.name.contains(' ') || self.name.ends_with('\'') && self.name.starts_with('\'');
        let count = self.wanted.len().max(2);
        let seed_at = self.wanted.iter().position(|&is_the_seed| is_the_seed).or((self
            .wanted
            .len()
            < 2)
        .then_some(0));
        let flag = self.flag(count, seed_at);
        self.or_leftover(match is_bare {
            true if self.wanted.len() > 1 => Error::new(format!(
                "{cause}\nIt reads {count} arguments, and got only the seed. Give them as in {flag}"
            ))
            .with_remedy([flag]),
            true => Error::new(format!(
                "{cause}\nIf it wants other arguments than the seed, give them as in {flag}"
            )),
            false => Error::new(cause),
        })
    }

    /// For one that prints as many values as its seed says.
    pub fn takes_a_size(&self, is_on_standard_input: bool) -> Error {
        let cause =
            format!("the generator {} takes its seed for a size, and seeds are large", self.name);
        let flag = self.flag(1, None);
        match is_on_standard_input {
            true => Error::new(format!(
                "{cause}. It reads that from standard input. Have it take the size as an argument, and add {flag}"
            )),
            false => {
                Error::new(format!("{cause}. Give it a size, as in {flag}")).with_remedy([flag])
            }
        }
    }

    pub fn or_leftover(&self, error: Error) -> Error {
        or_leftover(error, &self.name, &self.others)
    }

    /// With `count` arguments. If the seed is none of them, it comes after them.
    fn flag(&self, count: usize, seed_at: Option<usize>) -> String {
        let mut words = vec![SOME_SIZE; count];
        match seed_at {
            Some(place) => words[place] = SEED,
            None => words.push(SEED),
        }
        format!("--generator {}", text::quoted(format!("{} {}", self.name, words.join(" "))))
    }
}

/// Adds the way out of an error that `generator` caused, if there are `others`.
pub(super) fn or_leftover(error: Error, generator: &str, others: &[String]) -> Error {
    if others.is_empty() {
        return error;
    }
    let advice =
        format!("If {generator} is left over from another problem, add {}", others.join(" "));
    error.followed_by(&advice).with_remedy(others.to_vec())
}

fn arguments_in(source: &str) -> Vec<bool> {
    let (argument, seeding) = (
        regex(r"\b(?:argv\s*\[|opt<[^>]*>\(|(args)\s*\[)\s*(\d)"),
        regex("(?i)seed|srand|rng|mt19937|Random"),
    );
    let mut wanted = Vec::new();
    for statement in source.split([';', '\n']) {
        for found in argument.captures_iter(statement) {
            // Java does not count the program's own name.
            let number = found[2].parse().unwrap_or(0) + usize::from(found.get(1).is_some());
            if (1..=MOST_ARGUMENTS).contains(&number) {
                wanted.resize(wanted.len().max(number), false);
                wanted[number - 1] |= seeding.is_match(statement);
            }
        }
    }
    wanted
}
