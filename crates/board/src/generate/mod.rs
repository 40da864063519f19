//! Boards for tests and benchmarks. The same seed gives the same boards on every platform.

mod plans;
mod shapes;

use rand_core::Rng as _;
use rand_pcg::Pcg32;

pub use shapes::Shape;

use crate::{Board, BoardError, Cell};

/// A seeded source of boards.
#[derive(Clone, Debug)]
pub struct Generator(Pcg32);

/// How much of a board is drawn as walls and as pits, in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Density {
    /// The share of walls, for the shapes that [scatter them](Shape::default_walls). `None` is the
    /// shape's default.
    pub walls: Option<f64>,
    /// The share of the other cells that become pits.
    pub pits: f64,
}

impl Generator {
    /// Starts the sequence of boards that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1045))
    }

    /// Draws the next board. Costs time linear in its cells.
    pub fn board(
        &mut self,
        shape: Shape,
        rows: usize,
        cols: usize,
        density: Density,
    ) -> Result<Board, BoardError> {
        crate::board::check_sides(rows, cols)?;
        let walls = density.walls.or(shape.default_walls()).unwrap_or(0.0);
        let is_wall = shape.plan(rows, cols, walls, self);
        Board::from_fn(rows, cols, |row, col| {
            if is_wall(row, col, self) {
                Cell::Wall
            } else if self.chance(density.pits) {
                Cell::Pit
            } else {
                Cell::Open
            }
        })
    }

    /// Draws a number from `low` to `high`, inclusive. The range must hold 1 to 2³² numbers.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        let choices = (high - low) as u64 + 1;
        low + ((u64::from(self.0.next_u32()) * choices) >> 32) as usize
    }

    /// Draws nothing at 0%, so that boards without pits do not depend on the format.
    fn chance(&mut self, percent: f64) -> bool {
        percent > 0.0 && f64::from(self.0.next_u32()) * 100.0 < percent * 4_294_967_296.0
    }
}

/// Every board of one size whose cells are among `kinds`, which must not be empty.
///
/// There are `kinds.len()` to the power `rows * cols` of them, and none for an impossible size.
pub fn every_board(rows: usize, cols: usize, kinds: &[Cell]) -> impl Iterator<Item = Board> {
    // A counter with a digit for each cell, from the last cell back. Leading zeros are not stored.
    let mut digits = crate::board::check_sides(rows, cols).ok().map(|()| Vec::new());
    std::iter::from_fn(move || {
        let (counter, cells) = (digits.as_mut()?, rows * cols);
        let digit = |place: usize| counter.get(place).copied().unwrap_or(0);
        let board =
            Board::from_fn(rows, cols, |row, col| kinds[digit(cells - 1 - row * cols - col)]);
        match (0..cells).find(|&place| digit(place) + 1 < kinds.len()) {
            Some(place) => {
                counter.resize(counter.len().max(place + 1), 0);
                counter[place] += 1;
                counter[..place].fill(0);
            }
            None => digits = None,
        }
        board.ok()
    })
}
