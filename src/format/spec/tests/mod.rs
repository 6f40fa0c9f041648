//! In these texts, a `/` with a space after it ends a line.

mod errors;
mod generating;
mod validating;

use bytes::Bytes;

use super::Spec;

fn lines(text: &str) -> String {
    format!("{text}\n").replace("/ ", "\n")
}

#[track_caller]
fn spec(text: &str) -> Spec {
    Spec::parse(&lines(text)).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn input(text: &str) -> Bytes {
    lines(text).into()
}
