//! Reads a running process's usage from Linux's `/proc`. On other systems, all of it is zero.

use std::fs;
use std::time::Duration;

/// The unit of times in `/proc`, which is part of Linux's stable interface.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// After the name, `stat` has user and system time here: its own, then that of its reaped children.
const FIRST_TIME_FIELD: usize = 11;
const TIME_FIELDS: usize = 4;

/// A process and all its descendants, at one moment.
#[derive(Default)]
pub(super) struct ProcessTree {
    /// Processor time so far, that of ended threads and children included.
    pub cpu: Duration,
    /// Threads that are running, or only waiting for a core or a disk.
    pub busy_threads: u32,
    /// The most that any one process has had resident, in bytes.
    pub peak_memory: u64,
}

impl ProcessTree {
    pub fn of(leader: u32) -> ProcessTree {
        let (mut family, mut unseen) = (ProcessTree::default(), vec![leader.to_string()]);
        while let Some(process) = unseen.pop() {
            let stat = read(&format!("{process}/stat"));
            let ticks: u64 =
                fields(&stat).skip(FIRST_TIME_FIELD).take(TIME_FIELDS).map(number).sum();
            family.cpu += CLOCK_TICK * ticks as u32;
            family.peak_memory = family.peak_memory.max(peak_memory(&process));
            let threads = fs::read_dir(format!("/proc/{process}/task"));
            for thread in threads.into_iter().flatten().flatten() {
                let thread = format!("{process}/task/{}", thread.file_name().display());
                let stat = read(&format!("{thread}/stat"));
                family.busy_threads += u32::from(matches!(fields(&stat).next(), Some("R" | "D")));
                let children = read(&format!("{thread}/children"));
                unseen.extend(children.split_whitespace().map(String::from));
            }
        }
        family
    }
}

/// The most that `process` (an id, or `self`) has had resident, in bytes.
pub(super) fn peak_memory(process: &str) -> u64 {
    let status = read(&format!("{process}/status"));
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = field.and_then(|field| field.split_whitespace().next());
    kilobytes.map_or(0, number) * 1024
}

/// The fields of a `stat` file from the state on. The name before it may hold anything.
fn fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit_once(')').unwrap_or_default().1.split_whitespace()
}

fn read(file: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{file}")).unwrap_or_default()).into_owned()
}

fn number(text: &str) -> u64 {
    text.parse().unwrap_or(0)
}
