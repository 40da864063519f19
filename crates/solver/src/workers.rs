//! Where the engines' inner loops run: on which threads, and with which instructions.

#![allow(unsafe_code)]

use rayon::prelude::*;

#[derive(Clone, Copy)]
pub struct Workers {
    threads: usize,
    /// True only if the processor has every feature that `with_avx2` enables.
    avx2: bool,
}

impl Workers {
    /// The calling thread alone.
    #[inline]
    pub fn one(vector: bool) -> Self {
        Self { threads: 1, avx2: vector && has_avx2() }
    }

    /// Calls `work` with this many threads, or with one if the system refuses them.
    pub fn with<R: Send>(threads: usize, vector: bool, work: impl FnOnce(Self) -> R + Send) -> R {
        let one = Self::one(vector);
        match (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
            Some(Ok(pool)) => pool.install(|| work(Self { threads, ..one })),
            _ => work(one),
        }
    }

    pub fn threads(self) -> usize {
        self.threads
    }

    /// The calling thread alone, for jobs too small to hand over.
    pub fn alone(self) -> Self {
        Self { threads: 1, ..self }
    }

    /// Runs `work`, compiled for this processor. Only what is inlined into it gains, so the
    /// closure and the functions that it calls in hot loops are `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        if self.avx2 {
            // SAFETY: `one` sets `avx2` only after it has detected the features.
            unsafe { with_avx2(work) }
        } else {
            work()
        }
    }

    /// Calls `work` on every job, through [`run`](Self::run), and adds up the results.
    pub fn sum<J: Send>(
        self,
        jobs: impl Iterator<Item = J>,
        work: impl Fn(J) -> usize + Sync,
    ) -> usize {
        let work = |job| {
            self.run(
                #[inline(always)]
                || work(job),
            )
        };
        if self.threads == 1 {
            jobs.map(work).sum()
        } else {
            jobs.collect::<Vec<_>>().into_par_iter().map(work).sum()
        }
    }

    /// Calls `work` on both jobs, through [`run`](Self::run).
    pub fn both<J: Send, R: Send>(self, jobs: [J; 2], work: impl Fn(J) -> R + Sync) -> [R; 2] {
        let work = |job| {
            self.run(
                #[inline(always)]
                || work(job),
            )
        };
        if self.threads == 1 {
            return jobs.map(work);
        }
        let [first, second] = jobs;
        rayon::join(|| work(first), || work(second)).into()
    }
}

/// Starts to load `items[index]` into the cache. The index may be out of range.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx2() -> bool {
    false
}

/// # Safety
/// [`has_avx2`] must be true.
#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt"))]
unsafe fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}
