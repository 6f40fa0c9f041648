//! The comparisons that most constraints on a long list are, such as `L_i <= R_i`, `A_i < A_{i+1}` and
//! `P_i < i`.
//!
//! What does not change along the list is evaluated once, so each row only costs a look at a column.

use super::constraint::{Constraint, Rule};
use super::evaluate::{Evaluator, Stop};
use super::shape::Shape;
use super::term::{Binary, Index, Quantifier, ScopeId, Term, VariableId};
use super::tree::{Span, Stored, Tree};

pub(super) struct Comparison {
    /// `<`, `<=`, `=` or `!=`.
    pub operator: Binary,
    pub sides: [Side; 2],
}

/// A term, as it changes with the index of one list.
pub(super) enum Side {
    /// It does not.
    Fixed(Term),
    /// The index, plus this.
    Index(i128),
    Item(Item),
}

/// `A_{i+shift} + plus`, or the same for the length of a string.
pub(super) struct Item {
    pub variable: VariableId,
    pub shift: i128,
    pub plus: i128,
    is_a_length: bool,
    list: Quantifier,
    /// The kind of query that has the variable, if not every row does.
    kind: Option<ScopeId>,
}

/// A side, for one span of its list.
pub(super) enum Operand<'a> {
    Fixed(i128),
    Index(i128),
    Item(&'a Item, Span),
}

impl Comparison {
    /// The test of a constraint, along its last index. A guard is left out.
    pub fn of(shape: &Shape, constraint: &Constraint) -> Option<Comparison> {
        let Rule::Holds { test, .. } = &constraint.rule else { return None };
        let (operator, left, right) = test.as_binary()?;
        let index = constraint.over.last()?.index;
        let sides = [Side::of(shape, left, index)?, Side::of(shape, right, index)?];
        matches!(operator, Binary::Less | Binary::AtMost | Binary::Equal | Binary::Unequal)
            .then_some(Comparison { operator, sides })
    }

    pub fn holds_for(&self, left: i128, right: i128) -> bool {
        match self.operator {
            Binary::Less => left < right,
            Binary::AtMost => left <= right,
            Binary::Equal => left == right,
            _ => left != right,
        }
    }
}

impl Side {
    pub fn of(shape: &Shape, term: &Term, index: Index) -> Option<Side> {
        let changes = |term: &Term| term.descendants().contains(&&Term::Index(index));
        if !changes(term) {
            return Some(Side::Fixed(term.clone()));
        }
        let (cell, is_a_length, plus) = match term.as_offset() {
            (Some(Term::Index(_)), plus) => return Some(Side::Index(plus)),
            (Some(Term::Cell(cell)), plus) => (cell, false, plus),
            (Some(Term::Length(cell)), plus) => (cell, true, plus),
            _ => return None,
        };
        let ((last, outer), scope) =
            (cell.subscripts.split_last()?, shape.variables[cell.variable].scope);
        let (list, (base, shift)) = (shape.lists_to(scope).last()?, last.as_offset());
        let kind = Some(scope).filter(|&scope| scope != list);
        let is_plain = base == Some(&Term::Index(index))
            && !outer.iter().any(changes)
            && kind.is_none_or(|kind| shape.scopes[kind].parent == list);
        let list = Quantifier { index: Index::of(list), outer: outer.to_vec() };
        let variable = cell.variable;
        is_plain.then_some(Side::Item(Item { variable, shift, plus, is_a_length, list, kind }))
    }

    /// For the outer indexes in hand.
    pub fn operand(&self, evaluator: &mut Evaluator<'_>) -> Result<Operand<'_>, Stop> {
        Ok(match self {
            Side::Fixed(term) => Operand::Fixed(evaluator.integer(term)?),
            Side::Index(plus) => Operand::Index(*plus),
            Side::Item(item) => Operand::Item(item, evaluator.span(&item.list)?),
        })
    }
}

impl Operand<'_> {
    /// Only for an integer of 64 bits or a length. Any other value gives [`Stop::Broken`].
    #[inline]
    pub fn at(&self, tree: &Tree, index: i128) -> Result<i128, Stop> {
        let (item, span) = match *self {
            Operand::Fixed(value) => return Ok(value),
            Operand::Index(plus) => return Ok(index + plus),
            Operand::Item(item, span) => (item, span),
        };
        let offset = index + item.shift - i128::from(span.first_index);
        if !(0..span.len as i128).contains(&offset) {
            return Err(Stop::Absent);
        }
        let mut row = span.start + offset as usize;
        if let Some(kind) = item.kind {
            row =
                tree.spans[kind].get(row).ok_or(Stop::Later)?.rows().next().ok_or(Stop::Absent)?;
        }
        match (tree.stored(item.variable).get(row).ok_or(Stop::Later)?, item.is_a_length) {
            (&Stored::Small(number), false) => Ok(i128::from(number) + item.plus),
            (other, true) => Ok(other.as_text().ok_or(Stop::Broken)?.len() as i128 + item.plus),
            _ => Err(Stop::Broken),
        }
    }
}
