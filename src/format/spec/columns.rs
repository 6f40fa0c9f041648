//! What a spec's variables are, and what the samples show of them. The translator asks this.

use bytes::Bytes;

use super::kinds::MOST_PLACES;
use super::shape::Kind;
use super::stated::Spec;
use super::term::Value;
use crate::text::excerpt;

/// One variable, as a constraint would name it.
pub(in crate::format) struct Column {
    /// `A` for `A_i`.
    pub name: String,
    pub rank: usize,
    /// Those in one list have the same number.
    pub list: usize,
}

impl Spec {
    pub(in crate::format) fn columns(&self) -> Vec<Column> {
        let variables = self.rules.shape.variables.iter();
        variables
            .map(|own| Column { name: own.name.clone(), rank: own.rank, list: own.scope })
            .collect()
    }

    /// The lines to add for each variable that the spec says too little of: the kind that the `samples`
    /// show, and an open line. They do not guess that the samples' values are all that is legal.
    pub(in crate::format) fn lines_for_gaps(&self, samples: &[Bytes]) -> Vec<String> {
        let trees = Vec::from_iter(samples.iter().filter_map(|sample| self.read(sample).ok()));
        let mut lines = Vec::new();
        for (variable, own) in self.rules.shape.variables.iter().enumerate() {
            let values = Vec::from_iter(trees.iter().flat_map(|tree| tree.column(variable)));
            let name = own.in_general();
            let has_words = values.iter().any(|value| value.as_number().is_none());
            let gap = match own.kind {
                Kind::Integer if has_words => Some("type"),
                _ => self.rules.gap_in(variable),
            };
            let Some(gap) = gap else { continue };
            let words = Vec::from_iter(values.iter().map(Value::to_string));
            if matches!(own.kind, Kind::Integer | Kind::Text(None)) && has_words {
                lines.push(format!("{name}: {}", kind_of(&words)));
            }
            let integers = Vec::from_iter(values.iter().filter_map(Value::as_integer));
            let seen = match (integers.iter().min().zip(integers.iter().max()), words.first()) {
                (Some((least, most)), _) if !has_words => {
                    format!(". The samples have {least} to {most}")
                }
                (_, Some(word)) => format!(". The samples have {}", excerpt(word)),
                _ => String::new(),
            };
            lines.push(format!("? {name} has no stated {gap}{seen}"));
        }
        lines.dedup();
        lines
    }
}

/// The property that describes these words.
pub(super) fn kind_of(words: &[String]) -> String {
    let places = |word: &String| word.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let is_a_decimal = |word: &String| {
        word.parse::<f64>().is_ok() && word.ends_with(|last: char| last.is_ascii_digit())
    };
    let most_places = words.iter().map(places).max().unwrap_or(0);
    if (1..=MOST_PLACES as usize).contains(&most_places) && words.iter().all(is_a_decimal) {
        return format!("decimal with up to {most_places} places");
    }
    let mut letters = Vec::from_iter(words.iter().flat_map(|word| word.chars()));
    // A dash between two letters would be a range.
    letters.sort_unstable_by_key(|&letter| (letter != '-', letter));
    letters.dedup();
    match letters.iter().all(|&letter| letter.is_ascii_graphic() && letter != '"') {
        true => format!("string of \"{}\"", String::from_iter(letters)),
        false => "string".to_owned(),
    }
}
