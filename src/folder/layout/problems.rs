//! Several problems may share a folder. Another one's helper or case would accuse a right program.

use std::path::{Path, PathBuf};

use crate::folder::Role;
use crate::folder::names::{Name, Rank};
use crate::process;

/// The problem that is being checked, and the others, each as its solution's file is named.
#[derive(Clone, Default)]
pub(in crate::folder) struct Problems {
    own: Option<String>,
    others: Vec<String>,
}

impl Problems {
    /// Another solution is taken for another problem's if it is named by a letter or a number, as `B.cpp`
    /// and `1697.py` are, or if helpers or cases here are named after their solutions, or a tool
    /// here keeps cases for each source.
    pub(super) fn among(files: &[PathBuf], subject: &Path, has_cases_by_source: bool) -> Problems {
        let own = Name::of(subject).problem();
        let sources = files.iter().filter(|path| process::language_of(path).is_some());
        let names = Vec::from_iter(sources.map(|path| Name::of(path)));
        let mut all = Vec::from_iter(
            names.iter().filter(|name| name.claim().is_none()).filter_map(Name::problem),
        );
        all.sort();
        all.dedup();
        let of_solutions = [all.clone(), Vec::from_iter(own.clone())].concat();
        let is_a_helpers = |problem: &String| {
            let name = Name::of(problem.as_ref());
            name.has_a_roles_word()
                && of_solutions.iter().any(|other| name.role_after(other).is_some())
        };
        let versions =
            names.iter().filter(|name| own.as_ref().is_some_and(|own| name.goes_on_from(own)));
        let versions = Vec::from_iter(versions.filter_map(Name::problem).chain(own.clone()));
        all.retain(|problem| !versions.contains(problem) && !is_a_helpers(problem));

        let helpers = Vec::from_iter(names.iter().filter(|name| name.has_a_roles_word()));
        let has_a_helper =
            |problem: &str| helpers.iter().any(|name| name.role_after(problem).is_some());
        let has_a_file = |problem: &String| {
            let is_its_case = |path: &PathBuf| {
                super::case_files::is_named_as_a_case(path) && Name::of(path).is_a_case_of(problem)
            };
            has_a_helper(problem)
                || names.iter().any(|name| name.role_before(problem).is_some())
                || files.iter().any(is_its_case)
        };
        if !has_cases_by_source && !own.as_ref().is_some_and(has_a_file) {
            all.retain(|problem| is_an_id(problem) || has_a_helper(problem));
        }
        Problems { own, others: all }
    }

    pub(super) fn others(&self) -> usize {
        self.others.len()
    }

    /// Whether its name starts as the subject's does, as those of `A_old.cpp` and `A2.cpp` do beside `A.cpp`.
    pub(super) fn is_named_like_its_own(&self, program: &Path) -> bool {
        let (Some(own), Some(other)) = (&self.own, Name::of(program).problem()) else {
            return false;
        };
        let start = own.trim_end_matches(|last: char| !last.is_ascii_digit());
        Name::of(program).goes_on_from(own)
            || other.trim_end_matches(char::is_numeric) == own
            || !start.is_empty() && start != own && other.starts_with(start)
    }

    /// Whether the subject is named by a letter or a number, and is not the only one.
    pub fn is_a_contest(&self) -> bool {
        self.own.as_deref().is_some_and(is_an_id) && self.others.iter().any(|other| is_an_id(other))
    }

    /// Whether a helper or a case is named after the subject.
    pub fn has_its_name(&self, path: &Path) -> bool {
        self.owns(path) == Some(true)
            || self.claim_of(path).is_some_and(|(_, rank)| rank == Rank::Own)
    }

    /// The role that a program's name gives it in this problem.
    pub(super) fn claim_of(&self, program: &Path) -> Option<(Role, Rank)> {
        let name = Name::of(program);
        let role_in = |problem: &String| name.role_after(problem).or(name.role_before(problem));
        match self.own.as_ref().and_then(role_in) {
            Some((role, Rank::LastResort)) => Some((role, Rank::LastResort)),
            Some((role, _)) => Some((role, Rank::Own)),
            None => name.claim().filter(|_| !self.is_anothers_helper(program)),
        }
    }

    pub(super) fn is_anothers_helper(&self, program: &Path) -> bool {
        let name = Name::of(program);
        name.has_a_roles_word()
            && self
                .others
                .iter()
                .any(|other| name.role_after(other).or(name.role_before(other)).is_some())
    }

    pub fn is_anothers_solution(&self, program: &Path) -> bool {
        Name::of(program).problem().is_some_and(|problem| self.others.contains(&problem))
    }

    /// Whether a case is this problem's, if its name tells. `A1.in` is rather A1's than A's first.
    pub(super) fn owns(&self, case: &Path) -> Option<bool> {
        let name = Name::of(case);
        let owners =
            self.others.iter().chain(&self.own).filter(|problem| name.is_a_case_of(problem));
        owners.max_by_key(|problem| problem.len()).map(|owner| Some(owner) == self.own.as_ref())
    }
}

/// A few letters around a number, or a single one: `b`, `c2`, `1697`, `1234d`, `abc300a`.
fn is_an_id(problem: &str) -> bool {
    let mut runs = problem.split(|symbol: char| symbol.is_ascii_digit());
    match (runs.next().unwrap_or_default(), runs.next()) {
        (letters, None) => letters.len() == 1,
        (letters, Some(_)) => {
            letters.len() <= 1 || letters.len() <= 3 && problem.len() >= letters.len() + 3
        }
    }
}
