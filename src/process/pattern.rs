use regex_lite::Regex;

/// Compiles a pattern that is part of twinsolve, and so is known to be valid.
pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}
