//! Who a report is for.

use firenet_problem::hidden::HiddenTests;
use firenet_problem::test::Test;

#[derive(Clone, Copy)]
pub enum Audience<'a> {
    /// Someone from whom no test is kept.
    Owner,
    /// A student, where the tests are the teacher's own.
    Student(&'a HiddenTests<'a>),
}

impl Audience<'_> {
    /// Whether they may be shown an input, and what a program printed for it.
    pub fn may_see(self, input: &Test) -> bool {
        match self {
            Self::Owner => true,
            Self::Student(hidden) => !hidden.are_given_away_by(input),
        }
    }

    pub fn is_student(self) -> bool {
        matches!(self, Self::Student(_))
    }
}
