//! Two columns of a list as the edges of a graph.

use rustc_hash::FxHashSet;

use super::error::{Fault, fault};
use super::shape::{Kind, Shape};
use super::syntax::GraphProperty;
use super::term::{Binary, ScopeId, Term, VariableId};

/// Its two ends, as vertices that are numbered from 0.
pub(super) type Edge = [u64; 2];

pub(super) struct Graph {
    /// The list of edges.
    pub edges: ScopeId,
    pub ends: [VariableId; 2],
    /// The first and the last vertex, which are the bounds on the ends.
    pub vertices: [Term; 2],
    /// Whether the lower end of each edge must come first.
    pub is_ordered: bool,
    pub is_directed: bool,
    pub is_connected: bool,
    pub is_a_tree: bool,
    pub may_have_loops: bool,
    pub may_have_multi_edges: bool,
}

impl Graph {
    /// `tests` are the conditions of the spec that have no guard.
    pub fn new(
        shape: &Shape,
        names: &[String; 2],
        properties: &[GraphProperty],
        tests: &[&Term],
    ) -> Result<Graph, Fault> {
        let column = |name: &String| {
            let found = shape
                .variables
                .iter()
                .position(|own| own.name == *name && own.rank > 0 && own.kind == Kind::Integer);
            found.map_or_else(
                || fault(name, format!("the format has no list of integers {name}")),
                Ok,
            )
        };
        let ends = [column(&names[0])?, column(&names[1])?];
        let edges = shape.variables[ends[0]].scope;
        if shape.variables[ends[1]].scope != edges || ends[0] == ends[1] {
            return fault(&names[1], "the two ends of an edge must be two variables in one list");
        }
        let cells = ends.map(|end| Term::Cell(shape.own_cell(end)));
        let (Some(first), Some(last)) =
            (common_bound(shape, tests, &cells, false), common_bound(shape, tests, &cells, true))
        else {
            let [from, to] = names;
            return fault(
                from,
                format!(
                    "the vertices are not known. Add bounds, such as 1 <= {from}_i, {to}_i <= N"
                ),
            );
        };

        let has = |property| properties.contains(&property);
        let (is_a_tree, is_directed) = (has(GraphProperty::Tree), has(GraphProperty::Directed));
        let is_connected = is_a_tree || has(GraphProperty::Connected);
        if is_directed && is_connected {
            return fault("directed", "only an undirected graph can be a tree, or connected");
        }
        let is_simple = is_a_tree || has(GraphProperty::Simple);
        let orders = |test: &&Term| matches!(test.as_binary(), Some((Binary::Less | Binary::AtMost, from, to)) if [from, to] == [&cells[0], &cells[1]]);
        Ok(Graph {
            edges,
            ends,
            vertices: [first, last],
            is_ordered: tests.iter().any(orders),
            is_directed,
            is_connected,
            is_a_tree,
            may_have_loops: !is_simple && !has(GraphProperty::NoLoops),
            may_have_multi_edges: !is_simple && !has(GraphProperty::NoMultiEdges),
        })
    }

    /// The same for both directions of an undirected edge.
    pub fn key(&self, [from, to]: Edge) -> Edge {
        if self.is_directed { [from, to] } else { [from.min(to), from.max(to)] }
    }

    /// What is wrong with these edges.
    pub fn flaw(&self, vertices: i128, edges: &[Edge]) -> Option<&'static str> {
        let count = edges.len() as i128;
        let is_connected =
            || count + 1 >= vertices && components(vertices.max(0) as usize, edges) <= 1;
        let has_a_repeat = || {
            let mut seen = FxHashSet::default();
            seen.reserve(edges.len());
            !edges.iter().all(|&edge| seen.insert(self.key(edge)))
        };
        if edges.as_flattened().iter().any(|&end| i128::from(end) >= vertices || end == u64::MAX) {
            Some("an edge ends at no vertex")
        } else if self.is_connected && count + 1 == vertices && is_connected() {
            // A tree has none of the other flaws.
            None
        } else if !self.may_have_loops && edges.iter().any(|[from, to]| from == to) {
            Some("an edge is a loop")
        } else if !self.may_have_multi_edges && has_a_repeat() {
            Some("an edge is repeated")
        } else if self.is_connected && !is_connected() {
            Some("the graph is not connected")
        } else if self.is_a_tree {
            Some("the graph has a cycle")
        } else {
            None
        }
    }
}

/// The loosest bound on the two ends, if both have one and they differ by a constant at most.
fn common_bound(shape: &Shape, tests: &[&Term], cells: &[Term; 2], is_upper: bool) -> Option<Term> {
    let bound_on = |cell: &Term| {
        tests.iter().find_map(|test| {
            let (operator @ (Binary::Less | Binary::AtMost), left, right) = test.as_binary()?
            else {
                return None;
            };
            let (own, bound) = if is_upper { (left, right) } else { (right, left) };
            let is_fixed = bound.descendants().iter().all(|part| match part {
                Term::Cell(cell) => shape.variables[cell.variable].rank == 0,
                Term::Index(index) => shape.scopes[index.scope].is_a_block,
                _ => true,
            });
            let (base, offset) = bound.as_offset();
            let step = i128::from(operator == Binary::Less);
            (own == cell && is_fixed)
                .then_some((base, if is_upper { offset - step } else { offset + step }))
        })
    };
    let ((base, first), (other_base, second)) = (bound_on(&cells[0])?, bound_on(&cells[1])?);
    let offset = Term::integer(if is_upper { first.max(second) } else { first.min(second) });
    (base == other_base)
        .then(|| Term::binary(Binary::Add, base.cloned().unwrap_or(Term::integer(0)), offset))
}

fn components(vertices: usize, edges: &[Edge]) -> usize {
    let (mut parents, mut components) = (Vec::from_iter(0..vertices), vertices);
    for edge in edges {
        let [from, to] = edge.map(|end| {
            let mut vertex = end as usize;
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        });
        components -= usize::from(from != to);
        // The lower root stays, or a star would become a path.
        parents[from.max(to)] = from.min(to);
    }
    components
}
