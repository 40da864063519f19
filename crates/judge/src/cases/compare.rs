//! The one comparison of output.

use firenet_board::{Board, PlacementError, Position, check_placement};
use firenet_parser::{Answers, Format};

use super::verdict::Verdict;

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
    let (words_each, lines_each) =
        if format.answers == Answers::CaseAndCount { (3, 2) } else { (1, 1) };
    let (verdict, board) = if let Some(word) = first_difference(words(expected), words(actual)) {
        (Verdict::WrongAnswer, word / words_each)
    } else {
        let line = first_difference(lines(expected), lines(actual))?;
        (Verdict::PresentationError, line / lines_each)
    };
    let last = boards.len().saturating_sub(1);
    let (board, count) = if board < last { (board, words_each) } else { (last, SHOWN_WORDS) };
    let part =
        |output| words(output).skip(board * words_each).take(count).collect::<Vec<_>>().join(&b' ');
    let flaw = (verdict == Verdict::PresentationError).then_some(Flaw::Layout);
    Some(Mismatch { verdict, board, expected: part(expected), actual: part(actual), flaw })
}

const SHOWN_WORDS: usize = 20;

fn compare_placement(
    format: &Format,
    board: &Board,
    expected: &[u8],
    actual: &[u8],
) -> Option<Mismatch> {
    let [due, given] = [expected, actual].map(|all| words(all).next().unwrap_or_default().to_vec());
    let (verdict, flaw) = match read_placement(board, actual) {
        _ if given != due => (Verdict::WrongAnswer, None),
        Err(flaw) => (Verdict::WrongAnswer, Some(flaw)),
        Ok(placement) => {
            let mut tidy = Vec::new();
            format.write_answer(&mut tidy, 1, placement.len(), &placement).ok()?;
            first_difference(lines(&tidy), lines(actual))?;
            (Verdict::PresentationError, Some(Flaw::Layout))
        }
    };
    Some(Mismatch { verdict, board: 0, expected: due, actual: given, flaw })
}

/// The legal placement that an output lists after its count, or what is wrong with it.
fn read_placement(board: &Board, output: &[u8]) -> Result<Vec<Position>, Flaw> {
    let number = |word: &[u8]| {
        let number: usize = str::from_utf8(word).ok()?.parse().ok()?;
        (number.to_string().as_bytes() == word).then_some(number)
    };
    let numbers: Option<Vec<_>> = words(output).map(number).collect();
    let Some([count, places @ ..]) = numbers.as_deref() else {
        return Err(Flaw::NotNumbers);
    };
    let (pairs, odd) = places.as_chunks();
    if pairs.len() != *count || !odd.is_empty() {
        return Err(Flaw::WrongLength { count: *count, numbers: places.len() });
    }
    let place = |&[row, col]: &[usize; 2]| {
        let is_on_board = (1..=board.rows()).contains(&row) && (1..=board.cols()).contains(&col);
        is_on_board.then(|| Position::new(row - 1, col - 1)).ok_or(Flaw::OffBoard { row, col })
    };
    let placement = pairs.iter().map(place).collect::<Result<Vec<_>, _>>()?;
    check_placement(board, &placement).map_err(Flaw::Illegal)?;
    Ok(placement)
}

fn words(output: &[u8]) -> impl Iterator<Item = &[u8]> {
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
