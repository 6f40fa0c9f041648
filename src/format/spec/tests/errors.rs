use super::{Spec, lines};

#[track_caller]
fn refuses(text: &str, start: &str) {
    let checked = Spec::parse(&lines(text)).and_then(|spec| spec.require_an_input());
    let message = checked.expect_err(text).to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn an_error_points_at_its_line_and_column() {
    refuses("", "line 1, column 1: a spec starts with the format");
    refuses("N/ 1 <= N <=", "line 2, column 10: expected");
    refuses("N/ 1 <= N <= M", "line 2, column 11: the format has no M");
    refuses("N/ A_1 ... A_M", "line 2, column 11: the format has no M");
    refuses("N/ A_1 ... B_N", "line 2, column 5: dots need the first item");
    refuses("N\r1 <= N <= M", "line 2, column 11");
    refuses("N N", "line 1, column 1: the format has N twice");
    refuses("N/ N: nice", "line 2, column 4: expected");
    refuses("N/ N >= 1/ N is even", "line 3, column 1: this is no constraint");
    refuses("N/ N <= 10^100", "line 2, column 6: this is undefined, or above 10^36");
    refuses("N/ A_1...A_N/ 1 <= A_i <= 10", "line 2, column 1: the values of A stand side by side");
    refuses(
        "N/ A_1 ... A_N/ A_2, ..., A_N: distinct",
        "line 3, column 6: A_2 ... A_N is not a whole list",
    );
    refuses(
        "N/ u_1 v_1/ .../ u_N v_N/ graph u v: tree",
        "line 5, column 7: the vertices are not known",
    );
    refuses("T/ case:/ N", "line 2, column 1: the format has no case_1");
}

#[test]
fn a_spec_that_nothing_satisfies_is_an_error() {
    refuses("N/ 5 <= N <= 4", "line 2, column 1: no input was found");
    refuses("N/ 24 <= N <= 28/ N: prime", "line 3, column 1: no input was found");
    refuses("N/ A_1 ... A_N/ N = 3/ 1 <= A_i <= 2/ A_i: distinct", "line ");
    refuses(
        "N/ A_1 ... A_N/ N = 10^9/ A_i = 1",
        "line 1, column 1: no input was found with five million",
    );
    refuses(r#"S/ S: string of "a"/ |S| = 10^12"#, "line ");
}

#[test]
fn sizes_and_nesting_have_limits() {
    refuses(
        &format!("N/ N <= {}1", "(".repeat(10_000)),
        "line 2, column 18: brackets may be nested 12",
    );
    refuses(
        &format!("N/ N <= {}1", "1+".repeat(10_000)),
        "line 2, column 401: a line may have 400",
    );
    refuses(
        &format!("N{}", "/ N >= 1".repeat(10_000)),
        "line 501, column 1: a spec may have 500 lines",
    );
    refuses(
        "T/ case_1/ .../ case_T/ case:/ case_1/ .../ case_T",
        "line 8, column 1: lists and blocks may be nested 6",
    );
}
