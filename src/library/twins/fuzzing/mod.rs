//! Twins under libFuzzer. Its inputs are read as a typed fuzz target reads them, so a seed is plain text.

mod artifact;
mod check;
mod command_line;
mod mutator;
mod seeds;
mod target;

pub(super) use check::failure_on;
pub use target::FuzzTarget;

/// Makes a whole cargo-fuzz target of [`Twins`](crate::Twins).
///
/// ```ignore
/// #![no_main]
/// twinsolve::fuzz_twins!(my_crate::search_twins());
/// ```
///
/// The target mixes twinsolve's generator and mutations with libFuzzer's own. Its seeds are the
/// [`examples`](crate::Twins::examples) and the [`corpus`](crate::Twins::corpus), whose path counts from
/// the folder above the fuzz crate. To shrink an artifact and save the result in that corpus:
///
/// ```sh
/// TWINSOLVE_SHRINK=1 cargo fuzz run -s none search fuzz/artifacts/search/crash-…
/// ```
///
/// The fuzz crate must depend on `libfuzzer-sys` 0.4.9 or later, as one made by `cargo fuzz init` does.
#[macro_export]
macro_rules! fuzz_twins {
    ($twins:expr $(,)?) => {
        static TWINSOLVE_TARGET: ::std::sync::LazyLock<$crate::internal::FuzzTarget> =
            ::std::sync::LazyLock::new(|| {
                const SHRINKS: bool = matches!(::std::option_env!("TWINSOLVE_SHRINK"), Some(it) if !it.is_empty());
                let fuzz_crate = ::std::env!("CARGO_MANIFEST_DIR");
                $crate::internal::FuzzTarget::start::<SHRINKS, _, _>($twins, fuzz_crate)
            });

        /// cargo-fuzz ends its report with the `Debug` text of this, after a signal or a hang too.
        struct TwinsolveInput<'a>(&'a [u8]);

        impl<'a> $crate::arbitrary::Arbitrary<'a> for TwinsolveInput<'a> {
            fn arbitrary(bytes: &mut $crate::arbitrary::Unstructured<'a>) -> $crate::arbitrary::Result<Self> {
                bytes.bytes(bytes.len()).map(TwinsolveInput)
            }
        }

        impl ::std::fmt::Debug for TwinsolveInput<'_> {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.write_str(&TWINSOLVE_TARGET.show(self.0))
            }
        }

        ::libfuzzer_sys::fuzz_target!(
            init: { ::std::sync::LazyLock::force(&TWINSOLVE_TARGET); },
            |input: TwinsolveInput<'_>| TWINSOLVE_TARGET.check(input.0)
        );
        ::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            TWINSOLVE_TARGET
                .mutate(data, size, max_size, seed)
                .unwrap_or_else(|| ::libfuzzer_sys::fuzzer_mutate(data, size, max_size))
        });
        ::libfuzzer_sys::fuzz_crossover!(|first: &[u8], second: &[u8], out: &mut [u8], seed: u32| {
            TWINSOLVE_TARGET.crossover(first, second, out, seed).unwrap_or(0)
        });
    };
}
