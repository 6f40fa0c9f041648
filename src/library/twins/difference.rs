//! Where two answers first differ, for when that is not plain to see.

use crate::library::debug_text::{Token, TokenKind, in_order, tokens};

/// In shorter answers the eye finds the place.
const LONG: usize = 40;
/// But not among this many items.
const MANY: usize = 3;
/// How many characters are shown on each side of the place.
const AROUND: usize = 30;

/// One level of a value that is open at some token.
struct Level<'a> {
    bracket: &'a str,
    /// How many items came before.
    index: usize,
    field: Option<&'a str>,
}

/// Lines that name the place and point at it. If the answer is a list with an item for each of the input's,
/// they also give that item of the input.
pub(super) fn first_difference(input: &str, expected: &str, actual: &str) -> Option<String> {
    let (expected, actual) = (&*in_order(expected), &*in_order(actual));
    let results = items(expected).unwrap_or_default();
    let is_long = expected.len().max(actual.len()) > LONG;
    if expected == actual || !is_long && results.len() < MANY {
        return None;
    }
    let alike = tokens(expected).zip(tokens(actual)).take_while(|(a, b)| a == b).count();
    // Where one list goes on and the other ends, the difference is the next item.
    let goes_on = [expected, actual]
        .into_iter()
        .find(|it| tokens(it).nth(alike).is_some_and(|it| it.text == ","));
    let levels =
        levels(tokens(goes_on.unwrap_or(expected)).take(alike + usize::from(goes_on.is_some())));

    let path = String::from_iter(levels.iter().map(|level| match (level.bracket, level.field) {
        ("[", _) => format!("[{}]", level.index),
        (_, Some(field)) => format!(".{field}"),
        ("(", _) if level.index > 0 => format!(".{}", level.index),
        _ => String::new(),
    }));
    let mut lines = "first difference".to_owned();
    if !path.is_empty() {
        lines += &format!(" at {path}");
    }
    let steps = items(input).filter(|steps| steps.len() == results.len());
    if let Some((steps, list)) = steps.zip(levels.iter().find(|level| level.bracket == "["))
        && let Some(step) = steps.get(list.index).filter(|step| step.len() <= 2 * LONG)
    {
        lines += &format!(", where the input has {step}");
    }
    if is_long {
        lines += &pointed_at(expected, actual);
    }
    Some(lines)
}

/// The levels that are open after these tokens, the outermost first.
fn levels<'a>(tokens: impl Iterator<Item = Token<'a>>) -> Vec<Level<'a>> {
    let (mut levels, mut previous) = (Vec::<Level<'_>>::new(), None::<Token<'_>>);
    for token in tokens {
        match (token.text, levels.last_mut()) {
            ("(" | "[" | "{", _) => {
                levels.push(Level { bracket: token.text, index: 0, field: None })
            }
            (")" | "]" | "}", _) => _ = levels.pop(),
            (",", Some(level)) => (level.index, level.field) = (level.index + 1, None),
            (":", Some(level)) => {
                level.field = previous.filter(|it| it.kind != TokenKind::Mark).map(|it| it.text)
            }
            _ => {}
        }
        previous = Some(token);
    }
    levels
}

/// The items of a list.
fn items(text: &str) -> Option<Vec<&str>> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for token in tokens(inside) {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "," if depth == 0 => {
                let end = token.text.as_ptr().addr() - inside.as_ptr().addr();
                items.push(inside[start..end].trim());
                start = end + 1;
            }
            _ => {}
        }
    }
    items.extend(Some(inside[start..].trim()).filter(|last| !last.is_empty()));
    Some(items)
}

/// Both texts around their first different character, and a caret under that.
fn pointed_at(expected: &str, actual: &str) -> String {
    let alike = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
    let skipped = alike.saturating_sub(AROUND);
    let lead = if skipped > 0 { "…" } else { "" };
    let [expected, actual] = [expected, actual].map(|answer| {
        let mut rest =
            answer.chars().skip(skipped).map(|it| if it.is_control() { ' ' } else { it });
        let part = String::from_iter(rest.by_ref().take(2 * AROUND));
        format!("{lead}{part}{}", if rest.next().is_some() { "…" } else { "" })
    });
    let indent = " ".repeat(lead.chars().count() + alike - skipped);
    format!(":\n  {expected}\n  {actual}\n  {indent}^")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_results_names_the_step() {
        let input = r#"[Put("a, b"), Pop, Get(1, 2)]"#;
        assert_eq!(
            first_difference(input, "[None, Some(1), Some(2)]", "[None, Some(1), None]").unwrap(),
            "first difference at [2], where the input has Get(1, 2)"
        );
        assert_eq!(
            first_difference("7", "[1, 2, 3]", "[1, 2, 3, 4]").unwrap(),
            "first difference at [3]"
        );
        assert_eq!(first_difference("[1]", "[Some(1)]", "[None]"), None);
    }

    #[test]
    fn a_long_answer_gets_a_path_and_a_caret() {
        let answer = |last| {
            format!("Ok(Page {{ title: \"long enough to be cut\", rows: [(1, 2), (3, {last})] }})")
        };
        assert_eq!(
            first_difference("()", &answer(41), &answer(42)).unwrap(),
            "first difference at .rows[1].1:\n  \
             … be cut\", rows: [(1, 2), (3, 41)] })\n  \
             … be cut\", rows: [(1, 2), (3, 42)] })\n  \
             "
            .to_owned()
                + &" ".repeat(31)
                + "^"
        );
    }
}
