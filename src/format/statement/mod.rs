//! Translates a problem's statement into a spec. It writes only text that a user could have written.
//!
//! | Step | Files |
//! |---|---|
//! | From a saved page to Markdown | `html` |
//! | From that, or plain text, to sections and samples | `document`, `browser` |
//! | From LaTeX to the spec's notation | `latex` |
//! | From the Input section to a format | `input_section`, `line_ends` |
//! | Which sentences are constraints | `promises` |
//! | From a sentence to constraints | `phrases`, `formulas`, `graphs`, and the tables `english.txt` and `japanese.txt` |
//! | Limits, tolerance, and whether several answers are right | `facts` |
//!
//! `translate` joins them, and `draft` holds each line against the samples.

mod browser;
mod document;
mod draft;
mod facts;
mod formulas;
mod graphs;
mod html;
mod input_section;
mod latex;
mod line_ends;
mod pattern;
mod phrases;
mod promises;
mod translate;

pub(crate) use facts::Tolerance;
pub(crate) use translate::Statement;

#[cfg(test)]
mod tests;
