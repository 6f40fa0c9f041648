//! A constraint on a sum, as the values in that sum see it.
//!
//! Adding up the whole list for each new value would take quadratic time. So in a long list each term
//! only gets an equal share of what the sum may come to, and the last one must fit the constraint itself.

use super::shape::Shape;
use super::term::{Binary, Cell, Index, Term};

#[derive(PartialEq)]
pub(super) struct Summed {
    /// The indexes of the sum that a value has a row for, each with the list of that row.
    pub indexes: Vec<Index>,
    /// For a constraint such as `sum(A_i) <= 10^9`.
    pub ceiling: Option<Ceiling>,
}

#[derive(PartialEq)]
pub(super) struct Ceiling {
    pub summand: Term,
    pub limit: Term,
    /// 1 if the sum must stay below the limit, and else 0.
    pub margin: i128,
}

impl Summed {
    /// Nothing unless this very `cell` of `test` is in a sum.
    pub fn of(shape: &Shape, test: &Term, cell: &Cell) -> Option<Summed> {
        let (sum, over, summand) = test.descendants().into_iter().find_map(|term| match term {
            Term::Sum(over, summand) if summand.cells().any(|own| std::ptr::eq(own, cell)) => {
                Some((term, over, summand))
            }
            _ => None,
        })?;
        let lists = shape.lists_to(shape.variables[cell.variable].scope);
        let summed_index = |(subscript, list): (&Term, _)| match subscript {
            &Term::Index(index) if over.iter().any(|own| own.index == index) => {
                Some(Index { scope: list, ..index })
            }
            _ => None,
        };
        let indexes = Vec::from_iter(cell.subscripts.iter().zip(lists).filter_map(summed_index));
        let ceiling = match test.as_binary() {
            Some((operator @ (Binary::Less | Binary::AtMost | Binary::Equal), left, limit))
                if left == sum && indexes.len() == over.len() =>
            {
                let (summand, margin) = ((**summand).clone(), (operator == Binary::Less).into());
                Some(Ceiling { summand, limit: limit.clone(), margin })
            }
            _ => None,
        };
        Some(Summed { indexes, ceiling })
    }
}
