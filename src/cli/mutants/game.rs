//! How well the generators do on a mutant, with the corpus off and final answers only.

use rayon::prelude::*;

use super::scoreboard::{Score, Scoreboard};
use crate::cli::{Exit, progress};
use crate::engine::seed::seeded;
use crate::engine::shrink::Budget;
use crate::engine::{self, Conclusion, DEFAULT_CASES, Listed, RunPlan, Setup};
use crate::games::Game;
use crate::games::mutant::Mutant;
use crate::library::typed::Typed;
use crate::report::Status;
use crate::{Error, Subject};

pub(super) fn mutants<G: Game>(game: &G, seed: u64, json: bool) -> Result<Exit, Error> {
    let mutants = game.mutants();
    let bar = progress::bar(game.name(), Some(mutants.len() as u64));
    let scores = mutants.par_iter().map(|mutant| score(game, mutant, seed)).inspect(|_| bar.inc(1));
    let scores: Vec<Score> = scores.collect::<Result<_, _>>()?;
    drop(bar);
    let mut board =
        Scoreboard::begin(scores.iter().map(|score| score.mutant.clone()), json, "uniform")?;
    scores.iter().try_for_each(|score| board.add(score))?;
    board.end(game.name(), seed, scores.len())
}

fn score<G: Game>(game: &G, mutant: &Mutant<G>, seed: u64) -> Result<Score, Error> {
    let target = Typed::new(game, false);
    let ours = search(&target, &mutant.subject, seed, Vec::new(), Some(Budget::DEFAULT))?;
    let failure = ours.finding.as_ref().map(|finding| finding.failure());
    let smallest = failure.map(|failure| &failure.case);
    let uniform = seeded(seed, DEFAULT_CASES, |bytes| game.uniform(bytes));
    let uniform = uniform.into_iter().map(Listed::unnamed).collect();
    let naive = search(&target, &mutant.subject, seed, uniform, None)?;
    Ok(Score {
        problem: game.name().to_owned(),
        seed,
        mutant: mutant.subject.name.clone(),
        mistake: mutant.mistake.to_owned(),
        verdict: failure.map_or(Status::AGREE, Status::of),
        cases: smallest.map(|_| ours.tally.cases),
        uniform_cases: naive.finding.map(|_| naive.tally.cases),
        size: smallest.map(|case| game.size(case)),
        input: smallest.map(|case| game.print(case)),
        tests: None,
        size_in_words: smallest.map(|case| game.size_in_words(case)),
    })
}

/// Searches for a case that the mutant fails. It takes one job, since mutants are scored side by side.
fn search<'a, G: Game>(
    target: &Typed<'a, G>,
    mutant: &Subject<'_, G>,
    seed: u64,
    listed: Vec<Listed<G::Case>>,
    shrink: Option<Budget>,
) -> Result<Conclusion<Typed<'a, G>>, Error> {
    let plan = RunPlan { shrink, ..RunPlan::search(listed, DEFAULT_CASES) };
    engine::run(&Setup { jobs: 1, ..Setup::new(target, &[mutant], seed) }, plan)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::decks::DECK_COUNT;
    use crate::games::mutant::HasMutants;
    use crate::{Problem, Puyo, Puzzle};

    /// Each mutant's cases to a first failure on its worst seed.
    fn worst_catches<G: Game>(game: G, seeds: u64) -> Vec<u64> {
        let worst = |mutant: Mutant<G>| {
            let catch = |seed| {
                let target = Typed::new(&game, false);
                let searched = search(&target, &mutant.subject, seed, Vec::new(), None).unwrap();
                assert!(searched.finding.is_some(), "{} survives seed {seed}", mutant.subject.name);
                searched.tally.cases
            };
            let worst = (1..=seeds).map(catch).max().unwrap();
            println!("{worst:4} {}", mutant.subject.name);
            worst
        };
        game.mutants().into_iter().map(worst).collect()
    }

    #[test]
    fn over_20_seeds_all_mutants_fall_within_1000_cases_and_nine_in_ten_within_100() {
        let worst = [worst_catches(Puyo, 20), worst_catches(Puzzle::default(), 20)].concat();
        assert!(worst.len() >= 25);
        assert!(worst.iter().filter(|&&cases| cases <= 100).count() * 10 >= worst.len() * 9);
    }

    /// As `check --solver mutant:NAME` does it: the shipped corpus, and then a deck.
    fn assert_each_falls_within_50_cases<G: Game>(game: G) {
        let target = Typed::new(&game, false);
        for Mutant { subject, .. } in game.mutants() {
            for seed in 0..DECK_COUNT as u64 {
                let plan = RunPlan { listed: None, ..RunPlan::search(Vec::new(), 50) };
                let ran =
                    engine::run(&Setup { jobs: 1, ..Setup::new(&target, &[&subject], seed) }, plan)
                        .unwrap();
                assert!(
                    ran.finding.is_some() && ran.tally.cases <= 50,
                    "{} on seed {seed}",
                    subject.name
                );
            }
        }
    }

    #[test]
    fn with_every_deck_each_mutant_falls_within_50_cases_of_a_default_check() {
        assert_each_falls_within_50_cases(Puyo);
        assert_each_falls_within_50_cases(Puzzle::default());
    }

    #[test]
    #[ignore = "takes minutes on one core; .ci/run runs it beside the other long tests"]
    fn nine_in_ten_mutants_shrink_to_within_2_puyos_of_a_long_search() {
        let long = Budget {
            runs: 50_000,
            patience: 50_000,
            time: std::time::Duration::MAX,
            ..Budget::DEFAULT
        };
        let mut excesses = Vec::new();
        for Mutant { subject, .. } in Puyo.mutants() {
            let size = |seed, budget| {
                let target = Typed::new(&Puyo, true);
                let searched = search(&target, &subject, seed, Vec::new(), Some(budget)).unwrap();
                Some(Puyo.size(&searched.finding?.failure().case))
            };
            let usual: Vec<usize> =
                (1..=5).filter_map(|seed| size(seed, Budget::DEFAULT)).collect();
            if let Some(smallest) = size(0, long).into_iter().chain(usual.clone()).min() {
                println!("{:32} {smallest:2} {usual:?}", subject.name);
                excesses.extend(usual.iter().map(|size| size - smallest));
            }
        }
        assert!(excesses.len() >= 100);
        assert!(excesses.iter().filter(|&&excess| excess <= 2).count() * 10 >= excesses.len() * 9);
    }
}
