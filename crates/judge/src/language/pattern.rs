//! Regular expressions, for what compilers and runtimes print. Source is read by the lexer.

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($expression:expr) => {{
        use {regex_lite::Regex, std::sync::LazyLock};
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new($expression).unwrap());
        &*PATTERN
    }};
}
pub(crate) use pattern;
