//! In these texts, a `/` with a space after it ends a line.

mod errors;
mod generating;
mod large;
#[cfg(feature = "cli")]
mod probing;
mod tiniest;
mod validating;

use bytes::Bytes;

use super::{Dictionary, Drawn, Focus, MOST_ITEMS, Pattern, Profile, Request, Scale, Spec};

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

fn examples() -> impl Iterator<Item = &'static str> {
    include_str!("examples.txt").split("---\n")
}

fn numbers(case: &Bytes) -> Vec<i64> {
    str::from_utf8(case).unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// It is read and checked again, as a long case otherwise is not.
#[track_caller]
fn drawn(spec: &Spec, scale: Scale, pattern: Pattern, seed: u64) -> Drawn {
    let drawn =
        spec.draw(Request { scale, pattern, seed }, &Dictionary::default(), &|| false).unwrap();
    assert!(spec.tidied(&drawn.text).as_ref() == Some(&drawn.text), "{spec}");
    drawn
}

#[track_caller]
fn largest(spec: &Spec, focus: Focus, test: usize) -> Bytes {
    drawn(spec, Scale::Items(MOST_ITEMS, focus), Pattern::Jury(test), 1).text
}
