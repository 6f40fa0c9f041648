//! Every link between the repository's pages leads to a file, and to a heading if it names one.

use std::fs;
use std::path::Path;

use regex_lite::Regex;

use super::pages;
use crate::repository;

#[test]
fn every_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let others = ["ARCHITECTURE.md", "CHANGELOG.md", "reference/README.md"].map(str::to_owned);
    let mut broken = Vec::new();
    for page in pages().into_iter().chain(others) {
        let path = repository().join(&page);
        for found in link.captures_iter(&fs::read_to_string(&path).unwrap()) {
            let target = match &found[1] {
                "" => path.clone(),
                relative => path.parent().unwrap().join(relative),
            };
            let anchor = found.get(2).map(|anchor| anchor.as_str());
            if !target.exists() || anchor.is_some_and(|anchor| !has_heading(&target, anchor)) {
                broken.push(format!("{page}: {}", &found[0]));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap();
    text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

/// The anchor that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let mut anchor = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    anchor
}
