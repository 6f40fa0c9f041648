//! The grammar of a spec's lines. The translator reads a statement's formulas with it too.

use peg::error::ParseError;
use peg::str::LineCol;

use super::assemble::{chain, from_the_left, group, joined, words};
use super::error::SpecError;
use super::syntax::{
    Comparison, Expr, GRAPH_PROPERTIES, GraphProperty, Head, Line, Operator, Property,
};

use crate::strict;

const MOST_LINES: usize = 500;
/// These two keep the parser's recursion shallow.
const LONGEST_LINE: usize = 400;
const DEEPEST_BRACKETS: usize = 12;

const KEYWORDS: [&str; 6] = ["and", "or", "if", "in", "not", "mod"];
pub(in crate::format) const FUNCTIONS: [&str; 9] =
    ["min", "max", "gcd", "floor", "ceil", "abs", "sum", "total", "count"];

pub(in crate::format) fn lines(spec: &str) -> Result<Vec<Line>, SpecError> {
    let parse = |(number, text)| {
        let error = |(column, cause)| SpecError { line: number, column, cause };
        match number {
            ..=MOST_LINES => line(text).map_err(error),
            _ => Err(error((1, format!("a spec may have {MOST_LINES} lines at most")))),
        }
    };
    (1..).zip(strict::lines(spec.trim_end())).map(parse).collect()
}

/// An error comes with its column.
fn line(text: &str) -> Result<Line, (usize, String)> {
    let bare = text.trim();
    if bare.is_empty() {
        return Ok(Line::Blank);
    } else if let Some(comment) = bare.strip_prefix('#') {
        return Ok(Line::Comment(comment.trim().to_owned()));
    } else if let Some(open) = bare.strip_prefix('?') {
        return Ok(Line::Open(open.trim().to_owned()));
    }
    refuse_too_much(text)?;
    grammar::line(text).map_err(|error| (error.location.column, expected(&error)))
}

/// One line of a format.
pub(in crate::format) fn row(text: &str) -> Option<Expr> {
    refuse_too_much(text).ok().and_then(|()| grammar::whole_row(text).ok())
}

/// One expression, or several with commas between them, as a [`Head::List`].
pub(in crate::format) fn list(text: &str) -> Option<Expr> {
    refuse_too_much(text).ok().and_then(|()| grammar::whole_list(text).ok())
}

pub(in crate::format) fn condition(text: &str) -> Option<Expr> {
    refuse_too_much(text).ok().and_then(|()| grammar::whole_condition(text).ok())
}

fn refuse_too_much(text: &str) -> Result<(), (usize, String)> {
    let mut depth = 0_usize;
    for (column, symbol) in (1..).zip(text.chars()) {
        depth += usize::from("({".contains(symbol));
        depth = depth.saturating_sub(usize::from(")}".contains(symbol)));
        if depth > DEEPEST_BRACKETS {
            return Err((
                column,
                format!("brackets may be nested {DEEPEST_BRACKETS} deep at most"),
            ));
        } else if column > LONGEST_LINE {
            return Err((column, format!("a line may have {LONGEST_LINE} characters at most")));
        }
    }
    Ok(())
}

fn expected(error: &ParseError<LineCol>) -> String {
    let tokens = error.expected.tokens().map(|token| token.replace("EOF", "the end of the line"));
    let advice = "To keep a constraint in words, start its line with ?";
    format!("expected {}. {advice}", Vec::from_iter(tokens).join(", or "))
}

peg::parser! {
    grammar grammar() for str {
        pub rule line() -> Line
            = _ line:graph() _ ![_] { line }
            / _ line:properties() _ ![_] { line }
            / _ name:name() _ ":" _ row:(&(digit() / quote()) row:row() { row })? _ ![_] {
                Line::Header(name, row)
            }
            / _ condition:guarded(<condition()>) _ ![_] { Line::Condition(condition) }
            / row:whole_row() { Line::Row(row) }

        pub rule whole_row() -> Expr = _ row:row() _ ![_] { row }
        pub rule whole_list() -> Expr = _ list:list() _ ![_] { list }
        pub rule whole_condition() -> Expr = _ condition:condition() _ ![_] { condition }

        // The format

        rule row() -> Expr
            = quiet!{[':' | '⋮']} { Expr::new(Head::Row, [Expr::new(Head::Dots, [])]) }
            / first:piece() rest:next_piece()* { words(first, rest) }

        /// With whether it touches the piece before it.
        rule next_piece() -> (bool, Expr)
            = space()+ piece:piece() { (false, piece) }
            / piece:(dots() / &(name() "_") name:reference() { name }) { (true, piece) }

        rule piece() -> Expr
            = dots() / text() / reference()
            / digits:$(quiet!{"-"}? digit()+) { Expr::new(Head::Number(digits.to_owned()), []) }

        // Properties

        rule graph() -> Line
            = keyword("graph") _ from:reference() _ quiet!{","}? _ to:reference() _ ":" _
              properties:graph_property() ++ comma() {
                let ends = [from, to].map(|end| end.as_name().unwrap_or_default().to_owned());
                Line::Graph(ends, properties)
            }

        rule graph_property() -> GraphProperty
            = words:$(quiet!{['a'..='z' | ' ' | '-']*}) {?
                let entry = GRAPH_PROPERTIES.iter().find(|(name, _)| *name == words.trim());
                let expected = "tree, simple, connected, directed, no loops or no multi-edges";
                entry.map(|(_, property)| *property).ok_or(expected)
            }

        rule properties() -> Line
            = subjects:list() _ quiet!{":"} _ properties:property() ++ comma()
              guards:(_ keyword("if") _ guard:condition() { guard })* {
                Line::Properties { subjects, properties, guards }
            }

        rule property() -> Property
            = keyword("distinct") { Property::Distinct }
            / keyword("sorted") { Property::Sorted }
            / keyword("permutation") ends:(_ keyword("of") _ first:sum() _ dots() _ last:sum() { [first, last] })? {
                Property::Permutation(ends)
            }
            / keyword("even") { Property::Even }
            / keyword("odd") { Property::Odd }
            / keyword("prime") { Property::Prime }
            / keyword("string") _ keyword("of") _ pieces:(quoted() / expected!("ASCII characters in quotes")) ++ _ {
                Property::String(pieces)
            }
            / keyword("string") { Property::String(Vec::new()) }
            / keyword("decimal") _ "with" _ up_to:"up to"? _ places:$(digit()*<1,2>) _ "place" "s"? {
                let places = places.parse().expect("two digits are a number");
                Property::Decimal { places, is_exact: up_to.is_none() }
            }
            / expected!("distinct, sorted, permutation, even, odd, prime, string or decimal")

        // Conditions

        rule guarded(inner: rule<Expr>) -> Expr
            = first:inner() guards:(_ keyword("if") _ guard:condition() { guard })* {
                guards.into_iter().fold(first, |inner, guard| Expr::new(Head::If, [inner, guard]))
            }

        #[cache]
        rule condition() -> Expr
            = options:conjunction() ++ (_ keyword("or") _) { joined(Operator::Or, options) }

        rule conjunction() -> Expr
            = relations:relation() ++ (_ keyword("and") _) { joined(Operator::And, relations) }

        rule relation() -> Expr
            = first:list() links:(_ comparison:comparison() _ list:list() { (comparison, list) })+ {
                chain(first, links)
            }
            / items:list() _ is_negated:membership() _ "{" _ set:list() _ "}" {
                Expr::new(Head::In { is_negated }, [items, set])
            }
            / quiet!{"("} _ inner:condition() _ ")" { Expr::new(Head::Group, [inner]) }

        rule membership() -> bool
            = (keyword("not") _ keyword("in") / quiet!{"∉"}) { true }
            / (keyword("in") / quiet!{"∈"}) { false }

        rule comparison() -> Comparison
            = quiet!{
                ("<=" / "≤" / "≦") { Comparison::AtMost }
                / (">=" / "≥" / "≧") { Comparison::AtLeast }
                / ("!=" / "≠") { Comparison::Unequal }
                / ("==" / "=") { Comparison::Equal }
                / "<" { Comparison::Less }
                / ">" { Comparison::Greater }
            }
            / expected!("a comparison")

        // Expressions

        rule list() -> Expr = items:sum() ++ comma() { Expr::new(Head::List, items) }

        #[cache]
        rule sum() -> Expr
            = first:product() rest:(_ operator:additive() _ next:product() { (operator, next) })* {
                from_the_left(first, rest)
            }

        rule additive() -> Operator = quiet!{"+"} { Operator::Add } / minus() { Operator::Subtract }

        rule product() -> Expr = first:signed() rest:factor()* { from_the_left(first, rest) }

        rule factor() -> (Operator, Expr)
            = _ operator:multiplicative() _ next:signed() { (operator, next) }
            // As in `2N` or `N(N-1)`. With a space between them, the second could be a word.
            / &quiet!{letter() / "("} next:power() { (Operator::Multiply, next) }

        rule multiplicative() -> Operator
            = quiet!{['*' | '×' | '·' | '⋅']} { Operator::Multiply }
            / quiet!{"/"} { Operator::Divide }
            / (quiet!{"%"} / keyword("mod")) { Operator::Remainder }

        rule signed() -> Expr
            = minus() _ inner:power() { Expr::new(Head::Negated, [inner]) }
            / power()

        #[cache]
        rule power() -> Expr
            = base:atom() _ quiet!{"^" / "**"} _ exponent:signed() {
                Expr::binary(Operator::Power, base, exponent)
            }
            / atom()

        #[cache]
        rule atom() -> Expr
            = dots() / number() / text() / sigma() / call() / reference()
            / quiet!{"("} _ items:list() _ ")" { group(items.parts) }
            / quiet!{"{"} _ inner:sum() _ "}" { group(vec![inner]) }
            / quiet!{"|"} _ inner:sum() _ "|" { Expr::new(Head::Bars, [inner]) }

        rule call() -> Expr
            = function:name() ({? FUNCTIONS.contains(&&function[..]).then_some(()).ok_or("a name") })
              _ ['(' | '{'] _ arguments:argument() ++ comma() _ [')' | '}'] {
                Expr::new(Head::Call(function), arguments)
            }

        rule argument() -> Expr = guarded(<condition() / sum()>)

        /// `sum_{i=1}^N A_i` is `sum(A_i if 1 <= i <= N)`.
        rule sigma() -> Expr
            = keyword("sum") range:range_of_a_sum() _ term:product() {
                let term = range.into_iter().fold(term, |term, range| Expr::new(Head::If, [term, range]));
                Expr::new(Head::Call("sum".to_owned()), [term])
            }

        rule range_of_a_sum() -> Option<Expr>
            = "_{" _ index:name() _ "=" _ first:sum() _ "}^" last:limit_of_a_sum() {
                let lists = [first, Expr::name(&index), last].map(|end| Expr::new(Head::List, [end]));
                Some(Expr::new(Head::Chain(vec![Comparison::AtMost; 2]), lists))
            }
            / "_{" _ range:condition() _ "}" !"^" { Some(range) }
            / ("_" letter() / space() !"(") { None }

        rule limit_of_a_sum() -> Expr = "{" _ last:sum() _ "}" { last } / one_symbol()

        rule reference() -> Expr
            = name:name() subscripts:(quiet!{"_"} subscripts:subscripts() { subscripts })? {
                Expr::new(Head::Name(name), subscripts.unwrap_or_default())
            }

        rule subscripts() -> Vec<Expr>
            = "{" _ items:list() _ "}" { items.parts }
            / quiet!{"("} _ items:list() _ ")" { items.parts }
            / symbol:one_symbol() { vec![symbol] }

        rule one_symbol() -> Expr
            = digits:$(digit()+) { Expr::new(Head::Number(digits.to_owned()), []) }
            / name:$(letter() quiet!{"'"}*) { Expr::name(name) }
            / expected!("a subscript")

        // Tokens

        rule name() -> String
            = quiet!{ name:$(letter()+ digit()* "'"*) {?
                (!KEYWORDS.contains(&name)).then(|| name.to_owned()).ok_or("a name")
            } }
            / expected!("a name")

        rule number() -> Expr
            = digits:$(quiet!{digit()+ ("." digit()+)? (['e' | 'E'] "-"? digit()+)?}) {
                Expr::new(Head::Number(digits.to_owned()), [])
            }
            / expected!("a number")

        rule text() -> Expr = text:quoted() { Expr::new(Head::Text(text), []) }
        rule quoted() -> String = quote() text:$(quiet!{['!' | '#'..='~']+}) (quote() / expected!("a closing quote")) {
            text.to_owned()
        }
        rule quote() = quiet!{['"' | '“' | '”']}
        rule dots() -> Expr = quiet!{"."*<2,> / ['…' | '⋯']+} { Expr::new(Head::Dots, []) }
        rule keyword(word: &'static str)
            = quiet!{ found:$(letter()+) {? (found == word).then_some(()).ok_or(word) } }
        rule comma() = _ quiet!{","} _
        rule minus() = quiet!{['-' | '−' | '–']}
        rule letter() = quiet!{['a'..='z' | 'A'..='Z']}
        rule digit() = quiet!{['0'..='9']}
        rule space() = quiet!{[' ' | '\t' | '\u{a0}' | '\u{3000}']}
        rule _ = space()*
    }
}
