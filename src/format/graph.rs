//! Edges, as far as cutting them needs.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::parsed::Edge;

/// For each vertex, the nearest one that is kept. Merging each into that keeps a graph connected,
/// and a tree a tree.
pub(super) fn nearest_kept(edges: &[Edge], kept: &[bool]) -> Vec<Option<u32>> {
    let mut arcs: Vec<[u32; 2]> =
        edges.iter().flat_map(|&Edge { ends: [a, b], .. }| [[a, b], [b, a]]).collect();
    arcs.sort_unstable();
    let mut nearest: Vec<_> =
        (0..kept.len()).map(|vertex| kept[vertex].then_some(vertex as u32)).collect();
    let mut queue: VecDeque<u32> = nearest.iter().flatten().copied().collect();
    while let Some(vertex) = queue.pop_front() {
        let from_here = &arcs[arcs.partition_point(|arc| arc[0] < vertex)..];
        for &[_, next] in from_here.iter().take_while(|arc| arc[0] == vertex) {
            if nearest[next as usize].is_none() {
                nearest[next as usize] = nearest[vertex as usize];
                queue.push_back(next);
            }
        }
    }
    nearest
}

pub(super) fn is_connected(edges: &[Edge], vertices: usize) -> bool {
    let only_the_first: Vec<bool> = (0..vertices).map(|vertex| vertex == 0).collect();
    nearest_kept(edges, &only_the_first).iter().all(Option::is_some)
}

/// Whether no two edges join the same vertices, in either direction.
pub(super) fn is_simple(edges: &[Edge]) -> bool {
    let mut seen = FxHashSet::default();
    edges.iter().all(|&Edge { ends: [a, b], .. }| seen.insert([a.min(b), a.max(b)]))
}
