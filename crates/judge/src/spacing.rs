//! The same boards with other spacing, to see whether a program goes wrong in reading them.

use firenet_problem::test::Test;

/// Spacing that a program may expect, although the statement does not have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    NoLineEndAfterTheSize,
    NoLineEndsBetweenRows,
    NoLineEndsInABoard,
    SpacesBetweenCells,
    CarriageReturns,
}

impl Spacing {
    pub const ALL: [Self; 5] = [
        Self::NoLineEndAfterTheSize,
        Self::NoLineEndsBetweenRows,
        Self::NoLineEndsInABoard,
        Self::SpacesBetweenCells,
        Self::CarriageReturns,
    ];

    /// The test with its input spaced in this way. Where cells are digits, no line counts as a row.
    pub fn apply(self, test: &Test) -> Test {
        let exact = Test::new(test.format, test.boards.clone());
        let text = String::from_utf8_lossy(&exact.input);
        let lines: Vec<_> = text.lines().collect();
        let is_row = |index: usize| {
            lines
                .get(index)
                .is_some_and(|line| line.starts_with(|first: char| !first.is_ascii_digit()))
        };
        let mut input = String::new();
        for (index, line) in lines.iter().enumerate() {
            if self == Self::SpacesBetweenCells && is_row(index) {
                input += &Vec::from_iter(line.chars().map(String::from)).join(" ");
            } else {
                input += line;
            }
            let comes_before_a_row = is_row(index + 1);
            input += match self {
                Self::NoLineEndAfterTheSize if comes_before_a_row && !is_row(index) => "",
                Self::NoLineEndsBetweenRows if comes_before_a_row && is_row(index) => "",
                Self::NoLineEndsInABoard if comes_before_a_row => "",
                Self::CarriageReturns => "\r\n",
                _ => "\n",
            };
        }
        Test { input: input.into(), ..exact }
    }
}
