#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Agreed = 0,
    Disagreed = 1,
    Trouble = 2,
    /// The only failures found are questions.
    Unconfirmed = 3,
    Interrupted = 130,
}
