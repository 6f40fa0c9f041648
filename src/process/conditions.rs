//! Gives a program the environment and the resource limits that it would have on a judge.
//!
//! Resource limits are set on this process. A hook between `fork` and `exec` could set them for each
//! child, but makes launching many times slower.

/// The judge's macros are set as variables too, and the locale does not follow the user's.
#[cfg(can_launch)]
pub(super) const ENVIRONMENT: [(&str, &str); 6] = [
    ("ONLINE_JUDGE", "1"),
    ("BOJ", "1"),
    ("LC_ALL", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" }),
    ("PYTHONIOENCODING", "utf-8"),
    // Many containers set it, and it would hide a missing flush.
    ("PYTHONUNBUFFERED", ""),
    ("RUST_BACKTRACE", "0"),
];

/// From now on, children dump no core, and may have a stack of at least `stack_bytes`.
#[cfg(unix)]
pub(super) fn prepare(stack_bytes: u64) {
    use std::sync::Mutex;

    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    static LARGEST: Mutex<u64> = Mutex::new(0);
    let mut largest = LARGEST.lock().expect("nothing panics with this lock");
    *largest = stack_bytes.max(*largest);
    // With an unlimited stack, threads would get small ones and endless recursion would fill memory.
    for (resource, wanted) in [(Resource::Core, 0), (Resource::Stack, *largest)] {
        let maximum = getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |maximum| wanted.min(maximum)));
        // Where the system refuses, the user's own limit stays.
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
}

#[cfg(not(unix))]
pub(super) fn prepare(_stack_bytes: u64) {}
