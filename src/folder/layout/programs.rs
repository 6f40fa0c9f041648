//! Which of a folder's loose programs has which role.

use std::path::{Path, PathBuf};

use super::evidence::Text;
use super::names::name;
use super::problems::Problems;
use crate::folder::names::{Name, Rank};
use crate::folder::{Entry, Role};
use crate::{process, text};

/// The files that lie beside a program and are none.
const NO_PROGRAM: &str =
    "in inp out ans txt log md json yaml h hpp o obj class pyc exe jar bak ctd dsym";

const TAKES_NO_PATHS: &str = "it does not take the paths INPUT OUTPUT ANSWER";

pub(super) struct Programs<'a> {
    pub files: &'a [PathBuf],
    pub problems: &'a Problems,
    /// The file of the program that is checked.
    pub subject: Option<&'a Path>,
}

/// What a folder has for one role.
#[derive(Default)]
pub(super) struct Found {
    pub usable: Vec<PathBuf>,
    /// Files that have its name, and cannot be run.
    pub unusable: Vec<PathBuf>,
    pub notes: Vec<String>,
}

/// A program that its name gives no role, and the one that it may have.
pub(in crate::folder) struct Candidate {
    pub entry: Entry,
    pub role: Role,
}

impl Programs<'_> {
    /// Those whose names give them the role most surely. The subject is only among them if it is alone.
    pub fn with(&self, role: Role) -> Found {
        let (mut named, mut notes) = (Vec::new(), Vec::new());
        for path in self
            .files
            .iter()
            .filter(|path| Name::of(path).has_a_roles_word() && !self.is_a_by_product(path))
        {
            let Some((_, rank)) = self.problems.claim_of(path).filter(|claim| claim.0 == role)
            else {
                continue;
            };
            let name = Name::of(path);
            let is_usual = name.claim() == Some((role, Rank::Usual))
                || rank == Rank::Own && name.has_a_usual_word(role);
            match self.objection_to(path, role, is_usual) {
                Some(objection) => notes.extend((role == Role::Checker).then(|| {
                    format!("{} is not taken for a checker, as {objection}", text::short_path(path))
                })),
                None if rank == Rank::Usual || can_run(path) => {
                    named.push((self.is_the_subject(path), rank, path))
                }
                None => {}
            }
        }
        // Beside a source for the same role, a binary is more likely an old build than a second program.
        if named.iter().any(|(is_the_subject, _, path)| is_a_source(path) && !is_the_subject) {
            named.retain(|(.., path)| is_a_source(path) || !is_a_binary(path));
        }
        let surest = named.iter().map(|&(is_the_subject, rank, _)| (is_the_subject, rank)).min();
        named.retain(|&(is_the_subject, rank, _)| Some((is_the_subject, rank)) == surest);
        let (usable, unusable) =
            named.into_iter().map(|(.., path)| path.clone()).partition(|path| can_run(path));
        Found { usable, unusable, notes }
    }

    /// One that is surely named as a checker, and that is called in some way of its own.
    pub fn uncallable_checker(&self) -> Option<&Path> {
        let is_so = |path: &&PathBuf| {
            Name::of(path).claim() == Some((Role::Checker, Rank::Usual))
                && self.objection_to(path, Role::Checker, true) == Some(TAKES_NO_PATHS)
        };
        self.files.iter().find(is_so).map(PathBuf::as_path)
    }

    /// The sources that could be a helper, the likeliest first.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for path in self.files.iter().filter(|path| is_a_source(path) && !self.is_the_subject(path))
        {
            let (text, problems) = (Text::of(path), self.problems);
            // One other solution may be the reference, whatever it is called. Several are a contest.
            let is_anothers = problems.is_anothers_helper(path)
                || problems.others() > 1 && problems.is_anothers_solution(path);
            let has_a_role = problems.claim_of(path).is_some_and(|(_, rank)| rank <= Rank::Usual);
            if (!is_anothers || problems.is_named_like_its_own(path))
                && !has_a_role
                && !text.starts_programs()
            {
                let role = if Name::of(path).ends_as_a_generator() {
                    Role::Generator
                } else {
                    text.likely_role()
                };
                candidates.push(Candidate { entry: Entry::at(path), role });
            }
        }
        candidates.sort_by_key(|Candidate { entry, .. }| {
            (
                !self.problems.is_named_like_its_own(entry.path()),
                !Name::of(entry.path()).is_of_a_brute_force(),
            )
        });
        candidates
    }

    /// Why its text shows that it does not have the role. A name that is not the usual one needs more.
    fn objection_to(&self, path: &Path, role: Role, is_usual: bool) -> Option<&'static str> {
        let text = Text::of(path);
        let starts_the_subject = self.subject.is_some_and(|subject| text.starts(subject));
        match role {
            _ if self.is_the_subject(path) => None,
            _ if starts_the_subject => Some("it starts the program itself"),
            Role::Checker if text.takes_no_path() => Some(TAKES_NO_PATHS),
            _ if is_usual => None,
            _ if text.starts_programs() => Some("it starts other programs"),
            Role::Checker if !is_a_source(path) => Some("it may be a stress loop"),
            Role::Checker if !text.takes_arguments() => Some(TAKES_NO_PATHS),
            Role::Generator if !text.draws() => Some("it draws no random number"),
            _ => None,
        }
    }

    fn is_the_subject(&self, path: &Path) -> bool {
        self.subject.is_some_and(|subject| Entry::at(subject).is_same_as(&Entry::at(path)))
    }

    fn is_a_by_product(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_its_source =
            |other: &PathBuf| is_a_source(other) && other.file_stem() == path.file_name();
        name(path).ends_with('~')
            || NO_PROGRAM.split(' ').any(|known| extension == known)
            || path.extension().is_none() && self.files.iter().any(is_its_source)
    }
}

/// One that people write a stress loop in. A download or a Windows drive may not say that it is executable.
pub(super) fn is_a_script(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    ["sh", "bat", "cmd", "ps1"].iter().any(|known| extension == *known)
}

pub(super) fn is_a_source(path: &Path) -> bool {
    process::language_of(path).is_some()
}

fn can_run(path: &Path) -> bool {
    is_a_source(path) || process::is_executable(path)
}

fn is_a_binary(path: &Path) -> bool {
    process::is_executable(path) && !process::is_a_script(path)
}
