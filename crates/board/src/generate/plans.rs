//! The shapes that take more than a line to draw.

use super::Generator;
use crate::Position;

/// Says whether the cell in a row and a column is a wall.
pub type Plan = Box<dyn Fn(usize, usize, &mut Generator) -> bool>;

pub struct Walls {
    cols: usize,
    cells: Vec<bool>,
}

impl Walls {
    fn filled(rows: usize, cols: usize, wall: bool) -> Self {
        Self { cols, cells: vec![wall; rows * cols] }
    }

    fn at(&mut self, row: usize, col: usize) -> &mut bool {
        &mut self.cells[row * self.cols + col]
    }

    pub fn into_plan(self) -> Plan {
        Box::new(move |row, col, _| self.cells[row * self.cols + col])
    }
}

/// Digs from junction to unvisited junction at random, and backs up at a dead end.
pub fn maze(rows: usize, cols: usize, random: &mut Generator) -> Walls {
    let mut walls = Walls::filled(rows, cols, true);
    *walls.at(0, 0) = false;
    let mut trail = vec![Position::new(0, 0)];
    let mut choices = Vec::new();
    while let Some((row, col)) = trail.last().map(|at| (at.row(), at.col())) {
        let (up, left) = (row.wrapping_sub(2), col.wrapping_sub(2));
        choices.clear();
        choices.extend([(up, col), (row + 2, col), (row, left), (row, col + 2)]);
        choices.retain(|&(row, col)| row < rows && col < cols && *walls.at(row, col));
        if choices.is_empty() {
            trail.pop();
            continue;
        }
        let next = choices[random.between(0, choices.len() - 1)];
        *walls.at(row.midpoint(next.0), col.midpoint(next.1)) = false;
        *walls.at(next.0, next.1) = false;
        trail.push(Position::new(next.0, next.1));
    }
    walls
}

pub fn rooms(rows: usize, cols: usize, random: &mut Generator) -> Walls {
    let largest = (rows.max(cols) / 2).clamp(1, 24);
    // The first and last cell of each room along one side. A wall follows each.
    let mut spans = |side: usize| {
        let (mut spans, mut first) = (Vec::new(), 0);
        while first < side {
            let last = (first + random.between(0, largest - 1)).min(side - 1);
            spans.push((first, last));
            first = last + 2;
        }
        spans
    };
    let (heights, widths) = (spans(rows), spans(cols));
    let mut walls = Walls::filled(rows, cols, true);
    for &(top, bottom) in &heights {
        for &(left, right) in &widths {
            for row in top..=bottom {
                (left..=right).for_each(|col| *walls.at(row, col) = false);
            }
            if bottom + 1 < rows {
                *walls.at(bottom + 1, random.between(left, right)) = false;
            }
            if right + 1 < cols {
                *walls.at(random.between(top, bottom), right + 1) = false;
            }
        }
    }
    walls
}

/// Drops rectangles until their areas, overlaps included, add up to `percent` of the board.
pub fn blocks(rows: usize, cols: usize, percent: f64, random: &mut Generator) -> Walls {
    let largest = (rows.max(cols) / 3).clamp(1, 16);
    let mut walls = Walls::filled(rows, cols, false);
    let mut area_left = ((rows * cols) as f64 * percent.min(100.0) / 100.0) as usize;
    while area_left > 0 {
        let (top, left) = (random.between(0, rows - 1), random.between(0, cols - 1));
        let bottom = rows.min(top + random.between(1, largest));
        let right = cols.min(left + random.between(1, largest));
        for row in top..bottom {
            (left..right).for_each(|col| *walls.at(row, col) = true);
        }
        area_left = area_left.saturating_sub((bottom - top) * (right - left));
    }
    walls
}

/// The room is at the top left. Every third row has a door on its right, to a corridor that zigzags
/// along two rows and is four cells longer than the one above. The rest is strips two cells high.
pub fn is_open_in_doors(side: usize, row: usize, col: usize) -> bool {
    let (doors, width) = (side / 14, side * 11 / 20);
    let height = width + 2 * doors;
    if row < height && col < width {
        return true;
    }
    if row > 3 * doors || col >= width + 4 * doors + 6 {
        return !row.is_multiple_of(3) && (row > height || col > width);
    }
    let (door, step) = (row / 3, col - width);
    let (bend, phase) = (step / 4, step % 4);
    match row % 3 {
        1 => bend <= door && phase != 0 || step == 4 * door + 4,
        2 => bend <= door && phase != 2 || step == 4 * door + 4,
        // Dead ends. Each takes a column from a corridor, and so leaves one way along it.
        _ => phase == 2 && bend <= door && door < doors || phase == 0 && bend < door,
    }
}
