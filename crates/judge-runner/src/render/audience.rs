//! Who a report is for.

use firenet_problem::hidden::HiddenTests;
use firenet_problem::test::Test;

#[derive(Clone, Copy)]
pub enum Audience<'a> {
    /// Whoever gave the command. No test is kept from them, and they can give it other flags.
    Owner,
    /// A student in a class. The tests are there if they are the teacher's own.
    Student(Option<&'a HiddenTests<'a>>),
}

impl Audience<'_> {
    /// Whether they may be shown an input, and what a program printed for it.
    pub fn may_see(self, input: &Test) -> bool {
        !matches!(self, Self::Student(Some(hidden)) if hidden.are_given_away_by(input))
    }

    pub fn has_hidden_tests(self) -> bool {
        matches!(self, Self::Student(Some(_)))
    }

    /// Words about a flag, or nothing for someone who cannot give one.
    pub fn advice(self, words: &str) -> &str {
        if matches!(self, Self::Owner) { words } else { "" }
    }
}
