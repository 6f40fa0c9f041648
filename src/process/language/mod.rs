//! The languages that twinsolve builds. To add one, add a row.

mod c_family;
mod identity_hash;
mod java;
mod native;
mod scripts;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::builder::Builder;
use super::judge::Bonus;
use crate::Error;

pub(super) struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// A command that starts with one of these runs this language.
    pub interpreters: &'static [&'static str],
    pub bonus: Bonus,
    /// About how many launches of a C program one of its launches costs.
    pub launch_cost: usize,
    /// Builds the source, and gives the command that runs it.
    pub build: fn(&mut Builder<'_>) -> Result<Vec<OsString>, Error>,
}

const JVM: Bonus = Bonus { seconds: (2, 1), megabytes: (2, 16), is_on_jvm: true };

pub(super) static LANGUAGES: [Language; 8] = [
    Language {
        name: "C",
        extensions: &["c"],
        interpreters: &[],
        bonus: Bonus::NONE,
        launch_cost: 1,
        build: c_family::c,
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C", "CPP"],
        interpreters: &[],
        bonus: Bonus::NONE,
        launch_cost: 1,
        build: c_family::cpp,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        interpreters: &[],
        bonus: Bonus::NONE,
        launch_cost: 1,
        build: native::rust,
    },
    Language {
        name: "Go",
        extensions: &["go"],
        interpreters: &[],
        bonus: Bonus { seconds: (1, 2), megabytes: (1, 512), ..Bonus::NONE },
        launch_cost: 2,
        build: native::go,
    },
    Language {
        name: "Python",
        extensions: &["py", "py3"],
        interpreters: &["python", "pypy"],
        bonus: Bonus { seconds: (3, 2), megabytes: (2, 32), ..Bonus::NONE },
        launch_cost: 15,
        build: scripts::python,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        interpreters: &["node", "nodejs"],
        bonus: Bonus { seconds: (3, 2), megabytes: (2, 0), ..Bonus::NONE },
        launch_cost: 30,
        build: scripts::javascript,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        interpreters: &["java"],
        bonus: JVM,
        launch_cost: 50,
        build: java::java,
    },
    Language {
        name: "Kotlin",
        extensions: &["kt"],
        interpreters: &["kotlin"],
        bonus: JVM,
        launch_cost: 50,
        build: java::kotlin,
    },
];

impl Language {
    pub fn of_source(path: &Path) -> Option<&'static Language> {
        let extension = path.extension()?.to_str()?;
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }

    /// The language that a word of a command stands for: `python3.12`, or `main.py`.
    pub fn of_word(word: &OsStr) -> Option<&'static Language> {
        let name = Path::new(word).file_name()?.to_str()?;
        let bare = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
        let by_interpreter =
            LANGUAGES.iter().find(|language| language.interpreters.contains(&bare));
        by_interpreter.or_else(|| Language::of_source(word.as_ref()))
    }

    /// "C (.c), C++ (.cpp), …"
    pub fn list() -> String {
        LANGUAGES.each_ref().map(|it| format!("{} (.{})", it.name, it.extensions[0])).join(", ")
    }
}

/// The name of the language that a file of this name is built as.
pub(crate) fn language_of(path: &Path) -> Option<&'static str> {
    Language::of_source(path).map(|language| language.name)
}
