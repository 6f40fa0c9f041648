//! The tolerant reader's twin: writes rows with a random mix of everything that it accepts. The `parse`
//! fuzz target includes this file too.

use twinsolve::arbitrary::Unstructured;
use twinsolve::internal::{Choose, Notation};

/// The rows as someone might paste them, in some encoding. They need not make a valid case.
pub fn decorated(game: &impl Notation, rows: &[String], bytes: &mut Unstructured<'_>) -> Vec<u8> {
    let mut rows = rows.to_vec();
    if game.name() == "puzzle" {
        let blank = bytes.pick(&["0", "_", "x", "."]);
        rows.iter_mut().for_each(|row| *row = row.replace('0', blank));
    } else if bytes.one_in(2) {
        rows.drain(..rows[..rows.len() - 1].iter().take_while(|row| *row == "......").count());
    }
    let between = bytes.pick(&["", "", " ", "\t", ",", ", ", "\u{a0}", "\u{3000}", "', '", "]["]);
    let (open, close) =
        bytes.pick(&[("", ""), ("", " "), ("\"", "\","), ("[", "]"), ("{", "},"), ("| ", " |")]);
    let lower_case = bytes.one_in(3);
    let write = |row: &String| {
        let row = if lower_case { row.to_lowercase() } else { row.clone() };
        format!("{open}{}{close}", row.chars().map(String::from).collect::<Vec<_>>().join(between))
    };
    let rows: Vec<String> = rows.iter().map(write).collect();
    let body = rows.join(bytes.pick(&["\n", "\n", "\n\n", "/", " / "]));

    let title = bytes.pick(&["", "", "Sample input 1\n", "예제 입력 2\n\n", "This one fails:\n"]);
    let answer = bytes.pick(&["", "\n", "\n\n3", "\nanswer: 12", "\n=> -1\n", "\n답 : 0"]);
    let (above, below) =
        bytes.pick(&[("", ""), ("", ""), ("```text\n", "\n```"), ("/*\n", "\n*/")]);
    let mark = bytes.pick(&["", "", "// ", "# ", "> ", "    "]);
    let end = bytes.pick(&["\n", "\r\n", "\r"]);
    let text = format!("{title}{above}{body}{below}{answer}");
    let text = text.split('\n').map(|line| format!("{mark}{line}")).collect::<Vec<_>>().join(end);

    let marked = format!("\u{feff}{text}");
    match bytes.below(6) {
        0..3 => text.into_bytes(),
        3 => marked.into_bytes(),
        4 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}
