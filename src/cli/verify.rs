use std::time::Instant;

use serde::Serialize;

use super::reproduce::CaseSource;
use super::{Exit, ProblemName, console, problems, progress, reproduce, values, with_game};
use crate::engine::Shard;
use crate::games::claim::{Claim, Method, Request, Verifiable};
use crate::text;
use crate::{Error, report};

const RECIPES: &str = "\
Recipes:
  twinsolve verify                              Everything, in under a minute
  twinsolve verify puyo --solver fault:rare     See the prover find a planted bug
  twinsolve verify puzzle --literal --cases 330 Sample every depth with the literal port";

/// Settle the solvers for every input: by exhaustion for the puzzle, and by SAT for Puyo
#[derive(clap::Args)]
#[command(after_help = RECIPES)]
pub(super) struct Verify {
    /// [default: both]
    problem: Option<ProblemName>,
    /// A Puyo back end or fault:NAME, or any puzzle solver [default: all the fast ones]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Compare the puzzle's solvers with the literal port itself; all states take many hours
    #[arg(long)]
    literal: bool,
    /// Take only this many states, from every depth
    #[arg(long, value_name = "N", requires = "literal", value_parser = values::positive)]
    cases: Option<u64>,
    /// Do every Nth part of each claim, starting with the Ith
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Print one JSON object for each claim
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Settled<'a> {
    problem: &'a str,
    claim: &'a str,
    statement: &'a str,
    /// `proved`, `passed` or `refuted`.
    result: &'a str,
    method: Method,
    size: &'a str,
    shard: String,
    seconds: f64,
    counterexample: Option<Refuted>,
}

#[derive(Serialize)]
struct Refuted {
    input: Option<String>,
    detail: String,
    reproduce: Option<String>,
}

impl Verify {
    pub fn run(&self) -> Result<Exit, Error> {
        let named = self.problem.or(self.literal.then_some(ProblemName::Puzzle));
        let mut exit = Exit::Agreed;
        for name in problems(named, self.solver.as_deref())? {
            exit = exit.max(with_game!(name, |game| self.verify(game))?);
        }
        Ok(exit)
    }

    /// Stops at the first claim that fails, since later ones build on it.
    fn verify<G: Verifiable>(&self, game: &G) -> Result<Exit, Error> {
        let request =
            Request { solver: self.solver.as_deref(), literal: self.literal, cases: self.cases };
        let mut claims = G::claims(&request)?;
        claims.retain(|claim| self.shard.share(claim.parts) > 0);
        if claims.is_empty() {
            return Err(Error::new(format!("shard {} has nothing to check", self.shard)));
        }
        for claim in &claims {
            let settled = self.settle(game, claim);
            console::print(if self.json {
                report::json(&settled)
            } else {
                self.in_words(&settled)
            })?;
            if settled.counterexample.is_some() {
                return Ok(Exit::Disagreed);
            }
        }
        Ok(Exit::Agreed)
    }

    fn settle<'a, G: Verifiable>(&self, game: &'a G, claim: &'a Claim<G::Case>) -> Settled<'a> {
        let started = Instant::now();
        let bar = progress::bar(
            &format!("{} {}", game.name(), claim.name),
            Some(self.shard.share(claim.parts)),
        );
        let refutation = claim.settle(self.shard, || bar.inc(1));
        let solver =
            refutation.as_ref().and_then(|found| found.solver.as_ref()).or(self.solver.as_ref());
        let flags: Vec<String> = solver
            .map(|name| format!("--solver {}", text::quoted(name)))
            .into_iter()
            .chain(["--shrink".to_owned()])
            .collect();
        Settled {
            problem: game.name(),
            claim: claim.name,
            statement: &claim.statement,
            result: match refutation {
                Some(_) => "refuted",
                None if !claim.method.proves() || self.shard != Shard::WHOLE => "passed",
                None => "proved",
            },
            method: claim.method,
            size: &claim.size,
            shard: self.shard.to_string(),
            seconds: started.elapsed().as_secs_f64(),
            counterexample: refutation.map(|refutation| Refuted {
                input: refutation.case.as_ref().map(|case| game.print(case)),
                reproduce: refutation.case.as_ref().map(|case| {
                    reproduce::command(
                        game.name().as_ref(),
                        &CaseSource::Piped(format!("echo {}", game.compact(case))),
                        &flags,
                    )
                }),
                detail: refutation.detail,
            }),
        }
    }

    fn in_words(&self, settled: &Settled<'_>) -> String {
        let Settled { problem, statement, size, seconds, .. } = settled;
        let result = console::terminal().status(settled.counterexample.is_none(), settled.result);
        let method = match settled.method {
            Method::Sat => "SAT",
            Method::Exhaustion => "exhaustion",
            Method::PerLane => "exhaustion per lane",
            Method::Test => "test",
        };
        let share = if self.shard == Shard::WHOLE {
            String::new()
        } else {
            format!("shard {} of ", self.shard)
        };
        let mut text =
            format!("{result}  {problem}: {statement} ({method}, {share}{size}, {seconds:.1} s)\n");
        if let Some(Refuted { input, detail, reproduce }) = &settled.counterexample {
            text += &format!("  {}\n", text::inert(detail));
            text.extend(
                input
                    .iter()
                    .zip(reproduce)
                    .map(|(input, command)| format!("\n{input}\nreproduce: {command}\n")),
            );
        }
        text
    }
}
