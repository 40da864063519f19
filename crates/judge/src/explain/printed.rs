//! What an output looks like as a whole, where that says more than its first wrong word.

use firenet_parser::Answers;
use firenet_problem::test::Test;
use firenet_text::regex;
use regex_lite::Regex;

/// A line is printed "over and over" if the output ends with it this many times more than there
/// are boards.
const MANY_TIMES: usize = 100;

/// How an output is *dressed* if every answer is there and right, and it is still wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dress {
    RunTogether,
    /// One more number follows the last answer.
    FollowedByOneMore,
    AmongOtherWords,
}

/// The dress of an output that has all the right answers. Not for placements.
pub fn dress(test: &Test, output: &[u8]) -> Option<Dress> {
    if test.format.answers == Answers::Placement {
        return None;
    }
    let expected = String::from_utf8_lossy(&test.expected);
    let output = String::from_utf8_lossy(output);
    let due: Vec<_> = expected.split_ascii_whitespace().collect();
    let printed: Vec<_> = output.split_ascii_whitespace().collect();
    let words_each = due.len().checked_div(test.boards.len())?;
    let answers: Vec<_> =
        due.chunks(words_each).filter_map(|words| words.last().copied()).collect();
    let has_only_counts = test.format.answers == Answers::Count;
    if has_only_counts && printed.len() < due.len() && printed.concat() == due.concat() {
        Some(Dress::RunTogether)
    } else if printed.strip_prefix(&due[..]).is_some_and(|rest| is_one_answer(rest, words_each)) {
        Some(Dress::FollowedByOneMore)
    } else if has_only_counts && is_among_words(&answers, &output) {
        Some(Dress::AmongOtherWords)
    } else {
        None
    }
}

fn is_one_answer(words: &[&str], words_each: usize) -> bool {
    words.len() == words_each && words.last().copied().is_some_and(is_number)
}

fn is_number(word: &str) -> bool {
    word.parse::<i64>().is_ok()
}

/// Whether the answers are the lines that hold only a number, or stand at even steps among the
/// numbers, as in `Case 1: 5`. Just being there in order is not enough: any digit might be.
fn is_among_words(answers: &[&str], output: &str) -> bool {
    if !output.contains(char::is_alphabetic) {
        return false;
    }
    let bare_lines: Vec<_> = output.lines().map(str::trim).filter(|line| is_number(line)).collect();
    let numbers: Vec<_> = numbers_in(output).collect();
    let step = numbers.len() / answers.len();
    let stand_at =
        |first: usize| numbers[first..].iter().step_by(step).take(answers.len()).eq(answers);
    bare_lines == answers || (0..step).any(stand_at)
}

/// A number with its sign and its decimals, even within a word.
pub fn number_pattern() -> &'static Regex {
    regex!(r"-?\d+(\.\d+)?")
}

pub fn numbers_in(output: &str) -> impl Iterator<Item = &str> {
    number_pattern().find_iter(output).map(|found| found.as_str())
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
