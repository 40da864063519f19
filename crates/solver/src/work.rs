//! A count of the engine's work, by which tests and the fuzzer find slow boards without a clock.
//!
//! The unit is a *step*: about what it costs to look at one cell. Only the `tuning` feature counts.

#[cfg(feature = "tuning")]
thread_local! {
    pub static STEPS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

pub fn add(_steps: usize) {
    #[cfg(feature = "tuning")]
    STEPS.set(STEPS.get() + _steps as u64);
}
