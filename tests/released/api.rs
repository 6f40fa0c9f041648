//! A use of every public item that was released, with its types spelled out.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;
use std::time::Duration;

use twinsolve::arbitrary::{self, Arbitrary, Unstructured};
use twinsolve::puyo::{Backend, Board, Color, Step};
use twinsolve::puzzle::{Move, Solver, State};
use twinsolve::{
    Chain, Check, Counterexample, Enumerate, Error, Label, Outcome, ParseError, Problem, Puyo,
    Puzzle, Route, Subject, Verdict, fuzz,
};
use twinsolve::{Twins, TwinsOutcome, twins};

/// Compiles only while each type has these traits.
macro_rules! implements {
    ($($type:ty),* => $($bounds:tt)*) => {
        const _: () = {
            const fn holds<T: $($bounds)*>() {}
            $(holds::<$type>();)*
        };
    };
}

implements!(Board, State, Color, Move, Label, Verdict => Copy + Debug + Eq + Hash + Send + Sync);
implements!(Board, State => Display + for<'a> Arbitrary<'a> + quickcheck::Arbitrary);
implements!(Board, State => std::str::FromStr<Err = ParseError>);
implements!(Board, Solver, Puyo, Puzzle => Clone + Debug + Default + Send + Sync);
implements!(Puyo, Puzzle => Copy + Problem);
implements!(Color, Label => Ord);
implements!(Backend, Step => Copy + Debug + Eq);
implements!(Verdict => Display + serde::Serialize + serde::de::DeserializeOwned);
implements!(Error, ParseError => std::error::Error + Clone + Eq + Send + Sync);
implements!(Chain, Route => Clone + Debug + Display + Eq);
implements!(Chain => From<u8> + From<u16> + From<u32> + From<u64> + From<usize>);
implements!(Chain => From<i32> + From<i64> + From<Vec<Board>> + From<Vec<Step>>);
implements!(Route => From<i32> + From<Option<u32>> + From<Option<usize>> + From<Option<Vec<Move>>>);
implements!(Subject<'static, Puyo>, Outcome<Puyo>, Counterexample<Puyo> => Debug + Send + Sync);
implements!(Check<'static, Puyo> => Send + Sync);
implements!(Counterexample<Puyo> => Clone);
implements!(Outcome<Puyo> => Display);

#[test]
fn the_puyo_solver() -> Result<(), ParseError> {
    let mut board: Board = Board::from_bottom_rows(&["RRR..."])?;
    board.set(Board::ROWS - 1, 3, Some(Color::Red));
    let rows: [[u8; Board::COLUMNS]; Board::ROWS] = board.to_rows();
    assert_eq!((&rows[11], board.get(11, 0)), (b"RRRR..", Some(Color::Red)));
    assert_eq!((board.count(), board.is_settled(), board.chains()), (4_usize, true, 1_u32));
    let steps: Vec<Step> = board.steps().collect();
    assert_eq!(steps, [Step { popped: board, after: Board::EMPTY }]);
    assert_eq!(Color::ALL, [Color::Red, Color::Green, Color::Blue, Color::Purple, Color::Yellow]);
    assert_eq!(Color::ALL.map(|color| color as u8), [1, 2, 3, 4, 5]);

    for backend in Backend::available().chain([Backend::best()]) {
        let (name, mut chains): (&'static str, [u32; 1]) = (backend.name(), [0]);
        backend.chains_batch(&[board], &mut chains);
        assert_eq!((backend.chains(&board), chains), (1, [1]), "{name}");
        assert!(backend.steps(&board).eq(board.steps()));
    }
    Ok(())
}

#[test]
fn the_puzzle_solver() -> Result<(), ParseError> {
    const BACK: Move = Move::Left.opposite();
    let state: State = State::from_tiles([1_u8, 2, 3, 4, 5, 6, 7, 0, 8])?;
    assert_eq!((State::GOAL.moved(Move::Left), state.tiles()[7]), (Some(state), 0_u8));
    assert_eq!(Move::ALL, [Move::Up, Move::Down, Move::Left, Move::Right]);
    assert!(state.is_solvable());
    let mut solver = Solver::new();
    assert_eq!([state.distance(), solver.distance(state)], [Some(1_u32); 2]);
    assert_eq!([state.path(), solver.path(state)], [Some(vec![BACK]), Some(vec![BACK])]);
    Ok(())
}

#[test]
fn answers_and_errors() {
    assert_eq!((Chain::from(2).count(), Route::from(-1).distance()), (2_i64, -1_i64));
    let lines = [ParseError::new("no"), ParseError::on_line(3, "no")].map(|error| error.line());
    assert_eq!(lines, [None, Some(3_usize)]);
    assert_eq!(Error::new("no").to_string(), "no");
    use Verdict::*;
    assert_eq!(
        [Agree, WrongAnswer, Crash, Timeout, MemoryLimit, OutputLimit].map(|v| v.to_string()),
        ["agree", "wrong-answer", "crash", "timeout", "memory-limit", "output-limit"]
    );
    let _: (<Puyo as Problem>::Case, <Puyo as Problem>::Answer) = (Board::EMPTY, Chain::from(0));
    let _: (<Puzzle as Problem>::Case, <Puzzle as Problem>::Answer) = (State::GOAL, Route::from(0));
}

/// Doubles a byte, with only the required methods.
struct Double;

macro_rules! required_methods {
    () => {
        type Case = u8;
        type Answer = u16;

        fn name(&self) -> &str {
            "double"
        }
        fn parse(&self, text: &str) -> Result<u8, ParseError> {
            text.trim().parse().map_err(ParseError::new)
        }
        fn print(&self, case: &u8) -> String {
            format!("{case}\n")
        }
        fn generate(&self, bytes: &mut Unstructured<'_>) -> arbitrary::Result<u8> {
            bytes.arbitrary()
        }
        fn reference(&self, case: &u8) -> Result<u16, Error> {
            Ok(2 * u16::from(*case))
        }
        fn simpler(&self, case: &u8) -> Vec<u8> {
            (0..*case).collect()
        }
    };
}

impl Problem for Double {
    required_methods!();
}

/// The same for even bytes, with every optional method.
struct DoubleEvens;

impl Problem for DoubleEvens {
    required_methods!();

    fn size(&self, case: &u8) -> usize {
        (*case).into()
    }
    fn mutate(&self, case: &u8, _: &mut Unstructured<'_>) -> arbitrary::Result<u8> {
        Ok(case / 2)
    }
    fn crossover(
        &self,
        first: &u8,
        second: &u8,
        _: &mut Unstructured<'_>,
    ) -> arbitrary::Result<u8> {
        Ok(first ^ second)
    }
    fn legalize(&self, case: &u8) -> u8 {
        case & !1
    }
    fn labels(&self, case: &u8, _: &u16) -> Vec<Label> {
        const LABELS: [Label; 2] = [Label::flag("small"), Label::level("digits", 3)];
        vec![LABELS[usize::from(*case >= 100)]]
    }
    fn compare(&self, _: &u8, expected: &u16, actual: &u16) -> Result<(), String> {
        if expected == actual { Ok(()) } else { Err("compared".to_owned()) }
    }
    fn draw(&self, _: &u8, _: &u16, actual: Option<&u16>) -> String {
        format!("drawn {actual:?}")
    }
    fn openers(&self) -> Vec<(String, u8)> {
        vec![("sample".to_owned(), 2)]
    }
    fn enumeration(&self) -> Option<&dyn Enumerate<u8>> {
        Some(self)
    }
}

impl Enumerate<u8> for DoubleEvens {
    fn nth(&self, index: u64) -> Option<u8> {
        index.try_into().ok()
    }
}

#[test]
fn a_check_and_its_outcome() -> Result<(), Error> {
    let factor = 2;
    Check::new(&Double, Subject::new("borrows", |case: &u8| factor * u16::from(*case))).assert();

    let root = tempfile::tempdir().unwrap();
    let wraps = Subject::new(String::from("wraps"), |case: &u8| case.wrapping_mul(2)).legal_only();
    let check: Check<'_, DoubleEvens> = Check::new(&DoubleEvens, wraps);
    let check = check.seed(3_u64).cases(500_u64).time(Duration::from_secs(600)).jobs(2_usize);
    let outcome: Outcome<DoubleEvens> = check.corpus(root.path()).run()?;

    assert_eq!((outcome.verdict(), outcome.seed()), (Verdict::WrongAnswer, 3_u64));
    let labels: Vec<(Label, u64)> = outcome.labels().collect();
    assert_eq!(labels.iter().map(|(_, count)| count).sum::<u64>(), outcome.cases());
    let path: &Path = outcome.path().unwrap();
    assert!(path.starts_with(root.path().join("double/failures")));
    assert!(outcome.to_string().contains("drawn Some(0)"));

    let Counterexample { case, verdict, expected, actual, detail, .. } =
        outcome.counterexample().unwrap().clone();
    assert_eq!((case, verdict, expected), (128, Verdict::WrongAnswer, 256));
    assert_eq!((actual, detail), (Some("0".to_owned()), "compared".to_owned()));
    Ok(())
}

#[test]
fn the_pieces_of_a_fuzz_target() -> Result<(), Error> {
    let wraps = || [Subject::new("wraps", |case: &u8| case.wrapping_mul(2))];
    fuzz::check(&Double, &wraps(), b"127");
    assert!(std::panic::catch_unwind(|| fuzz::check(&Double, &wraps(), b"128")).is_err());

    let mut data = *b"12\n     ";
    let size: usize = fuzz::mutate(&Double, &mut data, 3, 8, 1_u32);
    assert!(Double.parse(str::from_utf8(&data[..size]).unwrap()).is_ok());
    let size: usize = fuzz::crossover(&DoubleEvens, b"1", b"2", &mut data, 1_u32);
    assert_eq!(&data[..size], b"3\n");

    let root = tempfile::tempdir().unwrap();
    fuzz::copy_seeds(&DoubleEvens, &root.path().join("corpus"), &root.path().join("seeds"))?;
    assert_eq!(root.path().join("seeds").read_dir().unwrap().count(), 1);
    Ok(())
}

implements!(Twins<'static, std::rc::Rc<u8>, std::rc::Rc<u8>> => Debug + Send + Sync);
implements!(TwinsOutcome<u8> => Debug + Display + Send + Sync);

#[test]
fn twins_and_their_outcome() -> Result<(), Error> {
    let (folder, limit) = (tempfile::tempdir().unwrap(), 9);
    let check: Twins<'_, u8, u8> = twins(|&n: &u8| n.min(limit), |&n| n)
        .only(|&n: &u8| n != 10)
        .seed(1_u64)
        .cases(1000_u64)
        .time(Duration::from_secs(60))
        .jobs(1_usize)
        .shrink_time(Duration::from_secs(60))
        .timeout(Duration::from_secs(60))
        .corpus(folder.path());
    let outcome: TwinsOutcome<u8> = check.run()?;
    let (input, path): (Option<&u8>, Option<&Path>) = (outcome.input(), outcome.path());
    assert_eq!((input, outcome.verdict(), path.is_some()), (Some(&11), Verdict::WrongAnswer, true));
    let [seed, cases, left_out]: [u64; 3] = [outcome.seed(), outcome.cases(), outcome.left_out()];
    assert!(seed == 1 && cases > 0 && left_out < 1000);

    let check = check.only(|&n| n < limit);
    check.fuzz(&[200]);
    check.assert();
    Ok(())
}

#[test]
fn a_narrower_subject_and_other_ways_to_a_board() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::from_bottom_rows(&["R.....", ".G...."])?;
    assert_eq!(Board::from_rows(board.to_rows())?, board);
    let settled: Board = Board::from_columns(&["R", "G"])?;
    assert_eq!((board.settled(), settled.heights()), (settled, [1_usize, 1, 0, 0, 0, 0]));

    let subject =
        Subject::new("mine", Board::chains).colors(&[Color::Red]).only(|it: &Board| it.count() > 0);
    let outcome = Check::new(&Puyo, subject).cases(50).timeout(Duration::from_secs(60)).run()?;
    assert!(outcome.left_out() > 0_u64);
    Ok(())
}
