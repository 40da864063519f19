//! The steps of the backtracking engine, in words and pictures.

use firenet_board::Cell;
use firenet_solver::Solver;
use firenet_solver::backtrack::{self, Step};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::scene::{At, Frame, Scene};
use crate::{counted, parse};

/// The search is run again for each step that is shown, and its steps may double with each cell.
const MAX_OPEN_CELLS: usize = 25;

const OPENING: &str = "Backtracking goes through the open cells in reading order. On each that is \
                       not under fire it tries a blockhouse, searches on, and takes it back.";

#[wasm_bindgen]
pub fn backtracking(board: &str, wanted: usize) -> Result<Ts<Frame>, JsError> {
    let board = parse(board)?;
    let mut frame = Frame::default();
    let open_cells = board.count(Cell::Open);
    if open_cells > MAX_OPEN_CELLS {
        let says = format!(
            "Backtracking is shown for at most {MAX_OPEN_CELLS} open cells, since each cell may \
             double its steps. This board has {open_cells}. Watch matching, or draw a smaller board."
        );
        frame.step(wanted, || Scene::of(&[], says));
        return Ok(frame.into_ts()?);
    }
    frame.step(wanted, || Scene::of(&[], OPENING.to_owned()));
    let mut placed = Vec::new();
    let mut most = 0;
    let best = backtrack::watch(&board, |step| {
        match step {
            Step::Placed { at, .. } => placed.push(at),
            Step::TookBack { .. } => drop(placed.pop()),
            Step::GaveUp { .. } => {}
        }
        most = most.max(placed.len());
        frame.step(wanted, || Scene {
            safe_cells: safe_cells(step),
            ..Scene::with_fire(&board, &placed, words(step, placed.len(), most))
        });
    })?;
    let says = format!("Nothing is left to try. The best had {}.", counted(most, "blockhouse"));
    frame.step(wanted, || Scene::with_fire(&board, &best, says));
    frame.step(wanted, || Scene::with_cover(&best, &Solver::new().solve(&board).cover));
    Ok(frame.into_ts()?)
}

fn safe_cells(step: Step) -> Vec<At> {
    let Step::GaveUp { cells_left } = step else { return Vec::new() };
    cells_left.iter().map(|&at| at.into()).collect()
}

fn words(step: Step, placed: usize, most: usize) -> String {
    match step {
        Step::Placed { at, is_best_so_far: true } => {
            format!("Put a blockhouse at {at}. That makes {placed}, the best so far.")
        }
        Step::Placed { at, .. } => {
            format!("Put a blockhouse at {at}. That makes {placed}, and the best is {most}.")
        }
        Step::GaveUp { cells_left } => format!(
            "With {placed} placed and {} (◇) left to try, this cannot beat {most}. Go no further.",
            counted(cells_left.len(), "safe cell")
        ),
        Step::TookBack { at } => format!("Take back the blockhouse at {at}."),
    }
}
