//! The format of a spec, with its names resolved: which variables there are, and in which lists.

use super::term::{Cell, Index, Quantifier, ScopeId, Term, Value, VariableId};

/// The scope of the whole input. It has one row.
pub(super) const ROOT: ScopeId = 0;

pub(super) struct Shape {
    /// The input, from its first word to its last.
    pub items: Vec<Item>,
    /// Each comes after the one that it is in.
    pub scopes: Vec<Scope>,
    /// In the order that they are read.
    pub variables: Vec<Variable>,
}

pub(super) enum Item {
    /// A word begins.
    Gap,
    LineEnd,
    Literal(String),
    Field(VariableId),
    /// These items, once for each row of the scope.
    Rows(ScopeId, Vec<Item>),
}

/// A part of the input that has *rows*: the items of a list, the tests, or the queries of one kind.
pub(super) struct Scope {
    pub parent: ScopeId,
    pub extent: Extent,
    /// The scopes from the root's child down to this one.
    pub path: Vec<ScopeId>,
    /// Whether its rows are blocks, such as tests or queries. Their variables need no subscript for it.
    pub is_a_block: bool,
    /// The line of the spec that it starts on.
    pub line: usize,
}

/// How many rows a scope has, for one row of its parent.
pub(super) enum Extent {
    Whole,
    /// One for each index from the first to the last.
    Counted {
        first: Term,
        last: Term,
    },
    /// As many as come before a line of these words.
    Until(Vec<String>),
    /// One, if the variable that tells the kinds of a block apart has this value.
    Kind {
        tag: VariableId,
        value: Value,
    },
}

pub(super) struct Variable {
    /// As it is written without its indexes: `A` for `A_i`, but `H_1` for a lone `H_1`.
    pub name: String,
    /// How many subscripts it is written with.
    pub rank: usize,
    pub scope: ScopeId,
    pub kind: Kind,
    /// Whether its values stand side by side, and so are one character each.
    pub is_a_letter: bool,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Integer,
    Decimal {
        places: u32,
        is_exact: bool,
    },
    /// With its alphabet in order, if that is known.
    Text(Option<Vec<u8>>),
}

impl Scope {
    /// A kind has one row at most, so it needs no index.
    pub fn has_an_index(&self) -> bool {
        matches!(self.extent, Extent::Counted { .. } | Extent::Until(_))
    }
}

impl Variable {
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text(_))
    }

    /// As a constraint would name it, such as `A_{i,j}`.
    pub fn in_general(&self) -> String {
        let indexes = Vec::from_iter(('i'..).take(self.rank).map(String::from));
        self.with_subscripts(&indexes)
    }

    pub fn with_subscripts(&self, subscripts: &[String]) -> String {
        match subscripts.join(",") {
            none if none.is_empty() => self.name.clone(),
            one if one.len() == 1 => format!("{}_{one}", self.name),
            several => format!("{}_{{{several}}}", self.name),
        }
    }
}

impl Shape {
    /// The scopes down to this one that have an index.
    pub fn lists_to(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        self.scopes[scope].path.iter().copied().filter(|&step| self.scopes[step].has_an_index())
    }

    /// The innermost block that a scope is in, or else the root.
    pub fn block_of(&self, scope: ScopeId) -> ScopeId {
        let mut path = self.scopes[scope].path.iter().copied();
        path.rfind(|&step| self.scopes[step].is_a_block).unwrap_or(ROOT)
    }

    pub fn is_within(&self, inner: ScopeId, outer: ScopeId) -> bool {
        outer == ROOT || self.scopes[inner].path.contains(&outer)
    }

    /// The subscripts of a row of `scope`, as the format's own indexes give them.
    pub fn own_subscripts(&self, scope: ScopeId) -> Vec<Term> {
        self.lists_to(scope).map(|list| Term::Index(Index::of(list))).collect()
    }

    pub fn own_cell(&self, variable: VariableId) -> Cell {
        Cell { variable, subscripts: self.own_subscripts(self.variables[variable].scope) }
    }

    pub fn own_quantifier(&self, list: ScopeId) -> Quantifier {
        Quantifier { index: Index::of(list), outer: self.own_subscripts(self.scopes[list].parent) }
    }

    /// The values that tell the kinds of a block apart, if this variable is what does that.
    pub fn tags_of(&self, variable: VariableId) -> Vec<Value> {
        let tag_of = |extent: &Extent| match extent {
            Extent::Kind { tag, value } if *tag == variable => Some(value.clone()),
            _ => None,
        };
        self.scopes.iter().filter_map(|scope| tag_of(&scope.extent)).collect()
    }

    /// The first variable that the length of a list depends on.
    pub fn count_of(&self, list: ScopeId) -> Option<VariableId> {
        Some(self.ends(list)?.1.cells().next()?.variable)
    }

    /// The first and the last index of a counted list.
    pub fn ends(&self, list: ScopeId) -> Option<(&Term, &Term)> {
        match &self.scopes[list].extent {
            Extent::Counted { first, last } => Some((first, last)),
            _ => None,
        }
    }
}
