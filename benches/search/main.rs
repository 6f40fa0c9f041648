//! How well bugs are found and shrunk, in cases, runs and bytes. Only the runs in a folder depend
//! on the machine, since shrinking there also ends after some idle time.
//!
//! `cargo bench --bench search -- [GROUP]… [SEEDS]` runs the groups that are named, or all of them, on
//! the seeds from 1 to `SEEDS`. Each figure is a geometric mean. The word `overhead` measures
//! twinsolve's share of the processor time instead.

mod overhead;
#[path = "../../tests/twins/planted/mod.rs"]
mod planted;
mod relations;
mod shapes;
mod twins;

use std::env;

const DEFAULT_SEEDS: u64 = 5;

/// What it took to find and shrink one bug, on one seed.
struct Effort {
    cases_to_find: u64,
    runs_to_shrink: u64,
    /// Of the smallest failing input, in bytes of text.
    final_size: u64,
}

/// A bug's name, and the check of it for a seed. That gives nothing if it misses the bug.
type Bug = (&'static str, Box<dyn Fn(u64) -> Option<Effort>>);

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if words == ["overhead"] {
        return overhead::print_shares();
    }
    let seeds = words.iter().find_map(|word| word.parse().ok()).unwrap_or(DEFAULT_SEEDS);
    let mut groups = vec![
        ("twins", twins::bugs()),
        ("relations", relations::bugs()),
        ("validator", shapes::bugs(&["gen", "validator"])),
        ("no-validator", shapes::bugs(&["gen"])),
        ("no-generator", shapes::bugs(&["validator"])),
    ];
    let is_named = |group: &str| words.iter().any(|word| word == group);
    if groups.iter().any(|(group, _)| is_named(group)) {
        groups.retain(|(group, _)| is_named(group));
    }

    println!(
        "{:26} {:>7} {:>13} {:>14} {:>10}",
        "", "found", "cases to find", "runs to shrink", "final size"
    );
    for (group, bugs) in groups {
        let mut all = Vec::new();
        for (name, check) in bugs {
            let efforts: Vec<Option<Effort>> = (1..=seeds).map(check).collect();
            print_row(&format!("{group} {name}"), &efforts);
            all.extend(efforts);
        }
        print_row(&format!("{group} ALL"), &all);
    }
}

fn print_row(name: &str, efforts: &[Option<Effort>]) {
    let found: Vec<&Effort> = efforts.iter().flatten().collect();
    let mean = |figure: fn(&Effort) -> u64| {
        let logarithms = found.iter().map(|effort| (figure(effort).max(1) as f64).ln());
        (logarithms.sum::<f64>() / found.len() as f64).exp()
    };
    println!(
        "{name:26} {:>7} {:>13.1} {:>14.0} {:>10.2}",
        format!("{}/{}", found.len(), efforts.len()),
        mean(|effort| effort.cases_to_find),
        mean(|effort| effort.runs_to_shrink),
        mean(|effort| effort.final_size),
    );
}
