//! The "Glob patterns" of `submissions.yaml`.

use regex_lite::Regex;

/// A `*` stays within a name, braces give alternatives, and a folder stands for all that is in it.
#[derive(Clone)]
pub(super) struct Glob(Regex);

impl Glob {
    pub fn new(pattern: &str) -> Result<Glob, String> {
        let refusal = || format!("the format has no such pattern as {pattern}");
        if pattern.contains("**") || pattern.contains('[') {
            return Err(refusal());
        }
        let piece = |symbol: char| match symbol {
            '*' => "[^/]*".to_owned(),
            '{' => "(?:".to_owned(),
            ',' => "|".to_owned(),
            '}' => ")".to_owned(),
            _ => regex_lite::escape(&symbol.to_string()),
        };
        let pieces = String::from_iter(pattern.trim_end_matches('/').chars().map(piece));
        Regex::new(&format!("^(?:{pieces})(?:$|/)")).map(Glob).map_err(|_| refusal())
    }

    pub fn matches(&self, path: &str) -> bool {
        self.0.is_match(path)
    }
}

#[cfg(test)]
#[test]
fn a_pattern_matches_a_path_or_a_folder_above_it() {
    let matches = |pattern| Glob::new(pattern).unwrap().matches("accepted/a-1.py");
    assert!(
        ["accepted", "accepted/*", "*/*-1.{cpp,py}", "{x,acc{e,a}pted}/a*"]
            .into_iter()
            .all(matches)
    );
    assert!(!["accept", "*.py", "accepted/a-1", "accepted/a.1.py"].into_iter().any(matches));
    assert!(["**/a", "[ab].py", "{a"].map(Glob::new).iter().all(Result::is_err));
}
