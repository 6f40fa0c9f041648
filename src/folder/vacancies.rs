//! The error for roles that are needed, and that no file has or several have.

use super::layout::{Candidate, Convention};
use super::{Entry, Layout, Role};
use crate::{Error, text};

/// A longer list of commands would be read by nobody.
const MOST_SUGGESTED: usize = 4;

/// A role that the user has to give out.
pub(super) struct Vacancy {
    pub role: Role,
    /// The files whose names fit it equally well, if any do.
    pub rivals: Vec<Entry>,
}

/// Names them all at once, with the files that could fill them and the flags that would say so.
pub(super) fn refusal(layout: &Layout, vacancies: &[Vacancy]) -> Error {
    let mut lines = Vec::from_iter(vacancies.iter().map(|vacancy| vacancy.in_words(layout)));
    let is_wanted = |it: &&Candidate| vacancies.iter().any(|open| open.would_take(it));
    let candidates =
        Vec::from_iter(layout.candidates.iter().filter(is_wanted).map(|it| it.entry.to_string()));
    if !candidates.is_empty() {
        lines.push(format!(
            "The names of these do not tell their role: {}",
            text::excerpt(&candidates.join(", "))
        ));
    }
    let mut remedies = vec![Vec::new()];
    for vacancy in vacancies {
        let flags = vacancy.flags(layout);
        let with_each = |so_far: &Vec<String>| {
            Vec::from_iter(
                flags.iter().map(|flag| [&so_far[..], std::slice::from_ref(flag)].concat()),
            )
        };
        remedies = remedies.iter().flat_map(with_each).take(MOST_SUGGESTED).collect();
    }
    remedies.into_iter().fold(Error::in_file(&layout.folder, lines.join("\n")), Error::with_remedy)
}

impl Vacancy {
    fn in_words(&self, layout: &Layout) -> String {
        let (role, flag) = (self.role, self.role.flag());
        if !self.rivals.is_empty() {
            return format!(
                "several files could be the {role}. Add {}",
                self.flags(layout).join(" or ")
            );
        }
        let (noun, example, otherwise) = match role {
            Role::Reference => (
                "reference solution",
                "brute.cpp",
                ". With --reference none, only crashes, time and memory are checked",
            ),
            _ => {
                ("generator", "gen.py", ". A sample, a statement.md or an input.spec would do too")
            }
        };
        let hint = match layout.cannot_run(role) {
            Some(cause) => format!("{cause}. Add {flag} COMMAND"),
            None if layout.convention == Convention::Icpc => format!("add {flag} FILE"),
            None => format!("add a file such as {example}, or {flag} FILE"),
        };
        format!("it has no {noun}: {hint}{otherwise}")
    }

    /// One for each program that could have the role.
    fn flags(&self, layout: &Layout) -> Vec<String> {
        let flag = |role: Role, entry: &Entry| format!("{} {}", role.flag(), entry.as_a_value());
        let fitting = layout
            .candidates
            .iter()
            .filter(|it| self.would_take(it))
            .map(|it| flag(it.role, &it.entry));
        self.rivals.iter().map(|entry| flag(self.role, entry)).chain(fitting).collect()
    }

    /// A checker can take a reference's place.
    fn would_take(&self, Candidate { role, .. }: &Candidate) -> bool {
        self.rivals.is_empty()
            && (*role == self.role || (*role, self.role) == (Role::Checker, Role::Reference))
    }
}
