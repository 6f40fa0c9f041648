//! Reads a running process's usage from Linux's `/proc`. On other systems, all of it is zero.

use std::fs;
use std::time::Duration;

/// The unit of times in `/proc`, which is part of Linux's stable interface.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// After the name, `stat` has user and system time here: its own, then that of its reaped children.
const FIRST_TIME_FIELD: usize = 11;
const TIME_FIELDS: usize = 4;

/// The numbers of some system calls.
#[cfg(target_os = "linux")]
const READS: &[libc::c_long] = &[libc::SYS_read, libc::SYS_readv, libc::SYS_splice];
#[cfg(target_os = "linux")]
const SLEEPS: &[libc::c_long] = &[libc::SYS_nanosleep, libc::SYS_clock_nanosleep];
#[cfg(not(target_os = "linux"))]
const READS: &[libc::c_long] = &[];
#[cfg(not(target_os = "linux"))]
const SLEEPS: &[libc::c_long] = &[];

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
            for thread in threads_of(&process) {
                let stat = read(&format!("{thread}/stat"));
                family.busy_threads += u32::from(matches!(fields(&stat).next(), Some("R" | "D")));
                unseen.extend(children_of(&thread));
            }
        }
        family
    }
}

/// Whether a thread at or under `leader` is blocked in a read of the pipe with this inode, and none is in a
/// timed sleep, after which it could go on.
pub(super) fn is_only_reading(leader: u32, pipe: u64) -> bool {
    let (mut is_reading, mut unseen) = (false, vec![leader.to_string()]);
    while let Some(process) = unseen.pop() {
        for thread in threads_of(&process) {
            let call = read(&format!("{thread}/syscall"));
            let mut words = call.split_whitespace();
            let (Some(number), descriptor) = (words.next(), words.next().unwrap_or_default())
            else {
                continue;
            };
            let descriptor =
                u64::from_str_radix(descriptor.trim_start_matches("0x"), 16).unwrap_or(u64::MAX);
            let is_the_pipe = || {
                fs::read_link(format!("/proc/{thread}/fd/{descriptor}"))
                    .is_ok_and(|it| it.as_os_str() == &*format!("pipe:[{pipe}]"))
            };
            match number.parse() {
                Ok(call) if READS.contains(&call) => is_reading |= is_the_pipe(),
                Ok(call) if !SLEEPS.contains(&call) => {}
                // It may also be running.
                _ => return false,
            }
            unseen.extend(children_of(&thread));
        }
    }
    is_reading
}

fn threads_of(process: &str) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.map(|thread| format!("{process}/task/{}", thread.file_name().display())).collect()
}

fn children_of(thread: &str) -> Vec<String> {
    read(&format!("{thread}/children")).split_whitespace().map(String::from).collect()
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
