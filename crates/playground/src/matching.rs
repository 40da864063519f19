//! The steps of the plain matching engine, in words and pictures.

use firenet_board::{Board, Position};
use firenet_solver::plain::{self, Crossing, Move, Step};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::graph::{Graph, Vertex, column_name, row_name};
use crate::scene::{Frame, Scene, Span, runs_through};
use crate::{counted, parse};

const EDGES: &str = "Each open cell lies in one row run and one column run, and is the edge between \
                     them in the graph. A blockhouse uses up both runs. So a placement is a \
                     matching: a set of edges in which no two share a run.";

#[wasm_bindgen]
pub fn matching(board: &str, wanted: usize) -> Result<Ts<Frame>, JsError> {
    let board = parse(board)?;
    let graph = Graph::of(&board);
    let mut frame = Frame::default();
    frame.step(wanted, || all_runs(&graph.row_runs, "row", "left"));
    frame.step(wanted, || all_runs(&graph.column_runs, "column", "right"));
    frame.step(wanted, || Scene::of(&[], EDGES.to_owned()));
    let mut placed = Vec::new();
    // Each move that has been tried, by the column run that it needs.
    let mut tried = vec![None; graph.column_runs.len()];
    let solution = plain::watch(&board, |step| match step {
        // The step that follows says it all.
        Step::Tried { attempt: Move { from: None, .. }, holder: None } => {}
        Step::Tried { attempt, holder } => {
            tried[attempt.to.column_run] = Some(attempt);
            frame.step(wanted, || {
                let mut scene =
                    at_cell(&board, &placed, attempt.to, words_for_try(attempt, holder));
                scene.outlined_runs.extend(holder.map(|holder| graph.row_runs[holder.row_run].run));
                scene.moves = chain_ending_in(attempt, &tried).map(Into::into).collect();
                scene
            });
        }
        Step::Moved(chain) => {
            make_moves(&mut placed, chain);
            let new = chain[chain.len() - 1].to;
            let says = words_for_chain(chain, new, placed.len());
            frame.step(wanted, || at_cell(&board, &placed, new, says));
        }
        Step::LeftEmpty { row_run } => {
            frame.step(wanted, || left_empty(&graph.row_runs[row_run], &placed));
        }
    })?;
    frame.step(wanted, || Scene::with_cover(&solution.placement, &solution.cover));
    Ok(frame.into_ts()?)
}

/// Each move leaves the column run that the one before it needs.
fn chain_ending_in(last: Move, tried: &[Option<Move>]) -> impl Iterator<Item = Move> {
    std::iter::successors(Some(last), |later| tried[later.from?.column_run])
}

/// The placement, with the two runs of a cell outlined.
fn at_cell(board: &Board, placed: &[Position], cell: Crossing, says: String) -> Scene {
    let outlined_runs = runs_through(board, cell.at).map(Span::from).into();
    Scene { outlined_runs, ..Scene::of(placed, says) }
}

fn left_empty(Vertex { name, run }: &Vertex, placed: &[Position]) -> Scene {
    let says =
        format!("No chain of moves from {name} ends at a free column run, so {name} stays empty.");
    Scene { outlined_runs: vec![*run], ..Scene::of(placed, says) }
}

fn make_moves(placed: &mut Vec<Position>, chain: &[Move]) {
    for Move { from, to } in chain {
        if let Some(from) = from {
            placed.retain(|&at| at != from.at);
        }
        placed.push(to.at);
    }
}

fn all_runs(runs: &[Vertex], line: &str, side: &str) -> Scene {
    let says = format!(
        "A {line} run is a stretch of a {line} between walls, and holds at most one blockhouse. \
         The open cells lie in {}, on the {side} of the graph.",
        counted(runs.len(), &format!("{line} run"))
    );
    Scene { outlined_runs: runs.iter().map(|vertex| vertex.run).collect(), ..Scene::of(&[], says) }
}

fn words_for_try(Move { from, to }: Move, holder: Option<Crossing>) -> String {
    let row = row_name(to.row_run);
    let column = column_name(to.column_run);
    let question = match from {
        None => format!("Can row run {row} have a blockhouse in column run {column}?"),
        Some(_) => format!("Can the blockhouse of {row} move to column run {column}?"),
    };
    match holder.map(|holder| row_name(holder.row_run)) {
        Some(holder) => format!(
            "{question} Only if the blockhouse of {holder} moves. Note that, and try any shorter \
             chains first."
        ),
        None => format!("{question} Yes, that run is free, and so the whole chain can move."),
    }
}

fn words_for_chain(chain: &[Move], new: Crossing, placed: usize) -> String {
    let row = row_name(new.row_run);
    let column = column_name(new.column_run);
    let reason = match chain.len() - 1 {
        0 => format!("Row run {row} crosses column run {column}, which is free."),
        moves => {
            format!("After {}, column run {column} is free for {row}.", counted(moves, "move"))
        }
    };
    format!("{reason} Put a blockhouse there. That makes {placed}.")
}
