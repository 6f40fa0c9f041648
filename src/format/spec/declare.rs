//! Turns the format lines of a spec into its [`Shape`].

use std::collections::BTreeMap;

use bytes::Bytes;

use super::dots::{folded, folded_without_dots};
use super::error::{Fault, fault};
use super::resolve::Resolver;
use super::shape::{Extent, Item, Kind, ROOT, Scope, Shape, Variable};
use super::syntax::{Expr, Head, Line};
use super::term::{ScopeId, Value, VariableId};

const DEEPEST_NESTING: usize = 6;
const MOST_VARIABLES: usize = 100;

/// Rows, with the line of the first.
#[derive(Clone, Default)]
struct Block {
    rows: Vec<Expr>,
    line: usize,
}

/// Declares rows, words or letters.
type Declare<D> = fn(&mut D, &[Expr], ScopeId) -> Result<Vec<Item>, Fault>;

struct Declarer<'a> {
    lines: &'a [Line],
    /// Each name has one definition, or one for each kind.
    blocks: BTreeMap<&'a str, Vec<Block>>,
    shape: Shape,
    /// The indexes of the runs around the item in hand, within its block.
    indexes: Vec<(String, ScopeId)>,
    line: usize,
}

/// An error comes with its line.
pub(super) fn shape(lines: &[Line]) -> Result<Shape, (usize, Fault)> {
    let (main, blocks) = blocks(lines)?;
    let root =
        Scope { parent: ROOT, extent: Extent::Whole, path: Vec::new(), is_a_block: false, line: 1 };
    let shape = Shape { items: Vec::new(), scopes: vec![root], variables: Vec::new() };
    let mut declarer =
        Declarer { lines, blocks, shape, indexes: Vec::new(), line: main.line.max(1) };
    match declarer.whole(&main) {
        Ok(items) => Ok(Shape { items, ..declarer.shape }),
        Err(fault) => Err((declarer.line, fault)),
    }
}

type Blocks<'a> = (Block, BTreeMap<&'a str, Vec<Block>>);

fn blocks(lines: &[Line]) -> Result<Blocks<'_>, (usize, Fault)> {
    let (mut main, mut blocks) = Blocks::default();
    let (mut current, mut has_had_a_constraint) = (None, false);
    for (number, line) in (1..).zip(lines) {
        let row = match line {
            Line::Header(name, row) => {
                (current, has_had_a_constraint) = (Some(&name[..]), false);
                blocks.entry(name).or_default().push(Block { rows: Vec::new(), line: number });
                row.as_ref()
            }
            Line::Row(row) if has_had_a_constraint => {
                let cause = "this is no constraint, and the format must come before the constraints. \
                             To keep a constraint in words, start its line with ?";
                return fault(row, cause).map_err(|fault| (number, fault));
            }
            Line::Row(row) => Some(row),
            Line::Blank | Line::Comment(_) | Line::Open(_) => None,
            _ => {
                has_had_a_constraint = true;
                None
            }
        };
        let block = current.and_then(|name| blocks.get_mut(name)?.last_mut()).unwrap_or(&mut main);
        if block.line == 0 && row.is_some() {
            block.line = number;
        }
        block.rows.extend(row.cloned());
    }
    Ok((main, blocks))
}

impl Declarer<'_> {
    fn whole(&mut self, main: &Block) -> Result<Vec<Item>, Fault> {
        if main.rows.is_empty() {
            return fault("", "a spec starts with the format of the input, such as N on a line");
        }
        let items = self.rows(main, ROOT)?;
        let is_used = |name: &str| self.format_names().any(|part| part.as_name() == Some(name));
        if let Some((name, kinds)) = self.blocks.iter().find(|(name, _)| !is_used(name)) {
            self.line = kinds[0].line;
            return fault(name, format!("the format has no {name}_1 ... that this could describe"));
        }
        Ok(items)
    }

    fn format_names(&self) -> impl Iterator<Item = &Expr> {
        let rows = self.lines.iter().filter_map(|line| match line {
            Line::Row(row) => Some(row),
            _ => None,
        });
        rows.flat_map(Expr::descendants)
    }

    fn rows(&mut self, block: &Block, scope: ScopeId) -> Result<Vec<Item>, Fault> {
        let mut rows = Vec::new();
        for row in &block.rows {
            self.move_to_the_line_of(row, block.line);
            rows.push(self.fold_within(row)?);
        }
        if let Some(dots) = block.rows.iter().find(|row| row.parts[0].head == Head::Dots) {
            self.move_to_the_line_of(dots, block.line);
        }
        let rows = folded_without_dots(folded(&rows)?, &|item| self.is_a_list(item));
        self.line = block.line;
        self.items(&rows, scope)
    }

    fn move_to_the_line_of(&mut self, row: &Expr, earliest: usize) {
        let mut lines = (1..).zip(self.lines).skip(earliest - 1);
        let found = lines.find(|(_, line)| matches!(line, Line::Row(other) if other == row));
        self.line = found.map_or(earliest, |(number, _)| number);
    }

    /// Folds the letters of each word, and then the words.
    fn fold_within(&self, expr: &Expr) -> Result<Expr, Fault> {
        if !matches!(expr.head, Head::Row | Head::Word)
            || expr.parts.iter().all(|part| part.head == Head::Dots)
        {
            return Ok(expr.clone());
        }
        let parts: Vec<Expr> =
            expr.parts.iter().map(|part| self.fold_within(part)).collect::<Result<_, _>>()?;
        Ok(Expr::new(
            expr.head.clone(),
            folded_without_dots(folded(&parts)?, &|item| self.is_a_list(item)),
        ))
    }

    /// `A_1 A_2 A_3` is a list if some constraint speaks of `A_i`, or if it is a row of a grid.
    /// Otherwise it is three variables.
    fn is_a_list(&self, item: &Expr) -> bool {
        let constraints = self.lines.iter().filter_map(|line| match line {
            Line::Condition(expr) | Line::Properties { subjects: expr, .. } => Some(expr),
            _ => None,
        });
        let own = item.descendants();
        let has_a_letter = |name: &Expr| name.parts.iter().any(|part| part.as_name().is_some());
        let is_own =
            |name: &Expr| own.iter().any(|part| part.as_name().is_some() && part.head == name.head);
        let has_dots = |expr: &Expr| expr.descendants().iter().any(|part| part.head == Head::Dots);
        let speaks_of_it = |expr: &Expr| {
            expr.descendants()
                .into_iter()
                .any(|name| is_own(name) && (has_a_letter(name) || has_dots(expr)))
        };
        let is_in_a_grid = |part: &&Expr| {
            matches!(part.head, Head::Run(_)) || part.as_name().is_some() && part.parts.len() > 1
        };
        own.iter().any(is_in_a_grid) || constraints.into_iter().any(speaks_of_it)
    }

    /// For rows, and runs of rows.
    fn items(&mut self, rows: &[Expr], scope: ScopeId) -> Result<Vec<Item>, Fault> {
        let mut items = Vec::new();
        for row in rows {
            if row.head != Head::Row {
                items.push(self.run(row, scope, Self::items)?);
            } else if let Some((name, kinds)) = self.block_in(row) {
                items.extend(self.block(&name, &kinds, scope)?);
            } else {
                items.extend(self.words(&row.parts, scope)?);
                items.push(Item::LineEnd);
            }
        }
        Ok(items)
    }

    fn words(&mut self, words: &[Expr], scope: ScopeId) -> Result<Vec<Item>, Fault> {
        let mut items = Vec::new();
        for word in words {
            match &word.head {
                Head::Run(_) => items.push(self.run(word, scope, Self::words)?),
                Head::Word => {
                    items.extend([Item::Gap].into_iter().chain(self.letters(&word.parts, scope)?))
                }
                Head::Number(text) | Head::Text(text) => {
                    items.extend([Item::Gap, Item::Literal(text.clone())])
                }
                _ => items.extend([Item::Gap, Item::Field(self.variable(word, scope, false)?)]),
            }
        }
        Ok(items)
    }

    fn letters(&mut self, letters: &[Expr], scope: ScopeId) -> Result<Vec<Item>, Fault> {
        let item = |letter: &Expr| match letter.head {
            Head::Run(_) => self.run(letter, scope, Self::letters),
            _ => self.variable(letter, scope, true).map(Item::Field),
        };
        letters.iter().map(item).collect()
    }

    fn run(&mut self, run: &Expr, parent: ScopeId, declare: Declare<Self>) -> Result<Item, Fault> {
        let (index, extent, body) = match &run.head {
            Head::Run(index) => {
                let mut resolver = Resolver::in_the_format(&self.shape, parent, &self.indexes);
                let (first, last) = (resolver.term(&run.parts[0]), resolver.term(&run.parts[1]));
                self.move_to_a_mention_of(&run.parts[1]);
                (index, Extent::Counted { first: first?, last: last? }, &run.parts[2..])
            }
            Head::Until(index) => (
                index,
                Extent::Until(run.parts[0].parts.iter().map(literal).collect()),
                &run.parts[1..],
            ),
            _ => return fault(run, "this cannot be part of a format"),
        };
        let scope = self.scope(parent, extent)?;
        self.indexes.push((index.clone(), scope));
        let items = declare(self, body, scope)?;
        self.indexes.pop();
        Ok(Item::Rows(scope, items))
    }

    /// Moves to the first line from this one on that has `expr` as a name or a subscript.
    fn move_to_a_mention_of(&mut self, expr: &Expr) {
        let name = expr.descendants().into_iter().find_map(Expr::as_name);
        let mentions = |line: &Line| match line {
            Line::Row(row) | Line::Header(_, Some(row)) => {
                row.descendants().iter().any(|part| part.as_name() == name)
            }
            _ => false,
        };
        let later = self.lines.iter().skip(self.line - 1).position(mentions);
        self.line += later.filter(|_| name.is_some()).unwrap_or(0);
    }

    fn scope(&mut self, parent: ScopeId, extent: Extent) -> Result<ScopeId, Fault> {
        let id = self.shape.scopes.len();
        let path = [&self.shape.scopes[parent].path[..], &[id]].concat();
        if path.len() > DEEPEST_NESTING {
            return fault(
                "",
                format!("lists and blocks may be nested {DEEPEST_NESTING} deep at most"),
            );
        } else if id > MOST_VARIABLES {
            return fault(
                "",
                format!("a format may have {MOST_VARIABLES} lists and kinds at most"),
            );
        }
        let is_a_block = matches!(extent, Extent::Kind { .. });
        self.shape.scopes.push(Scope { parent, extent, path, is_a_block, line: self.line });
        Ok(id)
    }

    /// The name and the definitions of the block that a row such as `case_i` stands for.
    fn block_in(&self, row: &Expr) -> Option<(String, Vec<Block>)> {
        let [word] = &row.parts[..] else { return None };
        let name = word.as_name()?;
        Some((name.to_owned(), self.blocks.get(name)?.clone()))
    }

    fn block(&mut self, name: &str, kinds: &[Block], scope: ScopeId) -> Result<Vec<Item>, Fault> {
        if self.indexes.last().is_none_or(|(_, list)| *list != scope) {
            return fault(name, format!("a block must be repeated, as in {name}_1 ... {name}_T"));
        }
        self.shape.scopes[scope].is_a_block = true;
        let (outer_indexes, outer_line) = (std::mem::take(&mut self.indexes), self.line);
        if let Some(empty) = kinds.iter().find(|kind| kind.rows.is_empty()) {
            self.line = empty.line;
            return fault(name, format!("the rows of {name} must follow this line"));
        }
        let items = match kinds {
            [only] => self.rows(only, scope)?,
            _ => self.kinds(name, kinds, scope)?,
        };
        (self.indexes, self.line) = (outer_indexes, outer_line);
        Ok(items)
    }

    /// The first word of each kind becomes a variable with the block's name.
    fn kinds(&mut self, name: &str, kinds: &[Block], scope: ScopeId) -> Result<Vec<Item>, Fault> {
        let tags = Vec::from_iter(kinds.iter().map(|kind| &kind.rows[0].parts[0]));
        let tag = self.variable(&Expr::name(name), scope, false)?;
        let numbers: Option<Vec<i128>> = tags.iter().map(|tag| tag.as_integer()).collect();
        if numbers.is_none() {
            self.shape.variables[tag].kind = Kind::Text(None);
        }
        let mut items = vec![Item::Gap, Item::Field(tag)];
        for (place, kind) in kinds.iter().enumerate() {
            self.line = kind.line;
            let is_constant = matches!(tags[place].head, Head::Number(_) | Head::Text(_));
            if !is_constant
                || tags[..place].iter().any(|other| literal(other) == literal(tags[place]))
            {
                return fault(
                    tags[place],
                    format!(
                        "each kind of {name} must start with a number or a quoted word of its own"
                    ),
                );
            }
            let value = match &numbers {
                Some(numbers) => Value::integer(numbers[place]),
                None => Value::Text(Bytes::from(literal(tags[place]))),
            };
            let own_scope = self.scope(scope, Extent::Kind { tag, value })?;
            // The gap and the literal at its start are the tag, which has been read.
            let rest = self.rows(kind, own_scope)?.into_iter().skip(2).collect();
            items.push(Item::Rows(own_scope, rest));
        }
        Ok(items)
    }

    fn variable(
        &mut self,
        field: &Expr,
        scope: ScopeId,
        is_a_letter: bool,
    ) -> Result<VariableId, Fault> {
        let Some(base) = field.as_name() else {
            return fault(field, "only names may stand side by side");
        };
        self.move_to_a_mention_of(field);
        let indexes = Vec::from_iter(self.indexes.iter().map(|(index, _)| Expr::name(index)));
        // In a block, `x_i` is only the `x` of the i-th block.
        let is_plain = field.parts.is_empty() || scope != ROOT && field.parts == [Expr::name("i")];
        let name = if field.parts == indexes || indexes.is_empty() && is_plain {
            base.to_owned()
        } else if indexes.is_empty() {
            field.to_string()
        } else {
            return fault(
                base,
                format!("{base} needs one subscript for each list that it is in, the outer first"),
            );
        };
        let shape = &self.shape;
        let clashes = |other: &Variable| {
            let blocks = [shape.block_of(scope), shape.block_of(other.scope)];
            let is_visible =
                shape.is_within(blocks[0], blocks[1]) || shape.is_within(blocks[1], blocks[0]);
            other.name == name && other.rank == indexes.len() && is_visible
        };
        if shape.variables.iter().any(clashes) {
            return fault(base, format!("the format has {name} twice"));
        } else if shape.variables.len() == MOST_VARIABLES {
            return fault(base, format!("a format may have {MOST_VARIABLES} variables at most"));
        }
        let (rank, line) = (indexes.len(), self.line);
        self.shape.variables.push(Variable {
            name,
            rank,
            scope,
            kind: Kind::Integer,
            is_a_letter,
            line,
        });
        Ok(self.shape.variables.len() - 1)
    }
}

fn literal(word: &Expr) -> String {
    match &word.head {
        Head::Text(text) => text.clone(),
        _ => word.to_string(),
    }
}
