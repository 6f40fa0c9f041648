//! Port of the solution to Baekjoon 1525, "Puzzle".

// Index loops keep the port comparable with the original.
#![allow(clippy::needless_range_loop)]

use std::collections::{BTreeSet, VecDeque};

pub(crate) const DZERO: [i32; 4] = [-3, 3, -1, 1];
pub(crate) const DR: [i32; 4] = [-1, 1, 0, 0];
pub(crate) const DC: [i32; 4] = [0, 0, -1, 1];

/// The fewest moves from `tiles`, in reading order with 0 for the blank, to the goal; or -1.
///
/// Tiles that are no permutation never reach the goal, so they also give -1.
pub fn solve(tiles: [i32; 9]) -> i32 {
    let mut str: Vec<u8> = Vec::new();
    let dst = b"123456780".to_vec();

    for i in 0..9 {
        let input = tiles[i];
        str.push(input.wrapping_add(i32::from(b'0')) as u8);
    }

    let mut vis = BTreeSet::new();
    vis.insert(str.clone());

    let mut q = VecDeque::new();
    q.push_back(str);
    let mut cnt = 0;

    while !q.is_empty() {
        let q_size = q.len();
        for _ in 0..q_size {
            let cur = q[0].clone();
            q.pop_front();

            if cur == dst {
                return cnt;
            }

            // With no blank at all, the first tile plays its part.
            let mut zero_pos = 0;
            for j in 0..cur.len() {
                if cur[j] == b'0' {
                    zero_pos = j as i32;
                    break;
                }
            }

            let zero_r = zero_pos / 3;
            let zero_c = zero_pos % 3;

            for j in 0..4 {
                let nr = zero_r + DR[j];
                let nc = zero_c + DC[j];
                if nr < 0 || nc < 0 || nr >= 3 || nc >= 3 {
                    continue;
                }

                let mut next = cur.clone();
                next.swap(zero_pos as usize, (zero_pos + DZERO[j]) as usize);

                if !vis.contains(&next) {
                    vis.insert(next.clone());
                    q.push_back(next);
                }
            }
        }
        cnt += 1;
    }
    -1
}
