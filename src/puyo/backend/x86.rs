//! SSE2, AVX2 and AVX-512: one, two and four boards a register.
//!
//! Byte shifts stay within 128 bits on all three, which is exactly what keeps boards apart. A single
//! board always uses `Xmm`, and still gains from the later sets' three-operand and ternary forms.
//!
//! Soundness: the register types are private, and a job only meets `Ymm` and `Zmm` through the entry
//! points below. A `DetectedSet` is only made by detection.

use std::arch::x86_64::*;

use super::job::{Job, run_natively};
use crate::puyo::vector::{Lanes, Register};

/// An instruction set that was detected on this processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DetectedSet(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Sse2,
    Avx2,
    Avx512,
}

impl DetectedSet {
    pub fn detected() -> impl Iterator<Item = DetectedSet> {
        let avx2 = is_x86_feature_detected!("avx2");
        let avx512 = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
        let sets = [(Set::Sse2, true), (Set::Avx2, avx2), (Set::Avx512, avx512)];
        sets.into_iter().filter_map(|(set, present)| present.then_some(DetectedSet(set)))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Set::Sse2 => "sse2",
            Set::Avx2 => "avx2",
            Set::Avx512 => "avx512",
        }
    }

    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Set::Sse2 => run_natively::<Xmm, J>(job),
            // SAFETY: this level exists only if AVX2 was detected.
            Set::Avx2 => unsafe { run_avx2(job) },
            // SAFETY: this level exists only if AVX-512 BW and VL were detected.
            Set::Avx512 => unsafe { run_avx512(job) },
        }
    }
}

#[target_feature(enable = "avx2")]
fn run_avx2<J: Job>(job: J) -> J::Output {
    job.run::<Xmm, Ymm>()
}

#[target_feature(enable = "avx512bw,avx512vl")]
fn run_avx512<J: Job>(job: J) -> J::Output {
    job.run::<Xmm, Zmm>()
}

/// Defines a register type from its intrinsics. `nonzero` gives an equal share of bits to each
/// board, of which some are set if the board has any.
macro_rules! register {
    (
        $name:ident($raw:ty), boards: $boards:literal,
        load: $load:ident, store: $store:ident,
        nonzero: $share:literal bits a board, |$whole:ident| $nonzero:expr,
        $(fn $op:ident($this:ident $(, $other:ident)?) = $intrinsic:expr;)*
    ) => {
        #[derive(Clone, Copy)]
        struct $name($raw);

        impl $name {
            #[inline(always)]
            fn nonzero(self) -> u32 {
                let $whole = self.0;
                // SAFETY: code only meets this type where its instruction set is present.
                unsafe { $nonzero }
            }
        }

        impl Lanes for $name {$(
            #[inline(always)]
            fn $op(self $(, $other: Self)?) -> Self {
                let $this = self.0;
                $(let $other = $other.0;)?
                // SAFETY: code only meets this type where its instruction set is present.
                $name(unsafe { $intrinsic })
            }
        )*}

        impl Register for $name {
            const BOARDS: usize = $boards;

            #[inline(always)]
            fn load(planes: &[u128]) -> Self {
                // SAFETY: the set is present, the slice is one register long, and any alignment does.
                $name(unsafe { $load(planes[..$boards].as_ptr().cast()) })
            }

            #[inline(always)]
            fn store(self, planes: &mut [u128]) {
                // SAFETY: the set is present, the slice is one register long, and any alignment does.
                unsafe { $store(planes[..$boards].as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn any(self) -> bool {
                self.nonzero() != 0
            }

            #[inline(always)]
            fn any_in(self, slot: usize) -> bool {
                self.nonzero() >> (slot * $share) & ((1 << $share) - 1) != 0
            }
        }
    };
}

register! {
    Xmm(__m128i), boards: 1,
    load: _mm_loadu_si128, store: _mm_storeu_si128,
    nonzero: 16 bits a board, |a| {
        _mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) as u32 ^ 0xffff
    },
    fn and(a, b) = _mm_and_si128(a, b);
    fn or(a, b) = _mm_or_si128(a, b);
    fn xor(a, b) = _mm_xor_si128(a, b);
    fn without(a, b) = _mm_andnot_si128(b, a);
    fn up(a) = _mm_slli_epi16::<1>(a);
    fn down(a) = _mm_srli_epi16::<1>(a);
    fn left(a) = _mm_bsrli_si128::<2>(a);
    fn right(a) = _mm_bslli_si128::<2>(a);
    fn increment(a) = _mm_add_epi16(a, _mm_set1_epi16(1));
    fn average(a, b) = _mm_avg_epu16(a, b);
}

register! {
    Ymm(__m256i), boards: 2,
    load: _mm256_loadu_si256, store: _mm256_storeu_si256,
    nonzero: 16 bits a board, |a| {
        !_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, _mm256_setzero_si256())) as u32
    },
    fn and(a, b) = _mm256_and_si256(a, b);
    fn or(a, b) = _mm256_or_si256(a, b);
    fn xor(a, b) = _mm256_xor_si256(a, b);
    fn without(a, b) = _mm256_andnot_si256(b, a);
    fn up(a) = _mm256_slli_epi16::<1>(a);
    fn down(a) = _mm256_srli_epi16::<1>(a);
    fn left(a) = _mm256_bsrli_epi128::<2>(a);
    fn right(a) = _mm256_bslli_epi128::<2>(a);
    fn increment(a) = _mm256_add_epi16(a, _mm256_set1_epi16(1));
    fn average(a, b) = _mm256_avg_epu16(a, b);
}

register! {
    Zmm(__m512i), boards: 4,
    load: _mm512_loadu_si512, store: _mm512_storeu_si512,
    nonzero: 8 bits a board, |a| _mm512_test_epi16_mask(a, a),
    fn and(a, b) = _mm512_and_si512(a, b);
    fn or(a, b) = _mm512_or_si512(a, b);
    fn xor(a, b) = _mm512_xor_si512(a, b);
    fn without(a, b) = _mm512_andnot_si512(b, a);
    fn up(a) = _mm512_slli_epi16::<1>(a);
    fn down(a) = _mm512_srli_epi16::<1>(a);
    fn left(a) = _mm512_bsrli_epi128::<2>(a);
    fn right(a) = _mm512_bslli_epi128::<2>(a);
    fn increment(a) = _mm512_add_epi16(a, _mm512_set1_epi16(1));
    fn average(a, b) = _mm512_avg_epu16(a, b);
}
