//! Giving a program an input.

/// Asked every few milliseconds while a program runs: should it be stopped? If so, the execution
/// ends with an error.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);
