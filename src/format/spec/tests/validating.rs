use super::{input, spec};
use crate::format::spec::Misfit;

const LIST: &str = "N/ A_1 ... A_N/ ";
const EDGES: &str = "N M/ u_1 v_1/ .../ u_M v_M/ 1 <= u_i, v_i <= N/ ";
const TESTS: &str = "T/ case_1/ .../ case_T/ case:/ N/ A_1 ... A_N/ ";
const QUERIES: &str = "Q/ query_1/ .../ query_Q/ query: 1 x/ query: 2 x y/ query: 3/ ";

#[track_caller]
fn tells(format: &str, constraint: &str, legal: &str, illegal: &str) {
    let spec = spec(&format!("{format}{constraint}"));
    assert_eq!(spec.validate(&input(legal)), Ok(()), "{constraint}");
    assert!(spec.validate(&input(illegal)).is_err(), "{constraint} lets {illegal} pass");
}

#[test]
fn arithmetic_is_exact() {
    tells("A B/ ", "1 <= A < B <= 2e5", "1 200000", "1 200001");
    tells("A B/ ", "A <= B/2", "2 5", "3 5");
    tells("A B/ ", "AB^2 <= 18", "2 3", "1 5");
    tells("A B/ ", "-2^2 = A", "-4 0", "4 0");
    tells("A B/ ", "|A - B| = 1 or A % B = 0", "6 3", "7 3");
    tells("A B/ ", "gcd(A, B) = 1", "4 9", "4 6");
    tells("A B/ ", "1 <= A <= 9, 5 <= B <= 9", "9 5", "5 4");
    tells("A B/ ", "(A, B) != (0, 0)", "0 1", "0 0");
    tells("A B/ ", "B >= 5 if A = 1", "2 0", "1 4");
    tells("A B/ ", "A in {1, 2, ..., B}", "3 3", "4 3");
    tells("A B/ ", "A, B: odd", "-1 3", "1 4");
    tells("X/ ", "X: decimal with 2 places/ X < 0.5", "0.40", "0.4");
    tells("X/ ", "X: decimal with up to 2 places/ X < 0.5", "0.4", "0.50");
}

#[test]
fn an_index_runs_over_its_list() {
    tells(LIST, "A_i < A_{i+1}", "3/ 1 2 3", "3/ 1 2 2");
    tells(LIST, "1 = A_1 < A_2 < ... < A_N <= 9", "2/ 1 9", "2/ 2 9");
    tells(LIST, "1 = A_1 < A_2 < ... < A_N <= 9", "1/ 1", "2/ 1 10");
    tells(LIST, "A_i < i if i >= 2", "2/ 7 1", "2/ 7 2");
    tells(LIST, "A_i: distinct", "3/ 1 2 3", "3/ 1 2 1");
    tells(LIST, "A_i != A_j if 1 <= i < j <= N", "3/ 1 2 3", "3/ 1 2 1");
    tells(LIST, "A_i != A_j if 2 <= i < j <= N", "3/ 1 2 1", "3/ 1 2 2");
    tells(LIST, "A_i: permutation", "3/ 3 1 2", "3/ 4 1 2");
    tells("N K/ A_1 ... A_N/ ", "A: permutation of 0 ... K", "2 1/ 1 0", "2 2/ 1 0");
    tells("N/ A_1 ... A_N/ B_1 ... B_N/ ", "A_i, B_i: distinct", "2/ 1 2/ 3 4", "2/ 1 2/ 2 3");
    tells(EDGES, "(u_i, v_i) != (v_j, u_j) if i != j", "3 2/ 1 1/ 1 2", "3 2/ 2 1/ 1 2");
    tells(LIST, "A_1 + ... + A_N <= 5", "2/ 2 3", "2/ 3 3");
    tells(LIST, "A_i*2 <= sum(A_i)", "2/ 3 3", "2/ 3 4");
    tells("Q/ A_1 ... A_Q/ i_1 ... i_Q/ ", "A_i <= 5", "2/ 5 5/ 1 1", "2/ 5 6/ 1 1");
    tells("x_1 y_1/ x_2 y_2/ ", "x_i < y_i/ x_1 != x_2", "1 2/ 2 3", "1 2/ 1 3");
}

#[test]
fn a_chain_says_nothing_of_an_empty_list() {
    tells(EDGES, "1 <= u_i < v_i <= N", "1 0", "2 1/ 2 1");
}

#[test]
fn rows_are_distinct_apart_or_together() {
    let grid = "N/ A_{1,1} ... A_{1,N}/ .../ A_{N,1} ... A_{N,N}/ ";
    tells(grid, "A_{i,1}, ..., A_{i,N}: distinct", "2/ 1 2/ 1 2", "2/ 1 2/ 3 3");
    tells(grid, "A_{i,j}: distinct", "2/ 1 2/ 3 4", "2/ 1 2/ 1 3");
    tells(grid, "sum(A_{i,j} if 1 <= j <= N) <= 3", "2/ 1 2/ 2 1", "2/ 1 2/ 2 2");
}

#[test]
fn graphs() {
    tells(EDGES, "graph u v: tree", "3 2/ 1 2/ 3 2", "3 2/ 1 2/ 2 1");
    tells(EDGES, "graph u v: tree", "1 0", "3 3/ 1 2/ 2 3/ 3 1");
    tells(EDGES, "graph u v: connected", "2 2/ 1 1/ 1 2", "3 2/ 1 2/ 1 2");
    tells(EDGES, "graph u v: simple", "3 1/ 1 2", "3 1/ 2 2");
    tells(EDGES, "graph u v: directed, simple", "2 2/ 1 2/ 2 1", "2 2/ 1 2/ 1 2");
}

#[test]
fn blocks_have_their_own_variables() {
    tells(TESTS, "sum(A_i) <= 5", "2/ 1/ 5/ 2/ 2 3", "1/ 2/ 3 3");
    tells(TESTS, "total(A_i) <= 5", "2/ 1/ 2/ 1/ 3", "2/ 1/ 3/ 1/ 3");
    tells(TESTS, "sum(N) <= 2", "2/ 1/ 9/ 1/ 9", "2/ 1/ 9/ 2/ 9 9");
    tells(QUERIES, "1 <= x <= 5", "3/ 1 5/ 2 5 9/ 3", "2/ 1 5/ 2 6 9");
    tells(QUERIES, "x <= 5 if query = 1", "1/ 2 9 9", "1/ 1 9");
    tells(QUERIES, "count(query = 3) >= 1", "2/ 1 5/ 3", "1/ 1 5");
    tells(QUERIES, "", "1/ 3", "1/ 4");
    tells("a_1/ .../ 0/ ", "a_i >= 1", "5/ 7/ 0", "5/ 0/ 7/ 0");
}

#[test]
fn strings() {
    tells("S/ ", r##"S: string of "a-c" "#"/ |S| <= 3"##, "a#c", "abd");
    tells("S/ ", r#"S: string of "01"/ |S| <= 3"#, "001", "0011");
    tells("S/ ", r#"S in {"Yes", "No"}"#, "No", "no");
    tells("S/ ", r#"S: string/ count(S, "ab") = 2"#, "xab", "xa");
    tells("N/ S_1S_2...S_N/ ", "0 <= S_i <= 1", "3/ 010", "3/ 0 1 0");
}

#[test]
fn spacing_may_be_loose_but_lines_and_numbers_may_not() {
    let spec = spec(LIST);
    assert_eq!(spec.tidied(&"\n2 \r\n\n 5  7".into()), Some(input("2/ 5 7")));
    assert_eq!(spec.tidied(&input("0")).unwrap(), "0\n\n");
    for (text, cause) in [
        ("2 5 7", "on its line 1, 5 stands where the end of the line should be"),
        ("2/ 5/ 7", "on its line 2, the line ends where A_2 should be"),
        ("1/ 5/ 7", "on its line 3, 7 stands where the end of the input should be"),
        ("1/ 05", "A_i is 05, which is no integer"),
        ("1000000000000/ 5", "on its line 2, the line ends where A_2 should be"),
    ] {
        assert_eq!(spec.validate(&input(text)), Err(Misfit::Format(cause.to_owned())));
    }
}

#[test]
fn a_misfit_names_its_constraint_and_its_values() {
    let spec = spec(&format!("{LIST}1 <= A_i <= N"));
    let misfit = spec.validate(&input("2/ 1 3")).unwrap_err();
    assert_eq!(spec.in_words(&misfit), "it breaks `1 <= A_i <= N`, as A_2 = 3 and N = 2");
}

#[test]
fn all_pairs_of_a_long_list_are_not_tried() {
    let long = input(&format!(
        "50000/ {}",
        Vec::from_iter((0..50_000).map(|item| item.to_string())).join(" ")
    ));
    assert_eq!(spec(&format!("{LIST}A_i != A_j if i != j")).validate(&long), Ok(()));
    assert_eq!(spec(&format!("{LIST}A_i != -A_j - 1")).validate(&long), Ok(()));
    assert_eq!(
        spec(&format!("{LIST}A_i + A_j >= 0")).validate(&long),
        Err(Misfit::TooLarge { line: 3 })
    );
}

#[test]
fn what_is_not_stated_is_a_doubt() {
    let doubts = |constraints: &str| spec(&format!("N K/ S/ {constraints}")).doubts();
    assert!(doubts(r#"1 <= K <= N/ N + K <= 9/ S: string of "ab"/ |S| = N"#).is_empty());
    let wanted = [
        "N is nice",
        "N has no stated upper bound",
        "K has no stated bounds",
        "S has no stated alphabet",
    ];
    assert_eq!(doubts("N >= 1/ K = 5 if N = 1/ S: string/ ? N is nice"), wanted);
}
