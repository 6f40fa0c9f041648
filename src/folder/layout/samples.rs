//! The cases that people and their tools keep beside a solution, other than as `NAME.in` in the folder itself.
//!
//! | Layout | Who leaves it | Where its source says so |
//! |---|---|---|
//! | `in1.txt`, `ans1.txt` | cf-tool | `client/parse.go` |
//! | `in_1.txt`, `out_1.txt` | atcoder-tools | `atcodertools/fileutils/create_contest_file.py` |
//! | `A_1.in`, `A_1.ans` | CP Editor | `src/Settings/settings.json` |
//! | `test/sample-1.in`, `.out` | oj | `onlinejudge_command/subcommand/download.py` |
//! | the same in `tests/` | atcoder-cli | `src/config.ts` |

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::case_files::{cases_in, is_blank, is_named_as_a_case, look_alikes_in};
use super::contents::{Convention, Layout};
use super::evidence::Text;
use super::names::name;
use super::programs::{is_a_script, is_a_source};
use crate::engine::corpus::entries;
use crate::folder::fixed::{Answer, Fixed, Kind};
use crate::process::pattern::regex;
use crate::{Error, text};

const TEST_FOLDERS: [&str; 2] = ["test", "tests"];
const SAMPLE_FOLDERS: [&str; 2] = ["samples", "sample"];
const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
/// What stands for `in` in the name of an answer, or of its folder. The last ones may also be a program's output.
const ANSWER_WORDS: [&str; 8] =
    ["ans", "answer", "expected", "expected_output", "exp", "out", "output", "outputs"];

impl Layout {
    /// Adds the cases in the folder and in its usual folders for them. `files` are those in the folder itself.
    pub(super) fn add_loose_cases(
        &mut self,
        files: &[PathBuf],
        subject: Option<&Path>,
    ) -> Result<(), Error> {
        let is_loose = self.convention == Convention::Loose;
        let (mut cases, mut of_others) = (Vec::new(), 0);
        let inner = TEST_FOLDERS.iter().chain(&SAMPLE_FOLDERS).map(|name| self.folder.join(name));
        for place in [self.folder.clone()].into_iter().chain(inner).filter(|place| place.is_dir()) {
            let has_samples =
                place != self.folder && SAMPLE_FOLDERS.iter().any(|name| place.ends_with(name));
            let mut found = cases_in(&place)?;
            if is_loose {
                found.extend(named_in_pairs(&place)?.into_iter().chain(in_two_folders(&place)?));
            }
            for case in found {
                let is_its_own = case.path().and_then(|path| self.problems.owns(path));
                let is_a_sample = has_samples
                    || is_its_own == Some(true)
                        && case.answer.is_some()
                        && case.size() <= LARGEST_SAMPLE;
                if is_its_own == Some(false) {
                    of_others += 1;
                } else {
                    cases.push(Fixed {
                        kind: if is_a_sample { Kind::Sample } else { case.kind },
                        ..case
                    });
                }
            }
            self.look_alikes.extend(look_alikes_in(&place)?);
        }
        if of_others > 0 {
            self.notes.push(format!(
                "left out {} named after another solution",
                text::counted(of_others, "case")
            ));
        }
        if is_loose {
            self.distrust_outputs(&mut cases, files, subject);
        }
        let marked =
            |case: Fixed| Fixed { may_be_stray: is_loose && case.answer.is_none(), ..case };
        self.fixed.extend(cases.into_iter().map(marked).map(Arc::new));
        Ok(())
    }

    /// A file that a program here writes holds what that printed last, and no right answer.
    fn distrust_outputs(
        &mut self,
        cases: &mut Vec<Fixed>,
        files: &[PathBuf],
        subject: Option<&Path>,
    ) {
        let programs = files.iter().filter(|path| is_a_source(path) || is_a_script(path));
        let mut texts = Vec::from_iter(programs.map(|path| (path, Text::of(path))));
        texts.retain(|(_, text)| text.may_write());
        let mut written = Vec::new();
        cases.retain_mut(|case| {
            let Some(answer) = case.answer.as_ref().and_then(Answer::path) else { return true };
            let inside = answer.strip_prefix(&self.folder).unwrap_or(answer);
            let Some((writer, _)) = texts.iter().find(|(_, text)| text.writes(inside, subject))
            else {
                return true;
            };
            written.push([answer, writer].map(text::short_path));
            (case.answer, case.kind) = (None, Kind::Other);
            // Only its answer made any other file a case.
            case.path().is_some_and(is_named_as_a_case)
        });
        if let Some([answer, writer]) = written.first() {
            let others = (written.len() > 1).then(|| {
                format!(" (and likewise {})", text::counted(written.len() - 1, "more file"))
            });
            self.notes.push(format!(
                "{answer} is not taken for a right answer, as {writer} writes it{}",
                others.unwrap_or_default()
            ));
        }
    }

    /// A bare `input.txt` is whatever was tried last. That is only surely this problem's sample if nothing
    /// else here could have left it.
    pub fn leave_out_scratch_files(&mut self, has_a_generator: bool) {
        if !has_a_generator && self.problems.others() == 0 {
            return;
        }
        let is_scratch = |case: &mut Arc<Fixed>| {
            let stem =
                case.path().and_then(Path::file_stem).unwrap_or_default().to_ascii_lowercase();
            let is_here = case.path().and_then(Path::parent) == Some(&self.folder);
            is_here
                && ["in", "inp", "input"].iter().any(|bare| stem == *bare)
                && case.path().is_some_and(|path| answer_in_a_pair(path).is_some())
        };
        for case in Vec::from_iter(self.fixed.extract_if(.., is_scratch)) {
            let way_out = "If it is a sample, call it and its answer sample.in and sample.out";
            self.notes.push(format!(
                "{} is left out, as it may be left over from another run. {way_out}",
                case.name
            ));
        }
    }
}

/// A larger case is no statement's.
const LARGEST_SAMPLE: u64 = 4 << 10;

/// Such as `in1.txt` with `ans1.txt`. With no answer, such a name is too common to be a case's.
fn named_in_pairs(folder: &Path) -> Result<Vec<Fixed>, Error> {
    let pairs =
        entries(folder)?.into_iter().filter_map(|input| Some((answer_in_a_pair(&input)?, input)));
    let case = |(answer, input)| {
        let case = Fixed::in_file(input, Some(answer), Kind::Other)?;
        Ok(Fixed {
            kind: if case.size() <= LARGEST_SAMPLE { Kind::Sample } else { Kind::Other },
            ..case
        })
    };
    pairs.map(case).collect()
}

pub(super) fn answer_in_a_pair(input: &Path) -> Option<PathBuf> {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i)^(|[^.]*[^a-z.])(?:input|inp|in)([-_ ]?\d*(?:\.txt)?)$";
        regex(pattern)
    });
    let name = name(input);
    // As Polygon names its tests.
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(input.with_extension("a"))
            .filter(|answer| answer.is_file() && input.is_file());
    }
    let parts = PATTERN.captures(&name).filter(|_| input.is_file())?;
    let part = |group| parts.get(group).map_or("", |part| part.as_str());
    let words = ANSWER_WORDS.into_iter().flat_map(|word| {
        [word.to_owned(), word.to_uppercase(), word[..1].to_uppercase() + &word[1..]]
    });
    let mut answers = words.map(|word| input.with_file_name([part(1), &word, part(2)].concat()));
    answers.find(|answer| answer.is_file() && !is_blank(answer)).filter(|_| !is_blank(input))
}

/// `in/NAME` with `out/NAME`, where the answer may also have its own extension or its own word for `in`.
fn in_two_folders(place: &Path) -> Result<Vec<Fixed>, Error> {
    let mut cases = Vec::new();
    for folder in INPUT_FOLDERS.map(|name| place.join(name)).into_iter().filter(|it| it.is_dir()) {
        let answers = ANSWER_WORDS.map(|word| (word, place.join(word)));
        let answers = Vec::from_iter(answers.into_iter().filter(|(_, folder)| folder.is_dir()));
        for input in entries(&folder)?.into_iter().filter(|input| input.is_file()) {
            let own = name(&input);
            let names = |word: &str| {
                let renamed =
                    own.replacen(if own.starts_with("input") { "input" } else { "in" }, word, 1);
                [
                    Path::new(&own).with_extension("ans"),
                    Path::new(&own).with_extension("out"),
                    renamed.into(),
                    own.clone().into(),
                ]
            };
            let mut paths =
                answers.iter().flat_map(|(word, folder)| names(word).map(|name| folder.join(name)));
            if let Some(answer) = paths.find(|path| path.is_file()) {
                cases.push(Fixed::in_file(input, Some(answer), Kind::Other)?);
            }
        }
    }
    Ok(cases)
}
