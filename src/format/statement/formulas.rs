//! The holes of a phrase that the spec's own grammar fills.

use crate::format::spec::syntax::{Expr, Head};
use crate::format::spec::{Column, is_an_index_letter, parser};

/// What `text` comes to in a hole of this kind. It is nothing if it does not fit, or there is no such hole.
pub(super) fn fill(hole: &str, text: &str, columns: &[Column]) -> Option<String> {
    let known = |expr: Expr| has_only_known_names(&expr, columns).then_some(expr);
    let list = || parser::list(text).and_then(known);
    let filled = match hole {
        "expr" => list().filter(|list| list.parts.len() == 1 && !has_text_or_dots(list))?,
        "exprs" => list()?,
        "names" => subjects(list()?, columns)?,
        // `S` for `S_1, ..., S_N`.
        "list" => {
            let items = subjects(list()?, columns).filter(has_text_or_dots)?.parts;
            let is_an_item = |item: &Expr| {
                item.head == Head::Dots || item.head == items[0].head && item.parts.len() == 1
            };
            Expr::name(items[0].as_name().filter(|_| items.iter().all(is_an_item))?)
        }
        "condition" => parser::condition(text).and_then(known)?,
        "range" => parser::condition(text)
            .and_then(known)
            .filter(|range| is_about_indexes(range, columns))?,
        "index" => list()
            .map(without_brackets)
            .filter(|list| list.parts.iter().all(|item| is_an_index(item, columns)))?,
        // The variables that a condition bounds.
        "bounded" => {
            let chain = parser::condition(text).and_then(known)?;
            let is_a_chain = matches!(chain.head, Head::Chain(_)) && chain.parts.len() > 2;
            let inner = chain.parts.get(1..chain.parts.len() - 1).filter(|_| is_a_chain)?;
            let names = Expr::new(Head::List, inner.iter().flat_map(|list| list.parts.clone()));
            return names
                .parts
                .iter()
                .all(|name| name.as_name().is_some())
                .then(|| format!("{names}\n{chain}"));
        }
        "number" => return text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.to_owned()),
        "word" => return quoted(text),
        "letter" => {
            return quoted(text).filter(|word| word.len() == 3).map(|word| word[1..2].to_owned());
        }
        "any" => return Some(String::new()),
        _ => return None,
    };
    Some(filled.to_string())
}

pub(super) const HOLES: [&str; 12] = [
    "expr",
    "exprs",
    "names",
    "list",
    "condition",
    "range",
    "index",
    "bounded",
    "number",
    "word",
    "letter",
    "any",
];

/// A word in quotes. One character needs none, since a copy from a browser has lost them.
fn quoted(text: &str) -> Option<String> {
    let in_quotes = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let word = in_quotes('"').or(in_quotes('\'')).or((text.len() == 1).then_some(text))?;
    let is_plain =
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"');
    is_plain.then(|| format!("\"{word}\""))
}

fn is_a_variable(name: &str, columns: &[Column]) -> bool {
    columns.iter().any(|column| column.name.split('_').next() == Some(name))
}

/// So that no English word passes for a formula.
fn has_only_known_names(expr: &Expr, columns: &[Column]) -> bool {
    let is_a_product =
        |name: &str| name.chars().all(|letter| is_a_variable(&letter.to_string(), columns));
    let is_known =
        |name| is_a_variable(name, columns) || is_an_index_letter(name) || is_a_product(name);
    // The subscript of `x_A` is part of its name.
    let is_a_whole_name =
        || expr.as_name().is_some() && columns.iter().any(|column| column.name == expr.to_string());
    expr.as_name().is_none_or(is_known)
        && expr.parts.iter().all(|part| has_only_known_names(part, columns))
        || is_a_whole_name()
}

fn has_text_or_dots(expr: &Expr) -> bool {
    expr.parts.iter().any(|part| matches!(part.head, Head::Text(_) | Head::Dots))
}

fn subjects(list: Expr, columns: &[Column]) -> Option<Expr> {
    let list = if list.parts.iter().any(has_text_or_dots) { without_brackets(list) } else { list };
    list.parts.iter().all(|item| is_a_subject(item, columns)).then_some(list)
}

/// `a, b` for a list that has only `(a, b)`.
fn without_brackets(list: Expr) -> Expr {
    match &list.parts[..] {
        [only] if only.head == Head::Group => Expr::new(Head::List, only.parts.clone()),
        _ => list,
    }
}

/// A variable, a tuple of them, or the dots between two.
fn is_a_subject(item: &Expr, columns: &[Column]) -> bool {
    match &item.head {
        Head::Name(name) => is_a_variable(name, columns),
        Head::Group => item.parts.iter().all(|part| is_a_subject(part, columns)),
        head => *head == Head::Dots,
    }
}

fn is_an_index(item: &Expr, columns: &[Column]) -> bool {
    let is_a_scalar =
        |name: &str| columns.iter().any(|column| column.name == name && column.rank == 0);
    item.as_bare_name().is_some_and(|name| is_an_index_letter(name) && !is_a_scalar(name))
}

/// Whether it says which indexes are meant. In brackets after a constraint, anything else is one more.
fn is_about_indexes(condition: &Expr, columns: &[Column]) -> bool {
    match condition.head {
        Head::Chain(_) | Head::In { .. } => {
            let mut members = condition.parts.iter().flat_map(|list| &list.parts);
            members.any(|member| is_an_index(member, columns))
        }
        _ => condition.parts.iter().all(|part| is_about_indexes(part, columns)),
    }
}
