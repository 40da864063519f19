//! What the page draws on a board, and says beside it.

use firenet_board::{Axis, Board, Position, Run};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::counted;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    pub says: String,
    /// A hint's moves, in their order.
    pub checklist: Vec<Task>,
    pub blockhouses: Vec<At>,
    pub fire: Vec<Span>,
    /// Each goes from a blockhouse to one that it hits.
    pub clashes: Vec<Span>,
    pub outlined_runs: Vec<Span>,
    /// Those that are not made yet.
    pub moves: Vec<Move>,
    /// Those that backtracking could still try.
    pub safe_cells: Vec<At>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct At {
    pub row: usize,
    pub col: usize,
}

/// A straight stretch of cells, with both of its ends.
#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Span {
    first: At,
    last: At,
    across: bool,
}

/// A blockhouse that goes to a cell. A new one comes from nowhere.
#[derive(Serialize, Tsify)]
pub struct Move {
    pub from: Option<At>,
    pub to: At,
}

/// A move of a hint, in words.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub says: String,
    pub is_done: bool,
}

/// One of an engine's steps.
#[derive(Default, Serialize, Tsify)]
pub struct Frame {
    /// How many it takes in all.
    pub steps: usize,
    pub scene: Scene,
}

impl Frame {
    /// Counts a step, and draws it if it is the `wanted` one, from 0.
    pub fn step(&mut self, wanted: usize, draw: impl FnOnce() -> Scene) {
        if self.steps == wanted {
            self.scene = draw();
        }
        self.steps += 1;
    }
}

impl Scene {
    pub fn of(placement: &[Position], says: String) -> Self {
        Self {
            says,
            blockhouses: placement.iter().map(|&at| at.into()).collect(),
            ..Self::default()
        }
    }

    pub fn with_fire(board: &Board, placement: &[Position], says: String) -> Self {
        let runs = placement.iter().flat_map(|&at| runs_through(board, at));
        Self { fire: runs.map(Span::from).collect(), ..Self::of(placement, says) }
    }

    /// A largest placement, with the reason that no more fit.
    pub fn with_cover(placement: &[Position], cover: &[Run]) -> Self {
        let count = cover.len();
        let says = match count {
            0 => "No cell is open, so no blockhouse fits.".to_owned(),
            _ => format!(
                "Why no more fit: every open cell lies in this cover of {}. A run goes from wall to \
                 wall along a row or a column, so it holds at most one blockhouse. That allows {count}.",
                counted(count, "run")
            ),
        };
        let outlined_runs = cover.iter().map(|&run| run.into()).collect();
        Self { outlined_runs, ..Self::of(placement, says) }
    }
}

/// The row run and the column run of a cell that is not a wall.
pub fn runs_through(board: &Board, at: Position) -> [Run; 2] {
    [Axis::Row, Axis::Column].map(|axis| board.run_through(at, axis).expect("it is not a wall"))
}

impl From<Position> for At {
    fn from(at: Position) -> Self {
        Self { row: at.row(), col: at.col() }
    }
}

impl Span {
    pub fn between(first: Position, last: Position, axis: Axis) -> Self {
        Self { first: first.into(), last: last.into(), across: axis == Axis::Row }
    }
}

impl From<Run> for Span {
    fn from(run: Run) -> Self {
        let cells: Vec<_> = run.cells().collect();
        Self::between(cells[0], cells[cells.len() - 1], run.axis())
    }
}

impl From<firenet_solver::plain::Move> for Move {
    fn from(step: firenet_solver::plain::Move) -> Self {
        Self { from: step.from.map(|from| from.at.into()), to: step.to.at.into() }
    }
}
