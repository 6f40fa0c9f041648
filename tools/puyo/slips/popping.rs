//! Slips in the rule that groups of four or more pop: whole, alone, and all at once.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::BTreeSet;

use super::turn::*;
use twinsolve::internal::puyo::geometry::{self, Cells, FIELD};

pub(super) fn slips() -> Vec<Vec<Slip>> {
    let kinds = [large_enough(), too_small(), whole(), alone(), at_once()];
    kinds.into_iter().flatten().collect()
}

/// The same for a group wherever it stands.
fn shape(group: Cells) -> Cells {
    group >> group.trailing_zeros()
}

fn shapes(size: usize) -> BTreeSet<Cells> {
    let larger = |group: Cells| {
        geometry::each(geometry::grown(group) & !group).map(move |cell| group | cell)
    };
    let groups = (1..size).fold(vec![geometry::cell(2, 5)], |groups, _| {
        groups.into_iter().flat_map(larger).collect()
    });
    groups.into_iter().map(shape).collect()
}

fn large_enough() -> Vec<Vec<Slip>> {
    let by_size = (4..=72).map(|size| sparing(move |_, group| group.count_ones() == size));
    let from_size = [5, 6, 8, 12, 16, 24, 32, 48, 64]
        .map(|size| sparing(move |_, group| group.count_ones() >= size));
    let by_shape = |size| {
        Vec::from_iter(
            shapes(size).into_iter().map(|spared| sparing(move |_, group| shape(group) == spared)),
        )
    };
    // A search comes to a cell twice only where the group has a loop.
    let loops = |group: Cells| {
        (group & group << 1).count_ones() + (group & group << 16).count_ones() + 1
            - group.count_ones()
    };
    let by_loops = (0..=55).map(|count| sparing(move |_, group| loops(group) == count));
    let from_loops = [1, 2, 4, 8, 16, 24, 32, 40, 48]
        .map(|count| sparing(move |_, group| loops(group) >= count));
    vec![
        by_size.collect(),
        from_size.into(),
        by_shape(4),
        by_shape(5),
        by_loops.collect(),
        from_loops.into(),
    ]
}

fn too_small() -> Vec<Vec<Slip>> {
    fn also(pops: impl Fn(Cells) -> bool + Sync + 'static) -> Slip {
        popping(move |turn| {
            turn.groups
                .iter()
                .filter(|&&group| pops(group))
                .fold(turn.popping, |all, group| all | group)
        })
    }
    let mut kinds =
        by_place(|zone| also(move |group| group.count_ones() == 3 && group & zone != 0));
    kinds.push(
        pairs(1..=2, edges())
            .map(|(size, zone)| also(move |group| group.count_ones() == size && group & zone != 0))
            .collect(),
    );
    kinds.push(
        shapes(3).into_iter().map(|popped| also(move |group| shape(group) == popped)).collect(),
    );
    kinds
}

fn whole() -> Vec<Vec<Slip>> {
    let mut kinds = by_place(|zone| of_each_group(move |_, group| group & !zone));
    let counts = Vec::from_iter((3..=12).chain([15, 16, 24, 32, 48, 64]));
    let only_first = |(order, count)| {
        of_each_group(move |_, group| {
            if group.count_ones() as usize <= count {
                group
            } else {
                in_order(order, group).take(count).sum()
            }
        })
    };
    let but_last = |order| {
        of_each_group(move |_, group| group - in_order(order, group).next_back().unwrap_or(0))
    };
    let but_with_neighbours = |count: u32| {
        of_each_group(move |_, group| {
            geometry::each(group)
                .filter(|&cell| (geometry::grown(cell) & group).count_ones() != 1 + count)
                .sum()
        })
    };
    kinds.push(pairs([0, 1], counts).map(only_first).collect());
    kinds.push((0..4).map(but_last).chain((1..=4).map(but_with_neighbours)).collect());
    kinds
}

/// Other puyos go with a group that pops.
fn alone() -> Vec<Vec<Slip>> {
    let beside =
        DIRECTIONS.map(mover).map(|step| of_each_group(move |_, group| group | step(group)));
    let at_an_edge = edges().into_iter().map(|zone| of_each_group(move |_, group| group | zone));
    let as_before = lines()
        .into_iter()
        .chain([FIELD])
        .map(|zone| of_each_group(move |turn, group| group | turn.popped_before & zone));
    let found_before = (1..=3).map(|count| {
        of_each_group(move |turn, group| {
            turn.groups.iter().rev().skip_while(|&&other| other != group).take(1 + count).sum()
        })
    });
    let of_its_color = of_each_group(|turn, group| color_at(&turn.colors, group));
    vec![
        beside.into_iter().chain(found_before).chain([of_its_color]).collect(),
        at_an_edge.collect(),
        as_before.collect(),
    ]
}

fn at_once() -> Vec<Vec<Slip>> {
    let sides = Vec::from_iter(pairs([Less, Equal, Greater], [Less, Equal, Greater]));
    let late = pairs(sides, Vec::from_iter(pairs([true, false], 0..3))).map(
        |(side, (is_same_color, third))| {
            sparing(move |turn, group| {
                let (x, y) = place(group);
                let is_so = |other| {
                    (x.cmp(&place(other).0), y.cmp(&place(other).1)) == side
                        && (color_at(&turn.colors, group) & other != 0) == is_same_color
                };
                y / 4 == third && turn.full_groups().any(is_so)
            })
        },
    );
    let only_some = (1..=12).map(|count| popping(move |turn| turn.full_groups().take(count).sum()));
    let with_skips =
        pairs(0..4, [1, 3, 6, 12, 24]).map(|(order, skipped)| skipping(order, skipped));
    let early_falls =
        pairs(0..4, [true, false]).map(|(order, looks_again)| falling_early(order, looks_again));
    vec![late.collect(), only_some.collect(), with_skips.collect(), early_falls.collect()]
}

/// After a pop the scan has lost its place, and goes on some cells past the group's last.
fn skipping(order: usize, skipped: usize) -> Slip {
    popping(move |turn| {
        let (mut popped, mut at) = (0, 0);
        while let Some(cell) = ORDERS[order].get(at) {
            at += 1;
            if cell & turn.popping & !popped != 0 {
                let group = flood(*cell, color_at(&turn.colors, *cell), geometry::grown);
                at = ORDERS[order].iter().rposition(|cell| cell & group != 0).unwrap_or(at)
                    + skipped;
                popped |= group;
            }
        }
        popped
    })
}

/// The puyos fall after each group. The scan then sees the new board, or erases at the old places.
fn falling_early(order: usize, looks_again: bool) -> Slip {
    Box::new(move |turn| {
        let (mut played, mut pending) = (turn.correct?, Vec::from_iter(turn.full_groups()));
        played.after = turn.board;
        for cell in &ORDERS[order] {
            if let Some(at) = pending.iter().position(|group| group & cell != 0) {
                played = removed(&played.after, pending.swap_remove(at))?;
                if looks_again {
                    pending = geometry::groups(&played.after)
                        .filter(|group| group.count_ones() >= 4)
                        .collect();
                }
            }
        }
        Some(played)
    })
}
