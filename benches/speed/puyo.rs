use std::fmt;
use std::hint::black_box;

use divan::Bencher;
use twinsolve::arbitrary::Unstructured;
use twinsolve::internal::seeded;
use twinsolve::puyo::{Backend, Board, Color};
use twinsolve::{Problem, Puyo};
use twinsolve_reference::puyo as port;

/// Too many for a branch predictor to learn.
const BOARDS: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub enum Workload {
    /// Four colours, and each column's height uniform in 0 to 12.
    Random,
    /// Chains of 10 to 18, in at most four colours.
    Long,
    /// As `Random`, in five colours.
    FiveColours,
}

pub const WORKLOADS: [Workload; 3] = [Workload::Random, Workload::Long, Workload::FiveColours];

impl Workload {
    pub fn boards(self) -> Vec<Board> {
        match self {
            Workload::Random => seeded(1, BOARDS as u64, |bytes| heap(&Color::ALL[..4], bytes)),
            Workload::FiveColours => seeded(1, BOARDS as u64, |bytes| heap(&Color::ALL, bytes)),
            Workload::Long => {
                let generated = |seed| seeded(seed, 10_000, |bytes| Puyo.generate(bytes).unwrap());
                let has_four_colours =
                    |board: &Board| !"RGBPY".chars().all(|c| board.to_string().contains(c));
                let is_long = |board: &Board| {
                    board.chains() >= 10 && board.is_settled() && has_four_colours(board)
                };
                (0..).flat_map(generated).filter(is_long).take(BOARDS).collect()
            }
        }
    }

    /// The boards, and the port's answers.
    fn solved(self) -> &'static (Vec<Board>, Vec<u32>) {
        static SOLVED: [std::sync::OnceLock<(Vec<Board>, Vec<u32>)>; 3] =
            [const { std::sync::OnceLock::new() }; 3];
        SOLVED[self as usize].get_or_init(|| {
            let boards = self.boards();
            let answers = boards.iter().map(|board| port::solve(board.to_rows()) as u32).collect();
            (boards, answers)
        })
    }
}

fn heap(palette: &[Color], bytes: &mut Unstructured<'_>) -> Board {
    let mut board = Board::EMPTY;
    for column in 0..Board::COLUMNS {
        for row in bytes.int_in_range(0..=Board::ROWS).unwrap()..Board::ROWS {
            board.set(row, column, Some(*bytes.choose(palette).unwrap()));
        }
    }
    board
}

#[derive(Clone, Copy)]
struct Run(Workload, Backend);

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}", self.0, self.1.name())
    }
}

fn runs() -> impl Iterator<Item = Run> {
    WORKLOADS
        .into_iter()
        .flat_map(|workload| Backend::available().map(move |backend| Run(workload, backend)))
}

#[divan::bench(args = WORKLOADS, sample_count = 5)]
fn literal_port(bencher: Bencher<'_, '_>, workload: Workload) {
    let (boards, _) = workload.solved();
    let cases: Vec<_> =
        boards.iter().map(|board| (board.to_rows(), board.chains() as i32)).collect();
    bencher.counter(BOARDS).bench(|| {
        cases.iter().for_each(|&(grid, chains)| assert_eq!(port::solve(black_box(grid)), chains));
    });
}

#[divan::bench(args = runs())]
fn one_board(bencher: Bencher<'_, '_>, Run(workload, backend): Run) {
    let (boards, answers) = workload.solved();
    bencher.counter(BOARDS).bench(|| {
        assert!(
            boards.iter().map(|board| backend.chains(black_box(board))).eq(answers.iter().copied())
        );
    });
}

#[divan::bench(args = runs())]
fn batch(bencher: Bencher<'_, '_>, Run(workload, backend): Run) {
    let (boards, answers) = workload.solved();
    let mut chains = vec![0; BOARDS];
    bencher.counter(BOARDS).bench_local(|| {
        backend.chains_batch(black_box(boards), &mut chains);
        assert!(chains == *answers);
    });
}
