//! Spells out the shorthands of a condition: chains, lists, tuples, sets and dots.

use super::dots::folded;
use super::error::{Fault, fault};
use super::syntax::{Comparison, Expr, Head, Operator};

const MOST_COMPARISONS: usize = 1000;

/// The simple conditions that all hold if `condition` does. Each compares two expressions, or is an `or`.
pub(super) fn conjuncts(condition: &Expr) -> Result<Vec<Expr>, Fault> {
    let parts = &condition.parts[..];
    match &condition.head {
        Head::Binary(Operator::And) => Ok([conjuncts(&parts[0])?, conjuncts(&parts[1])?].concat()),
        Head::Group if parts.len() == 1 => conjuncts(&parts[0]),
        Head::Chain(comparisons) => chain(parts, comparisons),
        Head::In { is_negated: false } => {
            members(&parts[0])?.iter().map(|item| one_of(item, &parts[1])).collect()
        }
        Head::In { is_negated: true } => chain(parts, &[Comparison::Unequal]),
        _ => Ok(vec![condition.clone()]),
    }
}

/// The items of a list. `A_1, ..., A_N` is one item, a [`Head::Run`].
pub(super) fn members(list: &Expr) -> Result<Vec<Expr>, Fault> {
    let members = folded(&list.parts)?;
    match members
        .iter()
        .find(|member| matches!(member.head, Head::Run(_)) && member.parts.len() > 3)
    {
        Some(run) => fault(run, "in a constraint, dots may only stand for one variable"),
        None => Ok(members),
    }
}

fn one_of(item: &Expr, set: &Expr) -> Result<Expr, Fault> {
    if let [first, .., dots, last] = &set.parts[..]
        && dots.head == Head::Dots
    {
        let listed = &set.parts[..set.parts.len() - 2];
        let counts_up =
            |start| (start..).zip(listed).all(|(value, own)| own.as_integer() == Some(value));
        if !first.as_integer().is_some_and(counts_up) {
            return fault("...", "dots in a set must count up by one, as in {1, 2, ..., N}");
        }
        let (item, first) = (item.clone(), first.clone());
        let bounds = (
            first.compared(Comparison::AtMost, item.clone()),
            item.compared(Comparison::AtMost, last.clone()),
        );
        return Ok(Expr::binary(Operator::And, bounds.0, bounds.1));
    }
    let options =
        set.parts.iter().map(|option| item.clone().compared(Comparison::Equal, option.clone()));
    Ok(options
        .reduce(|left, right| Expr::binary(Operator::Or, left, right))
        .expect("a set has a member"))
}

/// Compares neighbours. Where a chain only rises or only falls, it compares the others too, so that
/// `1 <= u < v <= N` bounds `u` before `v` is known.
fn chain(lists: &[Expr], comparisons: &[Comparison]) -> Result<Vec<Expr>, Fault> {
    let (mut lists, mut comparisons) = (lists.to_vec(), comparisons.to_vec());
    let mut conditions = Vec::new();
    while let Some(dots) =
        lists.iter().position(|list| matches!(&list.parts[..], [only] if only.head == Head::Dots))
    {
        conditions.extend(fold_a_sequence(&mut lists, &mut comparisons, dots)?);
    }
    let groups: Vec<Vec<Expr>> = lists.iter().map(members).collect::<Result<_, _>>()?;
    for start in 0..groups.len() {
        for end in start + 1..groups.len() {
            let Some(comparison) = combined(&comparisons[start..end]) else { break };
            // `1 <= u_i < v_i <= N` does not say that `1 < N`, since there may be no `i`.
            if start == 0 && end == groups.len() - 1 && end > 1 {
                break;
            }
            for left in &groups[start] {
                conditions
                    .extend(groups[end].iter().map(|right| compared(left, comparison, right)));
            }
            if conditions.len() > MOST_COMPARISONS {
                return fault(
                    "",
                    format!("a line may make {MOST_COMPARISONS} comparisons at most"),
                );
            }
        }
    }
    conditions.into_iter().map(|condition| by_components(&condition)).collect()
}

/// Two runs that are compared need an index each.
fn compared(left: &Expr, comparison: Comparison, right: &Expr) -> Expr {
    let right = match &right.head {
        Head::Run(index) if right.head == left.head => {
            let other = format!("{index}'");
            Expr::new(Head::Run(other.clone()), right.substituted(index, &Expr::name(&other)).parts)
        }
        _ => right.clone(),
    };
    left.clone().compared(comparison, right)
}

/// What follows from several comparisons in a row, if anything does.
fn combined(comparisons: &[Comparison]) -> Option<Comparison> {
    use Comparison::*;
    let combine = |so_far, &next| match (so_far, next) {
        (Equal, other) | (other, Equal) => Some(other),
        (AtMost, AtMost) | (AtLeast, AtLeast) => Some(next),
        (Less | AtMost, Less | AtMost) => Some(Less),
        (Greater | AtLeast, Greater | AtLeast) => Some(Greater),
        _ => None,
    };
    comparisons.iter().try_fold(Equal, combine)
}

/// Replaces `A_1 < ... < A_N` in a chain with one run, and gives the conditions that this leaves out.
fn fold_a_sequence(
    lists: &mut Vec<Expr>,
    comparisons: &mut Vec<Comparison>,
    dots: usize,
) -> Result<Vec<Expr>, Fault> {
    let unwrapped =
        |list: &Expr| if list.parts.len() == 1 { list.parts[0].clone() } else { list.clone() };
    let items = members(&Expr::new(Head::List, lists.iter().map(unwrapped)))?;
    let start = items.iter().position(|item| matches!(item.head, Head::Run(_))).unwrap_or(dots);
    let end = start + lists.len() - items.len();
    let (run, order) = (&items[start], comparisons[start]);
    let Head::Run(index) = &run.head else { return fault("...", "these dots stand for nothing") };
    if end < dots
        || order == Comparison::Unequal
        || comparisons[start..end].iter().any(|&other| other != order)
    {
        return fault(
            "...",
            "a chain may have one sequence with dots, with one comparison all along it",
        );
    }
    let next = Expr::binary(Operator::Add, Expr::name(index), Expr::number(1));
    let mut conditions = vec![run.clone().compared(order, run.parts[2].substituted(index, &next))];

    // In `1 = A_1 < ... < A_N`, only the first is equal to 1. The others are only in order with it.
    let weakened = match order {
        Comparison::Less => Comparison::AtMost,
        Comparison::Greater => Comparison::AtLeast,
        other => other,
    };
    for link in start.checked_sub(1).into_iter().chain((end < comparisons.len()).then_some(end)) {
        if comparisons[link] == Comparison::Equal {
            conditions.extend(chain(&lists[link..=link + 1], &[Comparison::Equal])?);
            comparisons[link] = weakened;
        } else if combined(&[order, comparisons[link]]).is_none() {
            return fault("...", "a chain with dots must rise or fall all along");
        }
    }
    lists.splice(start..=end, [Expr::new(Head::List, [run.clone()])]);
    comparisons.drain(start..end);
    Ok(conditions)
}

/// Two tuples are equal if all their components are, and differ if any do.
fn by_components(condition: &Expr) -> Result<Expr, Fault> {
    let Some((left, comparison, right)) = sides(condition) else { return Ok(condition.clone()) };
    if !is_a_tuple(left) && !is_a_tuple(right) {
        return Ok(condition.clone());
    }
    let has_dots = left.parts.iter().chain(&right.parts).any(|part| part.head == Head::Dots);
    let are_alike = left.head == right.head && left.parts.len() == right.parts.len() && !has_dots;
    let operator = match comparison {
        Comparison::Equal if are_alike => Operator::And,
        Comparison::Unequal if are_alike => Operator::Or,
        _ => return fault(left, "a tuple can only be equal or unequal to another of its length"),
    };
    let pairs = left.parts.iter().zip(&right.parts);
    let components = pairs.map(|(own, other)| own.clone().compared(comparison, other.clone()));
    Ok(components
        .reduce(|left, right| Expr::binary(operator, left, right))
        .expect("a tuple has components"))
}

pub(super) fn is_a_tuple(expr: &Expr) -> bool {
    expr.head == Head::Group && expr.parts.len() > 1
}

/// The parts of a comparison between two single expressions.
pub(super) fn sides(condition: &Expr) -> Option<(&Expr, Comparison, &Expr)> {
    let (Head::Chain(comparisons), [left, right]) = (&condition.head, &condition.parts[..]) else {
        return None;
    };
    match (&left.parts[..], &right.parts[..]) {
        ([left], [right]) => Some((left, comparisons[0], right)),
        _ => None,
    }
}
