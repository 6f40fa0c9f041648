//! Two closures as the engine's problem and subject.

use std::fmt::Debug;
use std::path::Path;

use bytes::Bytes;

use super::case::Case;
use super::example_cases::Examples;
use super::functions::Calls;
use super::input_type::InputType;
use super::outcome::{FastReply, Judged};
use super::shrinking;
use super::sources::Sources;
use super::stored::{Loader, saved_case};
use crate::Error;
use crate::decode::CASE_LIMIT;
use crate::engine::{
    Actual, Attempt, Cancelled, Executor, Halt, IsOver, Listed, Oracle, Reply, Ruling, Schedule,
    Shrinker, Store, Target,
};
use crate::library::debug_text::in_order;
use crate::library::in_process::{Callee, Watch, answer_of, guarded};
use crate::text::same_tokens;

pub(super) const SUBJECT: &str = "the fast twin";

/// It knows the input only as bytes, so the engine is compiled once for each type of answer.
pub(super) struct Pair<'a, A> {
    pub calls: &'a dyn Calls<A>,
    pub input_type: InputType<'a>,
    pub sources: Sources,
    /// If there are any, the functions are called in those and not here.
    pub children: Option<Box<dyn Children>>,
    /// If there is one, this file is run in place of the examples and the corpus.
    pub artifact: Option<&'a Path>,
    watch: Option<&'a Watch<Case>>,
}

/// Child processes that call the twins. Only Unix has them.
pub(super) trait Children: Sync {
    /// The slow twin's answer as text. The child goes on to the fast twin at once.
    fn slow(&self, case: &Case, attempt: Attempt<'_>) -> Result<String, Halt>;

    fn fast(&self, case: &Case, attempt: Attempt<'_>) -> Result<FastReply, Halt>;
}

pub(super) enum Answer<A> {
    Value(A),
    /// A value cannot leave its process, so a child compares the two itself.
    FromAChild(Judged),
}

impl<'a, A: Debug> Pair<'a, A> {
    pub fn new(calls: &'a dyn Calls<A>, watch: Option<&'a Watch<Case>>) -> Self {
        Pair {
            calls,
            input_type: InputType::new(calls.reader(), watch),
            sources: Sources::default(),
            children: None,
            artifact: None,
            watch,
        }
    }

    fn ask<R>(&self, callee: Callee, case: &Case, call: impl FnOnce() -> R) -> Result<R, Error> {
        answer_of(callee, self.watch, case, || case.text.to_string(), call)
    }

    /// Calls both twins here, for a parent. `tell` gets the slow one's answer before the fast one is called.
    #[cfg(unix)]
    pub fn answer_for_a_parent(
        &self,
        case: &Case,
        tell: &dyn Fn(String),
    ) -> Result<FastReply, Halt> {
        self.admit(case, Attempt::FULL)?;
        let expected = self.slow(case)?;
        tell(text_of(&expected));
        Ok(match guarded(|| self.calls.fast(case)) {
            Ok(actual) => {
                let actual = actual?;
                Ok((text_of(&actual), self.agree(case, &actual, &expected)?))
            }
            Err(panic) => Err(panic.into_breakdown()),
        })
    }

    fn slow(&self, case: &Case) -> Result<A, Error> {
        self.ask(Callee::Reference, case, || self.calls.slow(case))?
    }

    fn agree(&self, case: &Case, actual: &A, expected: &A) -> Result<bool, Error> {
        self.ask(Callee::Comparison, case, || self.calls.agree(case, actual, expected))?
    }
}

fn text_of(answer: &dyn Debug) -> String {
    guarded(|| format!("{answer:?}"))
        .unwrap_or_else(|panic| format!("its `Debug` {}", panic.message))
}

impl<A: Debug> Oracle for Pair<'_, A> {
    type Case = Case;
    type LiveAnswer = Answer<A>;
    /// Its `Debug` text.
    type Answer = String;

    /// A child applies the filter when it is asked for the reference's answer.
    fn admit(&self, case: &Case, _: Attempt<'_>) -> Result<(), Halt> {
        if !self.calls.has_a_filter() || self.children.is_some() {
            return Ok(());
        }
        self.ask(Callee::Filter, case, || self.calls.admit(case))?
    }

    fn reference(&self, case: &Case, attempt: Attempt<'_>) -> Result<Answer<A>, Halt> {
        Ok(match &self.children {
            Some(children) => Answer::FromAChild((children.slow(case, attempt)?, true)),
            None => Answer::Value(self.slow(case)?),
        })
    }

    fn judge(
        &self,
        case: &Case,
        expected: &Answer<A>,
        actual: Actual<'_, Answer<A>>,
        _: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        let agrees = match (actual, expected) {
            (Actual::Answer(Answer::Value(actual)), Answer::Value(expected)) => {
                self.agree(case, actual, expected)?
            }
            (Actual::Answer(&Answer::FromAChild((_, agrees))), _) => agrees,
            _ => unreachable!("both twins give a value, in one place"),
        };
        Ok(if agrees { Ruling::Accepted } else { Ruling::Rejected(String::new()) })
    }

    fn keep(&self, answer: Answer<A>) -> String {
        match answer {
            Answer::Value(value) => text_of(&value),
            Answer::FromAChild((text, _)) => text,
        }
    }

    fn input(&self, case: &Case) -> Bytes {
        case.bytes.clone()
    }

    fn output(&self, answer: &String) -> Bytes {
        in_order(answer).into_owned().into()
    }
}

impl<A: Debug> Store for Pair<'_, A> {
    type Stored = Case;

    fn stored(
        &self,
        corpus: Option<&Path>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Listed<Case>>, Error> {
        let is_answered_by = &|case: &Case, stored: &str| {
            let answer =
                self.admit(case, Attempt::FULL).and_then(|()| self.reference(case, Attempt::FULL));
            answer.is_ok_and(|answer| {
                same_tokens(&self.output(&self.keep(answer)), stored.as_bytes())
            })
        };
        let loader = Loader { input_type: &self.input_type, is_answered_by };
        if let Some(artifact) = self.artifact {
            return loader.file(artifact);
        }
        let mut files = corpus.map_or(Ok(Vec::new()), |folder| loader.folder(folder, notes))?;
        if self.calls.has_a_comparison() {
            files.iter_mut().for_each(|file| file.stored_answer = None);
        }
        let Examples { mut listed, lookalikes } =
            Examples::of(self.calls, &self.input_type, notes)?;
        for Listed { case, name, .. } in &listed {
            if let Err(Halt::Skipped(reason)) =
                self.ask(Callee::Filter, case, || self.calls.admit(case))?
            {
                notes.push(format!("{name} is among the cases {reason}"));
            }
        }
        self.sources.start_from(lookalikes);
        listed.append(&mut files);
        Ok(listed)
    }

    fn open(&self, case: &Case, _: Cancelled<'_>) -> Result<Case, Halt> {
        Ok(case.clone())
    }

    /// A text with an address in it, say, would fail every later run.
    fn loads_as(&self, content: &[u8], case: &Case) -> bool {
        let loaded = || saved_case(&self.input_type, content, &case.text);
        content.len() <= CASE_LIMIT && loaded().is_some_and(|loaded| loaded.reading == case.reading)
    }

    fn objection_to_saving(&self, case: &Case) -> Option<&'static str> {
        case.example.map(
            |_| "it is an example that no bytes are known to give, and the test runs it anyway",
        )
    }

    /// Where several answers are right, the slow twin need not give the same one next time.
    fn is_known(&self, _: &String) -> bool {
        !self.calls.has_a_comparison()
    }

    fn caption(&self, case: &Case) -> Option<String> {
        Some(format!("{}\n", case.text))
    }
}

impl<A: Debug> Target for Pair<'_, A> {
    const USUAL_CASES: u64 = 10_000;
    const GENERATION: Option<u64> = Some(128);

    fn schedule(&self, seed: u64) -> Schedule<'_, Case> {
        Schedule::new(seed, self.sources.for_a_search(&self.input_type, self.calls.has_a_filter()))
    }

    fn learn_from(&self, passed: Vec<(Case, String)>) {
        self.sources.learn_from(passed);
    }

    fn shrinker<'a>(&'a self, _: IsOver<'a>) -> Shrinker<'a, Case> {
        shrinking::shrinker(&self.input_type)
    }

    fn size(&self, case: &Case) -> usize {
        case.values
    }

    fn tie_break(&self, case: &Case) -> (usize, Bytes) {
        case.tie_break.clone()
    }
}

impl<A: Debug> Executor<Self> for Pair<'_, A> {
    fn name(&self) -> &str {
        SUBJECT
    }

    fn execute(
        &self,
        _: &Self,
        case: &Case,
        attempt: Attempt<'_>,
    ) -> Result<Reply<Answer<A>>, Halt> {
        if let Some(children) = &self.children {
            return Ok(children
                .fast(case, attempt)?
                .map_or_else(Reply::Broke, |it| Reply::Answer(Answer::FromAChild(it))));
        }
        match Watch::call(self.watch, Callee::Subject, case, || self.calls.fast(case)) {
            Ok(answer) => Ok(Reply::Answer(Answer::Value(answer?))),
            Err(panic) => Ok(Reply::Broke(panic.into_breakdown())),
        }
    }
}
