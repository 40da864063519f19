//! The one comparison of output.

use firenet_board::{Board, PlacementError, Position, check_placement};
use firenet_parser::{Answers, Format};

use crate::verdict::Verdict;

/// The most words that a mismatch holds from the last board on.
const SHOWN_WORDS: usize = 20;

/// Where an output first goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// A wrong answer or a presentation error.
    pub verdict: Verdict,
    /// The board's index in the file.
    pub board: usize,
    /// The words that are due for that board.
    pub expected: Vec<u8>,
    /// The words in their place. For the last board, all that are left.
    pub actual: Vec<u8>,
    /// What is wrong, where the two do not show it.
    pub flaw: Option<Flaw>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The right words, with other spaces or line breaks between them.
    Layout,
    /// A placement has a word that is no plain whole number.
    NotNumbers,
    /// A placement has this count, and then not twice as many numbers.
    WrongLength {
        count: usize,
        numbers: usize,
    },
    /// As printed, from 1.
    OffBoard {
        row: usize,
        col: usize,
    },
    Illegal(PlacementError),
}

/// Holds `actual` against the `expected` output for a file of `boards`.
///
/// Space at the end of a line, carriage returns included, and at the end of the output is ignored.
/// The right words in any other layout are a presentation error. Where the format prints a
/// placement, any legal one of the expected size is right.
pub fn compare(
    format: &Format,
    boards: &[Board],
    expected: &[u8],
    actual: &[u8],
) -> Option<Mismatch> {
    if let (Answers::Placement, [board]) = (format.answers, boards) {
        return compare_placement(format, board, expected, actual);
    }
    // With a label, each answer is three words on two lines: `Case :1` and the count.
    let has_label = format.answers == Answers::CaseAndCount;
    let words_each = if has_label { 3 } else { 1 };
    let lines_each = if has_label { 2 } else { 1 };
    let last_board = boards.len().saturating_sub(1);
    let mismatch = |verdict, board: usize, flaw| {
        let board = board.min(last_board);
        let length = if board == last_board { SHOWN_WORDS } else { words_each };
        let part = |output| {
            let part: Vec<_> = words(output).skip(board * words_each).take(length).collect();
            part.join(&b' ')
        };
        Mismatch { verdict, board, expected: part(expected), actual: part(actual), flaw }
    };
    if let Some(word) = first_difference(words(expected), words(actual)) {
        return Some(mismatch(Verdict::WrongAnswer, word / words_each, None));
    }
    let line = first_difference(lines(expected), lines(actual))?;
    Some(mismatch(Verdict::PresentationError, line / lines_each, Some(Flaw::Layout)))
}

fn compare_placement(
    format: &Format,
    board: &Board,
    expected: &[u8],
    actual: &[u8],
) -> Option<Mismatch> {
    let due_count = words(expected).next().unwrap_or_default();
    let given_count = words(actual).next().unwrap_or_default();
    let mismatch = |verdict, flaw| {
        let expected = due_count.to_vec();
        Some(Mismatch { verdict, board: 0, expected, actual: given_count.to_vec(), flaw })
    };
    if given_count != due_count {
        return mismatch(Verdict::WrongAnswer, None);
    }
    let placement = match read_placement(board, actual) {
        Ok(placement) => placement,
        Err(flaw) => return mismatch(Verdict::WrongAnswer, Some(flaw)),
    };
    let mut tidy = Vec::new();
    format.write_answer(&mut tidy, 1, placement.len(), &placement).ok()?;
    match first_difference(lines(&tidy), lines(actual)) {
        Some(_) => mismatch(Verdict::PresentationError, Some(Flaw::Layout)),
        None => None,
    }
}

/// The legal placement that an output lists after its count, or what is wrong with it.
fn read_placement(board: &Board, output: &[u8]) -> Result<Vec<Position>, Flaw> {
    let numbers: Option<Vec<_>> = words(output).map(plain_number).collect();
    let Some([count, places @ ..]) = numbers.as_deref() else {
        return Err(Flaw::NotNumbers);
    };
    let (pairs, odd) = places.as_chunks();
    if pairs.len() != *count || !odd.is_empty() {
        return Err(Flaw::WrongLength { count: *count, numbers: places.len() });
    }
    let mut placement = Vec::new();
    for &[row, col] in pairs {
        if !(1..=board.rows()).contains(&row) || !(1..=board.cols()).contains(&col) {
            return Err(Flaw::OffBoard { row, col });
        }
        placement.push(Position::new(row - 1, col - 1));
    }
    check_placement(board, &placement).map_err(Flaw::Illegal)?;
    Ok(placement)
}

/// A whole number with no sign and no leading zero.
fn plain_number(word: &[u8]) -> Option<usize> {
    let number: usize = str::from_utf8(word).ok()?.parse().ok()?;
    (number.to_string().as_bytes() == word).then_some(number)
}

pub fn words(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

fn first_difference<Parts: Iterator<Item: PartialEq>>(left: Parts, right: Parts) -> Option<usize> {
    // The end is a part too, so that the shorter one differs there.
    let with_end = |parts: Parts| parts.map(Some).chain([None]);
    with_end(left).zip(with_end(right)).position(|(left, right)| left != right)
}
