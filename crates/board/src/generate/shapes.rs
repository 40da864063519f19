//! The named shapes, each drawn to catch a mistake or to slow a matcher down.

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
        self.describe().name
    }

    /// What it is and what it catches, in a line.
    pub fn purpose(self) -> &'static str {
        self.describe().purpose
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

    fn describe(self) -> Description {
        let (name, purpose) = match self {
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
        };
        Description { name, purpose }
    }
}

struct Description {
    name: &'static str,
    purpose: &'static str,
}
