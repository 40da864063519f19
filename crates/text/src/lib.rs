//! Text, as the other crates read it from files, search it and show it.
//!
//! It knows nothing of Fire Net or of programs. Its interface serves this workspace only.

#![doc(hidden)]

pub mod decode;
pub mod printable;

pub use regex_lite;

/// A regular expression that is compiled once.
#[macro_export]
macro_rules! regex {
    ($expression:expr) => {{
        use std::sync::LazyLock;

        use $crate::regex_lite::Regex;
        static REGEX: LazyLock<Regex> = LazyLock::new(|| Regex::new($expression).unwrap());
        &*REGEX
    }};
}
