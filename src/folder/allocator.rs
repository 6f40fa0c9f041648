//! The one setting of the allocator that editing large inputs needs.

/// From now on, a large block goes back to the system when it is freed. By default glibc keeps blocks
/// of up to 32 MB for the thread that used them, so the peaks of all jobs would add up.
pub(super) fn release_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "the standard library has no such setting")]
    // SAFETY: it takes no pointer, and glibc locks its arenas while it changes the setting.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
    }
}
