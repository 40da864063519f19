//! Judging the user's own placement, and hints.

use firenet_board::{Board, Cell, Position, check_placement};
use firenet_solver::Solver;
use firenet_solver::plain::{self, Move};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::scene::{At, Scene, Span, runs_through};
use crate::{counted, parse};

/// A placement with its lines of fire, its clashes and its verdict. Blockhouses that do not stand on
/// an open cell are dropped. With `hint`, a legal one also gets the moves that add to it, or a cover.
#[wasm_bindgen]
pub fn play(board: &str, blockhouses: Vec<Ts<At>>, hint: bool) -> Result<Ts<Scene>, JsError> {
    let board = parse(board)?;
    let mut placement = Vec::new();
    for blockhouse in blockhouses {
        let At { row, col } = blockhouse.to_rust()?;
        if board.cell(row, col) == Cell::Open {
            placement.push(Position::new(row, col));
        }
    }
    placement.sort();
    let scene = match check_placement(&board, &placement) {
        Ok(()) if hint => hinted(&board, &placement),
        Ok(()) => Scene::with_fire(&board, &placement, verdict(&board, placement.len())),
        Err(error) => Scene {
            clashes: clashes(&board, &placement),
            ..Scene::with_fire(&board, &placement, format!("Not legal: {error}."))
        },
    };
    Ok(scene.into_ts()?)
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

fn hinted(board: &Board, placement: &[Position]) -> Scene {
    let chain = plain::shortest_chain(board, placement);
    if chain.is_empty() {
        return Scene::with_cover(placement, &Solver::new().solve(board).cover);
    }
    let mut says = "There is room for one more.".to_owned();
    for (number, Move { from, to }) in (1..).zip(&chain) {
        says += &match from {
            Some(from) => format!("\n{number}. Move the blockhouse at {} to {}.", from.at, to.at),
            None => format!("\n{number}. Put a new blockhouse at {}.", to.at),
        };
    }
    let moves = chain.into_iter().map(Into::into).collect();
    Scene { moves, ..Scene::of(placement, says) }
}
