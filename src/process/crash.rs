//! Describes a crash from the program's exit status and standard error.

use std::sync::LazyLock;

use regex_lite::{Match, Regex};

use super::pattern::regex;
use super::{End, Launch, Runnable};
use crate::text;

const SHOWN_LINES: usize = 20;

/// Each captures the part of a crash report that does not change with the input.
const SIGNATURES: [&str; 9] = [
    r"ERROR: \w+Sanitizer: ([\w-]+)",
    r"(\S+:\d+):\d+: runtime error",
    r"panicked at (\S+:\d+)",
    r"(\S+:\d+): .*Assertion",
    r"terminate called after throwing an instance of '([^']+)'",
    r#"Exception in thread "[^"]*" ([\w.$]+)"#,
    // Python names its exception last, after any that it was handling.
    r"(?s)Traceback \(most recent call last\):.*\n +File [^\n]*\n(?: [^\n]*\n)*([\w.]+)",
    r"(?m)^(?:panic|fatal error): ([A-Za-z :]+)",
    r"(?m)^(\w*Error)\b",
];

pub(crate) struct Crash {
    /// Two crashes of the same kind have the same exit status, exception and source line.
    pub kind: String,
    /// How it ended, and the part of its standard error that says why.
    pub detail: String,
}

impl Crash {
    /// The launch must have exited, or have been ended by a signal.
    pub fn of(runnable: &Runnable, Launch { end, stderr, .. }: &Launch) -> Crash {
        let ending = match *end {
            End::Exited(code) => format!("exit code {code}"),
            End::Signalled(signal) => {
                let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
                format!("signal {signal} ({name})")
            }
            other => format!("{other:?}"),
        };
        let signature = signature(stderr);
        let named = signature.map_or("", |found| found.as_str());
        let source = runnable.source.as_ref().filter(|_| signature.is_some());
        // The line on which memory or the stack runs out is a matter of chance.
        let has_run_out =
            ["Recursion", "tack", "Memory", "Range"].iter().any(|word| named.contains(word));
        let site = source.filter(|_| !has_run_out).and_then(|source| source.innermost_line(stderr));
        let kind = format!("{ending} {named} {site:?}");
        // The report starts on the line that has the signature.
        let before = &stderr[..signature.map_or(0, |found| found.start())];
        let report = &stderr[before.rfind('\n').map_or(0, |line_end| line_end + 1)..];

        // A sanitizer's trace may reach the user's code only far down, so that line is shown first.
        if runnable.is_sanitized
            && let Some(source) = source
            && let Some(line) = source.innermost_line(report)
        {
            let assertion =
                stderr.lines().rfind(|line| line.contains("Assertion") && !report.contains(line));
            let start: Vec<&str> =
                assertion.into_iter().chain(report.lines().take(SHOWN_LINES / 2)).collect();
            let detail = format!("at {}\n{}", source.quote(line), text::excerpt(&start.join("\n")));
            return Crash { kind, detail };
        }
        let lines: Vec<&str> = stderr.trim_end().lines().collect();
        let mut shown = lines[lines.len().saturating_sub(SHOWN_LINES)..].to_vec();
        // A long trace would push out the line that names the exception.
        if signature.is_some() && report.trim_end().lines().count() > SHOWN_LINES {
            shown.splice(..0, report.lines().take(2).chain(["[…]"]));
        }
        let detail = match text::excerpt(&shown.join("\n")) {
            tail if tail.is_empty() => ending,
            tail => format!("{ending}. Its standard error ends:\n{tail}"),
        };
        Crash { kind, detail }
    }
}

fn signature(stderr: &str) -> Option<Match<'_>> {
    static PATTERNS: LazyLock<[Regex; 9]> = LazyLock::new(|| SIGNATURES.map(regex));
    PATTERNS.iter().find_map(|pattern| pattern.captures(stderr)?.get(1))
}

#[cfg(test)]
#[test]
fn a_crash_is_known_by_its_exception_or_site_and_not_by_its_values() {
    let handled =
        "Traceback (most recent call last):\n  File \"a.py\", line 2\n    d[k]\nKeyError: 7\n\n";
    for (stderr, kind) in [
        (
            "Traceback (most recent call last):\n  File \"a.py\", line 1\n    x\n    ^\nBad: 1\n2\n",
            "Bad",
        ),
        (&format!("{handled}{}", handled.replace("KeyError", "IndexError")), "IndexError"),
        (
            "Exception in thread \"main\" java.lang.Error: Index 9\n\tat Main.main",
            "java.lang.Error",
        ),
        ("thread 'main' (77) panicked at a.rs:3:9:\nthe len is 2", "a.rs:3:9"),
        ("program: a.c:4: main: Assertion `n > 0' failed.", "a.c:4"),
        ("terminate called after throwing an instance of 'std::bad_alloc'", "std::bad_alloc"),
        ("==12==ERROR: AddressSanitizer: heap-buffer-overflow on 0x60", "heap-buffer-overflow"),
        ("a.c:5:12: runtime error: index 9 out of bounds", "a.c:5"),
        ("panic: runtime error: index out of range [5]", "runtime error: index out of range "),
        ("a.js:1\n  x.y\n\nTypeError: Cannot read properties", "TypeError"),
        ("debug 17", ""),
    ] {
        assert_eq!(signature(stderr).map_or("", |found| found.as_str()), kind);
    }
}
