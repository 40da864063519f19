//! Where in a submission something happened.

/// A line of the user's own source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: usize,
    pub text: String,
}
