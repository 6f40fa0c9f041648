//! Finds which variables are strings or decimals. Any other is an integer.

use super::error::{Fault, fault};
use super::names::meanings;
use super::shape::{Kind, Shape};
use super::syntax::{Expr, Head, Line, Property};

pub(super) const MOST_PLACES: u32 = 18;

/// Gives the variables on this line the kinds that it says, or shows, that they have.
pub(super) fn declare(shape: &mut Shape, line: &Line) -> Result<(), Fault> {
    match line {
        Line::Properties { subjects, properties, .. } => {
            for kind in properties.iter().filter_map(kind_of) {
                if matches!(kind, Kind::Decimal { places, .. } if places > MOST_PLACES) {
                    return fault(
                        "decimal",
                        format!("a decimal may have {MOST_PLACES} places at most"),
                    );
                }
                let mut named = subjects.parts.iter().filter(|subject| subject.head != Head::Dots);
                named.try_for_each(|subject| set_kind(shape, subject, &kind))?;
            }
            Ok(())
        }
        // What is compared with a quoted word is a string.
        Line::Condition(condition) => {
            let is_a_relation =
                |part: &&Expr| matches!(part.head, Head::Chain(_) | Head::In { .. });
            for relation in condition.descendants().into_iter().filter(is_a_relation) {
                let sides = Vec::from_iter(relation.parts.iter().flat_map(|list| &list.parts));
                if sides.iter().any(|side| matches!(side.head, Head::Text(_))) {
                    let mut names = sides.into_iter().filter(|side| side.as_name().is_some());
                    names.try_for_each(|name| set_kind(shape, name, &Kind::Text(None)))?;
                }
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn kind_of(property: &Property) -> Option<Kind> {
    match *property {
        Property::Decimal { places, is_exact } => Some(Kind::Decimal { places, is_exact }),
        Property::String(ref pieces) => {
            let mut letters = Vec::from_iter(pieces.iter().flat_map(|piece| alphabet(piece)));
            letters.sort_unstable();
            letters.dedup();
            Some(Kind::Text((!letters.is_empty()).then_some(letters)))
        }
        _ => None,
    }
}

/// Two alphabets for one string both hold.
fn set_kind(shape: &mut Shape, name: &Expr, kind: &Kind) -> Result<(), Fault> {
    let found = meanings(shape, name, None);
    if found.is_empty() {
        return fault(name, format!("the format has no {name}"));
    }
    for meaning in found {
        let own = &mut shape.variables[meaning.variable].kind;
        *own = match (&*own, kind) {
            (Kind::Integer, _) | (Kind::Text(None), Kind::Text(_)) => kind.clone(),
            (Kind::Text(Some(letters)), Kind::Text(others)) => {
                let is_in_both =
                    |letter: &u8| others.as_ref().is_none_or(|others| others.contains(letter));
                Kind::Text(Some(letters.iter().copied().filter(is_in_both).collect()))
            }
            _ if own == kind => continue,
            _ => return fault(name, format!("another line gives {name} another type")),
        };
    }
    Ok(())
}

/// The characters of `a-z0-9#`. A dash is a range only between two letters or digits.
pub(super) fn alphabet(piece: &str) -> Vec<u8> {
    let (mut letters, mut rest) = (Vec::new(), piece.as_bytes());
    loop {
        rest = match *rest {
            [] => return letters,
            [first, b'-', last, ..]
                if first.is_ascii_alphanumeric()
                    && last.is_ascii_alphanumeric()
                    && first <= last =>
            {
                letters.extend(first..=last);
                &rest[3..]
            }
            [letter, ..] => {
                letters.push(letter);
                &rest[1..]
            }
        };
    }
}
