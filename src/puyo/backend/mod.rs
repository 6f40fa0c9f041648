//! Instruction sets, chosen at run time. All of the crate's `unsafe` is in this folder.

#![allow(unsafe_code)]

mod job;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
pub(crate) mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::OnceLock;

pub(crate) use job::Job;
use job::run_natively;
use portable::Portable;

/// An instruction set that this processor has. Every back end gives the same answers.
///
/// ```
/// use twinsolve::puyo::{Backend, Board};
///
/// let board = Board::from_bottom_rows(&["B.....", "RRRR..", "BBB.B."])?;
/// for backend in Backend::available() {
///     assert_eq!(backend.chains(&board), 2, "{}", backend.name());
/// }
/// # Ok::<(), twinsolve::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::DetectedSet),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
}

impl Backend {
    /// The back ends that can run here, slowest first. `portable` is always one of them.
    pub fn available() -> impl Iterator<Item = Backend> {
        let sets = [Instructions::Portable].into_iter();
        #[cfg(target_arch = "x86_64")]
        let sets = sets.chain(x86::DetectedSet::detected().map(Instructions::X86));
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        let sets = sets.chain([Instructions::Neon]);
        sets.map(Backend)
    }

    /// The fastest back end that can run here.
    #[inline]
    pub fn best() -> Backend {
        static BEST: OnceLock<Backend> = OnceLock::new();
        *BEST.get_or_init(|| Backend::available().last().unwrap_or(Backend(Instructions::Portable)))
    }

    /// `portable`, `sse2`, `avx2`, `avx512` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::X86(set) => set.name(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Instructions::Neon => "neon",
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Instructions::Portable => run_natively::<Portable, J>(job),
            #[cfg(target_arch = "x86_64")]
            Instructions::X86(set) => set.run(job),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Instructions::Neon => run_natively::<neon::Neon, J>(job),
        }
    }
}
