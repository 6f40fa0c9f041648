//! Translates a problem's statement into a spec. It writes only text that a user could have written.
//!
//! | Step | Files |
//! |---|---|
//! | From a saved page to Markdown | `html` |
//! | From that, or plain text, to sections and samples | `document`, `browser` |
//! | From LaTeX to the spec's notation | `latex` |
//! | From the Input section to a format | `input_section`, `line_ends` |
//! | From a sentence to constraints | `phrases`, `formulas`, and the tables `english.txt` and `japanese.txt` |
//! | Limits, tolerance, and whether several answers are right | `facts` |
//!
//! `translate` joins them, and holds each line against the samples.

mod browser;
mod document;
mod facts;
mod formulas;
mod html;
mod input_section;
mod latex;
mod line_ends;
mod pattern;
mod phrases;
mod translate;

pub(crate) use translate::Statement;

#[cfg(test)]
mod tests;
