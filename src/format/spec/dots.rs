//! Reads what dots stand for: `u_1 v_1 ... u_M v_M` is `u_i v_i` for each `i` from 1 to `M`.
//!
//! The items on both sides of the dots are compared. Where their subscripts differ, the index goes.

use super::error::{Fault, fault};
use super::syntax::{Expr, Head, Operator};

/// The most items that one repetition may have.
const LONGEST_PERIOD: usize = 16;

/// Replaces each stretch of `items` that has dots with a [`Head::Run`] or a [`Head::Until`].
pub(super) fn folded(items: &[Expr]) -> Result<Vec<Expr>, Fault> {
    let mut items = items.to_vec();
    items.dedup_by(|second, first| are_dots(first) && are_dots(second));
    while let Some(at) = items.iter().position(are_dots) {
        let fits = |period| {
            let first = items.get(at.checked_sub(period)?..at)?;
            Pattern::between(first, items.get(at + 1..at + 1 + period)?)
        };
        if let Some(pattern) = (1..=LONGEST_PERIOD).find_map(fits) {
            let period = pattern.template.len();
            pattern.replace(&mut items, at - period, at + 1 + period);
        } else if fold_up_to_a_sentinel(&mut items, at).is_none() {
            let cause =
                "dots need the first item before them and the last after, as in A_1 ... A_N";
            return fault("...", cause);
        }
    }
    Ok(items)
}

/// Also folds items that are all written out, as in `A_1 A_2 A_3`, if one of them `is_a_list`.
pub(super) fn folded_without_dots(
    mut items: Vec<Expr>,
    is_a_list: &dyn Fn(&Expr) -> bool,
) -> Vec<Expr> {
    let mut at = 0;
    while at < items.len() {
        let fits = |period| {
            let (first, second) = items.get(at..at + 2 * period)?.split_at(period);
            let pattern = Pattern::between(first, second)?;
            let are_neighbours = pattern.last.as_integer() == Some(pattern.first + 1);
            (are_neighbours && first.iter().any(is_a_list)).then_some(pattern)
        };
        if let Some(pattern) = (1..=LONGEST_PERIOD).find_map(fits) {
            let end = at + 2 * pattern.template.len();
            at = pattern.replace(&mut items, at, end);
        }
        at += 1;
    }
    items
}

fn are_dots(item: &Expr) -> bool {
    item.head == Head::Dots || item.head == Head::Row && item.parts.iter().all(are_dots)
}

/// Items that are repeated, with an index in their subscripts.
struct Pattern {
    template: Vec<Expr>,
    index: String,
    first: i128,
    last: Expr,
}

impl Pattern {
    /// The pattern of which `first` and `last` are both instances.
    fn between(first: &[Expr], last: &[Expr]) -> Option<Pattern> {
        let (index, mut ends) = (index_for(first), None);
        let common = |(first, last)| generalised(first, last, false, &index, &mut ends);
        let template: Vec<Expr> = first.iter().zip(last).map(common).collect::<Option<_>>()?;
        let is_indexed = |item: &Expr| item.descendants().contains(&&Expr::name(&index));
        let (first, last) = ends.filter(|_| template.iter().all(is_indexed))?;
        Some(Pattern { template, index, first, last })
    }

    fn instance(&self, value: &Expr) -> Vec<Expr> {
        self.template.iter().map(|item| item.substituted(&self.index, value)).collect()
    }

    /// Where the instances that lead up to `start` begin.
    fn extend_backwards(&mut self, items: &[Expr], mut start: usize) -> usize {
        while items[..start].ends_with(&self.instance(&Expr::number(self.first - 1))) {
            (start, self.first) = (start - self.template.len(), self.first - 1);
        }
        start
    }

    /// Puts a run in place of `items[start..end]` and of the instances next to them. Gives its place.
    fn replace(mut self, items: &mut Vec<Expr>, start: usize, mut end: usize) -> usize {
        let start = self.extend_backwards(items, start);
        while items[end..].starts_with(&self.instance(&successor(&self.last))) {
            (end, self.last) = (end + self.template.len(), successor(&self.last));
        }
        let parts = [Expr::number(self.first), self.last].into_iter().chain(self.template);
        items.splice(start..end, [Expr::new(Head::Run(self.index), parts)]);
        start
    }
}

/// A name that no spec can have, and that differs from those of the runs within `items`.
fn index_for(items: &[Expr]) -> String {
    let inner = items.iter().flat_map(Expr::descendants).filter_map(|part| match &part.head {
        Head::Run(index) | Head::Until(index) => Some(index.len()),
        _ => None,
    });
    "#".repeat(inner.max().unwrap_or(0) + 1)
}

/// What two items have in common, with `index` where they differ. They may only differ in subscripts,
/// and always by the same two `ends`.
fn generalised(
    first: &Expr,
    last: &Expr,
    is_a_subscript: bool,
    index: &str,
    ends: &mut Option<(i128, Expr)>,
) -> Option<Expr> {
    if first == last {
        return Some(first.clone());
    }
    if let Some(number) = first.as_integer().filter(|_| is_a_subscript) {
        let own = (number, last.clone());
        return (*ends.get_or_insert(own.clone()) == own).then(|| Expr::name(index));
    }
    if first.head != last.head || first.parts.len() != last.parts.len() {
        return None;
    }
    let parts = first.parts.iter().zip(&last.parts).enumerate().map(|(place, (own, other))| {
        let is_an_end = matches!(first.head, Head::Run(_)) && place < 2;
        let is_a_subscript = is_a_subscript || is_an_end || first.as_name().is_some();
        generalised(own, other, is_a_subscript, index, ends)
    });
    Some(Expr::new(first.head.clone(), parts.collect::<Option<Vec<_>>>()?))
}

fn successor(value: &Expr) -> Expr {
    let less = value.parts.get(1).filter(|_| value.head == Head::Binary(Operator::Subtract));
    match (value.as_integer(), less.and_then(Expr::as_integer)) {
        (Some(number), _) => Expr::number(number + 1),
        (_, Some(1)) => value.parts[0].clone(),
        (_, Some(less)) => {
            Expr::binary(Operator::Subtract, value.parts[0].clone(), Expr::number(less - 1))
        }
        _ => Expr::binary(Operator::Add, value.clone(), Expr::number(1)),
    }
}

/// The dots at `at` may stand between one row and a row of constants, such as `0 0`.
fn fold_up_to_a_sentinel(items: &mut Vec<Expr>, at: usize) -> Option<()> {
    let is_constant = |word: &Expr| matches!(word.head, Head::Number(_) | Head::Text(_));
    let sentinel = items.get(at + 1).filter(|row| row.head == Head::Row)?.clone();
    let row = items.get(at.checked_sub(1)?).filter(|_| sentinel.parts.iter().all(is_constant))?;
    let first = row.descendants().into_iter().find(|part| part.as_name().is_some())?;
    let number = first.parts.first()?.as_integer()?;

    let index = index_for(&items[at - 1..at]);
    let template = vec![with_first_subscripts(row, &Expr::number(number), &Expr::name(&index))];
    let mut pattern = Pattern { template, index, first: number, last: Expr::number(number) };
    let start = pattern.extend_backwards(items, at - 1);
    let parts = [sentinel].into_iter().chain(pattern.template);
    items.splice(start..at + 2, [Expr::new(Head::Until(pattern.index), parts)]);
    Some(())
}

fn with_first_subscripts(expr: &Expr, old: &Expr, new: &Expr) -> Expr {
    let parts = expr.parts.iter().enumerate().map(|(place, part)| {
        let is_replaced = expr.as_name().is_some() && place == 0 && part == old;
        if is_replaced { new.clone() } else { with_first_subscripts(part, old, new) }
    });
    Expr::new(expr.head.clone(), parts)
}
