//! Failures whose smallest input is known, and too large to be met by trying every small board.

use firenet_board::{Board, Cell};
use firenet_judge::shrink::{Finding, shrink};
use firenet_parser::Format;

/// It is stopped long before it could try every small board.
fn shrunk(
    format: &'static Format,
    start: Vec<Board>,
    fails: impl Fn(&[Board]) -> bool,
) -> Vec<Board> {
    assert!(fails(&start));
    let mut boards_tried = 0;
    let mut try_boards = |boards: &[Board]| {
        assert!(!boards.is_empty(), "no statement allows a file with no board");
        boards_tried += boards.len();
        if boards_tried > 1500 {
            Finding::Stop
        } else if fails(boards) {
            Finding::Fails { suspect: None }
        } else {
            Finding::Passes
        }
    };
    shrink(format, start, None, &mut try_boards).boards
}

fn walled(rows: usize, cols: usize, is_wall: impl Fn(usize, usize) -> bool) -> Board {
    let cell = |row, col| if is_wall(row, col) { Cell::Wall } else { Cell::Open };
    Board::from_fn(rows, cols, cell).unwrap()
}

fn boards(texts: &[&str]) -> Vec<Board> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

#[test]
fn a_board_keeps_only_the_size_and_the_walls_that_matter() {
    let start = walled(23, 23, |row, col| (row + col) % 3 == 0);
    let fails = |all: &[Board]| all[0].rows() >= 6 && all[0].count(Cell::Wall) >= 3;
    let [board] = &shrunk(Format::FIRENET, vec![start], fails)[..] else { panic!() };
    assert_eq!((board.rows(), board.count(Cell::Wall)), (6, 3));
}

#[test]
fn lines_are_cut_from_either_end_and_from_the_middle() {
    let is_marked = |board: &Board, row| board.cell(row, 0) == Cell::Pit;
    let pits = |all: &[Board]| (0..all[0].rows()).filter(|&row| is_marked(&all[0], row)).count();
    for (rows, marked) in [(40, [0, 1, 2, 3, 4]), (40, [35, 36, 37, 38, 39]), (8, [0, 2, 3, 5, 7])]
    {
        let cell = |row, _| if marked.contains(&row) { Cell::Pit } else { Cell::Open };
        let start = Board::from_fn(rows, 11, cell).unwrap();
        assert_eq!(shrunk(Format::GRID, vec![start], |all| pits(all) == 5), boards(&["* * * * *"]));
    }
}

#[test]
fn boards_between_two_that_matter_are_dropped() {
    let mut start = vec![walled(3, 3, |_, _| false); 70];
    start[3] = walled(7, 7, |_, _| false);
    start[66] = walled(5, 5, |_, _| false);
    let has = |all: &[Board], side| all.iter().any(|board| board.rows() == side);
    let left = shrunk(Format::FIRENET, start, |all| has(all, 7) && has(all, 5));
    assert_eq!(left.iter().map(Board::rows).collect::<Vec<_>>(), [7, 5]);
}

#[test]
fn a_file_that_is_only_too_long_ends_as_the_simplest_boards() {
    let start = vec![walled(3, 3, |row, col| row == col); 40];
    assert_eq!(shrunk(Format::FIRENET, start, |all| all.len() >= 13), boards(&["."; 13]));
}

#[test]
fn boards_that_must_be_equal_shrink_together() {
    let start = vec![walled(9, 9, |_, _| false); 2];
    let fails = |all: &[Board]| all.len() == 2 && all[0] == all[1] && all[0].rows() >= 5;
    assert_eq!(shrunk(Format::FIRENET, start, fails), vec![walled(5, 5, |_, _| false); 2]);
}

#[test]
fn a_sequence_that_no_single_change_reaches_is_found() {
    let start = boards(&["XX XX", "... .X. ..."]);
    let least = boards(&["X", ".. .."]);
    let more_walled = boards(&[".", "XX XX"]);
    let fails = |all: &[Board]| all == start || all == more_walled || all == least;
    assert_eq!(shrunk(Format::FIRENET, start.clone(), fails), least);
}

#[test]
fn a_half_that_halving_skips_is_found() {
    let start: Vec<_> = (2..10).map(|side| walled(side, side, |_, _| false)).collect();
    let fails = |all: &[Board]| all == start || all == &start[4..];
    assert_eq!(shrunk(Format::FIRENET, start.clone(), fails), start[4..]);
}

#[test]
fn hundreds_of_walls_are_opened() {
    let start = walled(20, 20, |row, col| (row + col) % 2 == 0);
    let fails = |all: &[Board]| all[0].rows() == 20 && all[0].cell(0, 0) == Cell::Wall;
    assert_eq!(
        shrunk(Format::FIRENET, vec![start], fails),
        [walled(20, 20, |row, col| row + col == 0)]
    );
}

#[test]
fn the_last_of_many_lines_is_cut() {
    let start = walled(13, 1, |row, _| row < 12);
    let left = shrunk(Format::GRID, vec![start], |all| all[0].count(Cell::Wall) == 12);
    assert_eq!(left, [walled(12, 1, |_, _| true)]);
}

/// Boards of more than four a side are never tried, and a row of five has fewer cells than these.
#[test]
fn a_board_is_called_the_smallest_only_if_no_untried_one_could_be_smaller() {
    for (least, is_smallest) in [("X. ..", true), ("X.. ...", false)] {
        let least = boards(&[least]);
        let mut try_boards = |all: &[Board]| match all.iter().position(|it| *it == least[0]) {
            Some(index) => Finding::Fails { suspect: Some(index) },
            None => Finding::Passes,
        };
        let shrunk = shrink(Format::GRID, least.clone(), None, &mut try_boards);
        assert_eq!((shrunk.boards, shrunk.is_smallest), (least, is_smallest));
    }
}

#[test]
fn a_smaller_board_that_no_cut_reaches_is_found() {
    let start = boards(&["... ... ..."]);
    let least = boards(&["X. .X"]);
    let fails = |all: &[Board]| all.iter().any(|it| *it == start[0] || *it == least[0]);
    assert_eq!(shrunk(Format::FIRENET, start.clone(), fails), least);
}
