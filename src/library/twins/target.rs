//! Two closures as the engine's problem and subject.

use std::fmt::Debug;
use std::path::Path;

use bytes::Bytes;

use super::case::Case;
use super::functions::Functions;
use super::input_type::InputType;
use super::{shrinking, stored};
use crate::Error;
use crate::decode::CASE_LIMIT;
use crate::engine::{
    Actual, Attempt, Cancelled, Executor, Halt, IsOver, Listed, Oracle, Reply, Ruling, Schedule,
    Shrinker, Store, Target,
};
use crate::library::debug_text::in_order;
use crate::library::in_process::{Callee, Watch, answer_of, guarded};
use crate::library::type_graph::Scale;

pub(super) const SUBJECT: &str = "the fast twin";

/// It knows the input only as bytes, so the engine is compiled once for each type of answer.
pub(super) struct Pair<'a, A> {
    functions: &'a Functions<'a, A>,
    pub input_type: InputType<'a>,
    watch: Option<&'a Watch<Case>>,
}

impl<'a, A> Pair<'a, A> {
    pub fn new(functions: &'a Functions<'a, A>, watch: Option<&'a Watch<Case>>) -> Self {
        Pair { functions, input_type: InputType::new(functions.read, watch), watch }
    }

    fn ask<R>(&self, callee: Callee, case: &Case, call: impl FnOnce() -> R) -> Result<R, Error> {
        answer_of(callee, self.watch, case, || case.text.to_string(), call)
    }
}

impl<A: PartialEq + Debug> Oracle for Pair<'_, A> {
    type Case = Case;
    type LiveAnswer = A;
    /// Its `Debug` text.
    type Answer = String;

    fn admit(&self, case: &Case, _: Attempt<'_>) -> Result<(), Halt> {
        match &self.functions.filter {
            filter if filter.is_empty() => Ok(()),
            filter => self.ask(Callee::Filter, case, || filter.admit(case))?,
        }
    }

    fn reference(&self, case: &Case, _: Attempt<'_>) -> Result<A, Halt> {
        Ok(self.ask(Callee::Reference, case, || (self.functions.slow)(case))??)
    }

    #[expect(clippy::eq_op, reason = "that is how a NaN shows")]
    fn judge(
        &self,
        case: &Case,
        expected: &A,
        actual: Actual<'_, A>,
        _: Cancelled<'_>,
    ) -> Result<Ruling, Halt> {
        let Actual::Answer(actual) = actual else { unreachable!("a closure gives a value") };
        let text = |answer: &A| in_order(&format!("{answer:?}")).into_owned();
        // An answer with a NaN in it equals nothing, not even itself. Then the texts decide.
        let agrees = self.ask(Callee::Comparison, case, || {
            expected == actual || expected != expected && text(expected) == text(actual)
        })?;
        Ok(if agrees { Ruling::Accepted } else { Ruling::Rejected(String::new()) })
    }

    fn keep(&self, answer: A) -> String {
        guarded(|| format!("{answer:?}"))
            .unwrap_or_else(|panic| format!("its `Debug` {}", panic.message))
    }

    fn input(&self, case: &Case) -> Bytes {
        case.bytes.clone()
    }

    fn output(&self, answer: &String) -> Bytes {
        in_order(answer).into_owned().into()
    }
}

impl<A: PartialEq + Debug> Store for Pair<'_, A> {
    type Stored = Case;

    fn stored(
        &self,
        corpus: Option<&Path>,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Listed<Case>>, Error> {
        corpus.map_or(Ok(Vec::new()), |folder| stored::load(&self.input_type, folder, notes))
    }

    fn open(&self, case: &Case, _: Cancelled<'_>) -> Result<Case, Halt> {
        Ok(case.clone())
    }

    /// A text with an address in it, say, would fail every later run.
    fn loads_as(&self, content: &[u8], case: &Case) -> bool {
        content.len() <= CASE_LIMIT
            && self.input_type.consume(content).text.is_some_and(|text| case.is_shown_by(&text))
    }

    fn caption(&self, case: &Case) -> Option<String> {
        Some(format!("{}\n", case.text))
    }
}

impl<A: PartialEq + Debug> Target for Pair<'_, A> {
    const USUAL_CASES: u64 = 10_000;

    fn schedule(&self, seed: u64) -> Schedule<'_, Case> {
        Schedule::new(seed, vec![self.input_type.source(Scale::of_turn)])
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

impl<A: PartialEq + Debug> Executor<Self> for Pair<'_, A> {
    fn name(&self) -> &str {
        SUBJECT
    }

    fn execute(&self, _: &Self, case: &Case, _: Attempt<'_>) -> Result<Reply<A>, Halt> {
        match Watch::call(self.watch, Callee::Subject, case, || (self.functions.fast)(case)) {
            Ok(answer) => Ok(Reply::Answer(answer?)),
            Err(panic) => Ok(panic.into_reply()),
        }
    }
}
