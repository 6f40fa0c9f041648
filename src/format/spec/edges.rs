//! Random graphs in their telling shapes: paths, stars, deep and bushy trees, with or without more edges.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::graph::Graph;
use crate::engine::seed::{Rng, pick_weighted};

/// The vertex that a vertex from 1 up hangs from.
type Parent = fn(i128, &mut Rng) -> i128;

/// Each comes after its weight.
const TREES: [(u32, Parent); 5] = [
    (5, |vertex, rng| rng.random_range(0..vertex)),
    (1, |vertex, _| vertex - 1),
    (1, |_, _| 0),
    (1, |vertex, _| (vertex - 1) / 2),
    (2, |vertex, rng| rng.random_range((vertex - 3).max(0)..vertex)),
];

/// How many random edges are drawn for each that is needed, before the graph is taken to be full.
const TRIES_FOR_AN_EDGE: usize = 40;

/// `count` edges between the vertices from 0 up to `vertices`, or nothing if there cannot be as many.
pub(super) fn random(
    graph: &Graph,
    vertices: i128,
    count: usize,
    rng: &mut Rng,
) -> Option<Vec<[i128; 2]>> {
    if vertices < 1 || graph.is_connected && vertices > count as i128 + 1 {
        return None;
    }
    let mut edges = Vec::new();
    if graph.is_connected || rng.random() {
        let parent = pick_weighted(&TREES, rng);
        edges.extend((1..vertices).take(count).map(|vertex| [parent(vertex, rng), vertex]));
    }
    let mut seen: HashSet<[i128; 2]> = edges.iter().map(|&edge| graph.key(edge)).collect();
    let wants_loops = graph.may_have_loops && !graph.is_ordered && (vertices == 1 || rng.random());
    for _ in 0..count * TRIES_FOR_AN_EDGE {
        if edges.len() == count {
            break;
        }
        let edge = [(); 2].map(|()| rng.random_range(0..vertices));
        let edge =
            if graph.is_ordered { [edge[0].min(edge[1]), edge[0].max(edge[1])] } else { edge };
        if (wants_loops || edge[0] != edge[1])
            && (seen.insert(graph.key(edge)) || graph.may_have_multi_edges)
        {
            edges.push(edge);
        }
    }
    if rng.random_ratio(3, 4) {
        disguise(&mut edges, graph, rng);
    }
    (edges.len() == count).then_some(edges)
}

/// Renames the vertices that have an edge, and shuffles the edges and their ends.
fn disguise(edges: &mut [[i128; 2]], graph: &Graph, rng: &mut Rng) {
    let mut used = edges.concat();
    used.sort_unstable();
    used.dedup();
    let mut names = used.clone();
    names.shuffle(rng);
    edges.shuffle(rng);
    for edge in edges {
        *edge = edge.map(|end| names[used.partition_point(|&other| other < end)]);
        if graph.is_ordered {
            edge.sort_unstable();
        } else if !graph.is_directed {
            edge.shuffle(rng);
        }
    }
}
