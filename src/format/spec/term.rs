//! An expression once its names are resolved. A condition is a term that comes to 0 or 1.

use std::fmt;

use bytes::Bytes;

use super::ratio::Ratio;

/// How many indexes one constraint may have, beyond one for each list.
pub(super) const SPARE_SLOTS: usize = 6;

/// A place in [`Shape::scopes`](super::shape::Shape).
pub(super) type ScopeId = usize;
/// A place in [`Shape::variables`](super::shape::Shape).
pub(super) type VariableId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Number(Ratio),
    Text(Bytes),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Constant(Value),
    Cell(Cell),
    Index(Index),
    /// Of a string.
    Length(Cell),
    /// How many letters of a string are among these.
    Occurrences(Cell, Vec<u8>),
    Unary(Unary, Box<Term>),
    Binary(Binary, Box<[Term; 2]>),
    Sum(Vec<Quantifier>, Box<Term>),
}

/// One value of a variable, such as `A_{i+1}`. It has a subscript for each list that the variable is
/// in, even for the list of tests, which a spec leaves out.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cell {
    pub variable: VariableId,
    pub subscripts: Vec<Term>,
}

/// An index such as `i`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Index {
    /// Where an evaluator keeps its value. The first index over a scope has that scope's number.
    pub slot: usize,
    /// The list that it runs over.
    pub scope: ScopeId,
}

/// "For each index into this list".
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Quantifier {
    pub index: Index,
    /// The subscripts of the lists around it.
    pub outer: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Negated,
    Abs,
    Floor,
    Ceil,
    IsPrime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Less,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

impl Value {
    pub fn integer(value: i128) -> Value {
        Value::Number(value.into())
    }

    pub fn as_number(&self) -> Option<Ratio> {
        match self {
            Value::Number(number) => Some(*number),
            Value::Text(_) => None,
        }
    }

    pub fn as_integer(&self) -> Option<i128> {
        self.as_number()?.integer()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(f),
            Value::Text(text) => f.write_str(&String::from_utf8_lossy(text)),
        }
    }
}

impl Index {
    /// The one that the format itself runs over a list.
    pub fn of(scope: ScopeId) -> Index {
        Index { slot: scope, scope }
    }
}

impl Cell {
    /// Whether it stands for every value of its variable, as `A_{i,j}` does, and `A_1` and `A_{i,i}` do not.
    pub fn is_general(&self) -> bool {
        let is_a_new_index = |(place, subscript): (usize, &Term)| {
            matches!(subscript, Term::Index(_)) && !self.subscripts[..place].contains(subscript)
        };
        self.subscripts.iter().enumerate().all(is_a_new_index)
    }
}

impl Term {
    pub fn integer(value: i128) -> Term {
        Term::Constant(Value::integer(value))
    }

    pub fn binary(operator: Binary, left: Term, right: Term) -> Term {
        Term::Binary(operator, Box::new([left, right]))
    }

    pub fn as_binary(&self) -> Option<(Binary, &Term, &Term)> {
        match self {
            Term::Binary(operator, operands) => Some((*operator, &operands[0], &operands[1])),
            _ => None,
        }
    }

    pub fn as_cell(&self) -> Option<&Cell> {
        match self {
            Term::Cell(cell) | Term::Length(cell) | Term::Occurrences(cell, _) => Some(cell),
            _ => None,
        }
    }

    /// Splits `N - 1` into `N` and -1. A constant has no first part.
    pub fn as_offset(&self) -> (Option<&Term>, i128) {
        let integer = |term: &Term| match term {
            Term::Constant(value) => value.as_integer(),
            _ => None,
        };
        match (
            integer(self),
            self.as_binary().map(|(operator, base, step)| (operator, base, integer(step))),
        ) {
            (Some(constant), _) => (None, constant),
            (_, Some((Binary::Add, base, Some(step)))) => (Some(base), step),
            (_, Some((Binary::Subtract, base, Some(step)))) => (Some(base), -step),
            _ => (Some(self), 0),
        }
    }

    /// The operands of a chain of `and` or of `or`.
    pub fn operands_of(&self, wanted: Binary) -> Vec<&Term> {
        match self.as_binary() {
            Some((operator, left, right)) if operator == wanted => {
                [left.operands_of(wanted), right.operands_of(wanted)].concat()
            }
            _ => vec![self],
        }
    }

    /// Itself and all that is in it.
    pub fn descendants(&self) -> Vec<&Term> {
        let below: Vec<&Term> = match self {
            Term::Constant(_) | Term::Index(_) => Vec::new(),
            Term::Cell(cell) | Term::Length(cell) | Term::Occurrences(cell, _) => {
                cell.subscripts.iter().collect()
            }
            Term::Unary(_, inner) | Term::Sum(_, inner) => vec![inner],
            Term::Binary(_, operands) => operands.iter().collect(),
        };
        [self].into_iter().chain(below.into_iter().flat_map(Term::descendants)).collect()
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.descendants().into_iter().filter_map(Term::as_cell)
    }
}
