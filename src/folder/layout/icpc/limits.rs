//! A package's "Limits".

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::folder::fixed::SIZE_LIMIT;
use crate::folder::layout::contents::{Layout, unsupported};
use crate::folder::layout::rules::Timing;
use crate::folder::layout::yaml::{self, YamlFile};
use crate::process::{Judge, JudgeLimits, MEGABYTE};
use crate::{Error, text};

/// Of both versions. Those on compilation and validation are only what a judge must provide at least.
const KEYS: &str = "time_limit time_multipliers time_resolution time_multiplier time_safety_margin memory output code \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";
/// What the format calls a typical system's default.
const USUAL_MEGABYTES: f64 = 2048.0;

pub(super) fn read(layout: &mut Layout, problem: &YamlFile, is_legacy: bool) -> Result<(), Error> {
    if let Some((key, _)) = yaml::pairs(&problem.root["limits"])
        .find(|(key, _)| !KEYS.split(' ').any(|known| known == key))
    {
        return Err(Error::in_file(&problem.path, format!("the format has no limit called {key}")));
    }
    let limit = |key| problem.number(&["limits", key]);
    let bytes = |megabytes: f64| (megabytes * MEGABYTE as f64) as u64;
    let time = limit("time_limit")?.or_else(|| time_limit_beside(&layout.folder));
    let limits = JudgeLimits {
        time: time.map(Duration::from_secs_f64),
        memory: Some(bytes(limit("memory")?.unwrap_or(USUAL_MEGABYTES))),
    };
    layout.judge = Judge {
        limits,
        is_even_handed: true,
        is_enforced: true,
        counts_stderr: !is_legacy,
        ..Judge::default()
    };
    layout.output_limit = limit("output")?.map_or(SIZE_LIMIT, bytes);
    if layout.output_limit > SIZE_LIMIT {
        return Err(unsupported(
            &problem.path,
            &format!("outputs of more than {}", text::megabytes(SIZE_LIMIT)),
        ));
    }
    layout.rules.code_limit = limit("code")?.map(|kilobytes| (kilobytes * 1024.0) as u64);
    layout.rules.validation_time = limit("validation_time")?.map(Duration::from_secs_f64);
    let multiplier = match is_legacy {
        true => limit("time_multiplier")?.unwrap_or(5.0),
        false => {
            problem.number(&["limits", "time_multipliers", "ac_to_time_limit"])?.unwrap_or(2.0)
        }
    };
    let resolution = Duration::from_secs_f64(limit("time_resolution")?.unwrap_or(1.0))
        .max(Duration::from_millis(1));
    layout.timing =
        limits.time.is_none().then_some(Timing { multiplier, resolution, timed: Vec::new() });
    Ok(())
}

/// The seconds that a legacy package's tools keep in files of their own.
fn time_limit_beside(folder: &Path) -> Option<f64> {
    let read = |name| fs::read_to_string(folder.join(name)).ok();
    let in_ini = || {
        let ini = read("domjudge-problem.ini")?;
        let line = ini.lines().find(|line| line.starts_with("timelimit"))?;
        Some(line.split_once('=')?.1.replace(['"', '\''], ""))
    };
    let seconds = read(".timelimit").or_else(in_ini)?.trim().parse().ok();
    seconds.filter(|seconds| (0.001..1e6).contains(seconds))
}
