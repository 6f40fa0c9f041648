//! What a helper said of the inputs that it has seen in this run.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::sync::Mutex;

use bytes::Bytes;
use rustc_hash::FxBuildHasher;

use crate::engine::{Attempt, Halt};
use crate::process::Launch;

/// When it holds this many bytes it starts anew, since the latest cases are those that come again.
const CAPACITY: usize = 32 << 20;
const BYTES_PER_ENTRY: usize = 64;

/// By a digest of the input, each output and whether it came from a warm run.
type Entries = HashMap<u64, (Bytes, bool)>;

#[derive(Default)]
pub(super) struct Memo {
    /// With the bytes that they take.
    held: Mutex<(usize, Entries)>,
}

impl Memo {
    /// The output of `run`, or of an earlier one for `input`. A warm one does not serve an exact attempt.
    pub fn get_or(
        &self,
        input: impl Hash,
        attempt: Attempt<'_>,
        run: impl FnOnce() -> Result<Launch, Halt>,
    ) -> Result<Bytes, Halt> {
        let (key, held) = (FxBuildHasher.hash_one(input), || {
            self.held.lock().expect("nothing panics with this lock")
        });
        let known =
            held().1.get(&key).filter(|(_, is_warm)| attempt.may_be_inexact || !is_warm).cloned();
        if let Some((output, is_warm)) = known {
            attempt.note_inexact(is_warm);
            return Ok(output);
        }
        let Launch { stdout, is_warm, .. } = run()?;
        attempt.note_inexact(is_warm);
        let (size, entries) = &mut *held();
        *size += stdout.len() + BYTES_PER_ENTRY;
        if *size > CAPACITY {
            (*size, *entries) = Default::default();
        } else {
            entries.insert(key, (Bytes::copy_from_slice(&stdout), is_warm));
        }
        Ok(stdout)
    }
}
