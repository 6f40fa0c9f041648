use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::signals::Interrupt;
use super::{Exit, check, console, generate, init, mutants, replay, report_files, solve, verify};
use crate::Error;

const RECIPES: &str = "\
Recipes:
  twinsolve check                        Cross-check both fast solvers
  twinsolve check puyo wrong.cpp         Find a small input that your program fails
  twinsolve check wrong.cpp              The same for any problem, beside brute.cpp and gen.py or statement.md
  twinsolve solve puyo board.txt --trace Draw a chain step by step
  twinsolve verify                       Settle both solvers for every input

Exit codes: 0 all agreed, 1 a disagreement, 2 could not check or bad input,
3 a failure on an input that may not be legal, 130 interrupted.";

/// Fast solvers for Baekjoon 11559 (Puyo Puyo) and 1525 (8-puzzle), and a counterexample finder for any problem.
#[derive(Parser)]
#[command(name = "twinsolve", version, after_help = RECIPES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Check(check::Check),
    Replay(replay::Replay),
    Gen(generate::Generate),
    Init(init::Init),
    Verify(verify::Verify),
    Mutants(mutants::Mutants),
    /// Print a completion script for a shell
    #[command(after_help = "Recipe:\n  source <(twinsolve completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let interrupt = Interrupt::install();
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli.command, &interrupt),
        // These quote the arguments, so they go through the same escaping as everything else.
        Err(error) if error.use_stderr() => {
            report_files::clear_those_named(std::env::args_os());
            console::remark(error.render().to_string().trim_end());
            Ok(Exit::Trouble)
        }
        Err(help) => help.exit(),
    };
    let exit = match result {
        _ if interrupt.is_set() => Exit::Interrupted,
        Ok(exit) => exit,
        Err(error) => {
            console::error(&error);
            Exit::Trouble
        }
    };
    ExitCode::from(exit as u8)
}

fn run(command: Command, interrupt: &Interrupt) -> Result<Exit, Error> {
    match command {
        Command::Solve(solve) => solve.run(interrupt),
        Command::Check(check) => check.run(interrupt),
        Command::Replay(replay) => replay.run(interrupt),
        Command::Gen(generate) => generate.run(interrupt),
        Command::Init(init) => init.run(),
        Command::Verify(verify) => verify.run(),
        Command::Mutants(mutants) => mutants.run(interrupt),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "twinsolve", &mut script);
            console::print(script).map(|_| Exit::Agreed)
        }
    }
}
