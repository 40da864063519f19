//! Properties of the judge's comparison and of its shrinker.

use arbitrary::{Result, Unstructured};
use firenet_board::generate::every_board;
use firenet_board::{Board, Cell};
use firenet_judge::{Attempt, Test, Verdict, compare, printable, shrink};
use firenet_parser::Answers;

use crate::parser::written;
use crate::{Case, boards, reproduction};

pub fn comparison(choices: &mut Unstructured<'_>) -> Result<()> {
    let format = boards::format(choices)?;
    let test = Test::new(format, boards::file(choices, format, 5, 6)?);
    let _case = Case::new(reproduction(&test.input, &format!("--format {}", format.name)));
    let judged = |actual: &[u8]| {
        compare(format, &test.boards, &test.expected, actual)
            .map(|mismatch| (mismatch.verdict, mismatch.board))
    };
    let right = String::from_utf8(test.expected.clone()).expect("answers are ASCII");
    let mut lines: Vec<_> = right.lines().map(str::to_owned).collect();
    if format.answers == Answers::Placement {
        lines[1..].reverse();
    }
    let line_end = *choices.choose(&["\n", "\r\n", " \n", "\t \r\n"])?;
    let last_end = *choices.choose(&["", "\n", " ", "\r\n\r\n"])?;
    let check = |lines: &[String], expected: Option<(Verdict, usize)>| {
        let actual = lines.join(line_end) + last_end;
        assert_eq!(judged(actual.as_bytes()), expected, "on the output {actual:?}");
    };
    check(&lines, None);

    let line = choices.choose_index(lines.len())?;
    let board = line * test.boards.len() / lines.len();
    let edited = |edit: &dyn Fn(&str) -> String| {
        let mut lines = lines.clone();
        lines[line] = edit(&lines[line]);
        lines
    };
    let (space, junk) = (
        choices.choose(&[" ", "\n", "\t"])?,
        choices.choose(&["0", "-", "+", "\0", "\u{a0}", "99"])?,
    );
    check(&edited(&|text| format!("{space}{text}")), Some((Verdict::PresentationError, board)));
    check(&edited(&|text| format!("{junk}{text}")), Some((Verdict::WrongAnswer, board)));
    check(&lines[..line], Some((Verdict::WrongAnswer, board)));
    check(
        &[&lines[..], &["1".to_owned()]].concat(),
        Some((Verdict::WrongAnswer, test.boards.len() - 1)),
    );
    if format.answers == Answers::Placement && line > 1 {
        check(&edited(&|_| lines[1].clone()), Some((Verdict::WrongAnswer, 0)));
    }

    // Any bytes at all are wrong unless they have the right words, and are safe to show.
    let mut actual = test.expected[..choices.int_in_range(0..=test.expected.len())?].to_vec();
    actual.extend(choices.bytes(choices.len())?);
    let has_right_words = String::from_utf8_lossy(&actual)
        .split_ascii_whitespace()
        .eq(right.split_ascii_whitespace());
    let is_wrong = matches!(judged(&actual), Some((Verdict::WrongAnswer, _)));
    assert!(
        is_wrong != has_right_words || format.answers == Answers::Placement && !has_right_words,
        "on the output {actual:?}"
    );
    assert!(
        printable(&actual).chars().all(|letter| !letter.is_control() || "\n\t".contains(letter)),
        "on the output {actual:?}"
    );
    Ok(())
}

/// What makes a made-up program fail.
#[derive(Clone, Copy, Debug)]
enum Flaw {
    /// Boards picked by a hash, one in so many, which no local edit can follow.
    Scattered { salt: u8, one_in: u8 },
    /// Boards with this many walls and rows, or more.
    Crowded { walls: usize, rows: usize },
    /// A board with a wall, some time after one with more rows.
    Stateful,
    /// Files of this many boards, or more.
    Long(usize),
}

impl Flaw {
    /// The index of the first board that goes wrong.
    fn strikes(self, boards: &[Board]) -> Option<usize> {
        (0..boards.len()).find(|&index| {
            let board = &boards[index];
            match self {
                Self::Scattered { salt, one_in } => {
                    let rows = (0..board.rows())
                        .map(|row| board.open_bits(row)[0] ^ board.wall_bits(row)[0] << 9);
                    let hash = rows.fold(u64::from(salt), |hash, row| {
                        (hash ^ row).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
                    });
                    hash % u64::from(one_in) == 0
                }
                Self::Crowded { walls, rows } => {
                    board.count(Cell::Wall) >= walls && board.rows() >= rows
                }
                Self::Stateful => {
                    board.count(Cell::Wall) > 0
                        && boards[..index].iter().any(|earlier| earlier.rows() > board.rows())
                }
                Self::Long(length) => index + 1 >= length,
            }
        })
    }
}

pub fn shrinking(choices: &mut Unstructured<'_>) -> Result<()> {
    let format = boards::format(choices)?;
    let flaw = match choices.int_in_range(0..=3)? {
        0 => Flaw::Scattered { salt: choices.arbitrary()?, one_in: choices.int_in_range(1..=40)? },
        1 => Flaw::Crowded {
            walls: choices.int_in_range(0..=4)?,
            rows: choices.int_in_range(1..=3)?,
        },
        2 => Flaw::Stateful,
        _ => Flaw::Long(choices.int_in_range(2..=20)?),
    };
    let (is_limited, gives_hints) = (choices.ratio(1, 4)?, choices.arbitrary()?);
    let mut runs = if is_limited { choices.int_in_range(0..=40)? } else { usize::MAX };
    let start = boards::file(choices, format, 24, 9)?;
    let Some(first) = flaw.strikes(&start) else { return Ok(()) };
    let _case = Case::new(format!(
        "{flaw:?}{}",
        reproduction(&written(format, &start), &format!("--format {}", format.name))
    ));
    let shrunk =
        shrink(format, start.clone(), Some(first).filter(|_| gives_hints), &mut |boards| {
            assert!(
                !boards.is_empty() && boards.len() <= format.most_boards(),
                "it tried {} boards",
                boards.len()
            );
            assert!(
                boards.iter().all(|board| !format.square || board.rows() == board.cols()),
                "it tried {boards:?}"
            );
            let Some(left) = runs.checked_sub(1) else { return Attempt::Stop };
            runs = left;
            flaw.strikes(boards).map_or(Attempt::Passes, |index| Attempt::Fails {
                suspect: gives_hints.then_some(index),
            })
        });
    let size = |board: &Board| {
        (
            board.rows() * board.cols(),
            board.rows(),
            board.rows() * board.cols() - board.count(Cell::Open),
        )
    };
    let measure =
        |boards: &[Board]| (boards.len(), boards.iter().map(|board| size(board).0).sum::<usize>());
    assert!(flaw.strikes(&shrunk.boards).is_some(), "{shrunk:?} does not fail");
    assert!(measure(&shrunk.boards) <= measure(&start), "{shrunk:?} has grown");
    if !is_limited {
        let fewest = match flaw {
            Flaw::Long(length) => length,
            Flaw::Stateful => 2,
            _ => 1,
        };
        assert_eq!((shrunk.boards.len(), shrunk.is_short), (fewest, true), "{shrunk:?}");
        assert!(
            shrunk.is_smallest || !format.square || !matches!(flaw, Flaw::Crowded { .. }),
            "{shrunk:?}"
        );
    }
    if shrunk.is_smallest {
        let least = size(&shrunk.boards[0]);
        let sizes =
            (1..=least.0).flat_map(|rows| (1..=least.0 / rows).map(move |cols| (rows, cols)));
        let sizes = sizes.filter(|(rows, cols)| rows == cols || !format.square);
        let mut smaller = sizes
            .flat_map(|(rows, cols)| every_board(rows, cols, format.cells()))
            .filter(|board| size(board) < least);
        assert_eq!(
            smaller.find(|board| flaw.strikes(std::slice::from_ref(board)).is_some()),
            None,
            "{shrunk:?} is not the smallest"
        );
    }
    Ok(())
}
