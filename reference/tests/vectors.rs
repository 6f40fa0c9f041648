//! The ports against answers recorded from the compiled C++. The README gives the method.

use twinsolve_reference::{puyo, puzzle, table::Table};

fn vectors(text: &str) -> Vec<(&str, i32)> {
    let split = text.lines().map(|line| line.split_once('\t').unwrap());
    split.map(|(input, answer)| (input, answer.parse().unwrap())).collect()
}

fn tiles(input: &str) -> [i32; 9] {
    let tiles: Vec<i32> = input.split(' ').map(|tile| tile.parse().unwrap()).collect();
    tiles.try_into().unwrap()
}

#[test]
fn the_puyo_port_answers_as_the_original_did() {
    let vectors = vectors(include_str!("vectors/puyo.tsv"));
    assert!(vectors.len() >= 300);
    for (input, answer) in vectors {
        let grid = std::array::from_fn(|row| input.as_bytes()[row * 6..][..6].try_into().unwrap());
        assert_eq!(puyo::solve(grid), answer, "{input}");
    }
}

#[test]
fn the_puzzle_port_and_the_table_answer_as_the_original_did() {
    let vectors = vectors(include_str!("vectors/puzzle.tsv"));
    let table = Table::build();
    for depth in -1..=31 {
        assert!(vectors.iter().any(|&(_, answer)| answer == depth), "no vector gives {depth}");
    }
    for (input, answer) in vectors {
        let tiles = tiles(input);
        assert_eq!(puzzle::solve(tiles), answer, "port: {input}");
        let distance = table.distance(tiles.map(|tile| tile as u8));
        assert_eq!(distance.map_or(-1, |moves| moves as i32), answer, "table: {input}");
    }
}
