//! The judge's comparison of outputs.

use firenet_board::Board;
use firenet_parser::{Answers, Format};
use firenet_problem::compare::compare;
use firenet_problem::test::Test;
use firenet_problem::verdict::Verdict;
use firenet_text::printable::printable;
use serde::{Deserialize, Serialize};

use crate::draw::boards;
use crate::{Case, Choices, Input, json};

/// The scale of one case in 32.
const LARGEST_SCALE: usize = 32;

/// One case in four has this scale or more. Only those may ask for a placement, which needs the
/// whole engine, and so costs and covers more than all the rest.
const PLACEMENT_SCALE: usize = 4;

/// Each kind of change to a right output gets the verdict that it should, at the right board.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CompareOutput {
    #[serde(with = "json::format")]
    format: &'static Format,
    /// A harmless way to end each line but the last.
    line_end: String,
    /// A harmless way to end the output.
    last_line_end: String,
    /// The line to edit, from 0. It wraps round at the end of the output.
    edited_line: usize,
    /// Put before that line, this is a presentation error.
    space: String,
    /// Put before that line, this is a wrong answer.
    junk: String,
    /// One more output is tried: this many bytes of the right one, and then `any_bytes`.
    right_bytes: usize,
    #[serde(with = "json::bytes")]
    any_bytes: Vec<u8>,
    #[serde(with = "json::boards")]
    boards: Vec<Board>,
}

impl Case for CompareOutput {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let scale = choices.size_limit(1, LARGEST_SCALE);
        let mut format = boards::format(choices);
        if format.answers == Answers::Placement && scale < PLACEMENT_SCALE {
            format = Format::FIRENET;
        }
        // A board of 6 × 6 can have an answer of two digits.
        let is_large = format.answers == Answers::Placement || scale == LARGEST_SCALE;
        let most_cells = if is_large { 6 * 6 } else { 2 * 2 };
        let most_boards = scale.min(5);
        Self {
            format,
            line_end: choices.pick(&["\n", "\r\n", " \n", "\t \r\n"]).to_owned(),
            last_line_end: choices.pick(&["", "\n", " ", "\r\n\r\n"]).to_owned(),
            edited_line: choices.below(32),
            space: choices.pick(&[" ", "\n", "\t"]).to_owned(),
            junk: choices.pick(&["0", "-", "+", "\0", "\u{a0}", "99"]).to_owned(),
            right_bytes: choices.below(64),
            boards: boards::file(choices, format, most_boards, most_cells),
            any_bytes: choices.rest().to_vec(),
        }
    }

    fn check(&self) {
        let test = Test::new(self.format, self.boards.clone());
        self.check_edits(&test);
        self.check_any_bytes(&test);
    }

    fn input(&self) -> Option<Input> {
        Some(Input::of_boards(self.format, &self.boards))
    }

    fn shrinkable_boards(&mut self) -> Option<&mut Vec<Board>> {
        Some(&mut self.boards)
    }
}

#[derive(Debug, PartialEq)]
enum Judged {
    Accepted,
    Rejected { verdict: Verdict, board: usize },
}

fn judged(test: &Test, actual: &[u8]) -> Judged {
    match compare(test.format, &test.boards, &test.expected, actual) {
        None => Judged::Accepted,
        Some(mismatch) => Judged::Rejected { verdict: mismatch.verdict, board: mismatch.board },
    }
}

impl CompareOutput {
    fn check_edits(&self, test: &Test) {
        let expect = |lines: &[&str], expected: Judged| {
            let actual = lines.join(&self.line_end) + &self.last_line_end;
            assert_eq!(judged(test, actual.as_bytes()), expected, "on the output {actual:?}");
        };
        let is_placement = self.format.answers == Answers::Placement;
        let mut lines: Vec<_> = str::from_utf8(&test.expected).unwrap().lines().collect();
        if is_placement {
            // The blockhouses may come in any order after their number.
            lines[1..].reverse();
        }
        expect(&lines, Judged::Accepted);

        let edited = self.edited_line % lines.len();
        // Every board's answer has the same number of lines.
        let board = edited * self.boards.len() / lines.len();
        let expect_with_line = |text: &str, verdict| {
            let mut edited_lines = lines.clone();
            edited_lines[edited] = text;
            expect(&edited_lines, Judged::Rejected { verdict, board });
        };
        expect_with_line(&(self.space.clone() + lines[edited]), Verdict::PresentationError);
        expect_with_line(&(self.junk.clone() + lines[edited]), Verdict::WrongAnswer);
        if is_placement && edited > 1 {
            let first_blockhouse_again = lines[1];
            expect_with_line(first_blockhouse_again, Verdict::WrongAnswer);
        }

        let wrong_at = |board| Judged::Rejected { verdict: Verdict::WrongAnswer, board };
        let cut_short = &lines[..edited];
        expect(cut_short, wrong_at(board));
        let with_extra_line = [lines.as_slice(), &["1"]].concat();
        expect(&with_extra_line, wrong_at(self.boards.len() - 1));
    }

    /// Any bytes at all are wrong unless they have the right words, and are safe to show.
    fn check_any_bytes(&self, test: &Test) {
        let right_start = &test.expected[..self.right_bytes.min(test.expected.len())];
        let actual = [right_start, &self.any_bytes].concat();
        let text = String::from_utf8_lossy(&actual);
        let right_text = String::from_utf8_lossy(&test.expected);
        let has_right_words = text.split_ascii_whitespace().eq(right_text.split_ascii_whitespace());
        let is_wrong =
            matches!(judged(test, &actual), Judged::Rejected { verdict: Verdict::WrongAnswer, .. });
        if has_right_words {
            assert!(!is_wrong, "the right words were called wrong: {text:?}");
        } else {
            let may_be_another_placement = self.format.answers == Answers::Placement;
            assert!(is_wrong || may_be_another_placement, "wrong words passed: {text:?}");
        }
        let is_safe = |character: char| !character.is_control() || matches!(character, '\n' | '\t');
        assert!(printable(&actual).chars().all(is_safe), "unsafe to print: {text:?}");
    }
}
