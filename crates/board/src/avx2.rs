//! The run-time choice of instructions, for the parser and the solver. Not a stable API.

#![allow(unsafe_code)]

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    /// `None` on any other processor.
    pub fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
                return Some(Self(()));
            }
        }
        None
    }

    /// Runs `work`, with whatever is inlined into it compiled for those instructions.
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt"))]
        unsafe fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists, so the features have been detected.
        unsafe { enabled(work) }
    }
}
