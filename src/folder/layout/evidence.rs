//! What the text of a loose program shows, where its name leaves doubt.

use std::fs::File;
use std::path::Path;

use regex_lite::Regex;

use crate::{decode, process};

const STARTS_A_PROGRAM: &str = r#"\bsystem\s*\(\s*(?:[^"\s]|"(?:[^pPc]|p[^a]|c[^l]))|popen|subprocess|ProcessBuilder|getRuntime\(\)\s*\.exec|child_process"#;
const DRAWS: &str = r"(?i)rand|\brnd\b|\brng\b|mt19937|shuffle";
const READS: &str = r"cin\s*>>|scanf\s*\(|getchar|\binput\s*\(|sys\.stdin|System\.in";
const OPENS_A_FILE: &str = r"open\s*\(|ifstream";
const MAY_TAKE_ARGUMENTS: &str = r"(?i)argv|args|argparse|fileinput|main\s*\(\s*(?:int|signed)";
const TAKES_ARGUMENTS: &str = r"\bargv\b\s*(?:\[\s*\w|\+|[^\[\s)])|\bargs\s*\[\s*\w|\bargs\(\)|os\.Args|argparse|registerTestlibCmd|\$\{?[12]";

/// A source or a script. It is empty for a binary.
pub(super) struct Text {
    text: String,
    is_a_source: bool,
}

impl Text {
    pub fn of(path: &Path) -> Text {
        let text = File::open(path).and_then(decode::read_case).unwrap_or_default();
        Text { text, is_a_source: process::language_of(path).is_some() }
    }

    /// Whether it is a source that starts other programs, as a stress loop does. `system("pause")` starts none.
    pub fn starts_programs(&self) -> bool {
        self.is_a_source && self.has(STARTS_A_PROGRAM)
    }

    /// The lines in which it builds or starts this one. No helper starts the program that is checked.
    pub fn lines_that_start(&self, program: &Path) -> Vec<&str> {
        let stem = regex_lite::escape(&program.file_stem().unwrap_or_default().to_string_lossy());
        let by_path = format!(r#"\.[/\\]+{stem}(?:\.(?:exe|out|py))?(?:$|[^\w.-])"#);
        let by_name =
            format!(r#"(?:^|["'\s]){stem}(?:\.(?:exe|py|cpp|cc|c|java)\b|\s*<\s*\w+\.\w)"#);
        let call = Regex::new(&format!("{by_path}|{by_name}")).ok();
        let call = call.filter(|_| self.starts_programs() || !self.is_a_source);
        self.text
            .lines()
            .filter(|line| call.as_ref().is_some_and(|call| call.is_match(line)))
            .collect()
    }

    pub fn starts(&self, program: &Path) -> bool {
        !self.lines_that_start(program).is_empty()
    }

    /// Whether it reads files by names of its own, or its standard input, and has no way to get a path.
    pub fn takes_no_path(&self) -> bool {
        self.is_a_source
            && !self.has(MAY_TAKE_ARGUMENTS)
            && (self.reads_its_input() || self.has(OPENS_A_FILE))
    }

    pub fn draws(&self) -> bool {
        self.has(DRAWS)
    }

    pub fn reads_its_input(&self) -> bool {
        self.has(READS)
    }

    pub fn takes_arguments(&self) -> bool {
        self.has(TAKES_ARGUMENTS)
    }

    /// Whether it sends output to a file of this name, even in a line that a judge would not compile.
    pub fn writes(&self, file: &Path) -> bool {
        let name = regex_lite::escape(&file.file_name().unwrap_or_default().to_string_lossy());
        let redirects = format!(r#">\s*(?:\./)?{name}(?:$|[^\w.])"#);
        let opens = format!(
            r#"["']{name}["']\s*,\s*["']w|(?:ofstream\s+\w+|Writer|Stream)\s*\(\s*"{name}""#
        );
        (self.starts_programs() || !self.is_a_source) && self.has(&redirects) || self.has(&opens)
    }

    fn has(&self, pattern: &str) -> bool {
        Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(&self.text))
    }
}
