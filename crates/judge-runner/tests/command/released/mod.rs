//! The release guard: what users' programs and scripts may rely on.
//!
//! THE FILES IN THIS FOLDER ARE ONLY EVER ADDED TO. If one of them fails, a released interface is
//! broken, so mend the product. After a release, add what is new in it.

mod board;
mod command_lines;
mod parser;
mod solver;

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
