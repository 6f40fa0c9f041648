//! One plain solver, and the mistakes that people make in it.

use arbitrary::Unstructured;

use super::{Chain, Puyo, generate};
use crate::Verdict;
use crate::engine::Reply;
use crate::games::mutant::{HasMutants, Mutant, catalogue};
use crate::puyo::{Board, Step};

use Bug::*;

catalogue! {
    CountsGroups "counts-groups" "counts each group as a chain",
    CountsColors "counts-colours" "counts each colour that pops as a chain",
    CountsFalls "counts-falls" "counts a chain only if something fell",
    CapsChain "caps-chain" "stops after 12 chains, one for each row",
    OneGroupAStep "one-group-a-step" "pops only the first group that it finds in a step",
    DropsEarly "drops-early" "drops before every group has popped",
    DropsOneCell "drops-one-cell" "drops puyos by one cell only",
    DropsTopFirst "drops-top-first" "drops from the top down, so upper puyos are left hanging",
    ShiftsByCount "shifts-by-count" "shifts a column by its popped count, which fails with two gaps",
    LeavesTopRow "leaves-top-row" "leaves the top row behind after a shift",
    TopRowHangs "top-row-hangs" "never drops the top row",
    LastColumnHangs "last-column-hangs" "never drops the last column",
    ClosesNewGaps "closes-new-gaps" "closes only the gaps that a pop made",
    SettlesFirst "settles-first" "settles the board before the first pop",
    PopsInSearch "pops-in-search" "pops during the search, so groups over four go wrong",
    DepthForSize "depth-for-size" "takes search depth for group size, so T shapes survive",
    ExactlyFour "exactly-four" "pops only groups of exactly four",
    PopsThree "pops-three" "pops groups of three",
    OmitsStart "omits-start" "leaves out the starting cell, so a group needs five",
    CountWraps "count-wraps" "has a population count that wraps at 16",
    KeepsCount "keeps-count" "carries a small group's cells over to the next search",
    KeepsVisited "keeps-visited" "never resets its visited marks",
    IgnoresColor "ignores-colour" "forgets the colour test",
    FourColors "four-colours" "knows only four colours, so purple never pops",
    NeverUp "never-up" "lacks a direction: it never searches upwards",
    NeverLeft "never-left" "lacks a direction: it never searches to the left",
    SkipsTopRow "skips-top-row" "has a bounds test that leaves out the top row",
    WrapsRows "wraps-rows" "wraps from one row's end to the next",
    JoinsDiagonals "joins-diagonals" "joins diagonal neighbours",
    NoRowMask "no-row-mask" "lacks a row mask, so a column's top joins the next one's bottom",
    WordSeam "word-seam" "floods wrongly across the seam between two machine words",
}

const ROWS: usize = Board::ROWS;
const WIDTH: usize = Board::COLUMNS;
const CELLS: usize = ROWS * WIDTH;
const EMPTY: u8 = b'.';
/// A solver that goes on for this long is in a loop.
const ENDLESS: usize = 100;

/// Each cell as its letter, in reading order.
type Letters = [u8; CELLS];

impl HasMutants for Puyo {
    fn mutants(&self) -> Vec<Mutant<Puyo>> {
        Mutant::all(CATALOGUE, solve)
    }

    fn uniform(&self, bytes: &mut Unstructured<'_>) -> Board {
        generate::uniform(bytes)
    }
}

fn solve(board: &Board, bug: Option<Bug>) -> Reply<Chain> {
    let grid = std::array::from_fn({
        let rows = board.to_rows();
        move |cell| rows[cell / WIDTH][cell % WIDTH]
    });
    let mut solver = PlainSolver { grid, visited: [false; CELLS], bug };
    let (mut count, mut steps) = (0, Vec::new());
    if solver.has(SettlesFirst) {
        solver.fall(&[EMPTY; CELLS]);
    }
    while !(solver.has(CapsChain) && count == 12) {
        let (popped, groups) = solver.pop();
        if groups == 0 {
            break;
        }
        let before_fall = solver.grid;
        solver.fall(&popped);
        count += match bug {
            Some(CountsGroups) => groups,
            Some(CountsColors) => b"RGBPY".iter().filter(|color| popped.contains(color)).count(),
            Some(CountsFalls) => usize::from(solver.grid != before_fall),
            _ => 1,
        };
        let [popped, after] =
            [popped, solver.grid].map(|grid| Board::from_cells(&grid).unwrap_or_default());
        steps.push(Step { popped, after });
        if steps.len() == ENDLESS {
            return Reply::broke(Verdict::Timeout, "it never ends");
        }
    }
    Reply::FinalAnswer(Chain { count: count as i64, ..steps.into() })
}

struct PlainSolver {
    grid: Letters,
    visited: [bool; CELLS],
    bug: Option<Bug>,
}

impl PlainSolver {
    fn has(&self, bug: Bug) -> bool {
        self.bug == Some(bug)
    }

    /// Removes the groups that pop. Gives their puyos, and how many groups there were.
    fn pop(&mut self) -> (Letters, usize) {
        if !self.has(KeepsVisited) {
            self.visited = [false; CELLS];
        }
        let (mut popped, mut groups, mut group) = ([EMPTY; CELLS], 0, Vec::new());
        for start in 0..CELLS {
            let ignored = self.has(FourColors) && self.grid[start] == b'P';
            if self.grid[start] == EMPTY || self.visited[start] || ignored {
                continue;
            }
            let depth = self.search(start, &mut group);
            let pops = match self.bug {
                Some(DepthForSize) => depth >= 4,
                Some(ExactlyFour) => group.len() == 4,
                Some(PopsThree) => group.len() >= 3,
                Some(OmitsStart) => group.len() >= 5,
                Some(CountWraps) => group.len() % 16 >= 4,
                _ => group.len() >= 4,
            };
            if pops {
                groups += 1;
                for &cell in &group {
                    popped[cell] = std::mem::replace(&mut self.grid[cell], EMPTY);
                }
                match self.bug {
                    Some(OneGroupAStep) => break,
                    Some(DropsEarly) => self.fall(&popped),
                    _ => {}
                }
            }
            if pops || !self.has(KeepsCount) {
                group.clear();
            }
        }
        (popped, groups)
    }

    /// Adds the group at `cell`, depth first, and gives the depth reached.
    fn search(&mut self, cell: usize, group: &mut Vec<usize>) -> usize {
        self.visited[cell] = true;
        group.push(cell);
        let mut deepest = 0;
        for next in self.neighbours(cell) {
            let joins = self.grid[next] == self.grid[cell]
                || self.has(IgnoresColor) && self.grid[next] != EMPTY;
            let has_popped = self.has(PopsInSearch) && group.len() == 4;
            if joins && !self.visited[next] && !has_popped {
                deepest = deepest.max(self.search(next, group));
            }
        }
        deepest + 1
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        const STEPS: [(isize, isize); 8] =
            [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        let bug = self.bug;
        let (rows, width) = (ROWS as isize, WIDTH as isize);
        STEPS[..if self.has(JoinsDiagonals) { 8 } else { 4 }].iter().filter_map(
            move |&(down, right)| {
                let (row, column) = (cell as isize / width + down, cell as isize % width + right);
                let (row, column) = match bug {
                    Some(NeverUp) if down < 0 => return None,
                    Some(NeverLeft) if right < 0 => return None,
                    Some(SkipsTopRow) if row == 0 => return None,
                    Some(WrapsRows) => (row + column.div_euclid(width), column.rem_euclid(width)),
                    Some(NoRowMask) => (row.rem_euclid(rows), column - row.div_euclid(rows)),
                    _ => (row, column),
                };
                let on_board = (0..rows).contains(&row) && (0..width).contains(&column);
                let next = on_board.then_some((row * width + column) as usize)?;
                (bug != Some(WordSeam) || next / 64 == cell / 64).then_some(next)
            },
        )
    }

    fn fall(&mut self, popped: &Letters) {
        for column in 0..WIDTH - usize::from(self.has(LastColumnHangs)) {
            let bottom_up = |grid: &Letters| -> [u8; ROWS] {
                std::array::from_fn(|level| grid[CELLS - WIDTH * (level + 1) + column])
            };
            let mut cells = bottom_up(&self.grid);
            self.fall_column(&mut cells, bottom_up(popped).map(|cell| cell != EMPTY));
            for (level, cell) in cells.into_iter().enumerate() {
                self.grid[CELLS - WIDTH * (level + 1) + column] = cell;
            }
        }
    }

    fn fall_column(&self, cells: &mut [u8; ROWS], popped: [bool; ROWS]) {
        let drop_from = |cells: &mut [u8; ROWS], mut level: usize, mut most: usize| {
            while level > 0 && most > 0 && cells[level - 1] == EMPTY {
                cells.swap(level - 1, level);
                (level, most) = (level - 1, most - 1);
            }
        };
        let close = |cells: &mut [u8; ROWS], level: usize| {
            cells.copy_within(level + 1.., level);
            if !self.has(LeavesTopRow) {
                cells[ROWS - 1] = EMPTY;
            }
        };
        let gaps = (0..ROWS).rev().filter(|&level| popped[level]);
        match self.bug {
            Some(ClosesNewGaps) => gaps.for_each(|level| close(cells, level)),
            Some(LeavesTopRow) => (0..ROWS).rev().for_each(|level| {
                if cells[level] == EMPTY {
                    close(cells, level)
                }
            }),
            Some(ShiftsByCount) => {
                let lowest = gaps.clone().min().unwrap_or(0);
                gaps.for_each(|_| close(cells, lowest));
            }
            Some(DropsOneCell) => (0..ROWS).for_each(|level| drop_from(cells, level, 1)),
            Some(DropsTopFirst) => (0..ROWS).rev().for_each(|level| drop_from(cells, level, ROWS)),
            Some(TopRowHangs) => (0..ROWS - 1).for_each(|level| drop_from(cells, level, ROWS)),
            _ => (0..ROWS).for_each(|level| drop_from(cells, level, ROWS)),
        }
    }
}

#[cfg(test)]
#[test]
fn without_a_bug_the_plain_solver_is_right_at_every_step() {
    let plain = crate::Subject::replying("plain", |board| match solve(board, None) {
        Reply::FinalAnswer(chain) => Reply::Answer(chain),
        other => other,
    });
    crate::Check::new(&Puyo, plain).seed(1).cases(5000).assert();
}
