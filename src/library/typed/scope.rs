use crate::library::in_process::Filter;

type Fit<'a, C> = dyn Fn(&C) -> C + Send + Sync + 'a;

/// Which cases a subject takes, beyond what a judge would send.
pub(crate) struct Scope<'a, C> {
    /// The nearest case that the subject can hold. Such a case is its own.
    pub fit: Option<Box<Fit<'a, C>>>,
    pub filter: Filter<'a, C>,
}
