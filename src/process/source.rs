//! A source file, for building it and for pointing at its lines.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Error, decode, text};

pub(super) struct SourceFile {
    /// The path as the user gave it.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub text: String,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<SourceFile, Error> {
        let bytes = fs::read(path).map_err(|error| Error::in_file(path, error))?;
        Ok(SourceFile { path: path.to_owned(), text: decode::text(&bytes), bytes })
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// Gives a heading such as "a.c, line 3:", and that line. Lines are counted from 1.
    pub fn quote(&self, number: usize) -> String {
        let line = self.text.lines().nth(number.saturating_sub(1)).unwrap_or_default();
        format!("{}, line {number}:\n{}", text::path(&self.path), text::excerpt(line.trim()))
    }

    /// Finds the innermost line of this file in a stack trace, as `a.c:3` or `a.py", line 3`.
    pub fn innermost_line(&self, report: &str) -> Option<usize> {
        let name = self.path.file_name().and_then(|name| name.to_str())?;
        let mut named = report.match_indices(name).filter_map(move |(start, _)| {
            let (before, after) = (&report[..start], &report[start + name.len()..]);
            let is_whole_name = !before.ends_with(is_in_a_name);
            let rest = after.strip_prefix(':').or(after.strip_prefix("\", line "))?;
            let digits = rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?;
            digits.parse().ok().filter(|_| is_whole_name)
        });
        // Python lists the innermost call last, and other languages list it first.
        if report.contains("Traceback") { named.last() } else { named.next() }
    }

    /// Gives the numbered lines that a judge would compile. It leaves out comments, and all that is
    /// under an `#if` that is false on a judge or is too hard to evaluate.
    pub fn live_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut conditions: Vec<Option<bool>> = Vec::new();
        (1..).zip(self.text.lines().map(str::trim)).filter(move |(_, line)| {
            let directive = line.strip_prefix('#').map(str::trim_start).unwrap_or_default();
            let word = directive.split(|symbol: char| !symbol.is_alphabetic()).next();
            let is_python_comment = line.ends_with(':') || line.starts_with("# if ");
            match (word.unwrap_or_default(), conditions.last_mut()) {
                ("if" | "ifdef" | "ifndef", _) if !is_python_comment => {
                    conditions.push(holds_on_a_judge(directive))
                }
                ("else", Some(last)) => *last = last.map(|holds| !holds),
                ("elif", Some(last)) => *last = None,
                ("endif", _) => drop(conditions.pop()),
                _ => {}
            }
            let is_comment = ["#", "//", "/*", "* "].iter().any(|mark| line.starts_with(mark));
            !is_comment && conditions.iter().all(|holds| *holds == Some(true))
        })
    }
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_in_a_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// Evaluates a directive with only the judge's macros defined. Gives `None` unless it tests just one.
fn holds_on_a_judge(directive: &str) -> Option<bool> {
    let condition = directive.split('/').next()?;
    let words = condition.split(|symbol| !is_in_a_name(symbol));
    let mut names = words.skip(1).filter(|word| !["", "defined"].contains(word));
    let name = names.next().filter(|_| names.next().is_none())?;
    let is_negated = condition.starts_with("ifndef") || condition.contains('!');
    Some(["ONLINE_JUDGE", "BOJ", "__linux__", "1"].contains(&name) != is_negated)
}

#[cfg(test)]
#[test]
fn only_what_a_judge_compiles_is_live() {
    let text = "a\n#ifndef BOJ\nb\n#else\nc\n#endif\n#if !defined(LOCAL) // !\nd\n#if A && B\ne\n#endif\n\
                #endif\n// f\n# if it is Python, this is a comment\ng";
    let source = SourceFile { path: "a.c".into(), bytes: Vec::new(), text: text.to_owned() };
    assert!(source.live_lines().eq([(1, "a"), (5, "c"), (8, "d"), (15, "g")]));
}
