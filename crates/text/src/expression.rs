//! Regular expressions that are written in the source.

pub use regex_lite::Regex;

/// # Panics
/// If the expression is not valid.
pub fn compiled(expression: &'static str) -> Regex {
    Regex::new(expression).expect("a valid expression")
}

/// The same, compiled only once.
#[macro_export]
macro_rules! regex {
    ($expression:expr) => {{
        use std::sync::LazyLock;

        use $crate::expression::{Regex, compiled};
        static REGEX: LazyLock<Regex> = LazyLock::new(|| compiled($expression));
        &*REGEX
    }};
}
