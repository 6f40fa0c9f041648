//! Port of the solution to Baekjoon 11559, "Puyo Puyo".

// Index loops and spelled-out bounds keep the port comparable with the original.
#![allow(clippy::needless_range_loop, clippy::manual_range_contains)]

const N: usize = 12;
const M: usize = 6;

const DX: [i32; 4] = [-1, 1, 0, 0];
const DY: [i32; 4] = [0, 0, -1, 1];

/// The board as the judge prints it: top row first, `b'.'` for an empty cell.
pub type Grid = [[u8; M]; N];

/// The number of chains that `board` sets off.
pub fn solve(board: Grid) -> i32 {
    solve_observed(board, |_, _| {})
}

/// [`solve`], showing `observer` each step: the board after its pop, and after the fall.
pub fn solve_observed(board: Grid, observer: impl FnMut(&Grid, &Grid)) -> i32 {
    Globals { board, visited: [[false; M]; N], answer: 0 }.solution(observer)
}

struct Globals {
    board: Grid,
    visited: [[bool; M]; N],
    answer: i32,
}

impl Globals {
    // The starting cell is not marked here. A neighbour of its colour walks back and adds it.
    fn dfs(&mut self, x: usize, y: usize, bomb: &mut Vec<(usize, usize)>) {
        for i in 0..4 {
            let nx = x as i32 + DX[i];
            let ny = y as i32 + DY[i];

            if nx < 0 || nx >= N as i32 || ny < 0 || ny >= M as i32 {
                continue;
            }
            let (nx, ny) = (nx as usize, ny as usize);

            if self.board[nx][ny] == b'.' {
                continue;
            }
            if self.visited[nx][ny] {
                continue;
            }
            if self.board[x][y] != self.board[nx][ny] {
                continue;
            }

            bomb.push((nx, ny));
            self.visited[nx][ny] = true;
            self.dfs(nx, ny, bomb);
        }
    }

    fn down_puyo(&mut self) {
        for i in (0..=N - 2).rev() {
            for j in 0..M {
                if self.board[i][j] != b'.' {
                    let mut row = i;

                    loop {
                        if row == N - 1 || self.board[row + 1][j] != b'.' {
                            break;
                        }
                        row += 1;
                    }

                    (self.board[row][j], self.board[i][j]) = (self.board[i][j], self.board[row][j]);
                }
            }
        }
    }

    fn solution(&mut self, mut observer: impl FnMut(&Grid, &Grid)) -> i32 {
        loop {
            self.visited = [[false; M]; N];
            let mut stop = true;

            for i in 0..N {
                for j in 0..M {
                    let mut bomb = Vec::new();

                    if self.board[i][j] != b'.' && !self.visited[i][j] {
                        self.dfs(i, j, &mut bomb);
                    }

                    if bomb.len() >= 4 {
                        stop = false;

                        for (x, y) in bomb {
                            self.board[x][y] = b'.';
                        }
                    }
                }
            }

            // Leaving before the fall is what keeps floating cells afloat until something pops.
            if stop {
                break;
            }

            self.answer += 1;

            let popped = self.board;
            self.down_puyo();
            observer(&popped, &self.board);
        }

        self.answer
    }
}
