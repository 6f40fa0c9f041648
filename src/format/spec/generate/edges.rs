//! Random graphs in their telling shapes: paths, stars, brooms and balanced trees, with or without more edges.

use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::FxHashSet;

use crate::engine::seed::{Rng, pick_weighted};
use crate::format::spec::graph::{Edge, Graph};

/// The tree that a graph starts from.
#[derive(Clone, Copy)]
pub(super) enum TreeShape {
    Random,
    /// Each vertex hangs from one of the three before it.
    Deep,
    Path,
    Star,
    /// A path, with a star at its end.
    Broom,
    /// A path, with a leaf on each vertex.
    Caterpillar,
    Binary,
}

/// How many random edges are drawn for each that is needed, before the graph is taken to be full.
const TRIES_FOR_AN_EDGE: usize = 40;

impl TreeShape {
    pub fn any(rng: &mut Rng) -> TreeShape {
        use TreeShape::*;
        let shapes = [
            (6, Random),
            (2, Deep),
            (1, Path),
            (1, Star),
            (1, Broom),
            (1, Caterpillar),
            (1, Binary),
        ];
        pick_weighted(&shapes, rng)
    }

    /// The vertex that a vertex from 1 up hangs from.
    fn parent(self, vertex: u64, vertices: u64, rng: &mut Rng) -> u64 {
        match self {
            TreeShape::Random => rng.random_range(0..vertex),
            TreeShape::Deep => rng.random_range(vertex.saturating_sub(3)..vertex),
            TreeShape::Path => vertex - 1,
            TreeShape::Star => 0,
            TreeShape::Broom => (vertex - 1).min(vertices / 2),
            TreeShape::Caterpillar => (vertex - 1) & !1,
            TreeShape::Binary => (vertex - 1) / 2,
        }
    }
}

/// `count` edges between this many vertices, or nothing if there cannot be as many. Without a `shape`,
/// it has any, and is mostly disguised.
pub(super) fn random(
    graph: &Graph,
    vertices: u64,
    count: usize,
    shape: Option<TreeShape>,
    rng: &mut Rng,
) -> Option<Vec<Edge>> {
    if vertices < 1 || graph.is_connected && vertices > count as u64 + 1 {
        return None;
    }
    let mut edges = Vec::with_capacity(count);
    if graph.is_connected || shape.is_some() || rng.random() {
        let (shape, spanned) =
            (shape.unwrap_or_else(|| TreeShape::any(rng)), vertices.min(count as u64 + 1));
        edges.extend((1..spanned).map(|vertex| [shape.parent(vertex, spanned, rng), vertex]));
    }
    if edges.len() < count {
        add_edges(&mut edges, graph, vertices, count, rng);
    }
    if shape.is_none() && rng.random_ratio(3, 4) {
        disguise(&mut edges, graph, vertices, rng);
    }
    (edges.len() == count).then_some(edges)
}

fn add_edges(edges: &mut Vec<Edge>, graph: &Graph, vertices: u64, count: usize, rng: &mut Rng) {
    let wants_loops = graph.may_have_loops && !graph.is_ordered && (vertices == 1 || rng.random());
    let mut seen = FxHashSet::default();
    if !graph.may_have_multi_edges {
        seen.reserve(count);
        seen.extend(edges.iter().map(|&edge| graph.key(edge)));
    }
    let is_dense = !graph.may_have_multi_edges && vertices.saturating_pow(2) <= 4 * count as u64;
    // Random pairs would mostly be taken in a dense graph, so its edges are dealt from them all.
    let mut deck = Vec::new();
    if is_dense {
        deck.extend((0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to])));
        deck.shuffle(rng);
    }
    let mut next_pair = || match is_dense {
        true => deck.pop(),
        false => Some([(); 2].map(|()| rng.random_range(0..vertices))),
    };
    for _ in 0..count * TRIES_FOR_AN_EDGE {
        let Some([from, to]) = next_pair().filter(|_| edges.len() < count) else { break };
        let edge = if graph.is_ordered { [from.min(to), from.max(to)] } else { [from, to] };
        if (wants_loops || from != to)
            && (graph.may_have_multi_edges || seen.insert(graph.key(edge)))
        {
            edges.push(edge);
        }
    }
}

/// Renames the first vertices, which are those of the tree, and shuffles the edges and their ends.
fn disguise(edges: &mut [Edge], graph: &Graph, vertices: u64, rng: &mut Rng) {
    let mut names = Vec::from_iter(0..vertices.min(2 * edges.len() as u64 + 1));
    names.shuffle(rng);
    edges.shuffle(rng);
    for edge in edges {
        let [from, to] = edge.map(|end| names.get(end as usize).copied().unwrap_or(end));
        let is_turned =
            if graph.is_ordered { from > to } else { !graph.is_directed && rng.random() };
        *edge = if is_turned { [to, from] } else { [from, to] };
    }
}
