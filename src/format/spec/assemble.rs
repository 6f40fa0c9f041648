//! Builds expressions from the parts that the parser finds, and settles what their spacing and commas mean.

use std::mem;

use super::syntax::{Comparison, Expr, Head, Operator};

pub(super) fn from_the_left(first: Expr, rest: Vec<(Operator, Expr)>) -> Expr {
    rest.into_iter().fold(first, |left, (operator, right)| Expr::binary(operator, left, right))
}

pub(super) fn joined(operator: Operator, operands: Vec<Expr>) -> Expr {
    let join = |left, right| Expr::binary(operator, left, right);
    operands.into_iter().reduce(join).expect("the grammar gives one at least")
}

/// Brackets around a lone number or name say nothing.
pub(super) fn group(mut items: Vec<Expr>) -> Expr {
    match &items[..] {
        [Expr { head: Head::Number(_) | Head::Name(_) | Head::Bars | Head::Group, .. }] => {
            items.remove(0)
        }
        _ => Expr::new(Head::Group, items),
    }
}

/// Groups the pieces of a row into words. Dots among letters that stand side by side are part of their
/// word, and so is the letter after them.
pub(super) fn words(first: Expr, rest: Vec<(bool, Expr)>) -> Expr {
    let mut words = vec![vec![first]];
    for (touches, piece) in rest {
        let word = words.last_mut().expect("there is a first word");
        let ends_in_dots = word.last().is_some_and(|last| last.head == Head::Dots);
        let goes_on = match word.len() {
            1 => touches && !ends_in_dots,
            _ => touches || ends_in_dots || piece.head == Head::Dots && is_one_list(word),
        };
        if goes_on { word.push(piece) } else { words.push(vec![piece]) }
    }
    let word = |mut pieces: Vec<Expr>| match pieces.len() {
        1 => pieces.remove(0),
        _ => Expr::new(Head::Word, pieces),
    };
    Expr::new(Head::Row, words.into_iter().map(word))
}

fn is_one_list(word: &[Expr]) -> bool {
    word.iter().all(|piece| piece.head == word[0].head)
}

/// A comma may join the members of one chain, as in `1 <= H, W <= 9`, or two chains, as in
/// `1 <= i <= H, 1 <= j <= W`. And `x = 1, 2` lists what `x` may be.
pub(super) fn chain(first: Expr, links: Vec<(Comparison, Expr)>) -> Expr {
    let is_constant = |expr: &Expr| expr.descendants().iter().all(|part| part.as_name().is_none());
    if let [(Comparison::Equal, set)] = &links[..]
        && set.parts.len() > 1
        && is_constant(&set.parts[0])
    {
        return Expr::new(Head::In { is_negated: false }, [first, set.clone()]);
    }
    let (mut chains, mut lists, mut comparisons) = (Vec::new(), vec![first], Vec::new());
    let mut links = links.into_iter().peekable();
    while let Some((comparison, mut list)) = links.next() {
        comparisons.push(comparison);
        let parts_two_chains = links.peek().is_some_and(|(next, _)| {
            let is_no_bound = matches!(next, Comparison::Unequal | Comparison::Equal);
            list.parts.len() == 2 && (list.parts.iter().any(is_constant) || is_no_bound)
        });
        let start_of_the_next = list.parts.pop_if(|_| parts_two_chains);
        lists.push(list);
        if let Some(start) = start_of_the_next {
            let lists = mem::replace(&mut lists, vec![Expr::new(Head::List, [start])]);
            chains.push(Expr::new(Head::Chain(mem::take(&mut comparisons)), lists));
        }
    }
    chains.push(Expr::new(Head::Chain(comparisons), lists));
    joined(Operator::And, chains)
}
