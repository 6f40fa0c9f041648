//! Boards with deliberate structure.
//!
//! The families describe the game, not known bugs: what pops, how it is shaped, where it stands and
//! how things then fall.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::backwards::{self, any_cell, one_step_earlier, polyomino};
use super::geometry::{self, Cells, FIELD};
use crate::engine::seed::with_bytes;
use crate::games::choose::Choose;
use crate::games::decks::Decks;
use crate::puyo::{Board, Color};

use Family::*;

static DECKS: LazyLock<Decks<Board>> = LazyLock::new(|| Decks::new(include_str!("decks.txt")));

/// How often to try to put one more step before a chain.
const ATTEMPTS: usize = 24;

// Each value in these lists is picked as often as it is listed.
const COLOR_COUNTS: [usize; 8] = [2, 3, 3, 4, 4, 5, 5, 1];
const SMALL_GROUP_SIZES: [usize; 8] = [3, 4, 4, 4, 4, 5, 5, 6];
const POPPING_GROUP_SIZES: [usize; 8] = [4, 4, 4, 4, 5, 5, 6, 7];
const NEAR_MISS_SIZES: [usize; 3] = [2, 3, 3];
const GROUPS_IN_A_STEP: [usize; 6] = [1, 1, 1, 2, 2, 3];
const RUN_LENGTHS: [usize; 8] = [1, 1, 1, 2, 2, 3, 4, 5];
const ROOM_ABOVE_A_TOWER: [usize; 4] = [0, 0, 1, 3];
const GAP_HEIGHTS: [usize; 5] = [1, 1, 2, 5, 11];
/// The levels at which a comb has teeth, a bit for each.
const TOOTH_PATTERNS: [Cells; 6] = [0x555, 0xaaa, 0x249, 0x492, 0x5ad, 0xb6d];

#[derive(Clone, Copy)]
pub enum Family {
    SmallHeap,
    Heap,
    FullHeap,
    Towers,
    Floating,
    SmallGroup,
    LargeGroup,
    HugeGroup,
    NearMisses,
    Patchwork,
    ShortChain,
    LongChain,
    ChainInRubble,
    BuriedChain,
    RaisedChain,
    ManyAtOnce,
    Comb,
    Flooded,
}

/// Consecutive cases take these in turn. A family that is listed twice is twice as common.
pub const FAMILIES: [Family; 24] = [
    SmallHeap,
    ShortChain,
    SmallGroup,
    LongChain,
    Heap,
    Towers,
    Floating,
    ChainInRubble,
    SmallHeap,
    ShortChain,
    LargeGroup,
    LongChain,
    FullHeap,
    NearMisses,
    Floating,
    BuriedChain,
    RaisedChain,
    SmallGroup,
    HugeGroup,
    RaisedChain,
    Patchwork,
    ManyAtOnce,
    Comb,
    Flooded,
];

/// The seed's deck. All its boards get the same new colours, so that it catches as much as before.
pub(super) fn deck(seed: u64) -> Vec<Board> {
    let palette = with_bytes(seed, u64::MAX, |bytes| palette(bytes));
    DECKS.deck(seed).iter().map(|board| geometry::recolored(board, palette)).collect()
}

/// A new board, or one time in three a board from a deck with a change. On most new boards a wrong
/// solver still comes to the right count.
pub(super) fn board(bytes: &mut impl Choose) -> Board {
    let turn = bytes.below(FAMILIES.len() * 3 / 2);
    match turn % 3 {
        2 => varied(&DECKS.any_case(bytes), bytes),
        _ => new_board(FAMILIES[turn - turn / 3], bytes),
    }
}

fn palette(bytes: &mut impl Choose) -> [Color; 5] {
    let mut palette = Color::ALL;
    bytes.shuffle(&mut palette);
    palette
}

pub fn new_board(family: Family, bytes: &mut impl Choose) -> Board {
    let palette = palette(bytes);
    let some_colors = &palette[..bytes.pick(&COLOR_COUNTS)];
    let board = match family {
        SmallHeap => small_heap(&palette[..bytes.between(2..=3)], bytes),
        Heap => heap(any_heights(0..=Board::ROWS, bytes), some_colors, bytes),
        FullHeap => heap([Board::ROWS; 6], some_colors, bytes),
        Towers => towers(some_colors, bytes),
        Floating => floating(&palette[..bytes.between(2..=5)], bytes),
        SmallGroup => one_shape(bytes.pick(&SMALL_GROUP_SIZES), palette, bytes),
        LargeGroup => one_shape(bytes.between(6..=24), palette, bytes),
        HugeGroup => one_shape(bytes.between(25..=72), palette, bytes),
        NearMisses => near_misses(palette, bytes),
        Patchwork => patchwork(&palette[..bytes.between(3..=5)], bytes),
        ShortChain => {
            chain(Board::EMPTY, bytes.between(1..=4), &palette[..bytes.between(2..=5)], bytes)
        }
        LongChain => long_chain(palette, bytes),
        ChainInRubble => chain(rubble(&palette, bytes), bytes.between(1..=6), &palette, bytes),
        BuriedChain => {
            topped_up(&chain(Board::EMPTY, bytes.between(1..=5), &palette, bytes), &palette, bytes)
        }
        RaisedChain => {
            let (in_chain, in_pedestal) = palette.split_at(3);
            raised(&chain(Board::EMPTY, bytes.between(1..=3), in_chain, bytes), in_pedestal, bytes)
        }
        ManyAtOnce => many_at_once(&palette, bytes),
        Comb => comb(palette, bytes),
        Flooded => flooded(palette, bytes),
    };
    if bytes.one_in(2) { geometry::mirrored(&board) } else { board }
}

/// The board in other colours, perhaps mirrored, and often with a step more or fewer.
pub fn varied(board: &Board, bytes: &mut impl Choose) -> Board {
    let palette = palette(bytes);
    let board = geometry::recolored(board, palette);
    let board = if bytes.one_in(2) { geometry::mirrored(&board) } else { board };
    match bytes.below(6) {
        0 => geometry::stepped(&board),
        1 => chain(geometry::stepped(&board), 1, &palette, bytes),
        2 => topped_up(&board, &palette, bytes),
        _ => board,
    }
}

/// Random column heights and five random colours.
pub(super) fn uniform(bytes: &mut impl Choose) -> Board {
    heap(any_heights(0..=Board::ROWS, bytes), &Color::ALL, bytes)
}

/// A height for each column. One that is drawn above the top makes a full column.
fn any_heights(range: RangeInclusive<usize>, bytes: &mut impl Choose) -> [usize; 6] {
    [(); 6].map(|()| bytes.between(range.clone()).min(Board::ROWS))
}

fn columns(heights: [usize; 6]) -> Cells {
    (0..Board::COLUMNS).map(|column| geometry::stack(column, heights[column])).sum()
}

fn scattered(board: Board, cells: Cells, palette: &[Color], bytes: &mut impl Choose) -> Board {
    geometry::each(cells)
        .fold(board, |board, cell| geometry::painted(&board, cell, bytes.pick(palette)))
}

fn heap(heights: [usize; 6], palette: &[Color], bytes: &mut impl Choose) -> Board {
    scattered(Board::EMPTY, columns(heights), palette, bytes)
}

/// A few puyos in a few columns: the cases that a person can read.
fn small_heap(palette: &[Color], bytes: &mut impl Choose) -> Board {
    let (width, tallest) = (bytes.between(1..=Board::COLUMNS), bytes.between(3..=6));
    let first = bytes.between(0..=Board::COLUMNS - width);
    let used = first..first + width;
    let height = |column| if used.contains(&column) { bytes.between(0..=tallest) } else { 0 };
    heap(std::array::from_fn(height), palette, bytes)
}

/// Tall columns of short runs, so that one column loses several stretches at once.
fn towers(palette: &[Color], bytes: &mut impl Choose) -> Board {
    let mut board = Board::EMPTY;
    let mut column = bytes.below(Board::COLUMNS);
    for _ in 0..bytes.between(1..=3) {
        let (mut level, height) = (0, Board::ROWS - bytes.pick(&ROOM_ABOVE_A_TOWER));
        while level < height {
            let top = (level + bytes.pick(&RUN_LENGTHS)).min(height);
            let run = geometry::cell(column, top) - geometry::cell(column, level);
            board = geometry::painted(&board, run, bytes.pick(palette));
            level = top;
        }
        column = (column + 1) % Board::COLUMNS;
    }
    board
}

/// Fills `cells` with puyos that do not touch their own colour, where the palette allows.
fn padded(board: &Board, cells: Cells, palette: &[Color], bytes: &mut impl Choose) -> Board {
    geometry::each(cells & !board.occupied()).fold(*board, |board, cell| {
        geometry::painted(&board, cell, lonely_color(&board, cell, palette, bytes))
    })
}

fn lonely_color(board: &Board, cells: Cells, palette: &[Color], bytes: &mut impl Choose) -> Color {
    let first = bytes.below(palette.len());
    let mut colors = (0..palette.len()).map(|turn| palette[(first + turn) % palette.len()]);
    let is_absent = |&color: &Color| geometry::cells_of(board, color) & geometry::grown(cells) == 0;
    colors.find(is_absent).unwrap_or(palette[first])
}

/// Puyos that do not pop, for a chain to be built in.
fn rubble(palette: &[Color], bytes: &mut impl Choose) -> Board {
    padded(&Board::EMPTY, columns(any_heights(0..=7, bytes)), palette, bytes)
}

/// Piles puyos on some columns, often to the top.
fn topped_up(board: &Board, palette: &[Color], bytes: &mut impl Choose) -> Board {
    padded(board, columns(any_heights(0..=2 * Board::ROWS, bytes)), palette, bytes)
}

/// Holds up `board`'s floating puyos with others.
fn propped(board: &Board, palette: &[Color], bytes: &mut impl Choose) -> Board {
    padded(board, columns(board.heights()), palette, bytes)
}

/// The board on a pedestal, so that it reaches the top row.
fn raised(board: &Board, palette: &[Color], bytes: &mut impl Choose) -> Board {
    let lift = Board::ROWS - geometry::tallest(board);
    propped(&Board { planes: board.planes.map(|plane| plane << lift) }, palette, bytes)
}

/// Cells are chosen near the edges as often as elsewhere, since that is where bounds go wrong.
fn somewhere(bytes: &mut impl Choose) -> Cells {
    let level = [0, Board::ROWS - 1, bytes.between(0..=2), bytes.below(Board::ROWS)];
    geometry::cell(bytes.below(Board::COLUMNS), bytes.pick(&level))
}

/// One group, a blob or a winding line, on which alone the answer depends.
fn one_shape(size: usize, palette: [Color; 5], bytes: &mut impl Choose) -> Board {
    let mut shape = somewhere(bytes);
    if bytes.one_in(3) {
        let mut head = shape;
        for _ in 1..size {
            head = any_cell(geometry::grown(head) & !geometry::grown(shape - head) & !shape, bytes);
            shape |= head;
        }
    } else {
        shape = polyomino(shape, size, FIELD, bytes);
    }
    propped(&geometry::painted(&Board::EMPTY, shape, palette[0]), &palette[1..], bytes)
}

/// Many groups of one colour that are just too small, and so pop only under wrong rules.
fn near_misses(palette: [Color; 5], bytes: &mut impl Choose) -> Board {
    let mut taken = 0;
    for _ in 0..bytes.between(2..=16) {
        let room = FIELD & !geometry::grown(taken);
        taken |= polyomino(somewhere(bytes) & room, bytes.pick(&NEAR_MISS_SIZES), room, bytes);
    }
    propped(&geometry::painted(&Board::EMPTY, taken, palette[0]), &palette[1..], bytes)
}

/// A field cut into small patches, of which many pop at once, in any arrangement.
fn patchwork(palette: &[Color], bytes: &mut impl Choose) -> Board {
    let field = columns(any_heights(4..=2 * Board::ROWS, bytes));
    let largest = bytes.between(4..=7);
    geometry::each(field).fold(Board::EMPTY, |board, start| {
        let room = field & !board.occupied();
        if start & room == 0 {
            return board;
        }
        let patch = polyomino(start, bytes.pick(&[1, 3, 4, 4, largest]), room, bytes);
        geometry::painted(&board, patch, lonely_color(&board, patch, palette, bytes))
    })
}

/// A chain whose first step has as many groups as fit.
fn many_at_once(palette: &[Color], bytes: &mut impl Choose) -> Board {
    let later = chain(Board::EMPTY, bytes.between(1..=4), palette, bytes);
    let groups = [4; 6];
    (2..=bytes.between(2..=groups.len()))
        .rev()
        .find_map(|count| one_step_earlier(&later, &groups[..count], palette, ATTEMPTS, bytes))
        .unwrap_or(later)
}

/// A chain with one group of `palette[0]` pushed into it, which has to go before the chain can go on.
fn wedged(wedge: Cells, palette: [Color; 5], bytes: &mut impl Choose) -> Board {
    let later = chain(Board::EMPTY, bytes.between(1..=4), &palette[1..], bytes);
    let board = geometry::painted(&geometry::opened(&later, wedge), wedge, palette[0]);
    propped(&board, &palette[1..], bytes)
}

/// A column with teeth, which leave many gaps in the columns beside it.
fn comb(palette: [Color; 5], bytes: &mut impl Choose) -> Board {
    let (column, height) = (bytes.below(Board::COLUMNS), bytes.between(5..=Board::ROWS));
    let spine = geometry::stack(column, height);
    let levels = geometry::BOTTOM_ROW * bytes.pick(&TOOTH_PATTERNS);
    let teeth =
        (0..bytes.between(1..=3)).fold(spine & levels, |teeth, _| geometry::grown(teeth) & levels);
    wedged(spine | teeth, palette, bytes)
}

/// A chain in and around a huge group.
fn flooded(palette: [Color; 5], bytes: &mut impl Choose) -> Board {
    let start = geometry::cell(bytes.below(Board::COLUMNS), 0);
    wedged(polyomino(start, bytes.between(8..=64), FIELD, bytes), palette, bytes)
}

/// Puts up to `steps` steps before `board`. Some have larger groups, or several.
fn chain(mut board: Board, steps: usize, palette: &[Color], bytes: &mut impl Choose) -> Board {
    for _ in 0..steps {
        let sizes = [(); 3].map(|()| bytes.pick(&POPPING_GROUP_SIZES));
        let sizes = &sizes[..bytes.pick(&GROUPS_IN_A_STEP)];
        board = one_step_earlier(&board, sizes, palette, ATTEMPTS / 2, bytes)
            .or_else(|| one_step_earlier(&board, &[4], palette, ATTEMPTS, bytes))
            .unwrap_or(board);
    }
    board
}

/// The tail of a stored chain, recoloured, with a new first step or other puyos on top.
fn long_chain(palette: [Color; 5], bytes: &mut impl Choose) -> Board {
    let stored = geometry::recolored(&bytes.pick(&backwards::LONGEST), palette);
    let tail = (0..bytes.below(14)).fold(stored, |board, _| geometry::stepped(&board));
    match bytes.below(4) {
        0 => tail,
        1 => topped_up(&tail, &palette, bytes),
        _ => chain(tail, 1, &palette, bytes),
    }
}

/// Boards that the judge never sends: a cloud of puyos, or a chain with gaps pushed into it.
fn floating(palette: &[Color], bytes: &mut impl Choose) -> Board {
    if bytes.one_in(3) {
        let density = bytes.between(1..=7);
        let cloud = geometry::each(FIELD).filter(|_| bytes.below(8) < density).sum();
        return scattered(Board::EMPTY, cloud, palette, bytes);
    }
    let board = chain(Board::EMPTY, bytes.between(1..=4), palette, bytes);
    let mut lifted = board;
    for _ in 0..bytes.between(1..=3) {
        let under = any_cell(lifted.occupied(), bytes);
        for _ in 0..bytes.pick(&GAP_HEIGHTS) {
            let higher = geometry::opened(&lifted, under);
            lifted = if higher.count() == board.count() { higher } else { lifted };
        }
    }
    lifted
}
