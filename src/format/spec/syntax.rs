//! A spec as it is written: its lines, the expressions on them, and how they are printed.

use std::fmt;

/// One line of a spec.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) enum Line {
    Blank,
    /// `# text`
    Comment(String),
    /// `? text`: a constraint that is not understood.
    Open(String),
    /// A line of the input format. It is a [`Head::Row`].
    Row(Expr),
    /// `case:` or `query: 1 x`. It starts a block, and may hold the block's first row.
    Header(String, Option<Expr>),
    /// `1 <= N <= 100`
    Condition(Expr),
    /// `A_i: distinct`. The subjects are a [`Head::List`].
    Properties {
        subjects: Expr,
        properties: Vec<Property>,
        guards: Vec<Expr>,
    },
    /// `graph u v: simple, connected`
    Graph([String; 2], Vec<GraphProperty>),
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) enum Property {
    Distinct,
    Sorted,
    /// Of the integers from the first to the second, or else of the list's own indexes.
    Permutation(Option<[Expr; 2]>),
    Even,
    Odd,
    Prime,
    /// With the pieces of its alphabet, such as `a-z`. With none, that is not known.
    String(Vec<String>),
    Decimal {
        places: u32,
        is_exact: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::format) enum GraphProperty {
    Tree,
    Simple,
    Connected,
    Directed,
    NoLoops,
    NoMultiEdges,
}

pub(super) const GRAPH_PROPERTIES: [(&str, GraphProperty); 6] = [
    ("tree", GraphProperty::Tree),
    ("simple", GraphProperty::Simple),
    ("connected", GraphProperty::Connected),
    ("directed", GraphProperty::Directed),
    ("no loops", GraphProperty::NoLoops),
    ("no multi-edges", GraphProperty::NoMultiEdges),
];

/// An expression, a condition or a part of the format. They share one shape, so that one function can
/// fold `A_1 ... A_N` wherever it stands.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) struct Expr {
    pub head: Head,
    pub parts: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) enum Head {
    /// With its digits, as in `2e5` or `0.25`.
    Number(String),
    /// `"abc"`
    Text(String),
    Dots,
    /// The parts are its subscripts.
    Name(String),
    Negated,
    Binary(Operator),
    /// `|x|`: an absolute value or a length.
    Bars,
    /// `(x)` or `(x, y)`
    Group,
    /// `x, y`
    List,
    Call(String),
    /// `a < b, c <= d`: lists, with a comparison between each two.
    Chain(Vec<Comparison>),
    /// `x in {1, 2}`: two lists.
    In {
        is_negated: bool,
    },
    /// `x if y`
    If,
    /// The words of one line of the format.
    Row,
    /// Letters that are written side by side.
    Word,
    /// What dots stand for. The parts are the first and the last value of this index, and then what is
    /// repeated.
    Run(String),
    /// Rows that are repeated up to a sentinel. The parts are the sentinel's row, and then the others.
    Until(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::format) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::format) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Expr {
    pub fn new(head: Head, parts: impl IntoIterator<Item = Expr>) -> Expr {
        Expr { head, parts: parts.into_iter().collect() }
    }

    pub fn number(value: i128) -> Expr {
        Expr::new(Head::Number(value.to_string()), [])
    }

    pub fn name(name: &str) -> Expr {
        Expr::new(Head::Name(name.to_owned()), [])
    }

    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        Expr::new(Head::Binary(operator), [left, right])
    }

    pub fn compared(self, comparison: Comparison, other: Expr) -> Expr {
        let lists = [self, other].map(|side| Expr::new(Head::List, [side]));
        Expr::new(Head::Chain(vec![comparison]), lists)
    }

    pub fn as_integer(&self) -> Option<i128> {
        match &self.head {
            Head::Number(digits) => digits.parse::<i64>().ok().map(i128::from),
            _ => None,
        }
    }

    /// Its name, if it is one with no subscript.
    pub fn as_bare_name(&self) -> Option<&str> {
        self.as_name().filter(|_| self.parts.is_empty())
    }

    pub fn as_name(&self) -> Option<&str> {
        match &self.head {
            Head::Name(name) => Some(name),
            _ => None,
        }
    }

    /// Itself and all that is in it, in the order of writing.
    pub fn descendants(&self) -> Vec<&Expr> {
        let below = self.parts.iter().flat_map(Expr::descendants);
        [self].into_iter().chain(below).collect()
    }

    /// The same, with `value` wherever it has `name` with no subscript.
    pub fn substituted(&self, name: &str, value: &Expr) -> Expr {
        if self.as_bare_name() == Some(name) {
            return value.clone();
        }
        Expr::new(self.head.clone(), self.parts.iter().map(|part| part.substituted(name, value)))
    }
}

fn joined<T: ToString>(items: &[T], separator: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = &self.parts[..];
        match &self.head {
            Head::Number(digits) => f.write_str(digits),
            Head::Text(text) => write!(f, "\"{text}\""),
            Head::Dots => f.write_str("..."),
            Head::Name(name) => {
                let subscripts = joined(parts, ",").replace(' ', "");
                match subscripts.len() {
                    0 => f.write_str(name),
                    1 => write!(f, "{name}_{subscripts}"),
                    _ => write!(f, "{name}_{{{subscripts}}}"),
                }
            }
            Head::Negated => write!(f, "-{}", parts[0]),
            Head::Binary(operator) => f.write_str(&joined(parts, operator.symbol())),
            Head::Bars => write!(f, "|{}|", parts[0]),
            Head::Group => write!(f, "({})", joined(parts, ", ")),
            Head::List => f.write_str(&joined(parts, ", ")),
            Head::Call(function) => write!(f, "{function}({})", joined(parts, ", ")),
            Head::Chain(comparisons) => {
                write!(f, "{}", parts[0])?;
                let mut links = comparisons.iter().zip(&parts[1..]);
                links
                    .try_for_each(|(comparison, list)| write!(f, " {} {list}", comparison.symbol()))
            }
            Head::In { is_negated: false } => write!(f, "{} in {{{}}}", parts[0], parts[1]),
            Head::In { is_negated: true } => write!(f, "{} not in {{{}}}", parts[0], parts[1]),
            Head::If => f.write_str(&joined(parts, " if ")),
            Head::Row | Head::Until(_) => f.write_str(&joined(parts, " ")),
            Head::Word => f.write_str(&joined(parts, "")),
            Head::Run(index) => {
                let item_at = |end| {
                    let items = parts[2..].iter().map(|item| item.substituted(index, end));
                    joined(&Vec::from_iter(items), " ")
                };
                write!(f, "{} ... {}", item_at(&parts[0]), item_at(&parts[1]))
            }
        }
    }
}

impl Operator {
    fn symbol(self) -> &'static str {
        match self {
            Operator::Add => " + ",
            Operator::Subtract => " - ",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => " % ",
            Operator::Power => "^",
            Operator::And => " and ",
            Operator::Or => " or ",
        }
    }
}

impl Comparison {
    fn symbol(self) -> &'static str {
        match self {
            Comparison::Less => "<",
            Comparison::AtMost => "<=",
            Comparison::Equal => "=",
            Comparison::Unequal => "!=",
            Comparison::AtLeast => ">=",
            Comparison::Greater => ">",
        }
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Property::Distinct => f.write_str("distinct"),
            Property::Sorted => f.write_str("sorted"),
            Property::Permutation(None) => f.write_str("permutation"),
            Property::Permutation(Some([first, last])) => {
                write!(f, "permutation of {first} ... {last}")
            }
            Property::Even => f.write_str("even"),
            Property::Odd => f.write_str("odd"),
            Property::Prime => f.write_str("prime"),
            Property::String(pieces) if pieces.is_empty() => f.write_str("string"),
            Property::String(pieces) => write!(f, "string of \"{}\"", pieces.join("\" \"")),
            Property::Decimal { places, is_exact: true } => {
                write!(f, "decimal with {places} places")
            }
            Property::Decimal { places, .. } => write!(f, "decimal with up to {places} places"),
        }
    }
}

impl fmt::Display for GraphProperty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = GRAPH_PROPERTIES.iter().find(|(_, property)| property == self);
        f.write_str(entry.expect("each property is in the table").0)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Line::Blank => Ok(()),
            Line::Comment(text) => write!(f, "# {text}"),
            Line::Open(text) => write!(f, "? {text}"),
            Line::Row(expr) | Line::Condition(expr) => expr.fmt(f),
            Line::Header(name, None) => write!(f, "{name}:"),
            Line::Header(name, Some(row)) => write!(f, "{name}: {row}"),
            Line::Properties { subjects, properties, guards } => {
                write!(f, "{subjects}: {}", joined(properties, ", "))?;
                guards.iter().try_for_each(|guard| write!(f, " if {guard}"))
            }
            Line::Graph([from, to], properties) => {
                write!(f, "graph {from} {to}: {}", joined(properties, ", "))
            }
        }
    }
}
