//! What the text of a loose program shows, where its name leaves doubt.

use std::fs::File;
use std::path::Path;

use regex_lite::Regex;

use crate::folder::Role;
use crate::process::pattern::regex;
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
        let could =
            ["system", "rocess", "popen", "exec"].iter().any(|word| self.text.contains(word));
        self.is_a_source && could && self.has(STARTS_A_PROGRAM)
    }

    /// The lines in which it builds or starts this one. No helper starts the program that is checked.
    pub fn lines_that_start(&self, program: &Path) -> Vec<&str> {
        if !self
            .commands()
            .any(|line| line.contains(&*program.file_stem().unwrap_or_default().to_string_lossy()))
        {
            return Vec::new();
        }
        let stem = regex_lite::escape(&program.file_stem().unwrap_or_default().to_string_lossy());
        let by_path = format!(r#"\.[/\\]+{stem}(?:\.(?:exe|out|py|sh))?(?:$|[^\w.-])"#);
        let by_name =
            format!(r#"(?:^|["'\s]){stem}(?:\.(?:exe|py|cpp|cc|c|java)\b|\s*<\s*\w+\.\w)"#);
        let call = Regex::new(&format!("{by_path}|{by_name}")).ok();
        self.commands()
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

    /// For a program whose name does not tell.
    pub fn likely_role(&self) -> Role {
        match (self.draws(), self.reads_its_input()) {
            (true, false) => Role::Generator,
            (false, false) if self.takes_arguments() => Role::Checker,
            _ => Role::Reference,
        }
    }

    fn reads_its_input(&self) -> bool {
        self.has(READS)
    }

    pub fn takes_arguments(&self) -> bool {
        self.has(TAKES_ARGUMENTS)
    }

    pub fn may_write(&self) -> bool {
        self.commands().next().is_some()
            || ["\"w", "'w", "ofstream", "Writer", "Stream"]
                .iter()
                .any(|sign| self.text.contains(sign))
    }

    /// Whether it sends output to `file`, a path in its folder, even in a line that a judge would not compile.
    pub fn writes(&self, file: &Path, subject: Option<&Path>) -> bool {
        if !self.text.contains(&*file.extension().unwrap_or_default().to_string_lossy())
            && self.is_a_source
        {
            return false;
        }
        let [name, stem, extension] = [Some(file.as_os_str()), file.file_stem(), file.extension()]
            .map(|part| regex_lite::escape(&part.unwrap_or_default().to_string_lossy()));
        let opens = format!(
            r#"["']{name}["']\s*,\s*["']w|(?:ofstream\s+\w+|Writer|Stream)\s*\(\s*"{name}""#
        );
        // As in `freopen(TASK ".out", "w", stdout)`.
        let opens_by_parts =
            format!(r#"(?:["'}}]\.{extension}["'][\w.()]*\s*,\s*["']w|ofstream.*"\.{extension}")"#);
        let is_opened = self.has(&opens)
            || self.has(&opens_by_parts) && self.has(&format!(r#"["']{stem}["']"#));
        let redirects = |line: &&str, variable| {
            targets_in(line, variable).any(|target| target.is_match(&file.to_string_lossy()))
        };
        // A loop over the tests may as well make their answers, so a name with a variable only counts for the subject.
        is_opened
            || self.commands().any(|line| redirects(&line, None))
            || subject.is_some_and(|it| {
                self.lines_that_start(it).iter().any(|line| redirects(line, Some(".*")))
            })
    }

    /// The arguments that it gives a generator, if they are plain words and at most one variable, which is the seed.
    pub fn arguments_for(&self, generator: &Path) -> Option<Vec<String>> {
        let lines = Some(self.lines_that_start(generator)).filter(|lines| !lines.is_empty())?;
        let stem = regex_lite::escape(&generator.file_stem()?.to_string_lossy());
        let call =
            Regex::new(&format!(r#"\b{stem}(?:\.\w+)?((?: +[^\s<>|;&]+)+) *(?:[>|]|$)"#)).ok()?;
        let words = lines
            .iter()
            .filter(|line| !is_a_build(line) && !self.is_a_source)
            .find_map(|line| call.captures(line.trim_end()))?;
        let (variable, plain) = (
            Regex::new(r#"^"?(?:\$\{?\w+\}?|%%\w|%\w+%)"?$"#).ok()?,
            Regex::new(r"^[\w.=-]+$").ok()?,
        );
        let word = |word: &str| match variable.is_match(word) {
            true => Some("{seed}".to_owned()),
            false => plain.is_match(word).then(|| word.to_owned()),
        };
        let words: Vec<String> = words[1].split_whitespace().map(word).collect::<Option<_>>()?;
        let seeds = words.iter().filter(|word| *word == "{seed}").count();
        // A lone number may be the seed of one run.
        (seeds <= 1 && words.len() > 1).then_some(words)
    }

    /// The lines that may start a program.
    fn commands(&self) -> impl Iterator<Item = &str> {
        let is_live = |line: &&str| {
            !["#", "//", "::", "rem ", "REM "]
                .iter()
                .any(|mark| line.trim_start().starts_with(mark))
        };
        let is_a_loop = self.starts_programs() || !self.is_a_source;
        self.text.lines().filter(move |_| is_a_loop).filter(is_live)
    }

    fn has(&self, pattern: &str) -> bool {
        Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(&self.text))
    }
}

pub(super) fn is_a_build(line: &str) -> bool {
    ["g++", "gcc", "clang", "javac", "make "].iter().any(|tool| line.contains(tool))
}

/// A pattern for each file that the line redirects output to. `variable` is the pattern for a variable in a name.
fn targets_in(line: &str, variable: Option<&str>) -> impl Iterator<Item = Regex> {
    let line = regex(r"\$\([^)]*\)|\$\{[^}]*\}|\$\w+|%%~?\w+|%\w+%")
        .replace_all(line, "\0")
        .replace(['"', '\''], "");
    let names = Vec::from_iter(
        regex(r">\s*(?:\./)?([\w./\x00-]+)").captures_iter(&line).map(|found| found[1].to_owned()),
    );
    // A name that is all variable says nothing.
    names.into_iter().filter(|name| name != "\0").filter_map(move |name| {
        let parts = Vec::from_iter(name.split('\0').map(regex_lite::escape));
        let between = if parts.len() > 1 { variable? } else { "" };
        Regex::new(&format!("^{}$", parts.join(between))).ok()
    })
}
