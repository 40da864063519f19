//! Boards and inputs within a report: drawn where they can be read, and described where not.

use firenet_board::{Board, Cell};
use firenet_judge::{Measure, Test, printable};
use firenet_parser::Format;
use firenet_solver::Solver;

use super::canvas::Canvas;
use super::text::{counted, wrapped};

/// The most rows and columns that are drawn.
const READABLE: (usize, usize) = (12, 60);

/// The most lines of input that are printed.
const INPUT_LINES: usize = 14;

pub fn is_readable(board: &Board) -> bool {
    board.rows() <= READABLE.0 && board.cols() <= READABLE.1
}

/// `which` is empty, or says which board of a file this is.
pub fn with_best_placement(board: &Board, format: &Format, which: &str) -> String {
    if !is_readable(board) {
        return wrapped(&format!(
            "The board{which} is too large to draw: it is {}.",
            described(board)
        ));
    }
    let picture =
        Canvas::new(board, format).with_blockhouses(&Solver::new().solve(board).placement);
    format!("O marks a largest placement{which}:\n\n{}", picture.lines("    "))
}

/// Its size, and what is special about it.
pub fn described(board: &Board) -> String {
    let (rows, cols, runs) = (board.rows(), board.cols(), Measure::Runs.of(board));
    let cells = match [Cell::Wall, Cell::Pit].map(|kind| board.count(kind)) {
        [0, 0] => "no walls".to_owned(),
        [walls, _] if walls == rows * cols => return format!("{rows} × {cols}, with only walls"),
        [walls, 0] => counted(walls, "wall"),
        [walls, pits] => format!("{}, {}", counted(walls, "wall"), counted(pits, "pit")),
    };
    let most = if runs == (rows * cols.div_ceil(2)).max(cols * rows.div_ceil(2)) {
        ", the most that this size can have"
    } else {
        ""
    };
    format!(
        "{rows} × {cols}, with {cells} and {} (stretches between walls) one way{most}",
        counted(runs, "run")
    )
}

pub fn is_printed(test: &Test) -> bool {
    printable(&test.input).lines().count() <= INPUT_LINES && test.boards.iter().all(is_readable)
}

/// The input under a `heading`, or how to get it.
pub fn input(test: &Test, heading: &str) -> String {
    let input = printable(&test.input).replace("\\r\n", "\n");
    let lines = input.lines().count();
    if is_printed(test) {
        return format!("{heading}, ready to paste:\n{}\n", input.trim_end());
    }
    let text =
        format!("{heading}: {}; `--save DIR` writes it to a file.\n", counted(lines, "line"));
    match &test.boards[..] {
        [first, rest @ ..]
            if !rest.is_empty() && is_readable(first) && rest.iter().all(|it| it == first) =>
        {
            format!(
                "{text}Every board in it is this one:\n{}",
                Canvas::new(first, test.format).lines("    ")
            )
        }
        _ => text,
    }
}
