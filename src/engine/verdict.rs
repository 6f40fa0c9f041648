use std::fmt;

/// How a subject fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "harness", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "harness", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Verdict {
    /// It agreed with the reference on every case tried.
    Agree,
    /// Its answer, or its working, differed.
    WrongAnswer,
    /// It panicked, was ended by a signal, or exited with a code other than 0.
    Crash,
    /// It ran past the time limit, twice.
    Timeout,
    /// It used more memory than allowed.
    MemoryLimit,
    /// It printed more than allowed.
    OutputLimit,
}

/// As reports and saved records spell them.
const NAMES: [(Verdict, &str); 6] = [
    (Verdict::Agree, "agree"),
    (Verdict::WrongAnswer, "wrong-answer"),
    (Verdict::Crash, "crash"),
    (Verdict::Timeout, "timeout"),
    (Verdict::MemoryLimit, "memory-limit"),
    (Verdict::OutputLimit, "output-limit"),
];

impl Verdict {
    pub(crate) fn named(name: &str) -> Option<Verdict> {
        NAMES.iter().find(|row| row.1 == name).map(|row| row.0)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NAMES.iter().find(|row| row.0 == *self).expect("every verdict has a name").1.fmt(f)
    }
}
