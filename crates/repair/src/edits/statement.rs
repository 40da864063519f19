//! A statement such as `if`, `else` or a function has a *head*, and then a body of other statements.
//! A simple statement has only a head.

use std::ops::Range;

pub struct Statement {
    /// The indices of all its tokens, those of its body included.
    pub tokens: Range<usize>,
    /// The index of the first token after the head.
    pub end_of_head: usize,
    /// Whether its body is in braces or, in Python, on lines of its own.
    pub has_block: bool,
    /// For a function, the index of the token that names it.
    pub name: Option<usize>,
    /// The number of the statement around it. A statement's *number* is its place in the outline's list.
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

impl Statement {
    pub fn is_simple(&self) -> bool {
        self.end_of_head == self.tokens.end
    }

    pub fn head(&self) -> Range<usize> {
        self.tokens.start..self.end_of_head
    }
}
