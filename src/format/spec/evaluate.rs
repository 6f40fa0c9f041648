//! The value of a term in a tree, which may still be growing.

use std::cell::Cell as Shared;

use super::ratio::{Ratio, gcd, is_prime};
use super::shape::{Extent, Shape};
use super::term::{Binary, Cell, Quantifier, SPARE_SLOTS, ScopeId, Term, Unary, Value};
use super::tree::{Span, Tree};

/// Why there is no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    /// A subscript is outside its list, as in `A_{i+1}` for the last `i`. A constraint then says nothing.
    Absent,
    /// The tree has not grown that far yet.
    Later,
    /// A constraint does not hold, or an operation is undefined.
    Broken,
    OutOfFuel,
}

/// How many more rows may be visited. It keeps a constraint on all pairs from taking for ever.
pub(super) struct Fuel(Shared<usize>);

impl Fuel {
    pub fn new(steps: usize) -> Fuel {
        Fuel(Shared::new(steps))
    }

    pub fn add(&self, steps: usize) {
        self.0.set(self.0.get().saturating_add(steps));
    }

    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        let left = self.0.get().checked_sub(steps);
        self.0.set(left.unwrap_or(0));
        left.map(drop).ok_or(Stop::OutOfFuel)
    }
}

/// The value of each index, by its slot.
pub(super) type Indexes = Vec<Option<i128>>;

pub(super) fn no_indexes(shape: &Shape) -> Indexes {
    vec![None; shape.scopes.len() + SPARE_SLOTS]
}

pub(super) struct Evaluator<'a> {
    pub shape: &'a Shape,
    pub tree: &'a Tree,
    pub indexes: Indexes,
    pub fuel: &'a Fuel,
}

pub(super) type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Evaluator<'a>) -> Result<(), Stop>;

impl<'a> Evaluator<'a> {
    pub fn value(&mut self, term: &Term) -> Result<Value, Stop> {
        let count = |count: usize| Value::integer(count as i128);
        match term {
            Term::Constant(value) => Ok(value.clone()),
            Term::Cell(cell) => self.cell(cell),
            Term::Index(index) => self.indexes[index.slot].map(Value::integer).ok_or(Stop::Later),
            Term::Length(cell) => self.text(cell).map(|text| count(text.len())),
            Term::Occurrences(cell, letters) => {
                Ok(count(self.text(cell)?.iter().filter(|letter| letters.contains(letter)).count()))
            }
            Term::Unary(operator, inner) => {
                unary(*operator, &self.value(inner)?).ok_or(Stop::Broken)
            }
            Term::Binary(operator, operands) => match (operator, self.value(&operands[0])?) {
                (Binary::And, left) if left == Value::integer(0) => Ok(left),
                (Binary::Or, left) if left == Value::integer(1) => Ok(left),
                (_, left) => {
                    binary(*operator, &left, &self.value(&operands[1])?).ok_or(Stop::Broken)
                }
            },
            Term::Sum(over, summand) => {
                let mut sum = Value::integer(0);
                self.for_each(over, &mut |this| {
                    sum = binary(Binary::Add, &sum, &this.value(summand)?).ok_or(Stop::Broken)?;
                    Ok(())
                })?;
                Ok(sum)
            }
        }
    }

    pub fn integer(&mut self, term: &Term) -> Result<i128, Stop> {
        match term {
            Term::Index(index) => self.indexes[index.slot].ok_or(Stop::Later),
            _ => self.value(term)?.as_integer().ok_or(Stop::Broken),
        }
    }

    pub fn is_true(&mut self, condition: &Term) -> Result<bool, Stop> {
        Ok(self.integer(condition)? != 0)
    }

    fn text(&mut self, cell: &Cell) -> Result<bytes::Bytes, Stop> {
        match self.cell(cell)? {
            Value::Text(text) => Ok(text),
            Value::Number(_) => Err(Stop::Broken),
        }
    }

    pub fn cell(&mut self, cell: &Cell) -> Result<Value, Stop> {
        let row = self.row_of(cell)?;
        self.tree.get(cell.variable, row).ok_or(Stop::Later)
    }

    pub fn row_of(&mut self, cell: &Cell) -> Result<usize, Stop> {
        self.row(self.shape.variables[cell.variable].scope, &cell.subscripts)
    }

    fn row(&mut self, scope: ScopeId, subscripts: &[Term]) -> Result<usize, Stop> {
        let (shape, mut row, mut subscripts) = (self.shape, 0, subscripts.iter());
        for &step in &shape.scopes[scope].path {
            let span = self.tree.spans[step].get(row).ok_or(Stop::Later)?;
            let offset =
                match shape.scopes[step].has_an_index().then(|| subscripts.next()).flatten() {
                    Some(subscript) => self.integer(subscript)? - i128::from(span.first_index),
                    None => 0,
                };
            row = span.start
                + usize::try_from(offset)
                    .ok()
                    .filter(|&offset| offset < span.len)
                    .ok_or(Stop::Absent)?;
        }
        Ok(row)
    }

    pub fn span(&mut self, quantifier: &Quantifier) -> Result<Span, Stop> {
        let list = quantifier.index.scope;
        let parent_row = self.row(self.shape.scopes[list].parent, &quantifier.outer)?;
        self.tree.spans[list].get(parent_row).copied().ok_or(Stop::Later)
    }

    /// Calls `visit` with each value of the indexes, up to the first stop that is not [`Stop::Absent`].
    pub fn for_each(&mut self, over: &[Quantifier], visit: Visit<'_, 'a>) -> Result<(), Stop> {
        let Some((first, rest)) = over.split_first() else {
            self.fuel.spend(1)?;
            return ignoring(Stop::Absent, visit(self));
        };
        let span = match self.span(first) {
            Err(Stop::Absent) => return Ok(()),
            other => other?,
        };
        let (slot, before) = (first.index.slot, self.indexes[first.index.slot]);
        let visited = span.rows().try_for_each(|row| {
            self.indexes[slot] = Some(span.index_of(row));
            self.for_each(rest, visit)
        });
        self.indexes[slot] = before;
        visited
    }

    /// The first index and the number of rows that a scope must have here. A sentinel leaves it open.
    pub fn extent(&mut self, scope: ScopeId) -> Result<(i64, Option<usize>), Stop> {
        match &self.shape.scopes[scope].extent {
            Extent::Counted { first, last } => {
                let (first, last) = (self.integer(first)?, self.integer(last)?);
                let extent = i64::try_from(first).ok().zip(usize::try_from(last - first + 1).ok());
                extent.map(|(first, len)| (first, Some(len))).ok_or(Stop::Broken)
            }
            Extent::Kind { tag, value } => {
                Ok((0, Some(usize::from(self.cell(&self.shape.own_cell(*tag))? == *value))))
            }
            Extent::Whole | Extent::Until(_) => Ok((1, None)),
        }
    }
}

pub(super) fn ignoring(ignored: Stop, result: Result<(), Stop>) -> Result<(), Stop> {
    if result == Err(ignored) { Ok(()) } else { result }
}

pub(super) fn unary(operator: Unary, operand: &Value) -> Option<Value> {
    let number = operand.as_number()?;
    Some(Value::Number(match operator {
        Unary::Negated => number.negated(),
        Unary::Abs => number.abs(),
        Unary::Floor => number.floor().into(),
        Unary::Ceil => number.ceil().into(),
        Unary::IsPrime => i128::from(is_prime(number.integer()?.max(0).try_into().ok()?)).into(),
    }))
}

pub(super) fn binary(operator: Binary, left: &Value, right: &Value) -> Option<Value> {
    let truth = |is_true: bool| Some(Ratio::from(i128::from(is_true)));
    let numbers = || left.as_number().zip(right.as_number());
    let integers = || left.as_integer().zip(right.as_integer());
    let order = || numbers().and_then(|(left, right)| left.compare(right));
    let number = match operator {
        Binary::Add => numbers().and_then(|(left, right)| left.plus(right)),
        Binary::Subtract => numbers().and_then(|(left, right)| left.plus(right.negated())),
        Binary::Multiply => numbers().and_then(|(left, right)| left.times(right)),
        Binary::Divide => numbers().and_then(|(left, right)| left.divided_by(right)),
        Binary::Power => numbers().and_then(|(left, right)| left.power(right)),
        Binary::Remainder => {
            integers().and_then(|(left, right)| left.checked_rem_euclid(right)).map(Ratio::from)
        }
        Binary::Gcd => integers().map(|(left, right)| gcd(left, right).into()),
        Binary::Min | Binary::And => if order()?.is_le() { left } else { right }.as_number(),
        Binary::Max | Binary::Or => if order()?.is_ge() { left } else { right }.as_number(),
        Binary::Less => truth(order()?.is_lt()),
        Binary::AtMost => truth(order()?.is_le()),
        Binary::Equal => truth(left == right),
        Binary::Unequal => truth(left != right),
    };
    number.map(Value::Number)
}
