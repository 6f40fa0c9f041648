use std::fmt;

use super::scope::Scope;
use super::{Problem, Typed};
use crate::engine::{Attempt, Executor, Halt, Reply};
use crate::library::in_process::{Callee, Filter, Watch};

/// What is being checked: a named way to answer a [`Problem`]'s cases.
///
/// ```
/// use twinsolve::{Puyo, Subject, puyo::Board};
///
/// let by_count: Subject<Puyo> = Subject::new("count", |board: &Board| board.chains());
///
/// // Giving the board after each step has every step compared, which finds more.
/// let by_steps: Subject<Puyo> = Subject::new("steps", |board: &Board| {
///     board.steps().map(|step| step.after).collect::<Vec<Board>>()
/// });
/// ```
pub struct Subject<'a, P: Problem> {
    pub(crate) name: String,
    function: Box<Function<'a, P>>,
    /// Whether it only gets cases that a judge would send.
    pub(crate) legal_only: bool,
    pub(crate) scope: Scope<'a, P::Case>,
}

type Function<'a, P> =
    dyn Fn(&<P as Problem>::Case) -> Reply<<P as Problem>::Answer> + Send + Sync + 'a;

impl<'a, P: Problem> Subject<'a, P> {
    /// A function as a subject. A panic in it is a [`Crash`](crate::Verdict::Crash).
    pub fn new<A: Into<P::Answer>>(
        name: impl Into<String>,
        function: impl Fn(&P::Case) -> A + Send + Sync + 'a,
    ) -> Self {
        Subject::replying(name, move |case| Reply::Answer(function(case).into()))
    }

    /// Asks for only the cases that a judge would send: for Puyo, no floating cells.
    #[must_use]
    pub fn legal_only(self) -> Self {
        Subject { legal_only: true, ..self }
    }

    /// Leaves out the cases for which `predicate` is false. They are counted apart, and never as
    /// agreement. A check that leaves out more than 95% of its cases is an error.
    #[must_use]
    pub fn only(mut self, predicate: impl Fn(&P::Case) -> bool + Send + Sync + 'a) -> Self {
        self.scope.filter.add(predicate);
        self
    }

    /// The problem with only the cases that this takes.
    pub(super) fn target<'s>(&'s self, problem: &'s P) -> Typed<'s, P> {
        Typed { scope: Some(&self.scope), ..Typed::new(problem, self.legal_only) }
    }

    pub(crate) fn replying(
        name: impl Into<String>,
        function: impl Fn(&P::Case) -> Reply<P::Answer> + Send + Sync + 'a,
    ) -> Self {
        let scope = Scope { fit: None, filter: Filter::new() };
        Subject { name: name.into(), function: Box::new(function), legal_only: false, scope }
    }

    pub(crate) fn reply(&self, case: &P::Case, watch: Option<&Watch<P::Case>>) -> Reply<P::Answer> {
        Watch::call(watch, Callee::Subject, case, || (self.function)(case))
            .unwrap_or_else(|panic| Reply::Broke(panic.into_breakdown()))
    }
}

impl<'p, P: Problem> Executor<Typed<'p, P>> for Subject<'_, P> {
    fn name(&self) -> &str {
        &self.name
    }

    fn execute(
        &self,
        target: &Typed<'p, P>,
        case: &P::Case,
        _: Attempt<'_>,
    ) -> Result<Reply<P::Answer>, Halt> {
        Ok(self.reply(case, target.watch))
    }
}

impl<P: Problem> fmt::Debug for Subject<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Subject").field(&self.name).finish()
    }
}
