use std::fmt;
use std::hash::Hash;

use arbitrary::Unstructured;

use crate::engine::Label;
use crate::{Error, ParseError};

/// Something that has inputs, and a slow, obviously right way to answer them.
///
/// The six required methods give cross-checking, shrinking, fuzzing and a corpus. The others make
/// those better. `examples/coin_change.rs` defines a whole problem.
///
/// Every method must be deterministic: results are reproduced from seeds.
pub trait Problem: Sync {
    /// An input.
    type Case: Clone + Eq + Hash + Send + Sync;
    /// An answer. It displays as a program should print it, and may carry working for
    /// [`compare`](Problem::compare) to look at.
    type Answer: Clone + PartialEq + fmt::Display + Send + Sync;

    /// Names the problem in reports, and its folder in a corpus.
    fn name(&self) -> &str;

    /// Reads what [`print`](Problem::print) wrote.
    ///
    /// # Errors
    /// If the text is not one whole case.
    fn parse(&self, text: &str) -> Result<Self::Case, ParseError>;

    /// The case as text. Corpus files, fuzz inputs and programs all get this form.
    fn print(&self, case: &Self::Case) -> String;

    /// Builds a case from random bytes. In a [`Check`](crate::Check), the first byte takes every
    /// value in turn, so spend it on choosing the kind of case.
    ///
    /// It gets 4,096 bytes. If it reads past them it is run again with more, up to 4 MB, unless its
    /// case depends on how many there are. A check warns if it still runs out.
    ///
    /// # Errors
    /// If the bytes give no case.
    fn generate(&self, bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self::Case>;

    /// The right answer.
    ///
    /// # Errors
    /// If it cannot be had. That ends a check, and is no verdict on the subject. So does a panic.
    fn reference(&self, case: &Self::Case) -> Result<Self::Answer, Error>;

    /// Cases to try in place of a failing one, boldest first.
    ///
    /// The shrinker ignores those that are not smaller by [`size`](Problem::size), then by length
    /// of text, then by text. So it always ends, whatever is offered.
    fn simpler(&self, case: &Self::Case) -> Vec<Self::Case>;

    /// What the shrinker makes small. By default, the length of the text.
    fn size(&self, case: &Self::Case) -> usize {
        self.print(case).len()
    }

    /// A case near this one, for the fuzzer and the shrinker. By default, a new one.
    ///
    /// # Errors
    /// If the bytes give no case.
    fn mutate(
        &self,
        _case: &Self::Case,
        bytes: &mut Unstructured<'_>,
    ) -> arbitrary::Result<Self::Case> {
        self.generate(bytes)
    }

    /// A mix of two cases, for the fuzzer. By default, a mutation of the second.
    ///
    /// # Errors
    /// If the bytes give no case.
    fn crossover(
        &self,
        _first: &Self::Case,
        second: &Self::Case,
        bytes: &mut Unstructured<'_>,
    ) -> arbitrary::Result<Self::Case> {
        self.mutate(second, bytes)
    }

    /// The nearest case that a judge would send; such a case is its own. By default, all are.
    fn legalize(&self, case: &Self::Case) -> Self::Case {
        case.clone()
    }

    /// What is notable about a case. The level of the first label also guides the fuzzer.
    fn labels(&self, _case: &Self::Case, _expected: &Self::Answer) -> Vec<Label> {
        Vec::new()
    }

    /// Judges a function's answer. By default, it must equal the reference's.
    ///
    /// # Errors
    /// If it is wrong. The text says how, and may be empty if the two answers say it all.
    fn compare(
        &self,
        _case: &Self::Case,
        expected: &Self::Answer,
        actual: &Self::Answer,
    ) -> Result<(), String> {
        if expected == actual { Ok(()) } else { Err(String::new()) }
    }

    /// Working to show below a counterexample. By default, none.
    fn draw(
        &self,
        _case: &Self::Case,
        _expected: &Self::Answer,
        _actual: Option<&Self::Answer>,
    ) -> String {
        String::new()
    }

    /// Named cases that run before any generated one: samples first, then edge cases.
    fn openers(&self) -> Vec<(String, Self::Case)> {
        Vec::new()
    }

    /// All cases, if they can be listed. The shrinker then also searches from the smallest up.
    fn enumeration(&self) -> Option<&dyn Enumerate<Self::Case>> {
        None
    }

    /// Cases that take the place of the first generated ones for `seed`, such as some that were
    /// chosen ahead of time because they show many mistakes. By default, none.
    fn first_cases(&self, _seed: u64) -> Vec<Self::Case> {
        Vec::new()
    }
}

/// A list of every case of a [`Problem`], in order of [`size`](Problem::size).
pub trait Enumerate<Case>: Sync {
    /// The case at `index`, or `None` past the end.
    fn nth(&self, index: u64) -> Option<Case>;
}
