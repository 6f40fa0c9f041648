//! Boards with deliberate structure.
//!
//! The families describe the game, not known bugs: what pops, how it is shaped, where it stands and
//! how things then fall.

use super::backwards::{self, any_cell, one_step_earlier, polyomino};
use super::geometry::{self, Cells, FIELD};
use crate::games::dice::Dice;
use crate::puyo::{Board, Color};

const ATTEMPTS: usize = 24;

pub(super) const FAMILIES: usize = 24;

pub(super) fn palette(dice: &mut impl Dice) -> [Color; 5] {
    let mut palette = Color::ALL;
    dice.shuffle(&mut palette);
    palette
}

pub(super) fn board(family: usize, dice: &mut impl Dice) -> Board {
    let palette = palette(dice);
    let some_colors = &palette[..dice.pick(&[2, 3, 3, 4, 4, 5, 5, 1])];
    let board = match family {
        0 | 8 => small_heap(&palette[..dice.between(2..=3)], dice),
        1 | 9 => chain(Board::EMPTY, dice.between(1..=4), &palette[..dice.between(2..=5)], dice),
        2 | 17 => one_shape(dice.pick(&[3, 4, 4, 4, 4, 5, 5, 6]), palette, dice),
        3 | 11 => long_chain(palette, dice),
        4 => heap([(); 6].map(|()| dice.between(0..=Board::ROWS)), some_colors, dice),
        5 => towers(some_colors, dice),
        6 | 14 => floating(&palette[..dice.between(2..=5)], dice),
        7 => chain(rubble(&palette, dice), dice.between(1..=6), &palette, dice),
        10 => one_shape(dice.between(6..=24), palette, dice),
        18 => one_shape(dice.between(25..=72), palette, dice),
        20 => patchwork(&palette[..dice.between(3..=5)], dice),
        21 => many_at_once(&palette, dice),
        22 => comb(palette, dice),
        23 => flooded(palette, dice),
        12 => heap([Board::ROWS; 6], some_colors, dice),
        13 => near_misses(palette, dice),
        16 | 19 => raised(
            &chain(Board::EMPTY, dice.between(1..=3), &palette[..3], dice),
            &palette[3..],
            dice,
        ),
        _ => topped_up(&chain(Board::EMPTY, dice.between(1..=5), &palette, dice), &palette, dice),
    };
    if dice.one_in(2) { geometry::mirrored(&board) } else { board }
}

/// The board in other colours, perhaps mirrored, and often with a step more or fewer.
pub(super) fn varied(board: &Board, dice: &mut impl Dice) -> Board {
    let palette = palette(dice);
    let board = geometry::recolored(board, palette);
    let board = if dice.one_in(2) { geometry::mirrored(&board) } else { board };
    match dice.below(6) {
        0 => geometry::stepped(&board),
        1 => chain(geometry::stepped(&board), 1, &palette, dice),
        2 => topped_up(&board, &palette, dice),
        _ => board,
    }
}

/// Random column heights and five random colours.
pub(super) fn uniform(dice: &mut impl Dice) -> Board {
    heap([(); 6].map(|()| dice.between(0..=Board::ROWS)), &Color::ALL, dice)
}

fn columns(heights: [usize; 6]) -> Cells {
    (0..Board::COLUMNS)
        .map(|column| geometry::cell(column, heights[column]) - geometry::cell(column, 0))
        .sum()
}

fn scattered(board: Board, cells: Cells, palette: &[Color], dice: &mut impl Dice) -> Board {
    geometry::each(cells)
        .fold(board, |board, cell| geometry::painted(&board, cell, dice.pick(palette)))
}

fn heap(heights: [usize; 6], palette: &[Color], dice: &mut impl Dice) -> Board {
    scattered(Board::EMPTY, columns(heights), palette, dice)
}

/// A few puyos in a few columns: the cases that a person can read.
fn small_heap(palette: &[Color], dice: &mut impl Dice) -> Board {
    let (width, tallest) = (dice.between(1..=Board::COLUMNS), dice.between(3..=6));
    let first = dice.between(0..=Board::COLUMNS - width);
    let used = first..first + width;
    heap(
        [0, 1, 2, 3, 4, 5]
            .map(|column| if used.contains(&column) { dice.between(0..=tallest) } else { 0 }),
        palette,
        dice,
    )
}

/// Tall columns of short runs, so that one column loses several stretches at once.
fn towers(palette: &[Color], dice: &mut impl Dice) -> Board {
    let mut board = Board::EMPTY;
    let mut column = dice.below(Board::COLUMNS);
    for _ in 0..dice.between(1..=3) {
        let (mut level, height) = (0, Board::ROWS - dice.pick(&[0, 0, 1, 3]));
        while level < height {
            let top = (level + dice.pick(&[1, 1, 1, 2, 2, 3, 4, 5])).min(height);
            let run = geometry::cell(column, top) - geometry::cell(column, level);
            board = geometry::painted(&board, run, dice.pick(palette));
            level = top;
        }
        column = (column + 1) % Board::COLUMNS;
    }
    board
}

/// Fills `cells` with puyos that do not touch their own colour, where the palette allows.
fn padded(board: &Board, cells: Cells, palette: &[Color], dice: &mut impl Dice) -> Board {
    geometry::each(cells & !board.occupied()).fold(*board, |board, cell| {
        geometry::painted(&board, cell, lonely_color(&board, cell, palette, dice))
    })
}

fn lonely_color(board: &Board, cells: Cells, palette: &[Color], dice: &mut impl Dice) -> Color {
    let first = dice.below(palette.len());
    let mut colors = (0..palette.len()).map(|turn| palette[(first + turn) % palette.len()]);
    let is_absent = |&color: &Color| geometry::cells_of(board, color) & geometry::grown(cells) == 0;
    colors.find(is_absent).unwrap_or(palette[first])
}

/// Puyos that do not pop, for a chain to be built in.
fn rubble(palette: &[Color], dice: &mut impl Dice) -> Board {
    padded(&Board::EMPTY, columns([(); 6].map(|()| dice.between(0..=7))), palette, dice)
}

/// Piles puyos on some columns, often to the top.
fn topped_up(board: &Board, palette: &[Color], dice: &mut impl Dice) -> Board {
    let heights = [(); 6].map(|()| dice.between(0..=2 * Board::ROWS).min(Board::ROWS));
    padded(board, columns(heights), palette, dice)
}

/// Holds up `board`'s floating puyos with others.
fn propped(board: &Board, palette: &[Color], dice: &mut impl Dice) -> Board {
    let heights = board.heights();
    padded(board, columns(heights), palette, dice)
}

/// The board on a pedestal, so that it reaches the top row.
fn raised(board: &Board, palette: &[Color], dice: &mut impl Dice) -> Board {
    let lift = Board::ROWS - geometry::tallest(board);
    propped(&Board { planes: board.planes.map(|plane| plane << lift) }, palette, dice)
}

/// Cells are chosen near the edges as often as elsewhere, since that is where bounds go wrong.
fn somewhere(dice: &mut impl Dice) -> Cells {
    let level = [0, Board::ROWS - 1, dice.between(0..=2), dice.below(Board::ROWS)];
    geometry::cell(dice.below(Board::COLUMNS), dice.pick(&level))
}

/// One group, a blob or a winding line, on which alone the answer depends.
fn one_shape(size: usize, palette: [Color; 5], dice: &mut impl Dice) -> Board {
    let mut shape = somewhere(dice);
    if dice.one_in(3) {
        let mut head = shape;
        for _ in 1..size {
            head = any_cell(geometry::grown(head) & !geometry::grown(shape - head) & !shape, dice);
            shape |= head;
        }
    } else {
        shape = polyomino(shape, size, FIELD, dice);
    }
    propped(&geometry::painted(&Board::EMPTY, shape, palette[0]), &palette[1..], dice)
}

/// Many groups of one colour that are just too small, and so pop only under wrong rules.
fn near_misses(palette: [Color; 5], dice: &mut impl Dice) -> Board {
    let mut taken = 0;
    for _ in 0..dice.between(2..=16) {
        let room = FIELD & !geometry::grown(taken);
        taken |= polyomino(somewhere(dice) & room, dice.pick(&[2, 3, 3]), room, dice);
    }
    propped(&geometry::painted(&Board::EMPTY, taken, palette[0]), &palette[1..], dice)
}

/// A field cut into small patches, of which many pop at once, in any arrangement.
fn patchwork(palette: &[Color], dice: &mut impl Dice) -> Board {
    let field = columns([(); 6].map(|()| dice.between(4..=2 * Board::ROWS).min(Board::ROWS)));
    let largest = dice.between(4..=7);
    geometry::each(field).fold(Board::EMPTY, |board, start| {
        let room = field & !board.occupied();
        if start & room == 0 {
            return board;
        }
        let patch = polyomino(start, dice.pick(&[1, 3, 4, 4, largest]), room, dice);
        geometry::painted(&board, patch, lonely_color(&board, patch, palette, dice))
    })
}

/// A chain whose first step has as many groups as fit.
fn many_at_once(palette: &[Color], dice: &mut impl Dice) -> Board {
    let later = chain(Board::EMPTY, dice.between(1..=4), palette, dice);
    let groups = [4; 6];
    (2..=dice.between(2..=groups.len()))
        .rev()
        .find_map(|count| one_step_earlier(&later, &groups[..count], palette, ATTEMPTS, dice))
        .unwrap_or(later)
}

/// A chain with one group of `palette[0]` pushed into it, which has to go before the chain can go on.
fn wedged(wedge: Cells, palette: [Color; 5], dice: &mut impl Dice) -> Board {
    let later = chain(Board::EMPTY, dice.between(1..=4), &palette[1..], dice);
    let board = geometry::painted(&geometry::opened(&later, wedge), wedge, palette[0]);
    propped(&board, &palette[1..], dice)
}

/// A column with teeth, which leave many gaps in the columns beside it.
fn comb(palette: [Color; 5], dice: &mut impl Dice) -> Board {
    let (column, height) = (dice.below(Board::COLUMNS), dice.between(5..=Board::ROWS));
    let spine = geometry::cell(column, height) - geometry::cell(column, 0);
    let levels = geometry::BOTTOM_ROW * dice.pick(&[0x555, 0xaaa, 0x249, 0x492, 0x5ad, 0xb6d]);
    let teeth =
        (0..dice.between(1..=3)).fold(spine & levels, |teeth, _| geometry::grown(teeth) & levels);
    wedged(spine | teeth, palette, dice)
}

/// A chain in and around a huge group.
fn flooded(palette: [Color; 5], dice: &mut impl Dice) -> Board {
    let start = geometry::cell(dice.below(Board::COLUMNS), 0);
    wedged(polyomino(start, dice.between(8..=64), FIELD, dice), palette, dice)
}

/// Puts up to `steps` steps before `board`. Some have larger groups, or several.
fn chain(mut board: Board, steps: usize, palette: &[Color], dice: &mut impl Dice) -> Board {
    for _ in 0..steps {
        let sizes = [(); 3].map(|()| dice.pick(&[4, 4, 4, 4, 5, 5, 6, 7]));
        let sizes = &sizes[..dice.pick(&[1, 1, 1, 2, 2, 3])];
        board = one_step_earlier(&board, sizes, palette, ATTEMPTS / 2, dice)
            .or_else(|| one_step_earlier(&board, &[4], palette, ATTEMPTS, dice))
            .unwrap_or(board);
    }
    board
}

/// The tail of a stored chain, recoloured, with a new first step or other puyos on top.
fn long_chain(palette: [Color; 5], dice: &mut impl Dice) -> Board {
    let stored = geometry::recolored(&dice.pick(&backwards::LONGEST), palette);
    let tail = (0..dice.below(14)).fold(stored, |board, _| geometry::stepped(&board));
    match dice.below(4) {
        0 => tail,
        1 => topped_up(&tail, &palette, dice),
        _ => chain(tail, 1, &palette, dice),
    }
}

/// Boards that the judge never sends: a cloud of puyos, or a chain with gaps pushed into it.
fn floating(palette: &[Color], dice: &mut impl Dice) -> Board {
    if dice.one_in(3) {
        let density = dice.between(1..=7);
        let cloud = geometry::each(FIELD).filter(|_| dice.below(8) < density).sum();
        return scattered(Board::EMPTY, cloud, palette, dice);
    }
    let board = chain(Board::EMPTY, dice.between(1..=4), palette, dice);
    let mut lifted = board;
    for _ in 0..dice.between(1..=3) {
        let under = any_cell(lifted.occupied(), dice);
        for _ in 0..dice.pick(&[1, 1, 2, 5, 11]) {
            let higher = geometry::opened(&lifted, under);
            lifted = if higher.count() == board.count() { higher } else { lifted };
        }
    }
    lifted
}
