//! Boards for tests and benchmarks. The same seed gives the same boards on every platform.

mod shapes;
mod walls;

use rand_core::Rng as _;
use rand_pcg::Pcg32;

pub use shapes::Shape;

use crate::board::check_sides;
use crate::{Board, BoardError, Cell};

/// Which of the generator's sequences is used. Any would do, but another would change every board.
const PCG_STREAM: u64 = 1045;

/// How many different numbers one draw can give.
const POSSIBLE_DRAWS: f64 = (1_u64 << u32::BITS) as f64;

/// A seeded source of boards.
#[derive(Clone, Debug)]
pub struct Generator {
    numbers: Pcg32,
}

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
        Self { numbers: Pcg32::new(seed, PCG_STREAM) }
    }

    /// Draws the next board. Costs time linear in its cells.
    pub fn board(
        &mut self,
        shape: Shape,
        rows: usize,
        cols: usize,
        density: Density,
    ) -> Result<Board, BoardError> {
        check_sides(rows, cols)?;
        let wall_percent = density.walls.or(shape.default_walls()).unwrap_or(0.0);
        let is_wall = walls::rule(shape, rows, cols, wall_percent, self);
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
        let draw = u64::from(self.numbers.next_u32());
        low + ((draw * choices) >> u32::BITS) as usize
    }

    /// Is true `percent` times in a hundred.
    fn chance(&mut self, percent: f64) -> bool {
        // No number is drawn at 0%, so a board without pits is the same in every format.
        if percent > 0.0 {
            let draw = f64::from(self.numbers.next_u32());
            draw * 100.0 < percent * POSSIBLE_DRAWS
        } else {
            false
        }
    }
}

/// Every board of one size whose cells are among `kinds`, which must not be empty.
///
/// There are `kinds.len()` to the power `rows * cols` of them, and none for an impossible size.
pub fn every_board(rows: usize, cols: usize, kinds: &[Cell]) -> impl Iterator<Item = Board> {
    let is_possible = check_sides(rows, cols).is_ok();
    let mut counter = is_possible.then(|| Counter::zero(kinds.len(), rows * cols));
    std::iter::from_fn(move || {
        let current = counter.take()?;
        // Each cell is a digit, and the last cell is the lowest.
        let cell = |row, col| kinds[current.digit(current.places - 1 - (row * cols + col))];
        let board = Board::from_fn(rows, cols, cell);
        counter = current.plus_one();
        board.ok()
    })
}

/// A number with a fixed count of digits.
struct Counter {
    base: usize,
    places: usize,
    /// Lowest first. Leading zeros are not stored.
    digits: Vec<usize>,
}

impl Counter {
    fn zero(base: usize, places: usize) -> Self {
        Self { base, places, digits: Vec::new() }
    }

    fn digit(&self, place: usize) -> usize {
        self.digits.get(place).copied().unwrap_or(0)
    }

    /// It is `None` after the largest number.
    fn plus_one(mut self) -> Option<Self> {
        let place = (0..self.places).find(|&place| self.digit(place) + 1 < self.base)?;
        if self.digits.len() <= place {
            self.digits.resize(place + 1, 0);
        }
        self.digits[place] += 1;
        self.digits[..place].fill(0);
        Some(self)
    }
}
