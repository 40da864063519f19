//! The named shapes, each drawn to catch a mistake or to slow a matcher down.

use super::Generator;
use super::plans::{Plan, blocks, is_open_in_doors, maze, rooms};

/// A family of boards. [`Shape::purpose`] says what each is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// Each cell is a wall by chance.
    Random,
    /// No walls.
    Empty,
    /// Only walls.
    Full,
    /// Open where row + column is even.
    Chequered,
    /// Open on and above the diagonal that rises to the right.
    Triangle,
    /// One corridor that winds down the board.
    Snake,
    /// Corridors that form a random tree.
    Maze,
    /// Rooms of random sizes, with a door in each wall.
    Rooms,
    /// Solid rectangles dropped on an open board.
    Blocks,
    /// Broken diagonal walls.
    Diagonals,
    /// Steps two cells wide, along the diagonal that rises to the right.
    Staircase,
    /// Staircases side by side, with rare gaps and blocks.
    Weave,
    /// Open at the left, with more and more walls to the right.
    Gradient,
    /// Courses of small rooms, with gaps in the joints.
    Bricks,
    /// Corridors two cells wide, one inside another.
    Rings,
    /// A room with rows to spare, and corridors of every length that each end in a spare column.
    Doors,
    /// Walls a knight's move apart, with 1% of the cells flipped.
    Lattice,
    /// A nearly perfect lattice around one large room.
    Hall,
    /// Staircases of many lengths between a lattice and open ground.
    Patchwork,
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Empty,
        Self::Full,
        Self::Chequered,
        Self::Triangle,
        Self::Snake,
        Self::Maze,
        Self::Rooms,
        Self::Blocks,
        Self::Diagonals,
        Self::Staircase,
        Self::Weave,
        Self::Gradient,
        Self::Bricks,
        Self::Rings,
        Self::Doors,
        Self::Lattice,
        Self::Hall,
        Self::Patchwork,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.describe().0
    }

    /// What it is and what it catches, in a line.
    pub fn purpose(self) -> &'static str {
        self.describe().1
    }

    /// The percentage of walls that it scatters unless told otherwise; `None` if it has no use
    /// for one.
    pub fn default_walls(self) -> Option<f64> {
        match self {
            Self::Random => Some(25.0),
            Self::Blocks => Some(20.0),
            _ => None,
        }
    }

    fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Random => ("random", "Scattered walls; 1% to 10% is hardest for matchers"),
            Self::Empty => ("empty", "No walls: the most edges"),
            Self::Full => ("full", "Only walls: the answer is 0"),
            Self::Chequered => ("chequered", "The most runs: overflows arrays sized by the side"),
            Self::Triangle => ("triangle", "One best placement, which first-fit misses"),
            Self::Snake => ("snake", "One winding corridor: long runs crossed by short ones"),
            Self::Maze => ("maze", "A tree of corridors: deep recursion"),
            Self::Rooms => ("rooms", "Dense rooms that compete for their doors"),
            Self::Blocks => ("blocks", "Solid rectangles: long runs and many failed searches"),
            Self::Diagonals => ("diagonals", "Broken diagonal walls: long augmenting paths"),
            Self::Staircase => ("staircase", "One augmenting path through every run"),
            Self::Weave => {
                ("weave", "Staircases side by side: the most runs of which none is forced")
            }
            Self::Gradient => {
                ("gradient", "From 0% to 12% walls: paths that cross the whole board")
            }
            Self::Bricks => {
                ("bricks", "Brickwork with gaps: many short runs, most of them to spare")
            }
            Self::Rings => {
                ("rings", "Nested corridors: a few long runs that many short ones compete for")
            }
            Self::Doors => ("doors", "Corridors out of one room: no two paths of the same length"),
            Self::Lattice => ("lattice", "Runs of four cells: long paths of short steps"),
            Self::Hall => ("hall", "A lattice around a room: long paths through long runs"),
            Self::Patchwork => {
                ("patchwork", "Staircases in a lattice: long, thin paths side by side")
            }
        }
    }

    pub(super) fn plan(self, rows: usize, cols: usize, walls: f64, random: &mut Generator) -> Plan {
        match self {
            Self::Random => Box::new(move |_, _, random| random.chance(walls)),
            Self::Empty => Box::new(|_, _, _| false),
            Self::Full => Box::new(|_, _, _| true),
            Self::Chequered => Box::new(|row, col, _| (row + col) % 2 == 1),
            Self::Triangle => Box::new(move |row, col, _| row + col >= cols),
            Self::Snake => Box::new(move |row, col, _| match row % 4 {
                1 => col != cols - 1,
                3 => col != 0,
                _ => false,
            }),
            Self::Maze => maze(rows, cols, random).into_plan(),
            Self::Rooms => rooms(rows, cols, random).into_plan(),
            Self::Blocks => blocks(rows, cols, walls, random).into_plan(),
            Self::Diagonals => {
                let period = (rows.max(cols) / 2).clamp(3, 16);
                Box::new(move |row, col, random| (row + col) % period == 0 && random.chance(95.0))
            }
            Self::Weave => Box::new(|row, col, random| (row % 3 == col % 3) != random.chance(0.1)),
            Self::Gradient => {
                Box::new(move |_, col, random| random.chance(12.0 * col as f64 / cols as f64))
            }
            Self::Bricks => Box::new(|row, col, random| {
                row % 4 == 3 || (col + row / 4 * 3) % 7 == 6 && random.chance(90.0)
            }),
            Self::Rings => Box::new(move |row, col, _| {
                row.min(col).min(rows - 1 - row).min(cols - 1 - col) % 3 == 2
            }),
            Self::Doors => Box::new(move |row, col, _| !is_open_in_doors(rows.min(cols), row, col)),
            Self::Lattice => {
                Box::new(|row, col, random| ((2 * row + col) % 5 == 0) != random.chance(1.0))
            }
            Self::Hall => Box::new(move |row, col, random| {
                let is_inside =
                    row.abs_diff(rows / 2) < rows / 5 && col.abs_diff(cols / 2) < cols / 5;
                !is_inside && ((2 * row + col) % 5 == 0) != random.chance(0.1)
            }),
            Self::Patchwork => Box::new(move |row, col, random| {
                let (down, across) = (100 * row / rows, 100 * col / cols);
                if (10..75).contains(&down) && (22..42 + 3 * down / 5).contains(&across) {
                    return row % 3 == col % 3;
                }
                let is_lattice = down >= 30 && across >= 22 || down + across >= 100;
                (is_lattice && (2 * row + col) % 5 == 0) != random.chance(1.0)
            }),
            // First-fit gives each row its left cell, and the last row then has none.
            Self::Staircase => Box::new(move |row, col, _| {
                let last_step = rows.min(cols) - 1;
                let first_col = last_step.wrapping_sub(row);
                row > last_step || (col != first_col && col + 1 != first_col)
            }),
        }
    }
}
