//! NEON: one board a register. Compiled only for targets whose baseline has it.

use std::arch::aarch64::*;

use crate::puyo::vector::{Lanes, Register};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint16x8_t);

macro_rules! lanes {
    ($(fn $op:ident($this:ident $(, $other:ident)?) = $intrinsic:expr;)*) => {
        impl Lanes for Neon {$(
            #[inline(always)]
            fn $op(self $(, $other: Self)?) -> Self {
                let $this = self.0;
                $(let $other = $other.0;)?
                // SAFETY: the target has NEON.
                Neon(unsafe { $intrinsic })
            }
        )*}
    };
}

lanes! {
    fn and(a, b) = vandq_u16(a, b);
    fn or(a, b) = vorrq_u16(a, b);
    fn xor(a, b) = veorq_u16(a, b);
    fn without(a, b) = vbicq_u16(a, b);
    fn up(a) = vshlq_n_u16::<1>(a);
    fn down(a) = vshrq_n_u16::<1>(a);
    fn left(a) = vextq_u16::<1>(a, vdupq_n_u16(0));
    fn right(a) = vextq_u16::<7>(vdupq_n_u16(0), a);
    fn increment(a) = vaddq_u16(a, vdupq_n_u16(1));
    fn average(a, b) = vrhaddq_u16(a, b);
}

impl Register for Neon {
    const BOARDS: usize = 1;

    #[inline(always)]
    fn load(planes: &[u128]) -> Self {
        // SAFETY: the target has NEON, and the slice is one register long and aligned for lanes.
        Neon(unsafe { vld1q_u16(planes[..1].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, planes: &mut [u128]) {
        // SAFETY: the target has NEON, and the slice is one register long and aligned for lanes.
        unsafe { vst1q_u16(planes[..1].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vget_lane_u64::<0>(vreinterpret_u64_u8(vqmovn_u16(self.0))) != 0 }
    }

    #[inline(always)]
    fn any_in(self, _slot: usize) -> bool {
        self.any()
    }
}
