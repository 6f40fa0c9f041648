mod accepted;
mod refused;

use super::read;
use crate::games::Notation;
use crate::{Puyo, Puzzle};

const ROWS: [&str; 4] = [".Y....", ".YG...", "RRYG..", "RRYGG."];
const EMPTY: &str = "......\n";

fn short() -> String {
    ROWS.join("\n")
}

fn whole() -> String {
    EMPTY.repeat(8) + &short()
}

fn puyo(text: &str) -> Result<(usize, Option<i64>), String> {
    let pasted = read(Puyo.grammar(), text).map_err(|error| error.to_string())?;
    assert_eq!(pasted.cells, whole().replace('\n', ""), "misread {text:?}");
    Ok((pasted.rows_added, pasted.stated_answer))
}

fn puzzle(text: &str) -> Result<Option<i64>, String> {
    let pasted = read(Puzzle::default().grammar(), text).map_err(|error| error.to_string())?;
    assert_eq!(pasted.cells, "103425786", "misread {text:?}");
    Ok(pasted.stated_answer)
}

fn each_row(text: &str, decorate: impl Fn(&str) -> String) -> String {
    text.lines().map(decorate).collect::<Vec<_>>().join("\n")
}

fn between_cells(row: &str, separator: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, String>, cause: &str) {
    assert!(
        result.as_ref().is_err_and(|error| error.starts_with(cause)),
        "{result:?}, not {cause}"
    );
}
