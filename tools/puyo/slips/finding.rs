//! Slips in the rule that touching puyos of one colour are a group.

use super::turn::*;
use twinsolve::internal::puyo::geometry::{self, Cells, FIELD};
use twinsolve::puyo::Color;

pub(super) fn slips() -> Vec<Vec<Slip>> {
    let kinds = [unseen_cells(), unseen_groups(), missed_links(), false_links(), colors()];
    kinds.into_iter().flatten().collect()
}

fn blind(cells: impl Fn(&Turn) -> Cells + Sync + 'static) -> Slip {
    popping(move |turn| match cells(turn) & turn.popping {
        0 => turn.popping,
        unseen => geometry::popping(&geometry::only(&turn.board, !unseen)),
    })
}

/// Always, or because marks are left from an earlier step.
fn unseen_cells() -> Vec<Vec<Slip>> {
    let mut kinds = by_place(|zone| blind(move |_| zone));
    kinds.extend(by_place(|zone| blind(move |turn| if turn.number > 0 { zone } else { 0 })));
    kinds.push(
        lines().into_iter().map(|zone| blind(move |turn| turn.popped_before & zone)).collect(),
    );
    kinds
}

/// The scan does not start a search from the cell that would find the group, or ends early.
fn unseen_groups() -> Vec<Vec<Slip>> {
    let mut kinds = by_place(|zone| {
        sparing(move |_, group| in_order(0, group).next().is_some_and(|first| first & zone != 0))
    });
    kinds.extend(by_place(|zone| {
        sparing(move |_, group| in_order(0, group).next_back().is_some_and(|last| last & zone != 0))
    }));
    kinds.push(
        lines().into_iter().map(|zone| sparing(move |_, group| group & !zone == 0)).collect(),
    );
    let ends_early = |(by_rows, least): (bool, u32)| {
        let lines = if by_rows { Vec::from_iter(rows()) } else { columns().collect() };
        sparing(move |turn, group| {
            let is_filled = |line: &&Cells| (*line & turn.occupied).count_ones() >= least;
            lines.iter().take_while(is_filled).all(|line| line & group == 0)
        })
    };
    kinds.push(pairs([true, false], 1..=3).map(ends_early).collect());
    kinds
}

/// A search whose links go one way. What it finds depends on where it starts, and on whether the
/// cells of too small a group stay marked.
fn searching(
    order: usize,
    keeps_marks: bool,
    reach: impl Fn(Cells) -> Cells + Sync + 'static,
) -> Slip {
    popping(move |turn| {
        let starts = turn.colors.iter().map(|&same| same & (reach(same) | geometry::grown(same)));
        let (mut marked, mut popped) = (0, 0);
        for start in in_order(order, starts.sum()) {
            if start & marked == 0 {
                let group = flood(start, color_at(&turn.colors, start) & !marked, &reach);
                popped |= if group.count_ones() >= 4 { group } else { 0 };
                marked = if keeps_marks { marked | group } else { popped };
            }
        }
        popped
    })
}

/// The neighbours of some cells, but for the link in one direction from `zone`.
fn lacking(missed: Offset, zone: Cells) -> impl Fn(Cells) -> Cells + Copy {
    let ways = DIRECTIONS.map(|way| (mover(way), if way == missed { !zone } else { FIELD }));
    move |cells| ways.iter().fold(0, |all, (step, from)| all | step(cells & from))
}

fn missed_links() -> Vec<Vec<Slip>> {
    let everywhere = pairs(DIRECTIONS, Vec::from_iter(pairs(0..4, [true, false])))
        .map(|(way, (order, keeps_marks))| searching(order, keeps_marks, lacking(way, FIELD)));
    let from =
        |zones| pairs(DIRECTIONS, zones).map(|(way, zone)| searching(0, true, lacking(way, zone)));
    let into_edges = pairs(DIRECTIONS, edges())
        .map(|(way, edge)| searching(0, true, lacking(way, mover((-way.0, -way.1))(edge))));
    let one_link =
        pairs([(0, 1), (1, 0)], Vec::from_iter(geometry::each(FIELD))).map(|(way, cell)| {
            let ends = cell | mover(way)(cell);
            of_each_group(move |_, group| {
                if group & ends != ends {
                    return group;
                }
                let reach = |cells: Cells| {
                    geometry::grown(cells & !ends) | geometry::grown(cells & ends) & !ends
                };
                let parts = geometry::each(ends).map(|end| flood(end, group, reach));
                parts.filter(|part| part.count_ones() >= 4).fold(0, |all, part| all | part)
            })
        });
    vec![everywhere.collect(), from(lines()).collect(), into_edges.collect(), one_link.collect()]
}

/// A link across a corner, over a cell or round an edge: beside the right ones, or in place of one.
fn false_links() -> Vec<Vec<Slip>> {
    let both_ways =
        |offsets: &[Offset]| Vec::from_iter(offsets.iter().flat_map(|&(x, y)| [(x, y), (-x, -y)]));
    let near = both_ways(&[(1, 1), (1, -1), (2, 0), (0, 2)]);
    let round = both_ways(&[(5, 0), (5, 1), (5, -1), (0, 11), (1, 11), (1, -11)]);
    let extra = |(offset, order)| {
        let step = mover(offset);
        searching(order, true, move |cells| geometry::grown(cells) | step(cells))
    };
    let in_place = |(way, offset): (Offset, Offset)| {
        let (others, step) = (lacking(way, FIELD), mover(offset));
        let is_near = way.0.abs_diff(offset.0) + way.1.abs_diff(offset.1) == 1;
        is_near.then(|| searching(0, true, move |cells| others(cells) | step(cells)))
    };
    vec![
        pairs(DIRECTIONS, near.clone()).filter_map(in_place).collect(),
        pairs(near, 0..2).map(extra).collect(),
        pairs(round, 0..2).map(extra).collect(),
    ]
}

fn colors() -> Vec<Vec<Slip>> {
    let confused = pairs(0..5, 0..5).filter(|(one, other)| one < other).map(|(one, other)| {
        popping(move |turn| {
            geometry::popping(&geometry::painted(&turn.board, turn.colors[one], Color::ALL[other]))
        })
    });
    let unknown = (0..5).map(|color| blind(move |turn| turn.colors[color]));
    vec![confused.chain(unknown).collect()]
}
