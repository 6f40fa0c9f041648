//! An input that shows whether it was read. It is a regular file, so that a program may ask the size of its
//! standard input, map it or open it again.

use std::fs::{File, FileTimes};
use std::io::{self, ErrorKind, Seek, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::time::SystemTime;

/// On any system, this many bytes can be written to an empty pipe without blocking.
pub(super) const PIPE_CAPACITY: usize = 4096;

pub(crate) struct WatchedFile {
    file: File,
    /// Whether `was_taken` can tell if it was read.
    is_watched: bool,
}

impl WatchedFile {
    pub fn new(bytes: &[u8]) -> io::Result<WatchedFile> {
        let mut input = WatchedFile { file: unnamed_file()?, is_watched: false };
        match input.write(bytes) {
            // Under a limit on file sizes, a pipe is better than no check at all.
            Err(error)
                if error.kind() == ErrorKind::FileTooLarge && bytes.len() <= PIPE_CAPACITY =>
            {
                let (pipe, mut feed) = io::pipe()?;
                feed.write_all(bytes)?;
                Ok(WatchedFile { file: OwnedFd::from(pipe).into(), is_watched: false })
            }
            other => other.map(|()| input),
        }
    }

    /// Replaces the content, and rewinds every handle to its start.
    pub fn refill(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.set_len(0)?;
        self.file.rewind()?;
        self.write(bytes)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all_at(bytes, 0)?;
        let is_marked =
            self.file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH)).is_ok();
        self.is_watched = is_marked && !bytes.is_empty();
        Ok(())
    }

    /// A path by which another process can open it, for as long as this lives.
    pub fn path(&self) -> PathBuf {
        format!("/proc/{}/fd/{}", std::process::id(), self.file.as_raw_fd()).into()
    }

    pub fn handle(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    /// Reading moves the offset. Mapping and reopening do not, but they set the time of access.
    pub fn was_taken(&mut self) -> bool {
        let accessed = |file: &File| file.metadata()?.accessed();
        !self.is_watched
            || self.file.stream_position().ok() != Some(0)
            || accessed(&self.file).ok() != Some(SystemTime::UNIX_EPOCH)
    }
}

fn unnamed_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Ok(in_memory) = rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC) {
        return Ok(in_memory.into());
    }
    tempfile::tempfile()
}
