//! What a failure depends on.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// One board, and every smaller board was tried without this verdict.
    SmallestBoard,
    /// One board.
    OneBoard,
    /// A few boards. No shorter file was found to fail.
    AfterOtherBoards,
    /// Many boards. No shorter file was found to fail.
    LongFile,
    /// Chance: it failed `failed` of `executions` times on this same input.
    Sometimes { failed: usize, executions: usize },
    /// How the user's file is written: the same boards pass in the statement's spelling.
    Spelling,
    /// Not known, as the input was not shrunk, or not fully.
    Unknown,
}
