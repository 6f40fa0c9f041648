//! Text that any reading could get wrong.

use super::*;

#[test]
fn an_array_that_is_computed_is_refused() {
    for end in [" * 2", "[::-1]", " + top", ".reverse()", ").T"] {
        refused(puyo(&format!("board = {ROWS:?}{end}")), "line 1");
        refused(puyo(&format!("board = {ROWS:#?}{end}")), "line 6");
    }
    refused(puyo(&format!("board = [top] + {ROWS:?}")), "line 1");
    refused(puyo("[[top], [\"RRRR..\"]]"), "line 1");
    refused(puyo("[[\"RRRR..\"], floor]"), "line 1");
    refused(puyo(&format!("[\ntop,\n{}\n]", short())), "line 2");
    refused(puzzle("np.array([[1, 0, 3], [4, 2, 5], [7, 8, 6]]).T"), "line 1");
}

#[test]
fn an_unknown_call_is_refused_by_name() {
    let tiles = "[[1, 0, 3], [4, 2, 5], [7, 8, 6]]";
    for (text, name) in [
        (format!("np.flipud({tiles})"), "flipud"),
        (format!("start = list(zip(*{tiles}))"), "zip"),
        (format!("np.rot90(np.array({tiles}))"), "rot90"),
        (format!("turned(\n{tiles}\n)"), "turned"),
        ("flip(1, 0, 3, 4, 2, 5, 7, 8, 6)".to_owned(), "flip"),
    ] {
        refused(puzzle(&text), &format!("line 1: the call to {name} may"));
    }
    refused(puyo(&format!("reversed({ROWS:#?})")), "line 1: the call to reversed");
    assert_eq!(puzzle(&format!("Mine (the third)\nnp.array({tiles})")), Ok(None));
}

#[test]
fn a_row_that_is_commented_out_among_others_is_refused() {
    for (open, close) in [("// ", ""), ("# ", ""), ("; ", ""), ("/* ", " */"), ("<!--", "-->")] {
        for (number, row) in (1..).zip(ROWS) {
            let text = short().replace(row, &format!("{open}{row}{close}"));
            let cause = format!("line {number}: this row is commented out");
            refused(puyo(&text), &cause);
            refused(puyo(&each_row(&text, |row| format!("> {row}"))), &cause);
        }
    }
    refused(puyo("/* BB....\nGG.... */\nRRRR.."), "line 2: this row is commented out");
    refused(puyo("\"BB....\", // \"RRRR..\""), "line 1: the cells after //");
}

#[test]
fn a_line_that_may_be_a_row_is_never_dropped() {
    let slips = [
        "RRYGX.",
        "R R . 0 . . # top",
        "R R Q . . . <- floor",
        "Input: RR0000",
        "RR0000/RR0000",
        "sample=rr0000",
        "Monday",
        "ryxgg on top",
        "rygg on the top",
        "R R Y O G .",
        "XXXX..",
        "112233",
        "oooo",
        "________",
        "######",
        "------",
        "🔴🔴🔴⬜⬜⬜",
        "R:YG..",
        "RR=G..",
        "RRYG..  <- test this",
        "R R Y G . . (the sample)",
        "test RRYOG. here",
        "```RRYGG",
        "🔴🔴🔴",
        "red red red",
        "Input: .Y..",
        "board = [\".Y..\",",
        "YY.. top",
        "-----R",
        "-----r",
        "R=====",
        "~~~RR~",
        "***Y**",
        "[null, null, null]",
        "...",
        "blank green",
        "two reds at the left",
        "1*****",
    ];
    for slip in slips {
        refused(puyo(&format!("{slip}\n{}", short())), "line 1");
        refused(puyo(&format!("{}\n{slip}", short())), "line 5");
        refused(puyo(&format!("RRYG..\n{slip}\nRRYG..")), "line 2");
    }
    refused(
        puyo(&whole().replace("RRYGG.", "RRYGX.")),
        "line 12, column 5, X is not one of .RGBPY",
    );
    for start in ["Input 1234O6708", "test 123 # top"] {
        refused(puzzle(&format!("{start}\ngoal = 103425786")), "line 1");
    }
    let both = "start = [[1,2,3],[4,5,6],[7,0,8]]  # mine\ngoal = 103425786";
    refused(puzzle(both), "line 2: this may begin another case");
    refused(puzzle("103\n425\n786\n1 2 ?"), "line 4");
    refused(puyo(&format!("it is six words of prose\n{}", short())), "line 1 may be a row");
    assert_eq!(puyo(&format!("it is six words of prose:\n{}", short())), Ok((8, None)));
    refused(puzzle("1 O 3\n4 2 5\n7 8 6"), "line 1, column 3, O is not one of 012345678");
    refused(puzzle("1 0 3\n4 2 5\n7 8 9"), "line 3, column 5, 9 is not one of");
}

#[track_caller]
fn never_dropped(cells: [&str; 6]) {
    for separator in [",", ", ", " ", "\t", "\", \"", " | "] {
        for (open, close) in [("", ""), ("[", "],"), ("board = [[", "],"), ("// ", "")] {
            let row = format!("{open}{}{close}", cells.join(separator));
            refused(puyo(&format!("{row}\n{}", short())), "line 1");
            refused(puyo(&format!("{}\n{row}", short())), "line 5");
            refused(puyo(&format!("{row}\n{}", whole())), "line 1");
        }
    }
}

#[test]
fn a_row_with_null_or_none_is_never_dropped() {
    for empty in ["null", "None", "nil", "undefined", "NaN", "-1", "EMPTY", "Cell::Empty"] {
        never_dropped(["R", empty, empty, empty, empty, empty]);
        never_dropped([empty; 6]);
    }
}

#[test]
fn a_row_of_colour_names_is_never_dropped() {
    never_dropped(["red", "empty", "empty", "empty", "empty", "empty"]);
    never_dropped(["Red", "Green", "Blue", "Purple", "Yellow", "Yellow"]);
    never_dropped(["빨강", "빈칸", "빈칸", "파랑", "빈칸", "빈칸"]);
    never_dropped(["Color.RED", "Color.RED", "None", "None", "None", "None"]);
    refused(puyo(&format!("red green blue purple yellow empty\n{}", short())), "line 1");
}

#[test]
fn a_row_of_emoji_is_never_dropped() {
    let rows = [
        ["R", "⬜\u{fe0f}", "⬜\u{fe0f}", "⬜\u{fe0f}", "⬜\u{fe0f}", "⬜\u{fe0f}"],
        ["🔴", "🟢", "🔵", "🟣", "🟡", "⚪"],
        ["👍🏽", "👍🏽", "👩\u{200d}🚀", "·", "·", "·"],
        [":red_circle:", ":white_circle:", ":white_circle:", ":x:", ":x:", ":x:"],
    ];
    for cells in rows {
        refused(puyo(&format!("{}\n{}", cells.concat(), short())), "line 1");
        refused(puyo(&format!("{}\n{}", cells.join(" "), short())), "line 1");
    }
    never_dropped(rows[0]);
}

#[test]
fn several_cases_are_never_merged() {
    let (rows, line) = (short(), whole().replace('\n', ""));
    for text in [
        format!("{rows}\n\n{rows}"),
        format!("{rows}\n\n{rows}\n\n{rows}"),
        format!("{rows}\n3\n{rows}"),
        format!("```\n{rows}\n```\n```\n{rows}\n```"),
        format!("[{rows}]\n[{rows}]"),
        format!("{}\n{}", whole(), whole()),
        format!("{line}\n{line}"),
        "RRRR..\n], [\nBBBB..".to_owned(),
        format!("Case 1: {rows}\nCase 2: {rows}"),
        "first = 'RR....'\nother = 'RR....'".to_owned(),
        format!("RRRR..\n{}", ROWS.join("/")),
        format!("{}\nRRRR..", ROWS.join("/")),
    ] {
        assert!(puyo(&text).unwrap_err().ends_with("--batch"), "{text}");
    }
    refused(
        puyo("[\"RRRR..\", \"BBBB..\"], [\"RRRR..\", \"BBBB..\"]"),
        "line 1: one of its rows has 12",
    );
}

#[test]
fn a_wrong_shape_is_named() {
    refused(puyo(""), "no cells");
    refused(puyo("hello there"), "line 1, column 1, h is not");
    refused(puyo(&whole().replace("RRYG..", "RRYG")), "line 11 has 4 cells, not 6");
    refused(puyo(&format!("{EMPTY}{}", whole())), "13 rows, not 12");
    assert_eq!(puzzle("1 0 3\n4 2 5"), Err("2 rows, not 3".to_owned()));
    refused(puzzle("1 0 3\n4 2 5\n7 8\n6"), "line 3 has 2 tiles, not 3");
    refused(puzzle("103\n425\n786\n123"), "4 rows, not 3");
    refused(puzzle("103\n425\n786\n1 2"), "line 4 has 2 tiles");
    refused(puzzle("103\n425\n786\nxx"), "line 4 has 2 tiles");
    refused(puzzle("1 2 3 4 5\n".repeat(5).as_str()), "25 tiles, not 9");
    refused(puzzle("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0"), "16 tiles, not 9");
}

#[test]
fn an_array_that_is_computed_with_before_or_below_is_refused() {
    refused(puyo(r#"board = 4 * ["R....."]"#), "line 1: this operation");
    refused(puyo(r#"board = top + ["RRR..."]"#), "line 1: this operation");
    refused(puzzle("8 - np.array([[1,0,3],[4,2,5],[7,8,6]])"), "line 1: this operation");
    refused(puzzle("let a = [1,0,3,4,2,5,7,8,6]\n  .reverse();"), "line 2: this line may change");
    refused(puzzle("a = np.array([[1,0,3],[4,2,5],[7,8,6]])\na = a.T"), "line 2: this line may");
    refused(puzzle("b = (\n[1,0,3,4,2,5,7,8,6]\n[::-1])"), "line 3: this operation");
}

#[test]
fn a_list_of_rows_that_does_not_end_is_no_lower_board() {
    refused(puyo(r#"[".Y....", ".YG...", "RRYG..","#), "line 1: the list of rows does not end");
    refused(puyo(".Y..../.YG.../RRYG../"), "line 1: the list of rows does not end");
}
