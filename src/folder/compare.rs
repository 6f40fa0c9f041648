//! Judges an output by its tokens, where there is no checker.

use std::ops::Range;

use super::hints;
use crate::Error;
use crate::format::Tolerance;
use crate::text::{self, number};

/// How much of a line is shown on each side of the token that differs.
const CONTEXT: usize = 60;

#[derive(Clone, Copy, Default)]
pub(super) struct Comparison {
    ignores_case: bool,
    spacing: Spacing,
    /// A number may be off by either of these.
    absolute: Option<f64>,
    relative: Option<f64>,
    /// Whether that does not hold if both are written as integers.
    integers_are_exact: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Spacing {
    #[default]
    Ignored,
    /// Space at the end of a line or of the text is ignored, and a line's end equals one space.
    /// That is `CleanStdout` and then `CompareOutput`, in testcase.ac's `backend/internal/util/output.go`.
    TestcaseAc,
    Exact,
}

impl Comparison {
    pub fn testcase_ac() -> Comparison {
        Comparison { spacing: Spacing::TestcaseAc, ..Comparison::default() }
    }

    /// The default validator of an ICPC package, with its arguments.
    pub fn icpc(flags: &[String]) -> Result<Comparison, Error> {
        let mut comparison = Comparison { ignores_case: true, ..Comparison::default() };
        let mut words = flags.iter();
        while let Some(flag) = words.next() {
            let mut value = || {
                let number = words.next().and_then(|word| number(word.as_bytes()));
                number
                    .map(Some)
                    .ok_or_else(|| Error::new(format!("the flag {flag} needs a number")))
            };
            match flag.as_str() {
                "case_sensitive" => comparison.ignores_case = false,
                "space_change_sensitive" => comparison.spacing = Spacing::Exact,
                "float_absolute_tolerance" => comparison.absolute = value()?,
                "float_relative_tolerance" => comparison.relative = value()?,
                "float_tolerance" => {
                    comparison.absolute = value()?;
                    comparison.relative = comparison.absolute;
                }
                _ => {
                    return Err(Error::new(format!(
                        "the default output validator has no flag {flag}"
                    )));
                }
            }
        }
        Ok(comparison)
    }

    pub fn ignoring_case(self, is_asked: bool) -> Comparison {
        Comparison { ignores_case: self.ignores_case || is_asked, ..self }
    }

    /// With the user's or the statement's tolerance in place of its own, if there is one.
    pub fn within(self, tolerance: Option<Tolerance>) -> Comparison {
        tolerance.map_or(self, |Tolerance { absolute, relative }| Comparison {
            absolute,
            relative,
            integers_are_exact: true,
            ..self
        })
    }

    /// Where `actual` first goes wrong, in words, if it does.
    pub fn difference(&self, expected: &[u8], actual: &[u8]) -> Option<String> {
        match self.spacing {
            _ if expected == actual => None,
            Spacing::TestcaseAc => self.describe(&trimmed(expected), &trimmed(actual)),
            _ => self.describe(expected, actual),
        }
    }

    fn describe(&self, expected: &[u8], actual: &[u8]) -> Option<String> {
        let (right, given) = self.mismatches(expected, actual).next()?;
        let [(line, right_line), (given_at, given_line)] =
            [(expected, right), (actual, given)].map(|(text, piece)| locate(text, piece));
        let of_output = if given.is_none() || given_at == line {
            String::new()
        } else {
            format!(" (line {given_at} of its output)")
        };
        let mut words = format!("They first differ at line {line}{of_output}");
        let is_plain = |text: &[u8]| text.len() <= CONTEXT && !text.trim_ascii().contains(&b'\n');
        words += &match is_plain(expected) && is_plain(actual) {
            true => ".".to_owned(),
            false => format!(":\n  expected: {right_line}\n  actual:   {given_line}"),
        };
        let has_a_tolerance = self.absolute.or(self.relative).is_some();
        let mismatches = || self.mismatches(expected, actual);
        let hint = hints::for_a_difference(
            expected,
            actual,
            mismatches,
            [&right_line, &given_line],
            has_a_tolerance,
        );
        Some(hint.into_iter().fold(words, |words, hint| words + "\n" + &hint))
    }

    /// Where in each text the first difference is. Where a text has ended, that is an empty range.
    pub fn first_difference(&self, expected: &[u8], actual: &[u8]) -> Option<[Range<usize>; 2]> {
        let (right, given) = Comparison { spacing: Spacing::Ignored, ..*self }
            .mismatches(expected, actual)
            .next()?;
        Some([text::range_of(right, expected), text::range_of(given, actual)])
    }

    /// The pairs of pieces that differ. A text that has ended gives `None`.
    fn mismatches<'a>(
        &self,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> impl Iterator<Item = (Option<&'a [u8]>, Option<&'a [u8]>)> {
        let pieces = |text: &'a [u8]| {
            let runs = text.chunk_by(|a, b| is_space(a) == is_space(b));
            runs.filter(|run| self.spacing != Spacing::Ignored || !is_space(&run[0]))
        };
        let (mut rights, mut givens) = (pieces(expected), pieces(actual));
        let pairs = std::iter::from_fn(move || {
            Some((rights.next(), givens.next())).filter(|pair| *pair != (None, None))
        });
        pairs.filter(
            |pair| !matches!(*pair, (Some(right), Some(given)) if self.accepts(right, given)),
        )
    }

    fn accepts(&self, right: &[u8], given: &[u8]) -> bool {
        let is_near = |(right, given): (f64, f64)| {
            let bounds = [self.absolute, self.relative.map(|share| share * right.abs())];
            bounds.into_iter().flatten().any(|bound| (given - right).abs() <= bound)
        };
        if right == given {
            return true;
        } else if self.integers_are_exact
            && let Some((right, given)) = integer(right).zip(integer(given))
        {
            return right == given;
        }
        let on_one_line = |piece: &[u8]| {
            Vec::from_iter(piece.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }))
        };
        self.spacing == Spacing::TestcaseAc && on_one_line(right) == on_one_line(given)
            || self.ignores_case && right.eq_ignore_ascii_case(given)
            || number(right).zip(number(given)).is_some_and(is_near)
    }
}

/// The format's spaces include the vertical tab.
fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0b
}

/// Whether it is below zero, and its digits from the first that is not 0. It may have any number of them.
fn integer(token: &[u8]) -> Option<(bool, &str)> {
    let token = str::from_utf8(token).ok()?;
    let digits = token.strip_prefix(['-', '+']).unwrap_or(token);
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let digits = digits.trim_start_matches('0');
    is_integer.then_some((token.starts_with('-') && !digits.is_empty(), digits))
}

/// Without the space at the end of each line, and of the text.
pub(super) fn trimmed(text: &[u8]) -> Vec<u8> {
    let mut trimmed = Vec::with_capacity(text.len());
    for line in text.trim_ascii_end().split(|&byte| byte == b'\n') {
        trimmed.extend_from_slice(line.trim_ascii_end());
        trimmed.push(b'\n');
    }
    trimmed.pop();
    trimmed
}

/// The number of the line of `text` that `piece` is in, and the part of that line around it.
fn locate(text: &[u8], piece: Option<&[u8]>) -> (usize, String) {
    let line_of = |at: usize| 1 + text[..at].iter().filter(|&&byte| byte == b'\n').count();
    let Some(piece) = piece else {
        return (line_of(text.trim_ascii_end().len()), "(nothing more)".to_owned());
    };
    let at = text::range_of(Some(piece), text).start;
    let before = text[..at].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let after = text[at..].split(|&byte| byte == b'\n').next().unwrap_or_default();
    let cut = |part: &[u8]| if part.len() > CONTEXT { "…" } else { "" };
    let shown = &text[at - before.len().min(CONTEXT)..at + after.len().min(CONTEXT)];
    (
        line_of(at),
        format!(
            "{}{}{}",
            cut(before),
            text::visible(&String::from_utf8_lossy(shown.trim_ascii_end())),
            cut(after)
        ),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differs(flags: Option<&str>, expected: &str, actual: &str) -> Option<String> {
        let icpc = |flags: &str| {
            Comparison::icpc(&Vec::from_iter(flags.split_whitespace().map(String::from)))
        };
        flags
            .map_or(Ok(Comparison::default()), icpc)
            .unwrap()
            .difference(expected.as_bytes(), actual.as_bytes())
    }

    #[test]
    fn each_flag_loosens_or_tightens_as_the_format_says() {
        for (flags, expected, actual, passes) in [
            (None, "YES 1\n", " YES\r\n\n1", true),
            (None, "YES", "yes", false),
            (None, "1.0", "1.00", false),
            (Some(""), "YES", "yes", true),
            (Some("case_sensitive"), "YES", "yes", false),
            (Some("space_change_sensitive"), "a b\n", "A b\n", true),
            (Some("space_change_sensitive"), "a b\n", "a b", false),
            (Some("float_absolute_tolerance 0.1"), "1000 x", "1000.05 x", true),
            (Some("float_absolute_tolerance 0.1"), "1000", "1001", false),
            (Some("float_relative_tolerance 0.1"), "1000", "1.05e3", true),
            (Some("float_relative_tolerance 0.1"), "0", "0.01", false),
            (Some("float_tolerance 0.1"), "0 1000", "-0.01 1001", true),
            (Some("float_tolerance 0.1"), "1", "nan", false),
            (Some("float_tolerance 0.1"), "1", "1 1", false),
        ] {
            assert_eq!(differs(flags, expected, actual).is_none(), passes, "{flags:?} {actual}");
        }
    }

    #[test]
    fn under_the_users_tolerance_two_integers_must_be_equal() {
        let passes = |expected: &str, actual: &str| {
            let comparison = Comparison::default().within(Some(Tolerance::either(1e-6)));
            comparison.difference(expected.as_bytes(), actual.as_bytes()).is_none()
        };
        assert!(passes("1000000007", "1000000007.5") && passes("0 7", "-0 +07"));
        assert!(!passes("1000000007", "1000000008") && !passes("5", "-5"));
        assert!(!passes(&"9".repeat(50), &("9".repeat(49) + "8")));
    }

    #[test]
    fn testcase_ac_minds_all_spacing_but_that_at_a_lines_end() {
        let passes = |expected: &str, actual: &str| {
            Comparison::testcase_ac().difference(expected.as_bytes(), actual.as_bytes()).is_none()
        };
        assert!(passes("1 2\n", "1  \r\n2\n\n") && passes(" #\n##", " # \n##\n"));
        for wrong in [" 1 2", "1  2", "1\n\n2", "\n1 2", "1\t2"] {
            assert!(!passes("1 2\n", wrong), "{wrong:?}");
        }
    }

    #[test]
    fn the_first_line_that_differs_is_shown_around_its_token() {
        let shown = |expected, actual| differs(None, expected, actual).unwrap();
        assert_eq!(shown("1", "2"), "They first differ at line 1.");
        assert!(
            shown("a\nb c\nd", "a\nb x\ny")
                .starts_with("They first differ at line 2:\n  expected: b c\n  actual:   b x\n")
        );
        assert!(shown("a\nb", "a").ends_with("line 2:\n  expected: b\n  actual:   (nothing more)"));
        let [right, wrong] =
            ["right", "wrong"].map(|word| format!("{0}{word} {0}", "7 ".repeat(999)));
        assert!(shown(&right, &wrong).contains("7 wrong 7") && shown(&right, &wrong).len() < 400);
    }
}
