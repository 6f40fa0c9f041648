//! Which variable a name stands for.

use super::shape::{ROOT, Shape, Variable};
use super::syntax::{Expr, Head, Operator};
use super::term::{ScopeId, VariableId};

/// A variable, with the subscripts that it is to be given.
pub(super) struct Meaning {
    pub variable: VariableId,
    pub subscripts: Vec<Expr>,
}

/// The variables that `name` may stand for in `block`. With no block, those of every block count.
pub(super) fn meanings(shape: &Shape, name: &Expr, block: Option<ScopeId>) -> Vec<Meaning> {
    let Some(base) = name.as_name() else { return Vec::new() };
    let is_visible = |variable: &Variable| {
        block.is_none_or(|block| shape.is_within(block, shape.block_of(variable.scope)))
    };
    let (whole, rank) = (name.to_string(), name.parts.len());
    let is_an_index = |part: &Expr| part.as_bare_name().is_some_and(is_an_index_letter);

    // Each reading gives the subscripts, if it fits a variable. The first that fits any is taken.
    type Reading<'a> = &'a dyn Fn(&Variable) -> Option<Vec<Expr>>;
    let as_written: Reading =
        &|own| (own.name == base && own.rank == rank).then(|| name.parts.clone());
    let with_its_subscript: Reading = &|own| (own.name == whole && own.rank == 0).then(Vec::new);
    let as_every_item: Reading = &|own| {
        let indexes = (1..=own.rank).map(|depth| Expr::name(&"@".repeat(depth)));
        // Beside a list `i_1 ... i_Q`, the `i` of `A_i` is still an index.
        (own.name == base && rank == 0 && !["i", "j", "k"].contains(&base))
            .then(|| indexes.collect())
    };
    let as_that_of_each_block: Reading = &|own| {
        let is_a_number_of_a_block =
            own.rank == 0 && !own.is_text() && shape.block_of(own.scope) != ROOT;
        (own.name == base
            && is_a_number_of_a_block
            && matches!(&name.parts[..], [only] if is_an_index(only)))
        .then(Vec::new)
    };
    let with =
        |reading: Reading| {
            let visible = shape.variables.iter().enumerate().filter(|(_, own)| is_visible(own));
            Vec::from_iter(visible.filter_map(|(variable, own)| {
                Some(Meaning { variable, subscripts: reading(own)? })
            }))
        };
    let readings = [as_written, with_its_subscript, as_every_item, as_that_of_each_block];
    readings.into_iter().map(with).find(|found| !found.is_empty()).unwrap_or_default()
}

/// A lone small letter. `n` and `m` are left out, since they are more likely a slip for `N` and `M`.
/// The indexes that twinsolve makes up start with `#` or `@`.
pub(in crate::format) fn is_an_index_letter(name: &str) -> bool {
    let letter = name.trim_end_matches('\'');
    name.starts_with(['#', '@'])
        || letter.len() == 1 && ("a"..="z").contains(&letter) && !"nm".contains(letter)
}

/// `expr`, with each name such as `HW` that is no variable turned into the product of those that are.
pub(super) fn with_products(shape: &Shape, expr: &Expr) -> Expr {
    let parts = Vec::from_iter(expr.parts.iter().map(|part| with_products(shape, part)));
    let is_known =
        |name: &str| shape.variables.iter().any(|own| own.name.split('_').next() == Some(name));
    match expr.as_name() {
        Some(name)
            if !is_known(name) && name.chars().all(|letter| is_known(&letter.to_string())) =>
        {
            let mut factors =
                Vec::from_iter(name.chars().map(|letter| Expr::name(&letter.to_string())));
            factors.last_mut().expect("a name has a letter").parts = parts;
            let product = factors
                .into_iter()
                .reduce(|left, right| Expr::binary(Operator::Multiply, left, right));
            product.expect("a name has a letter")
        }
        // In `HW^2` only the last factor is raised.
        _ if expr.head == Head::Binary(Operator::Power) && expr.parts[0].head != parts[0].head => {
            let [product, exponent] = [parts[0].clone(), parts[1].clone()];
            let raised = Expr::binary(Operator::Power, product.parts[1].clone(), exponent);
            Expr::binary(Operator::Multiply, product.parts[0].clone(), raised)
        }
        _ => Expr::new(expr.head.clone(), parts),
    }
}

/// `B_j` for `B_i`, so that each item of that list can be compared with each of another.
pub(super) fn with_new_indexes(shape: &Shape, expr: &Expr) -> Expr {
    let renamed = |subscript: Expr| match subscript.as_bare_name() {
        Some(index)
            if is_an_index_letter(index)
                && !index.starts_with('#')
                && meanings(shape, &subscript, None).is_empty() =>
        {
            Expr::name(&format!("{index}'"))
        }
        _ => subscript,
    };
    match meanings(shape, expr, None).pop().filter(|meaning| !meaning.subscripts.is_empty()) {
        Some(meaning) => Expr::new(expr.head.clone(), meaning.subscripts.into_iter().map(renamed)),
        None if expr.head == Head::Group => {
            Expr::new(Head::Group, expr.parts.iter().map(|part| with_new_indexes(shape, part)))
        }
        None => expr.clone(),
    }
}
