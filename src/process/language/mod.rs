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

const JVM: Bonus = Bonus {
    time_factor: 2,
    extra_seconds: 1,
    memory_factor: 2,
    extra_megabytes: 16,
    is_on_jvm: true,
};
const SCRIPT: Bonus = Bonus { time_factor: 3, extra_seconds: 2, memory_factor: 2, ..Bonus::NONE };

pub(super) const PYPY: Bonus = Bonus { extra_megabytes: 128, ..SCRIPT };

const C: Language = Language {
    name: "C",
    extensions: &["c"],
    interpreters: &[],
    bonus: Bonus::NONE,
    launch_cost: 1,
    build: c_family::c,
};

pub(super) static LANGUAGES: [Language; 8] = [
    C,
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        build: c_family::cpp,
        ..C
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        bonus: Bonus { extra_megabytes: 16, ..Bonus::NONE },
        build: native::rust,
        ..C
    },
    Language {
        name: "Go",
        extensions: &["go"],
        interpreters: &[],
        bonus: Bonus { extra_seconds: 2, extra_megabytes: 512, ..Bonus::NONE },
        launch_cost: 2,
        build: native::go,
    },
    Language {
        name: "Python",
        extensions: &["py", "py3"],
        interpreters: &["python", "pypy"],
        bonus: Bonus { extra_megabytes: 32, ..SCRIPT },
        launch_cost: 15,
        build: scripts::python,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "cjs", "mjs"],
        interpreters: &["node", "nodejs"],
        bonus: SCRIPT,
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
        let with = |extension| LANGUAGES.iter().find(|it| it.extensions.contains(&extension));
        // Only `.C` means something else than it does in small letters.
        let lower = extension.to_lowercase();
        with(extension).or_else(|| with(&lower))
    }

    /// The language that a word of a command stands for: `python3.12`, or `main.py`.
    pub fn of_word(word: &OsStr) -> Option<&'static Language> {
        let name = Path::new(word).file_name()?.to_str()?;
        let bare = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
        let by_interpreter =
            LANGUAGES.iter().find(|language| language.interpreters.contains(&bare));
        by_interpreter.or_else(|| Language::of_source(word.as_ref()))
    }

    /// Lists the languages, as in "C (.c), C++ (.cpp), …".
    pub fn list() -> String {
        let entry =
            |language: &Language| format!("{} (.{})", language.name, language.extensions[0]);
        LANGUAGES.each_ref().map(entry).join(", ")
    }
}

/// The name of the language that a file of this name is built as.
pub(crate) fn language_of(path: &Path) -> Option<&'static str> {
    Language::of_source(path).map(|language| language.name)
}
