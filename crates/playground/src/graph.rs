//! The graph of a board's runs, and their names.

use firenet_board::Board;
use firenet_solver::plain::{self, Crossing};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::parse;
use crate::scene::{At, Span, runs_through};

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Graph {
    pub row_runs: Vec<Vertex>,
    pub column_runs: Vec<Vertex>,
    edges: Vec<Edge>,
}

#[derive(Serialize, Tsify)]
pub struct Vertex {
    pub name: String,
    pub run: Span,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Edge {
    at: At,
    row_run: usize,
    column_run: usize,
}

impl Graph {
    pub fn of(board: &Board) -> Self {
        let mut graph = Self::default();
        for Crossing { at, row_run, column_run } in plain::label_runs(board).concat() {
            let [across, down] = runs_through(board, at);
            if row_run == graph.row_runs.len() {
                graph.row_runs.push(Vertex { name: row_name(row_run), run: across.into() });
            }
            if column_run == graph.column_runs.len() {
                graph.column_runs.push(Vertex { name: column_name(column_run), run: down.into() });
            }
            graph.edges.push(Edge { at: at.into(), row_run, column_run });
        }
        graph
    }
}

#[wasm_bindgen]
pub fn graph(board: &str) -> Result<Ts<Graph>, JsError> {
    Ok(Graph::of(&parse(board)?).into_ts()?)
}

/// A to Z, and then AA, as a spreadsheet names its columns.
pub fn row_name(run: usize) -> String {
    let letter = char::from(b'A' + (run % 26) as u8);
    let before = if run < 26 { String::new() } else { row_name(run / 26 - 1) };
    format!("{before}{letter}")
}

pub fn column_name(run: usize) -> String {
    row_name(run).to_lowercase()
}
