//! Collects the sentences of a statement that promise something of the input.

use super::document::{Document, Topic};
use super::facts::sentences;
use super::latex::{Spacing, plain};
use super::pattern::regex;

/// All that is under Constraints, the `remarks` under Input, and the guarantees elsewhere.
pub(super) fn of(document: &Document, remarks: &[String]) -> Vec<String> {
    let constraints =
        document.lines_on(Topic::Constraints).map(|line| plain(&line.text, Spacing::Dropped));
    let mut promises =
        Vec::from_iter(constraints.chain(remarks.iter().cloned()).chain(guarantees(document)));
    promises.iter_mut().for_each(|text| *text = without_a_bullet(text));
    promises.retain(|text| !regex!("^[-=*_ ]*$").is_match(text));
    promises
}

/// The lines under Notes. Most explain a word, but one that reads as a constraint is one.
pub(super) fn notes(document: &Document) -> impl Iterator<Item = String> {
    let is_past_the_story = |topic| matches!(topic, Topic::Constraints | Topic::Input);
    let later =
        document.sections.iter().skip_while(move |section| !is_past_the_story(section.topic));
    let lines =
        later.filter(|section| section.topic == Topic::Notes).flat_map(|section| &section.lines);
    lines.map(|line| without_a_bullet(&plain(&line.text, Spacing::Dropped)))
}

fn without_a_bullet(text: &str) -> String {
    regex!(r"^([-*+] +|[•・] *|[0-9]\. +)").replace(text, "").into_owned()
}

fn guarantees(document: &Document) -> Vec<String> {
    let is_a_guarantee = regex!(
        r"(?i)(\bis|\bare|'s|^) ?guaranteed|(input|we) guarantee|(may|can) assume|input is such that|保証|仮定してよい"
    );
    let follows_from_the_rest =
        regex!("(?i)constraints|can be (proved|shown)|whether|^if it is|制約|証明");
    let topics = [Topic::Legend, Topic::Notes, Topic::Output, Topic::SampleOutput];
    let (mut found, mut is_in_a_list) = (Vec::new(), false);
    for line in topics.into_iter().flat_map(|topic| document.lines_on(topic)) {
        let line = plain(&line.text, Spacing::Dropped);
        // A guarantee that ends in a colon leads the items of a list.
        if is_in_a_list && (line.is_empty() || without_a_bullet(&line) != line) {
            found.push(line);
            continue;
        }
        let own = sentences(&line)
            .filter(|text| is_a_guarantee.is_match(text) && !follows_from_the_rest.is_match(text));
        let own = Vec::from_iter(own.map(str::to_owned));
        is_in_a_list = own.last().is_some_and(|last| last.ends_with(':'));
        found.extend(own);
    }
    found
}
