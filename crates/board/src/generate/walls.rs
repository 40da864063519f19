//! Where each shape has its walls.
//!
//! A seed must always give the same board, so the order in which numbers are drawn here is fixed,
//! and so are the cells for which one is drawn at all.

use std::ops::RangeInclusive;

use super::{Generator, Shape};
use crate::Position;

/// Says whether the cell in a row and a column is a wall. It is asked in reading order.
pub type Rule = Box<dyn Fn(usize, usize, &mut Generator) -> bool>;

pub fn rule(
    shape: Shape,
    rows: usize,
    cols: usize,
    wall_percent: f64,
    random: &mut Generator,
) -> Rule {
    match shape {
        Shape::Random => Box::new(move |_, _, random| random.chance(wall_percent)),
        Shape::Empty => Box::new(|_, _, _| false),
        Shape::Full => Box::new(|_, _, _| true),
        Shape::Chequered => Box::new(|row, col, _| (row + col) % 2 == 1),
        Shape::Triangle => Box::new(move |row, col, _| row + col >= cols),
        Shape::Snake => snake(cols),
        Shape::Maze => maze(rows, cols, random),
        Shape::Rooms => rooms(rows, cols, random),
        Shape::Blocks => blocks(rows, cols, wall_percent, random),
        Shape::Diagonals => diagonals(rows.max(cols)),
        Shape::Staircase => staircase(rows.min(cols)),
        Shape::Weave => Box::new(|row, col, random| flip(is_weave_wall(row, col), 0.1, random)),
        Shape::Gradient => gradient(cols),
        Shape::Bricks => bricks(),
        Shape::Rings => rings(rows, cols),
        Shape::Doors => Box::new(move |row, col, _| !is_open_in_doors(rows.min(cols), row, col)),
        Shape::Lattice => Box::new(|row, col, random| flip(is_lattice_wall(row, col), 1.0, random)),
        Shape::Hall => hall(rows, cols),
        Shape::Patchwork => patchwork(rows, cols),
    }
}

/// Turns a wall into an open cell, or an open cell into a wall, `percent` times in a hundred.
fn flip(is_wall: bool, percent: f64, random: &mut Generator) -> bool {
    if random.chance(percent) { !is_wall } else { is_wall }
}

/// Every third diagonal, which leaves staircases two cells wide.
fn is_weave_wall(row: usize, col: usize) -> bool {
    row % 3 == col % 3
}

/// Walls a knight's move apart, which leave runs of four cells in both directions.
fn is_lattice_wall(row: usize, col: usize) -> bool {
    (2 * row + col).is_multiple_of(5)
}

/// Every second row is a wall, with a gap at its right end and at its left end in turn.
fn snake(cols: usize) -> Rule {
    Box::new(move |row, col, _| match row % 4 {
        1 => col != cols - 1,
        3 => col != 0,
        _ => false,
    })
}

fn diagonals(longer_side: usize) -> Rule {
    const UNBROKEN_PERCENT: f64 = 95.0;
    let spacing = (longer_side / 2).clamp(3, 16);
    Box::new(
        move |row, col, random| {
            if (row + col) % spacing == 0 { random.chance(UNBROKEN_PERCENT) } else { false }
        },
    )
}

/// First-fit gives each row its left cell, and the last row then has none.
fn staircase(steps: usize) -> Rule {
    Box::new(move |row, col, _| {
        if row >= steps {
            return true;
        }
        let right_cell = steps - 1 - row;
        col != right_cell && col + 1 != right_cell
    })
}

fn gradient(cols: usize) -> Rule {
    const PERCENT_AT_RIGHT_EDGE: f64 = 12.0;
    Box::new(move |_, col, random| random.chance(PERCENT_AT_RIGHT_EDGE * col as f64 / cols as f64))
}

fn bricks() -> Rule {
    // The size of a brick includes the wall below it and the wall on its right.
    const HEIGHT: usize = 4;
    const WIDTH: usize = 7;
    const CLOSED_JOINT_PERCENT: f64 = 90.0;
    Box::new(|row, col, random| {
        if row % HEIGHT == HEIGHT - 1 {
            return true;
        }
        let course = row / HEIGHT;
        let offset = course * (WIDTH / 2);
        let is_joint = (col + offset) % WIDTH == WIDTH - 1;
        if is_joint { random.chance(CLOSED_JOINT_PERCENT) } else { false }
    })
}

fn rings(rows: usize, cols: usize) -> Rule {
    Box::new(move |row, col, _| {
        let distance_to_edge = row.min(col).min(rows - 1 - row).min(cols - 1 - col);
        distance_to_edge % 3 == 2
    })
}

/// The room is in the middle, and takes two fifths of each side.
fn hall(rows: usize, cols: usize) -> Rule {
    Box::new(move |row, col, random| {
        let is_in_room = row.abs_diff(rows / 2) < rows / 5 && col.abs_diff(cols / 2) < cols / 5;
        if is_in_room { false } else { flip(is_lattice_wall(row, col), 0.1, random) }
    })
}

/// It imitates a board that a search for slow boards found. The numbers have no other meaning.
fn patchwork(rows: usize, cols: usize) -> Rule {
    Box::new(move |row, col, random| {
        let percent_down = 100 * row / rows;
        let percent_across = 100 * col / cols;
        // The patch of staircases widens downwards, so that they have many lengths.
        let patch_right = 42 + 3 * percent_down / 5;
        if (10..75).contains(&percent_down) && (22..patch_right).contains(&percent_across) {
            return is_weave_wall(row, col);
        }
        let is_in_lattice =
            (percent_down >= 30 && percent_across >= 22) || percent_down + percent_across >= 100;
        flip(is_in_lattice && is_lattice_wall(row, col), 1.0, random)
    })
}

/// The room is at the top left. Every third row has a door on its right, to a corridor that zigzags
/// along two rows and is four cells longer than the one above. The rest is strips two cells high.
fn is_open_in_doors(side: usize, row: usize, col: usize) -> bool {
    // These shares of the side leave space for the longest corridor beside the room.
    let doors = side / 14;
    let room_width = side * 11 / 20;
    let room_height = room_width + 2 * doors;
    if row < room_height && col < room_width {
        return true;
    }
    let is_among_corridors = row <= 3 * doors && col < room_width + 4 * doors + 6;
    if !is_among_corridors {
        let is_clear_of_room = row > room_height || col > room_width;
        return is_clear_of_room && !row.is_multiple_of(3);
    }
    let door = row / 3;
    let distance = col - room_width;
    // A corridor makes one zigzag in every four columns.
    let zigzag = distance / 4;
    let place_in_zigzag = distance % 4;
    let is_in_corridor = zigzag <= door;
    let is_corridor_end = distance == 4 * door + 4;
    match row % 3 {
        1 => (is_in_corridor && place_in_zigzag != 0) || is_corridor_end,
        2 => (is_in_corridor && place_in_zigzag != 2) || is_corridor_end,
        // The row between two corridors has dead ends. Each takes a column run from a corridor,
        // and so leaves one way along it.
        _ => {
            let joins_corridor_below = place_in_zigzag == 2 && is_in_corridor && door < doors;
            let joins_corridor_above = place_in_zigzag == 0 && zigzag < door;
            joins_corridor_below || joins_corridor_above
        }
    }
}

/// A whole board, for the shapes that cannot be drawn in reading order.
struct Grid {
    cols: usize,
    walls: Vec<bool>,
}

impl Grid {
    fn all_walls(rows: usize, cols: usize) -> Self {
        Self { cols, walls: vec![true; rows * cols] }
    }

    fn all_open(rows: usize, cols: usize) -> Self {
        Self { cols, walls: vec![false; rows * cols] }
    }

    fn is_wall(&self, row: usize, col: usize) -> bool {
        self.walls[row * self.cols + col]
    }

    fn add_wall(&mut self, row: usize, col: usize) {
        self.walls[row * self.cols + col] = true;
    }

    fn remove_wall(&mut self, row: usize, col: usize) {
        self.walls[row * self.cols + col] = false;
    }

    fn into_rule(self) -> Rule {
        Box::new(move |row, col, _| self.is_wall(row, col))
    }
}

/// Digs from junction to unvisited junction at random, and backs up at a dead end. The junctions
/// are the cells whose row and column are both even.
fn maze(rows: usize, cols: usize, random: &mut Generator) -> Rule {
    let mut grid = Grid::all_walls(rows, cols);
    grid.remove_wall(0, 0);
    let mut trail = vec![Position::new(0, 0)];
    let mut choices = Vec::new();
    while let Some(&here) = trail.last() {
        choices.clear();
        choices.extend([
            (here.row().wrapping_sub(2), here.col()),
            (here.row() + 2, here.col()),
            (here.row(), here.col().wrapping_sub(2)),
            (here.row(), here.col() + 2),
        ]);
        choices.retain(|&(row, col)| row < rows && col < cols && grid.is_wall(row, col));
        if choices.is_empty() {
            trail.pop();
            continue;
        }
        let (row, col) = choices[random.between(0, choices.len() - 1)];
        grid.remove_wall(row.midpoint(here.row()), col.midpoint(here.col()));
        grid.remove_wall(row, col);
        trail.push(Position::new(row, col));
    }
    grid.into_rule()
}

/// Each room has a door in the wall below it and one in the wall on its right.
fn rooms(rows: usize, cols: usize, random: &mut Generator) -> Rule {
    const LONGEST_SIDE: usize = 24;
    let longest = (rows.max(cols) / 2).clamp(1, LONGEST_SIDE);
    let row_spans = room_spans(rows, longest, random);
    let col_spans = room_spans(cols, longest, random);
    let mut grid = Grid::all_walls(rows, cols);
    for (top, bottom) in row_spans.into_iter().map(RangeInclusive::into_inner) {
        for (left, right) in col_spans.iter().cloned().map(RangeInclusive::into_inner) {
            for row in top..=bottom {
                (left..=right).for_each(|col| grid.remove_wall(row, col));
            }
            if bottom + 1 < rows {
                grid.remove_wall(bottom + 1, random.between(left, right));
            }
            if right + 1 < cols {
                grid.remove_wall(random.between(top, bottom), right + 1);
            }
        }
    }
    grid.into_rule()
}

/// Cuts one side of the board into rooms, with one cell of wall after each.
fn room_spans(side: usize, longest: usize, random: &mut Generator) -> Vec<RangeInclusive<usize>> {
    let mut spans = Vec::new();
    let mut first = 0;
    while first < side {
        let last = (first + random.between(0, longest - 1)).min(side - 1);
        spans.push(first..=last);
        first = last + 2;
    }
    spans
}

/// Drops rectangles until their areas, overlaps included, add up to `percent` of the board.
fn blocks(rows: usize, cols: usize, percent: f64, random: &mut Generator) -> Rule {
    const LONGEST_SIDE: usize = 16;
    let longest = (rows.max(cols) / 3).clamp(1, LONGEST_SIDE);
    let mut grid = Grid::all_open(rows, cols);
    let mut area_left = ((rows * cols) as f64 * percent.min(100.0) / 100.0) as usize;
    while area_left > 0 {
        let top = random.between(0, rows - 1);
        let left = random.between(0, cols - 1);
        let bottom = rows.min(top + random.between(1, longest));
        let right = cols.min(left + random.between(1, longest));
        for row in top..bottom {
            (left..right).for_each(|col| grid.add_wall(row, col));
        }
        area_left = area_left.saturating_sub((bottom - top) * (right - left));
    }
    grid.into_rule()
}
