//! Judging the user's own placement, and hints.

use firenet_board::{Board, Cell, Position, check_placement};
use firenet_solver::Solver;
use firenet_solver::plain::{self, Move};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::scene::{At, Scene, Span, Task, runs_through};
use crate::{counted, parse};

/// A placement with its lines of fire, its clashes and its verdict.
///
/// `hinted` is the legal placement for which a hint was asked. That hint is shown for as long as the
/// player has changed only the cells that it names.
#[wasm_bindgen]
pub fn play(
    board: &str,
    blockhouses: Vec<Ts<At>>,
    hinted: Option<Vec<Ts<At>>>,
) -> Result<Ts<Scene>, JsError> {
    let board = parse(board)?;
    let placement = on_open_cells(&board, blockhouses)?;
    let mut scene = judged(&board, &placement);
    if let Some(hinted) = hinted {
        let start = on_open_cells(&board, hinted)?;
        let chain = plain::shortest_chain(&board, &start);
        if follows(&chain, &start, &placement) {
            scene = with_hint(&board, &placement, &chain, scene);
        }
    }
    Ok(scene.into_ts()?)
}

/// In reading order. The page also keeps those that a wall or a smaller size has covered.
fn on_open_cells(board: &Board, blockhouses: Vec<Ts<At>>) -> Result<Vec<Position>, JsError> {
    let mut placement = Vec::new();
    for blockhouse in blockhouses {
        let At { row, col } = blockhouse.to_rust()?;
        if board.cell(row, col) == Cell::Open {
            placement.push(Position::new(row, col));
        }
    }
    placement.sort();
    Ok(placement)
}

fn judged(board: &Board, placement: &[Position]) -> Scene {
    let says = match check_placement(board, placement) {
        Ok(()) => verdict(board, placement.len()),
        Err(error) => format!("Not legal: {error}."),
    };
    Scene { clashes: clashes(board, placement), ..Scene::with_fire(board, placement, says) }
}

fn verdict(board: &Board, placed: usize) -> String {
    let most = Solver::new().count(board);
    let blockhouses = counted(placed, "blockhouse");
    if placed == most {
        format!("Legal, and the largest: {blockhouses}.")
    } else {
        format!("Legal, but not the largest: {blockhouses}, where {most} can stand.")
    }
}

fn clashes(board: &Board, placement: &[Position]) -> Vec<Span> {
    let mut clashes = Vec::new();
    for &at in placement {
        for run in runs_through(board, at) {
            let mut later = run.cells().filter(|&cell| cell > at);
            if let Some(hit) = later.find(|cell| placement.binary_search(cell).is_ok()) {
                clashes.push(Span::between(at, hit, run.axis()));
            }
        }
    }
    clashes
}

/// Whether `placement` differs from `start` only at cells of the chain.
fn follows(chain: &[Move], start: &[Position], placement: &[Position]) -> bool {
    let named: Vec<_> =
        chain.iter().flat_map(|step| [step.from, Some(step.to)]).flatten().collect();
    let is_elsewhere = |at: &&Position| named.iter().all(|cell| cell.at != **at);
    start.iter().filter(is_elsewhere).eq(placement.iter().filter(is_elsewhere))
}

fn with_hint(board: &Board, placement: &[Position], chain: &[Move], mut scene: Scene) -> Scene {
    if chain.is_empty() {
        return Scene::with_cover(placement, &Solver::new().solve(board).cover);
    }
    for &step in chain {
        let is_lifted = step.from.is_none_or(|from| !placement.contains(&from.at));
        let is_done = is_lifted && placement.contains(&step.to.at);
        scene.checklist.push(Task { says: words_for_move(step), is_done });
        if !is_done {
            scene.moves.push(step.into());
        }
    }
    if !scene.moves.is_empty() {
        // The lines would hide the arrows.
        scene.fire.clear();
        if scene.clashes.is_empty() {
            scene.says = "There is room for one more.".to_owned();
        }
    }
    scene
}

fn words_for_move(Move { from, to }: Move) -> String {
    match from {
        Some(from) => format!("Move the blockhouse at {} to {}.", from.at, to.at),
        None => format!("Put a new blockhouse at {}.", to.at),
    }
}
