//! Properties of the engines' answers.

use firenet_board::{Board, Cell, MAX_SIDE, SmallBoard, TinyBoard, check_proof};
use firenet_parser::{Format, Reader};
use firenet_solver::{Solution, Solver, Tuning, backtrack, plain, table};

use crate::boards::{board, redrawn, written};
use crate::canvas::Canvas;
use crate::case::Case;
use crate::choices::Choices;
use crate::{layers, settings};

/// Both take more open cells than this, but too slowly for fuzzing.
const BACKTRACKED_CELLS: usize = 16;
const PLAINLY_MATCHED_CELLS: usize = 2000;

pub fn draw_agreement(choices: &mut Choices<'_>) -> Case {
    let (mut case, cells) = (Case::default(), choices.allowance(96, 40_000));
    settings::draw_thresholds(choices, &mut case, cells);
    // Starting threads costs as much as a thousand cells.
    let threads = choices.pick(&[None, None, Some(2), Some(3)]);
    case.set_number("threads", threads.filter(|_| cells > 1000));
    case.boards.push(board(choices, Format::GRID, cells));
    case
}

pub fn check_agreement(case: &Case) {
    let solver = settings::solver(case);
    let portable = Solver::new().tuned(Tuning { vector: false, ..settings::tuning(case) });
    for board in &case.boards {
        let solution = proved(&solver, board);
        let count = solution.placement.len();
        assert_eq!(Solver::new().count(board), count, "the usual settings differ");
        assert!(portable.solve(board) == solution, "threads or instructions changed the solution");
        if let Some(tiny) = TinyBoard::new(board) {
            assert_eq!(usize::from(table::count(tiny)), count, "the table differs");
        }
        if let Some(small) = SmallBoard::new(board) {
            let counts = [solver, portable].map(|solver| solver.count_small(&small));
            assert_eq!(counts, [count; 2], "packing differs");
        }
        if board.count(Cell::Open) <= BACKTRACKED_CELLS {
            let found = backtrack::solve(board).map(|placement| placement.len());
            assert_eq!(found, Ok(count), "backtracking differs");
        } else if board.count(Cell::Open) <= PLAINLY_MATCHED_CELLS {
            let found = plain::solve(board).unwrap().placement.len();
            assert_eq!(found, count, "the plain matcher differs");
        }
    }
}

fn proved(solver: &Solver<'_>, board: &Board) -> Solution {
    let solution = solver.solve(board);
    assert_eq!(check_proof(board, &solution.placement, &solution.cover), Ok(()));
    assert_eq!(solver.count(board), solution.placement.len(), "counting differs from solving");
    solution
}

pub fn draw_large(choices: &mut Choices<'_>) -> Case {
    let (mut case, cells) = (Case::default(), choices.allowance(1 << 13, 1 << 21));
    settings::draw_thresholds(choices, &mut case, cells);
    case.set_number("threads", choices.pick(&[None, None, Some(2), Some(3)]));
    // A long, thin board has more than 64 tiles at little cost.
    let side = cells.isqrt();
    let long =
        choices.pick(&[side, side, side, side, 257, 1024, 4200, MAX_SIDE]) + choices.below(3);
    let long = long.min(MAX_SIDE).min(cells / 3);
    let short = (cells / long).min(MAX_SIDE);
    let (rows, cols) = if choices.one_in(2) { (long, short) } else { (short, long) };
    case.boards.push(layers::board(choices, rows, cols, MAX_SIDE));
    case
}

pub fn check_large(case: &Case) {
    let text = written(Format::GRID, &case.boards);
    let read: Result<Vec<_>, _> = Reader::new(&text[..], Format::GRID).collect();
    assert!(read.unwrap() == case.boards, "the boards did not come back from their text");
    case.boards.iter().for_each(|board| drop(proved(&settings::solver(case), board)));
}

pub fn draw_laws(choices: &mut Choices<'_>) -> Case {
    let (mut case, cells) = (Case::default(), choices.allowance(80, 17_000));
    settings::draw_thresholds(choices, &mut case, cells);
    case.set_number("changed_row", choices.below(256));
    case.set_number("changed_column", choices.below(256));
    case.boards = [cells, cells / 4].map(|cells| board(choices, Format::GRID, cells)).into();
    case
}

pub fn check_laws(case: &Case) {
    let solver = settings::solver(case);
    let (first, last) = (&case.boards[0], &case.boards[case.boards.len() - 1]);
    let (rows, cols, answer) = (first.rows(), first.cols(), solver.count(first));

    let turned = redrawn(cols, rows, |row, col| first.cell(rows - 1 - col, row));
    assert_eq!(solver.count(&turned), answer, "turning changed the answer");
    let mirrored = redrawn(rows, cols, |row, col| first.cell(row, cols - 1 - col));
    assert_eq!(solver.count(&mirrored), answer, "mirroring changed the answer");

    let joined = if rows.max(last.rows()) <= cols.max(last.cols()) {
        redrawn(rows.max(last.rows()), cols + 1 + last.cols(), |row, col| {
            if col <= cols { first.cell(row, col) } else { last.cell(row, col - cols - 1) }
        })
    } else {
        redrawn(rows + 1 + last.rows(), cols.max(last.cols()), |row, col| {
            if row <= rows { first.cell(row, col) } else { last.cell(row - rows - 1, col) }
        })
    };
    assert_eq!(solver.count(&joined), answer + solver.count(last), "the parts do not add up");

    let row = case.number("changed_row").unwrap_or(0) % rows;
    let col = case.number("changed_column").unwrap_or(0) % cols;
    let [open, pit, wall] = [Cell::Open, Cell::Pit, Cell::Wall].map(|cell| {
        let mut canvas = Canvas::copy_of(first);
        canvas.set(row, col, cell);
        if cell == first.cell(row, col) { answer } else { solver.count(&canvas.finish()) }
    });
    assert!((pit..=pit + 1).contains(&open), "a pit must cost 0 or 1, not {open} - {pit}");
    assert!((pit..=pit + 2).contains(&wall), "a wall must add 0 to 2, not {wall} - {pit}");
}
