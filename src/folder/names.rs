//! What the name of a loose file says of its role, and of the problem that it belongs to.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::Role;
use crate::process::pattern::regex;

/// How surely a name gives its role. Of a folder's files for one role, only the surest are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// The program's own name with a role's word, as in `A_brute`.
    Own,
    /// Any name that starts with the word.
    Usual,
    /// The word has other uses, so only numbers and [`FILLERS`] may stand beside it.
    Likely,
    /// The word as often names the program that is to be checked.
    LastResort,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// A reference that is only meant for small inputs.
    BruteForce,
    Just(Role),
}

use Meaning::{BruteForce, Just};

const NAMES: [(Meaning, Rank, &str); 13] = [
    (BruteForce, Rank::Usual, "brute naive slow"),
    (BruteForce, Rank::Likely, "brut bruto bruta brutal force stupid dumb silly bf baoli trau"),
    (Just(Role::Reference), Rank::Usual, "correct reference"),
    (Just(Role::Reference), Rank::Likely, "ac accepted good right ref ok author auth model jury"),
    (Just(Role::Reference), Rank::LastResort, "std ans"),
    (Just(Role::Generator), Rank::Usual, "gen"),
    (Just(Role::Generator), Rank::Likely, "generator generate data make maker mk rand random sinh"),
    (Just(Role::Printer), Rank::Usual, "singlegen"),
    (Just(Role::Validator), Rank::Usual, "validator"),
    (Just(Role::Checker), Rank::Usual, "checker"),
    (Just(Role::Checker), Rank::Likely, "check chk"),
    (Just(Role::Interactor), Rank::Usual, "interactor"),
    (Just(Role::Subject), Rank::Usual, "wrong rejected"),
];
/// Words that say nothing of the role or the problem, as in `test_gen` and `my_brute`.
const FILLERS: &str =
    "tests test cases case input my solution solve soln sol main code program prog";
/// Words that only say which attempt at a problem this is, as in `A_fast`.
const ATTEMPTS: &str = "bad wa wrong fast smart opt new std";
/// Words that start as a role's name does.
const OTHER_WORDS: &str = "general generic genetic genome genius gender genre gentle";
/// A shorter word for a brute force is too often part of another, as `bf` is of `bfs`.
const UNMISTAKABLE: usize = 4;

/// A file's name without its extension, in small letters. `A_bruteForce2` has the words a, brute, force and 2.
#[derive(Clone, PartialEq)]
pub(super) struct Name(Vec<String>);

impl Name {
    pub fn of(path: &Path) -> Name {
        static WORD: LazyLock<Regex> =
            LazyLock::new(|| regex(r"[0-9]+|[A-Z]*[a-z]+|[A-Z]+|[^\x00-\x7f]+"));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Name(WORD.find_iter(&stem).map(|word| word.as_str().to_lowercase()).collect())
    }

    /// The role that it has in a folder with one problem.
    pub fn claim(&self) -> Option<(Role, Rank)> {
        let joined = self.0.concat();
        let starts_with = |words: &str| words.split(' ').any(|word| joined.starts_with(word));
        let usual =
            NAMES.iter().find(|(_, rank, words)| *rank == Rank::Usual && starts_with(words));
        let usual = usual.filter(|_| !starts_with(OTHER_WORDS));
        let starts_as_a_brute_force = self.0.first().is_some_and(|word| is_for_a_brute_force(word));
        usual
            .map(|&(meaning, rank, _)| (meaning.role(), rank))
            .or_else(|| role_of(&joined))
            .or(starts_as_a_brute_force.then_some((Role::Reference, Rank::Likely)))
    }

    /// Its role, if it is the name of `problem` and then a role's word: `A_brute`, `agen`, `A_gen_small`.
    pub fn role_after(&self, problem: &str) -> Option<(Role, Rank)> {
        let is_its_own = |rest: &&str| !rest.starts_with(|first: char| first.is_ascii_digit());
        let mut starts = (1..=self.0.len()).rev().map(|words| self.0[..words].concat());
        starts.find_map(|start| role_of(start.strip_prefix(problem).filter(is_its_own)?))
    }

    /// Its role, if it is a role's word and then the name of `problem`: `gen_A`, `bruteB`.
    pub fn role_before(&self, problem: &str) -> Option<(Role, Rank)> {
        let end = (1..self.0.len()).find(|&end| self.0[end..].concat() == problem)?;
        role_of(&self.0[..end].concat())
    }

    /// Whether its last word is a generator's, whichever problem comes before that.
    pub fn ends_as_a_generator(&self) -> bool {
        self.0
            .last()
            .and_then(|word| role_of(word))
            .is_some_and(|(role, _)| role == Role::Generator)
    }

    /// Whether it is the name of `problem`, and then a word: `A_old`, but not `A2` or `Abs`.
    pub fn goes_on_from(&self, problem: &str) -> bool {
        let is_a_word = |word: &String| !word.starts_with(|first: char| first.is_ascii_digit());
        let is_an_id =
            |word: &String| word.len() == 1 && problem.bytes().all(|byte| byte.is_ascii_digit());
        (1..self.0.len()).any(|end| {
            self.0[..end].concat() == problem && is_a_word(&self.0[end]) && !is_an_id(&self.0[end])
        })
    }

    /// Whether it is the name of one of the cases of `problem`: `A`, `A_1`, `A-sample2`.
    pub fn is_a_case_of(&self, problem: &str) -> bool {
        let is_numbering = |rest: &str| is_made_of(rest, &["sample", "example", "in", "input"]);
        self.0.concat().strip_prefix(problem).is_some_and(is_numbering)
    }

    /// The problem that a solution of this name is for. `main` and `sol2` name none.
    pub fn problem(&self) -> Option<String> {
        let is_telling =
            |word: &String| !FILLERS.split(' ').chain(ATTEMPTS.split(' ')).any(|it| it == word);
        let problem = self.0[..=self.0.iter().rposition(is_telling)?].concat();
        let is_a_number = problem.bytes().all(|byte| byte.is_ascii_digit());
        (is_a_number || !is_made_of(&problem, &[])).then_some(problem)
    }

    /// If not, it is no problem's helper. That is quick to tell, in a folder of a thousand solutions.
    pub fn has_a_roles_word(&self) -> bool {
        let joined = self.0.concat();
        words_for(|_| true).any(|word| joined.contains(word))
    }

    pub fn has_a_usual_word(&self, role: Role) -> bool {
        let rows = NAMES
            .iter()
            .filter(|(meaning, rank, _)| meaning.role() == role && *rank == Rank::Usual);
        rows.flat_map(|row| row.2.split(' ')).any(|word| self.0.concat().contains(word))
    }

    /// The word may be anywhere in it, as in `A_brute` or `sumnaive`.
    pub fn is_of_a_brute_force(&self) -> bool {
        let joined = self.0.concat();
        let is_within =
            |word: &str| word.len() >= UNMISTAKABLE && word != "force" && joined.contains(word);
        self.0.iter().any(|word| is_for_a_brute_force(word))
            || words_for(|it| it == BruteForce).any(is_within)
    }
}

impl Meaning {
    fn role(self) -> Role {
        match self {
            BruteForce => Role::Reference,
            Just(role) => role,
        }
    }
}

fn words_for(is_meant: impl Fn(Meaning) -> bool) -> impl Iterator<Item = &'static str> {
    NAMES.iter().filter(move |(meaning, ..)| is_meant(*meaning)).flat_map(|row| row.2.split(' '))
}

fn is_for_a_brute_force(word: &str) -> bool {
    word != "force" && words_for(|meaning| meaning == BruteForce).any(|known| known == word)
}

/// The role of a text that has nothing but one role's words, fillers and numbers.
fn role_of(text: &str) -> Option<(Role, Rank)> {
    let fits = |&&(meaning, _, words): &&(Meaning, Rank, &str)| {
        let all = Vec::from_iter(words_for(|other| other.role() == meaning.role()));
        words.split(' ').any(|word| text.contains(word)) && is_made_of(text, &all)
    };
    let (meaning, rank, _) = NAMES.iter().find(fits).filter(|_| !is_made_of(text, &[]))?;
    Some((meaning.role(), Rank::Likely.max(*rank)))
}

/// Whether the text is some of these words, fillers and numbers, in any order.
fn is_made_of(text: &str, words: &[&str]) -> bool {
    let text = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let mut rests =
        words.iter().copied().chain(FILLERS.split(' ')).filter_map(|word| text.strip_prefix(word));
    text.is_empty() || rests.any(|rest| is_made_of(rest, words))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(file: &str) -> Name {
        Name::of(file.as_ref())
    }

    #[test]
    fn a_word_with_other_uses_only_counts_by_itself() {
        for (role, files) in [
            (
                Some(Role::Reference),
                "brut.c BruteForce.java stupid_dp.py bf2.cpp sol_ac.cpp Trau.cpp std.cpp",
            ),
            (
                Some(Role::Generator),
                "gen_tree.py testgen.py make_data.cpp data.cpp RandomInput.java",
            ),
            (Some(Role::Checker), "check.py checker_v2.cpp"),
            (
                None,
                "bfs.cpp ac_automaton.cpp good_pairs.py data_structure.cpp check_prime.py general.py",
            ),
            (None, "main.cpp test.py sol2.cpp A_brute.cpp make_it_equal.cpp force_field.py"),
        ] {
            for file in files.split(' ') {
                assert!(name(file).claim().map(|(role, _)| role) == role, "{file}");
            }
        }
    }

    #[test]
    fn a_helper_may_have_the_problems_name_on_either_side() {
        let is_for = |file, problem| {
            name(file).role_after(problem).or(name(file).role_before(problem)).is_some()
        };
        for file in [
            "A_brute.c",
            "a-gen.py",
            "A__Good.cpp",
            "agen.py",
            "A_gen_small.py",
            "genA.py",
            "bf_a.c",
        ] {
            assert!(is_for(file, "a") && !is_for(file, "b"), "{file}");
        }
        for (file, problem) in
            [("brute.c", "e"), ("agenda.c", "a"), ("A1_gen.py", "a"), ("A_sol.c", "a")]
        {
            assert!(!is_for(file, problem), "{file}");
        }
        let problems = ["A.c", "A_sol.c", "two_sum.py", "1697.c", "main.c", "sol2.c", "std.c"]
            .map(|it| name(it).problem());
        assert_eq!(
            problems.map(Option::unwrap_or_default),
            ["a", "a", "twosum", "1697", "", "", ""]
        );
    }
}
