/// What says that a case is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Provenance {
    /// It is the user's file, or what their generator prints when it is left alone.
    Given,
    /// We made it, and it is only run once their validator has accepted it.
    Validated,
    /// Nothing vouches for it, so a failure on it is a question and no verdict.
    Unchecked,
}
