//! Each way to write a case that is read, with its near misses.

use super::*;

#[test]
fn line_ends_and_even_blank_lines() {
    for end in
        ["\n", "\r\n", "\r", "\r\r\n", "\u{2028}", " \n\n", "\n\u{a0}\n\n", "\n//\n", "\n> >>>\n"]
    {
        assert_eq!(puyo(&format!("\u{feff}\n{}\n\n", whole().replace('\n', end))), Ok((0, None)));
    }
}

#[test]
fn letter_case_and_typography() {
    let full_width =
        |c: char| if c == '\n' { c } else { char::from_u32(c as u32 + 0xfee0).unwrap() };
    for text in [
        whole().to_lowercase(),
        whole().replace("...", "…"),
        whole().chars().map(full_width).collect(),
        each_row(&whole(), |row| format!("“{row}”\u{200b}")),
    ] {
        assert_eq!(puyo(&text), Ok((0, None)));
    }
}

#[test]
fn separators_between_cells() {
    for separator in [" ", "\t", "\u{a0}", "\u{3000}", ",", ", ", "','", "][", " | ", ";"] {
        assert_eq!(puyo(&each_row(&whole(), |row| between_cells(row, separator))), Ok((0, None)));
        assert_eq!(puzzle(&between_cells("103425786", separator)), Ok(None));
        assert_eq!(
            puyo(&each_row(&whole(), |row| format!("{}{separator}{}", &row[..4], &row[4..]))),
            Ok((0, None))
        );
    }
}

#[test]
fn comments_quotes_fences_and_source_code() {
    for mark in ["// ", "//", "/// ", "//! ", "# ", "> > ", " * ", "-- ", "% ", "- ", "; "] {
        assert_eq!(
            puyo(&each_row(&short(), |row| format!("{mark}{row}"))),
            Ok((8, None)),
            "{mark}"
        );
    }
    let rows = short();
    for text in [
        format!("```py\n{rows}\n```"),
        format!("~~~\n{rows}\n~~~"),
        format!("```{rows}```"),
        format!("/* {rows} */"),
        format!("<!--\n{rows} -->"),
        format!("s = \"\"\"{rows}\"\"\""),
        format!("board = [\"{}\"];", ROWS.join("\",\n  \"")),
        format!(
            "char board[12][7] = {{\n{}\n}};",
            each_row(&rows, |row| format!("{{'{}'}},", between_cells(row, "','")))
        ),
        each_row(&rows, |row| format!("\"{row}\\n\" +")),
    ] {
        assert_eq!(puyo(&text), Ok((8, None)), "{text}");
    }
}

#[test]
fn rows_on_one_line() {
    assert_eq!(puyo(&whole().replace('\n', "")), Ok((0, None)));
    for separator in ["/", " / ", " ", ",", "\\n", "\", \"", "],["] {
        assert_eq!(puyo(&ROWS.join(separator)), Ok((8, None)), "{separator}");
    }
    for text in [
        "103425786",
        "103/425/786",
        "1,0,3/4,2,5/7,8,6",
        "1,0,3 4,2,5 7,8,6",
        "[1 0 3][4 2 5] [7 8 6]",
        "[103][425] [786]",
        "[[1, 0,3], [4,2, 5],[7,8,6]]",
        "Input: 1 0 3  4 2 5  7 8 6",
    ] {
        assert_eq!(puzzle(text), Ok(None), "{text}");
    }
    refused(puyo(&ROWS.concat()), "line 1 has 24 cells, not 72");
    refused(puyo("RRYGG.RRYGG"), "line 1 has 11 cells, not 6");
    refused(puyo("RRYGG.RRYGG."), "line 1 has 12 cells, not 72");
    refused(puyo("RRY/GG."), "line 1: one of its rows has 3 cells, not 6");
    refused(puyo(".Y... .YG.... RRYG.."), "line 1: one of its rows has 5 cells, not 6");
    refused(puzzle("[[1,0],[3,4,2,5],[7,8,6]]"), "line 1: one of its rows has 2 tiles, not 3");
}

#[test]
fn ruled_tables() {
    for (rule, bar) in [("+---+---+---+", '|'), ("├───┼───┼───┤", '│'), ("+===+===+===+", '|')]
    {
        let row = |row: &str| format!("{bar} {} {bar}", between_cells(row, &format!(" {bar} ")));
        let ruled = |rows: &str| {
            format!("{rule}\n{}", each_row(rows, |cells| format!("{}\n{rule}", row(cells))))
        };
        assert_eq!(puzzle(&ruled("103\n425\n786")), Ok(None), "{rule}");
        assert_eq!(puyo(&ruled(&short())), Ok((8, None)), "{rule}");
        let two = format!("{0}\n{0}", ruled(&short()));
        assert!(puyo(&two).unwrap_err().ends_with("--batch"), "{two}");
    }
}

#[test]
fn a_frame() {
    for (top, bar, bottom) in [("+------+", '|', "+------+"), ("┌──────┐", '│', "└──────┘")]
    {
        let rows = each_row(&short(), |row| format!("{bar}{row}{bar}"));
        assert_eq!(puyo(&format!("{top}\n{rows}\n{bottom}")), Ok((8, None)), "{top}");
    }
}

#[test]
fn markdown_tables() {
    for rule in ["|---|---|---|", "| :-: | :-: | :-: |", "--- | --- | ---", "|-|-|-|"] {
        assert_eq!(puzzle(&format!("|1|0|3|\n{rule}\n|4|2|5|\n|7|8|6|")), Ok(None), "{rule}");
    }
    let rows = each_row(&short(), |row| format!("|{}|", between_cells(row, "|")));
    let with_rule = |rule| rows.replacen('\n', &format!("\n{rule}\n"), 1);
    assert_eq!(puyo(&with_rule("|---|---|---|---|---|---|")), Ok((8, None)));
    // That may be a row of empty cells.
    refused(puyo(&with_rule("|-|-|-|-|-|-|")), "line 2");
}

#[test]
fn arrays_in_a_call() {
    for text in [
        "np.array([[1, 0, 3], [4, 2, 5], [7, 8, 6]])",
        "np.array([[1, 0, 3],\n          [4, 2, 5],\n          [7, 8, 6]], dtype=np.int8)",
        "solve(new int[][]{{1, 0, 3}, {4, 2, 5}, {7, 8, 6}});",
        "State::from_tiles([1, 0, 3, 4, 2, 5, 7, 8, 6])?;",
    ] {
        assert_eq!(puzzle(text), Ok(None), "{text}");
    }
    assert_eq!(puyo(&format!("solve({ROWS:?})")), Ok((8, None)));
    assert_eq!(puyo(&format!("np.array({ROWS:#?})")), Ok((8, None)));
    refused(puzzle("solve([1,0,3,4,2,5,7,8,6], goal=[1,2,3,4,5,6,7,8,0])"), "line 1");
}

#[test]
fn arrays_in_a_declaration() {
    for text in [
        "int board[3][3] = {{1, 0, 3}, {4, 2, 5}, {7, 8, 6}};",
        "let start: [[u8; 3]; 3] = [[1, 0, 3], [4, 2, 5], [7, 8, 6]];",
        "let start = vec![vec![1, 0, 3], vec![4, 2, 5], vec![7, 8, 6]];",
        "vector<vector<int>> a{{1, 0, 3}, {4, 2, 5}, {7, 8, 6}};",
        "int[][] a = {\n  {1, 0, 3},\n  {4, 2, 5},\n  {7, 8, 6}\n};",
    ] {
        assert_eq!(puzzle(text), Ok(None), "{text}");
    }
    for start in ["const rows = ", "let rows: Vec<&str> = vec!", "rows: list[str] = "] {
        assert_eq!(puyo(&format!("{start}{ROWS:?};")), Ok((8, None)), "{start}");
        assert_eq!(puyo(&format!("{start}{ROWS:#?};")), Ok((8, None)), "{start}");
    }
}

#[test]
fn indented_json() {
    let indented = |value: serde_json::Value| format!("{value:#}");
    let tiles = serde_json::json!([[1, 0, 3], [4, 2, 5], [7, 8, 6]]);
    assert_eq!(puzzle(&indented(serde_json::json!({ "start": tiles }))), Ok(None));
    assert_eq!(puzzle(&indented(tiles)), Ok(None));
    assert_eq!(puzzle(&indented(serde_json::json!([1, 0, 3, 4, 2, 5, 7, 8, 6]))), Ok(None));
    assert_eq!(puyo(&indented(serde_json::json!({ "board": ROWS }))), Ok((8, None)));
    let cells = indented(serde_json::json!(ROWS.map(|row| Vec::from_iter(row.chars()))));
    assert_eq!(puyo(&cells), Ok((8, None)));
    refused(puyo(&cells.replacen("\".\"", "null", 5)), "line 3");
}

#[test]
fn a_numbered_title() {
    for title in [
        "# 1525",
        "1525",
        "1.",
        "#2",
        "[1525]",
        "1525. Puzzle",
        "1525번: 퍼즐",
        "BOJ1525",
        "Test 1/3",
        "3) hard one",
    ] {
        assert_eq!(puzzle(&format!("{title}\n1 0 3\n4 2 5\n7 8 6")), Ok(None), "{title}");
    }
    for title in ["# 11559", "11559", "1.", "#2"] {
        assert_eq!(puyo(&format!("{title}\n{}", short())), Ok((8, None)), "{title}");
    }
    refused(puzzle("# 123\n103\n425\n786"), "line 1: this row is commented out");
}

#[test]
fn marks_for_the_blank() {
    for blank in ["_", "x", "X", "."] {
        assert_eq!(puzzle(&format!("1 {blank} 3\n4 2 5\n7 8 6")), Ok(None));
    }
}

#[test]
fn titles_and_stated_answers() {
    for title in [
        "예제 입력 1",
        "Sample",
        "# Case 12",
        "Puyo",
        "Mine:",
        "BOJ 1525",
        "No. 1525",
        "INPUT",
        "/*******",
        "# # #",
    ] {
        assert_eq!(puyo(&format!("{title}\n{}", short())), Ok((8, None)), "{title}");
        assert_eq!(puzzle(&format!("{title}\n103\n425\n786")), Ok(None), "{title}");
    }
    for (below, answer) in [
        ("3", Some(3)),
        ("31", Some(31)),
        ("−1", Some(-1)),
        ("=> 2", Some(2)),
        ("expected 3, got 5", Some(3)),
        ("답 : 3", Some(3)),
        ("The answer is 3.", Some(3)),
        ("// Answer: 13 chains", Some(13)),
        ("예제 출력 1\n3", Some(3)),
        ("Sample output 1", None),
        ("답 : 3\n내 출력 : 2", Some(2)),
    ] {
        assert_eq!(puyo(&format!("{}\n\n{below}", short())), Ok((8, answer)), "{below}");
        assert_eq!(puzzle(&format!("103\n425\n786\n{below}")), Ok(answer), "{below}");
    }
    assert_eq!(puyo(&format!("answer: 3\n{}", whole())), Ok((0, None)));
}

#[test]
fn any_other_remark_needs_a_whole_case_or_a_colon() {
    for remark in [
        "Monday",
        "Hidden",
        "my buggy board",
        "a board that broke my program",
        "one gray area in this",
        "It prints nothing. Why?",
        "Explanation: RRRR pops, then YYYY",
        "taken from page 7",
        "==========",
    ] {
        assert_eq!(puyo(&format!("{remark}\n{}\n{remark}", whole())), Ok((0, None)), "{remark}");
        assert_eq!(puzzle(&format!("{remark}\n103\n425\n786\n{remark}")), Ok(None), "{remark}");
        assert_eq!(puyo(&format!("{remark}:\n{}", short())), Ok((8, None)), "{remark}");
        refused(puyo(&format!("{remark}\n{}", short())), "line 1 may be a row");
    }
}
