//! Where the engines' inner loops run: on which threads, and with which instructions.

use firenet_board::Avx2;
use rayon::prelude::*;

use crate::tuning::Tuning;

/// Evaluates `$work` with the best instructions that `$workers` have. Only what is inlined into it
/// gains them, so the larger functions that it calls are `#[inline(always)]`. Without those
/// attributes, large boards take 1.2 to 2 times as long.
macro_rules! vectorised {
    ($workers:expr, $work:expr) => {
        match $workers.avx2 {
            Some(avx2) => avx2.run(
                #[inline(always)]
                || $work,
            ),
            None => $work,
        }
    };
}
pub(crate) use vectorised;

#[derive(Clone, Copy)]
pub struct Workers {
    pub threads: usize,
    pub avx2: Option<Avx2>,
}

impl Workers {
    /// The calling thread alone.
    pub fn one(tuning: &Tuning) -> Self {
        Self { threads: 1, avx2: Avx2::detect().filter(|_| tuning.vector) }
    }

    /// Calls `work` with this many threads, or with one if the system refuses them.
    pub fn with_threads<R: Send>(self, threads: usize, work: impl FnOnce(Self) -> R + Send) -> R {
        if threads == 1 {
            return work(self);
        }
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.install(|| work(Self { threads, ..self })),
            Err(_) => work(self),
        }
    }

    pub fn each<J: Send>(self, jobs: &mut [J], work: impl Fn(&mut J) + Send + Sync) {
        match self.threads {
            1 => jobs.iter_mut().for_each(work),
            _ => jobs.par_iter_mut().for_each(work),
        }
    }

    pub fn map<J: Sync, R: Send>(self, jobs: &[J], work: impl Fn(&J) -> R + Send + Sync) -> Vec<R> {
        match self.threads {
            1 => jobs.iter().map(work).collect(),
            _ => jobs.par_iter().map(work).collect(),
        }
    }

    pub fn join<R: Send>(
        self,
        first: impl FnOnce() -> R + Send,
        second: impl FnOnce() -> R + Send,
    ) -> (R, R) {
        match self.threads {
            1 => (first(), second()),
            _ => rayon::join(first, second),
        }
    }
}

/// How many whole items one [`prefetch`] loads.
pub const fn per_cache_line<T>() -> usize {
    const CACHE_LINE_BYTES: usize = 64;
    CACHE_LINE_BYTES / size_of::<T>()
}

/// Starts to load `items[index]` into the cache. The index may be out of range. It serves boards
/// that outgrow the cache: without it, 6325 × 6325 with 5% walls takes 1.2 times as long.
#[allow(unsafe_code)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
