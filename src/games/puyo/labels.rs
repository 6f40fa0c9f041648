//! What kind of board a case is, for the counts in a report.

use super::{Chain, geometry};
use crate::Label;
use crate::puyo::{Board, Color};

const TALL: usize = 10;
const HUGE: u32 = 16;

pub(super) fn labels(board: &Board, expected: &Chain) -> Vec<Label> {
    let top_row = geometry::BOTTOM_ROW << (Board::ROWS - 1);
    let (mut several, mut huge, mut top_pops) = (false, false, false);
    for popped in expected.links.iter().flatten().filter_map(|link| link.popped) {
        top_pops |= popped.occupied() & top_row != 0;
        if popped.count() >= 8 {
            several |= geometry::groups(&popped).count() > 1;
            huge |= geometry::groups(&popped).any(|group| group.count_ones() >= HUGE);
        }
    }
    let colors = Color::ALL.into_iter().filter(|&color| geometry::cells_of(board, color) != 0);
    let levels = [
        Label::level("chain", expected.count as u32),
        Label::level("colours", colors.count() as u32),
    ];
    let flags = [
        ("floating", !board.is_settled()),
        ("full-board", board.occupied() == geometry::FIELD),
        ("huge-group", huge),
        ("several-groups", several),
        ("tall-column", geometry::tallest(board) >= TALL),
        ("top-row", board.occupied() & top_row != 0),
        ("top-row-pops", top_pops),
    ];
    let raised = flags.into_iter().filter_map(|(name, raised)| raised.then_some(Label::flag(name)));
    levels.into_iter().chain(raised).collect()
}
