//! Slips in the rule that after a pop every puyo falls as far as it can.

use super::turn::*;
use twinsolve::internal::puyo::geometry::{self, Cells};
use twinsolve::puyo::{Board, Color};

/// A puyo that has gaps under it.
struct Faller {
    cell: Cells,
    /// The empty cells under it.
    holes: Cells,
}

pub(super) fn slips() -> Vec<Vec<Slip>> {
    let anywhere = || columns().chain([geometry::FIELD]);
    let hanging =
        by_place(|zone| falling(move |puyo| if puyo.cell & zone == 0 { Board::ROWS } else { 0 }));
    let short = pairs(anywhere(), 1..=10).map(|(zone, most)| {
        falling(move |puyo| if puyo.cell & zone == 0 { Board::ROWS } else { most })
    });
    let over_gaps = pairs(anywhere(), 2..=6).map(|(zone, gaps)| {
        hanging_if(move |puyo| {
            puyo.cell & zone != 0 && (puyo.holes & !(puyo.holes << 1)).count_ones() >= gaps
        })
    });
    let far_above = (1..=10)
        .map(|cells| hanging_if(move |puyo| puyo.cell.ilog2() - puyo.holes.ilog2() > cells));
    let landing =
        rows().map(|row| hanging_if(move |puyo| puyo.cell >> puyo.holes.count_ones() & row != 0));
    let copies = rows().chain(edges()).map(leaving_a_copy);
    let others = [
        short.collect(),
        over_gaps.collect(),
        far_above.collect(),
        landing.collect(),
        copies.collect(),
    ];
    hanging.into_iter().chain(others).collect()
}

/// A slip in which each puyo falls by no more than `most`.
fn falling(most: impl Fn(&Faller) -> usize + Sync + 'static) -> Slip {
    Box::new(move |turn| {
        let correct = turn.correct?;
        let before = turn.occupied & !turn.popping;
        let (mut after, mut filled) = (geometry::only(&turn.board, before), before);
        for column in columns() {
            let empty = column & !before;
            let grounded = (empty & empty.wrapping_neg()).wrapping_sub(1);
            for cell in geometry::each(column & before & !grounded) {
                let room = (column & (cell - 1) & !filled).count_ones();
                let free = (1..=room).take_while(|by| cell >> by & filled == 0).count();
                let landing = cell >> free.min(most(&Faller { cell, holes: empty & (cell - 1) }));
                let color = turn.colors.iter().take_while(|&cells| cells & cell == 0).count();
                after =
                    geometry::painted(&geometry::only(&after, !cell), landing, Color::ALL[color]);
                filled = filled & !cell | landing;
            }
        }
        Some(Played { after, ..correct })
    })
}

fn hanging_if(hangs: impl Fn(&Faller) -> bool + Sync + 'static) -> Slip {
    falling(move |puyo| if hangs(puyo) { 0 } else { Board::ROWS })
}

/// What falls from `zone` is not erased there.
fn leaving_a_copy(zone: Cells) -> Slip {
    Box::new(move |turn| {
        let correct = turn.correct?;
        let vacated = zone & !turn.popping & !occupied(&correct.after);
        Some(Played { after: geometry::overlaid(&correct.after, &turn.board, vacated), ..correct })
    })
}
