//! The release guard: what users' programs and scripts may rely on.
//!
//! THE FILES IN THIS FOLDER ARE ONLY EVER ADDED TO. If one of them fails, a released interface is
//! broken, so mend the product. After a release, add what is new in it.
//!
//! With `RELEASED_FIRENET` set to a release's binary, that is held to these tests instead.

mod board;
mod command_lines;
#[cfg(target_os = "linux")]
mod folders;
mod parser;
mod solver;

use std::path::{Path, PathBuf};

fn binary() -> String {
    std::env::var("RELEASED_FIRENET").unwrap_or(crate::BINARY.to_owned())
}

fn inputs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command/released/inputs")
}

/// Compiles only if each type has all the traits.
macro_rules! implement {
    ($($kind:ty),+ => $($bounds:tt)+) => {{
        fn has<T: $($bounds)+>() {}
        $(has::<$kind>();)+
    }};
}
use implement;

/// The traits that a type has without asking, and loses without a word.
trait Ordinary: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe {}
impl<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe> Ordinary for T {}
