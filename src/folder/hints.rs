//! What to suggest when two answers differ in a way that a judge may not mind, or that points to its cause.

use crate::text::{self, number};

/// Decimals that are no further apart than this, or than their last digit, may only be rounded otherwise.
const ROUNDING: f64 = 1e-5;
/// A longer answer is not sorted, to see whether only its order differs.
const LONGEST_SORTED: usize = 64 << 10;

/// Two pieces that differ. A text that has ended gives `None`.
type Mismatch<'a> = (Option<&'a [u8]>, Option<&'a [u8]>);

/// `lines` are the first two that differ.
pub(super) fn for_a_difference<'a, All: Iterator<Item = Mismatch<'a>>>(
    expected: &[u8],
    actual: &[u8],
    mismatches: impl Fn() -> All,
    lines: [&str; 2],
    has_a_tolerance: bool,
) -> Option<String> {
    let is_only_case = |(right, given): Mismatch<'_>| {
        right.zip(given).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    let hint = if text::same_tokens(expected, actual) {
        "Only the spacing differs, which this problem's judge minds."
    } else if mismatches().next()?.0.is_none() && ends_with_a_repeat(expected, actual) {
        "The last answer is printed again. Does a loop test for the end of the input before it reads?"
    } else if mismatches().all(is_only_case) {
        "Only the letter case differs. If the judge takes either, add --ignore-case"
    } else if let Some(digits) = digits_that_agree(mismatches()).filter(|_| !has_a_tolerance) {
        return Some(format!(
            "Only the last digits of decimals differ. If the problem allows that, add --tolerance 1e-{digits}"
        ));
    } else if is_reordered(expected, actual) || are_alike(lines) {
        "If an input may have several right answers, both may be right. Then add --checker FILE"
    } else {
        return None;
    };
    Some(hint.to_owned())
}

/// If nothing differs but the last digits of decimals, how many a tolerance may ask for.
fn digits_that_agree<'a>(mismatches: impl Iterator<Item = Mismatch<'a>>) -> Option<i32> {
    let mut worst: f64 = 0.0;
    for (right, given) in mismatches {
        let (right, given) = (right?, given?);
        let decimals = |token: &[u8]| token.iter().rev().position(|&byte| byte == b'.');
        let fewest = [right, given].into_iter().filter_map(decimals).min()?;
        let last_digit = 10_f64.powi(-(fewest.clamp(2, 20) as i32));
        let (right, given) = (number(right)?, number(given)?);
        let error = (given - right).abs() / right.abs().max(1.0);
        worst = worst.max(Some(error).filter(|&error| error <= ROUNDING.max(1.01 * last_digit))?);
    }
    (1..=6).rev().find(|&digits| worst <= 10_f64.powi(-digits))
}

/// Whether the last two lines of `actual` are both the last of `expected`.
fn ends_with_a_repeat(expected: &[u8], actual: &[u8]) -> bool {
    let [mut expected, actual] = [expected, actual]
        .map(|text| text.trim_ascii_end().rsplit(|&byte| byte == b'\n').map(<[u8]>::trim_ascii));
    let last = expected.next().unwrap_or_default();
    actual.take(2).eq([last, last])
}

fn is_reordered(expected: &[u8], actual: &[u8]) -> bool {
    let sorted = |text| {
        let mut tokens = Vec::from_iter(text::tokens(text));
        tokens.sort();
        tokens
    };
    expected.len().max(actual.len()) <= LONGEST_SORTED && sorted(expected) == sorted(actual)
}

/// Whether both could be a construction: two lists, or two strings of one length that are no yes or no.
fn are_alike(lines: [&str; 2]) -> bool {
    let is_a_list = |line: &str| line.split_whitespace().nth(1).is_some() && !line.starts_with('(');
    let is_a_string = |line: &str| {
        line.len() > "yes".len()
            && (line.parse::<f64>().is_err() || line.starts_with('0') && !line.contains('.'))
    };
    lines.into_iter().all(is_a_list)
        || lines[0].len() == lines[1].len() && lines.into_iter().any(is_a_string)
}

#[cfg(test)]
#[test]
fn a_flag_is_only_suggested_where_it_would_help() {
    for (expected, actual, flag) in [
        ("0.3333333 2", "0.33333333 2.0", "tolerance 1e-6"),
        ("0.667", "0.6666", "tolerance 1e-3"),
        ("YES\nNO", "Yes\nno", "ignore-case"),
        ("YES\n1 4", "YES\n2 3", "checker FILE"),
        ("1\n2", "2\n1", "checker FILE"),
        ("RRDD", "DRDR", "checker FILE"),
        ("1000000", "1000001", ""),
        ("0.5", "0.6", ""),
        ("0.1\na", "0.10\nb", ""),
        ("0.1", "0.10\n0", ""),
        ("YES\nNO", "Yes\nYes", ""),
        ("1 2\n3 4", "1 2", ""),
    ] {
        let words = super::compare::Comparison::default()
            .difference(expected.as_bytes(), actual.as_bytes());
        assert_eq!(words.unwrap().split_once(" --").unwrap_or_default().1, flag, "{actual}");
    }
}
