//! Properties of the engines.

use std::num::NonZeroUsize;

use arbitrary::{Result, Unstructured};
use firenet_board::{Board, Cell, SmallBoard, TinyBoard, check_proof};
use firenet_parser::Format;
use firenet_solver::{Solver, Tuning, backtrack, table};

use crate::boards::{board, redrawn};

/// Backtracking takes more than this, but too slowly for fuzzing.
const BACKTRACKED_CELLS: usize = 24;

fn as_input(boards: &[&Board]) -> String {
    let text: Vec<_> = boards.iter().map(ToString::to_string).collect();
    crate::reproduction(text.join("\n").as_bytes(), "--format grid")
}

fn tuning(choices: &mut Unstructured<'_>) -> Result<Tuning> {
    let usual = Tuning::default();
    Ok(Tuning {
        small_side: *choices.choose(&[usual.small_side, 0])?,
        cells_per_leaf: *choices.choose(&[usual.cells_per_leaf, 1, 20, usize::MAX])?,
        dense_runs: *choices.choose(&[usual.dense_runs, 0, 0])?,
        steps_per_run: *choices.choose(&[usual.steps_per_run, 0, 0, 40, usize::MAX])?,
        rows_per_step: *choices.choose(&[usual.rows_per_step, 0])?,
        push_percent: *choices.choose(&[usual.push_percent, 0, 500])?,
        parallel_cells: 0,
        parallel_frontier: *choices.choose(&[usual.parallel_frontier, 0, 16])?,
        bands_per_thread: *choices.choose(&[usual.bands_per_thread, 1])?,
        vector: true,
    })
}

pub fn agreement(choices: &mut Unstructured<'_>) -> Result<()> {
    let tuning = tuning(choices)?;
    let threads = NonZeroUsize::MIN.saturating_add(*choices.choose(&[0, 0, 0, 0, 1, 2])?);
    let board = board(choices, Format::GRID, 200)?;
    let _case = crate::Case::new(format!("{tuning:?}, {threads} threads{}", as_input(&[&board])));
    let solver = Solver::new().tuned(tuning).threads(threads);
    let solution = solver.solve(&board);
    let count = solution.placement.len();
    assert_eq!(check_proof(&board, &solution.placement, &solution.cover), Ok(()));
    assert_eq!(
        [solver.count(&board), Solver::new().count(&board)],
        [count; 2],
        "counting differs from solving"
    );
    let plain = Solver::new().tuned(Tuning { vector: false, ..tuning });
    assert!(plain.solve(&board) == solution, "threads or instructions changed the solution");
    if let Some(tiny) = TinyBoard::new(&board) {
        assert_eq!(usize::from(table::count(tiny)), count, "the table differs");
    }
    if let Some(small) = SmallBoard::new(&board) {
        assert_eq!(
            [solver, plain].map(|solver| solver.count_small(&small)),
            [count; 2],
            "packing differs"
        );
    }
    if board.count(Cell::Open) <= BACKTRACKED_CELLS {
        assert_eq!(
            backtrack::solve(&board).map(|placement| placement.len()),
            Ok(count),
            "backtracking differs"
        );
    }
    Ok(())
}

pub fn laws(choices: &mut Unstructured<'_>) -> Result<()> {
    let solver = Solver::new().tuned(tuning(choices)?);
    let (first, second) = (board(choices, Format::GRID, 130)?, board(choices, Format::GRID, 70)?);
    let (rows, cols) = (first.rows(), first.cols());
    let count = |board: &Board| {
        let _case = crate::Case::new(as_input(&[board]));
        solver.count(board)
    };
    let answer = count(&first);
    let turned = redrawn(cols, rows, |row, col| first.cell(rows - 1 - col, row));
    let mirrored = redrawn(rows, cols, |row, col| first.cell(row, cols - 1 - col));
    for image in [turned, mirrored] {
        assert_eq!(
            count(&image),
            answer,
            "turning or mirroring changed the answer{}",
            as_input(&[&first, &image])
        );
    }

    let joined = redrawn(rows.max(second.rows()), cols + 1 + second.cols(), |row, col| {
        if col <= cols { first.cell(row, col) } else { second.cell(row, col - cols - 1) }
    });
    assert_eq!(
        count(&joined),
        answer + count(&second),
        "the parts do not add up{}",
        as_input(&[&first, &second, &joined])
    );

    let at = (choices.choose_index(rows)?, choices.choose_index(cols)?);
    let with = |cell| {
        redrawn(rows, cols, |row, col| if (row, col) == at { cell } else { first.cell(row, col) })
    };
    let [open, pit, wall] = [Cell::Open, Cell::Pit, Cell::Wall].map(with);
    let with_pit = count(&pit);
    assert!(
        (with_pit..=with_pit + 1).contains(&count(&open)),
        "a pit must cost 0 or 1{}",
        as_input(&[&open, &pit])
    );
    assert!(
        (with_pit..=with_pit + 2).contains(&count(&wall)),
        "a wall must add 0 to 2{}",
        as_input(&[&pit, &wall])
    );
    Ok(())
}
