//! The verdicts that an ICPC package expects of a submission. A name in quotes is a section of its specification.

use yaml_rust2::Yaml;

use super::glob::Glob;
use super::yaml;
use crate::engine::Verdict;

const ANY: &str = "AC WA TLE RTE";
/// "Default directories": each with the verdicts that it permits, and those of which it requires one.
pub(super) const FOLDERS: [(&str, &str, &str); 6] = [
    ("accepted", "AC", ANY),
    ("wrong_answer", "AC WA", "WA"),
    ("run_time_error", "AC RTE", "RTE"),
    ("time_limit_exceeded", "AC TLE", "TLE"),
    ("rejected", ANY, "WA TLE RTE"),
    ("brute_force", "AC RTE TLE", "RTE TLE"),
];
/// `legacy.md`, "Example submissions", permits more.
const LEGACY_PERMITS: [(&str, &str); 2] =
    [("time_limit_exceeded", "AC WA TLE"), ("run_time_error", ANY)];

/// The verdicts that a package wants of a submission. All its rules must hold.
#[derive(Clone, Default)]
pub(crate) struct Expectation(pub(super) Vec<Rule>);

#[derive(Clone)]
pub(super) struct Rule {
    /// With none, it is about all cases.
    cases: Option<Glob>,
    permitted: Vec<String>,
    required: Vec<String>,
    use_for_time_limit: Option<String>,
}

impl Expectation {
    /// Each failure has its case's path under `data`, without the extension.
    pub fn has_what_it_requires(&self, failures: &[(String, Verdict)]) -> bool {
        let is_met = |rule: &Rule| {
            let fits = |(case, verdict): &(String, Verdict)| {
                rule.is_about(case) && is_among(&rule.required, *verdict)
            };
            is_among(&rule.required, Verdict::Agree) || failures.iter().any(fits)
        };
        self.0.iter().all(is_met)
    }

    pub fn permits(&self, case: &str, verdict: Verdict) -> bool {
        self.0.iter().all(|rule| !rule.is_about(case) || is_among(&rule.permitted, verdict))
    }

    pub fn forbids_something(&self) -> bool {
        self.0
            .iter()
            .any(|rule| ANY.split(' ').any(|code| !rule.permitted.iter().any(|own| own == code)))
    }

    pub(super) fn is_of_a_right_one(&self) -> bool {
        let forbids = |verdict| {
            self.0.iter().any(|rule| rule.cases.is_none() && !is_among(&rule.permitted, verdict))
        };
        [Verdict::WrongAnswer, Verdict::Timeout, Verdict::Crash].into_iter().all(forbids)
    }

    /// "Timelimit inference": whether it must be within the limit on every case.
    pub(super) fn bounds_the_time_limit(&self) -> bool {
        let bounds = |rule: &Rule| match rule.use_for_time_limit.as_deref() {
            Some("lower") => true,
            Some("false" | "upper") => false,
            _ => !is_among(&rule.permitted, Verdict::Timeout),
        };
        self.0.iter().filter(|rule| rule.cases.is_none()).any(bounds)
    }
}

/// A judge may report too much output as a wrong answer or as a crash.
fn is_among(codes: &[String], verdict: Verdict) -> bool {
    let own: &[&str] = match verdict {
        Verdict::Agree => &["AC"],
        Verdict::WrongAnswer => &["WA"],
        Verdict::Timeout => &["TLE"],
        Verdict::OutputLimit => &["WA", "RTE"],
        _ => &["RTE"],
    };
    codes.iter().any(|code| own.contains(&code.as_str()))
}

impl Rule {
    fn new(permitted: &str, required: &str) -> Rule {
        let [permitted, required] =
            [permitted, required].map(|codes| codes.split(' ').map(String::from).collect());
        Rule { cases: None, permitted, required, use_for_time_limit: None }
    }

    /// One that any verdicts meet, about these cases or else all.
    pub fn about(cases: Option<Glob>) -> Rule {
        Rule { cases, ..Rule::new(ANY, ANY) }
    }

    pub fn of_the_folder(folder: &str, is_legacy: bool) -> Rule {
        let (_, permitted, required) =
            FOLDERS.into_iter().find(|row| row.0 == folder).unwrap_or(("", ANY, ANY));
        let more = LEGACY_PERMITS.into_iter().find(|row| is_legacy && row.0 == folder);
        Rule::new(more.map_or(permitted, |row| row.1), required)
    }

    /// With what `settings` say in place of its own.
    pub fn amended(mut self, settings: &Yaml) -> Result<Rule, String> {
        for (key, codes) in [("permitted", &mut self.permitted), ("required", &mut self.required)] {
            if !settings[key].is_badvalue() {
                let are_known = |codes: &Vec<String>| {
                    codes.iter().all(|code| ANY.split(' ').any(|known| known == code))
                };
                *codes = yaml::words(&settings[key])
                    .filter(are_known)
                    .ok_or(format!("{key} must list some of {ANY}"))?;
            }
        }
        Ok(Rule { use_for_time_limit: yaml::scalar(&settings["use_for_time_limit"]), ..self })
    }

    fn is_about(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|cases| cases.matches(case))
    }
}
