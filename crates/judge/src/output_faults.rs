//! What is wrong with an output as a whole, where that says more than its first wrong word.

use firenet_parser::Answers;
use firenet_problem::compare::words;
use firenet_problem::test::Test;
use firenet_text::regex;

use crate::answers::{AnswerPlaces, Printed};

/// A line is printed "over and over" if the output ends with it this many times more than there
/// are boards.
const MANY_TIMES: usize = 100;

/// Why an output is wrong although every answer is there and right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFault {
    RunTogether,
    /// One more number follows the last answer.
    FollowedByOneMore,
    AmongOtherWords,
}

/// What a program printed for a test.
pub struct TestOutput<'a> {
    pub test: &'a Test,
    pub bytes: &'a [u8],
}

/// The fault that all these outputs have, if they have one. Placements are not looked at.
pub fn common_fault(outputs: &[TestOutput<'_>]) -> Option<OutputFault> {
    let answers = outputs.first()?.test.format.answers;
    if answers == Answers::Count && outputs.iter().all(TestOutput::runs_together) {
        Some(OutputFault::RunTogether)
    } else if answers != Answers::Placement && outputs.iter().all(TestOutput::has_one_answer_more) {
        Some(OutputFault::FollowedByOneMore)
    } else if answers == Answers::Count && are_among_words(outputs) {
        Some(OutputFault::AmongOtherWords)
    } else {
        None
    }
}

impl TestOutput<'_> {
    fn runs_together(&self) -> bool {
        let due: Vec<_> = words(&self.test.expected).collect();
        let printed: Vec<_> = words(self.bytes).collect();
        printed.len() < due.len() && printed.concat() == due.concat()
    }

    fn has_one_answer_more(&self) -> bool {
        let due: Vec<_> = words(&self.test.expected).collect();
        let printed: Vec<_> = words(self.bytes).collect();
        let Some(rest @ [.., last]) = printed.strip_prefix(&due[..]) else { return false };
        rest.len() * self.test.boards.len() == due.len()
            && is_number(&String::from_utf8_lossy(last))
    }
}

fn are_among_words(outputs: &[TestOutput<'_>]) -> bool {
    let has_words = |output: &TestOutput<'_>| {
        String::from_utf8_lossy(output.bytes).contains(char::is_alphabetic)
    };
    let all: Vec<_> = outputs.iter().map(|it| Printed::new(it.test.clone(), it.bytes)).collect();
    let has_the_answers =
        |places: &AnswerPlaces| all.iter().all(|printed| printed.are_all_right(places));
    outputs.iter().all(has_words) && all[0].possible_places().iter().any(has_the_answers)
}

fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

/// How many answers an output has, if it holds nothing but numbers on lines of their own, or
/// labelled answers in a format that has labels.
pub fn count_of_answers(test: &Test, output: &[u8]) -> Option<usize> {
    let output = String::from_utf8_lossy(output);
    let mut lines: Vec<_> = output.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    match test.format.answers {
        Answers::Placement => return None,
        Answers::CaseAndCount => lines.retain(|line| !regex!(r"^Case :\d+$").is_match(line)),
        _ => {}
    }
    lines.iter().all(|line| is_number(line)).then_some(lines.len())
}

/// The line that an output ends with over and over, if it does.
pub fn repeated_line<'a>(test: &Test, output: &'a [u8]) -> Option<&'a [u8]> {
    // The very last line may have been cut short.
    let mut from_the_end = output.rsplit(|&byte| byte == b'\n').skip(1);
    let line = from_the_end.next()?;
    let wanted = test.boards.len() + MANY_TIMES;
    let repeats = from_the_end.take(wanted).take_while(|earlier| *earlier == line).count();
    (repeats == wanted).then_some(line)
}
