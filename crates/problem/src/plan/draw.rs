//! Boards that a format's statement allows, drawn from a fixed seed.

use firenet_board::generate::{Density, Generator, Shape};
use firenet_board::{Board, Cell};
use firenet_parser::Format;

use crate::size::Size;

pub struct RandomBoards {
    random: Generator,
    format: &'static Format,
}

impl RandomBoards {
    pub fn new(format: &'static Format, seed: u64) -> Self {
        Self { random: Generator::new(seed), format }
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.random.between(low, high)
    }

    pub fn size(&mut self, least_side: usize, most_side: usize) -> Size {
        let rows = self.between(least_side, most_side);
        let cols = if self.format.square { rows } else { self.between(least_side, most_side) };
        Size { rows, cols }
    }

    pub fn shape(&mut self, shape: Shape, size: Size) -> Board {
        self.draw(shape, size, Density::default())
    }

    /// A board with from 2% to 50% walls, placed by chance, and with pits if the format has them.
    pub fn scatter(&mut self, size: Size) -> Board {
        let walls = self.between(2, 50) as f64;
        let pits = self.percent_of_pits();
        self.draw(Shape::Random, size, Density { walls: Some(walls), pits })
    }

    /// Of 16 such boards, about 1 has no walls, 4 have a shape, and the rest have scattered walls.
    pub fn any(&mut self, size: Size) -> Board {
        let shape = match self.between(0, 15) {
            0 => Shape::Empty,
            1..=4 => Shape::ALL[self.between(0, Shape::ALL.len() - 1)],
            _ => return self.scatter(size),
        };
        let pits = self.percent_of_pits() / 2.0;
        self.draw(shape, size, Density { walls: None, pits })
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.between(0, last));
        }
        items
    }

    /// Up to 50%. Three boards in ten get none.
    fn percent_of_pits(&mut self) -> f64 {
        let has_pits = self.format.cells().contains(&Cell::Pit);
        if has_pits { self.between(0, 70).saturating_sub(20) as f64 } else { 0.0 }
    }

    fn draw(&mut self, shape: Shape, size: Size, density: Density) -> Board {
        self.random.board(shape, size.rows, size.cols, density).expect("a statement's size")
    }
}

/// One path through two thirds of the cells, which makes the deepest searches for an augmenting
/// path that we know.
///
/// Every third diagonal is a wall, and the two diagonals between a wall and the next are a
/// staircase. Each wall has one door, at alternate ends, so the path goes up one staircase and down
/// the next. Beyond its doors a staircase is walled up.
pub fn winding(side: usize) -> Board {
    Size::square(side).board(|row, col| {
        let diagonal = row + col;
        let along = col as isize - row as isize;
        // Staircase number `k` lies between the walls `k - 1` and `k`.
        let number = diagonal / 3;
        let is_open = if diagonal % 3 == 2 {
            door(side, number) == Some(along)
        } else {
            is_up_to_door(side, number, along)
                && (number == 0 || is_up_to_door(side, number - 1, along))
        };
        if is_open { Cell::Open } else { Cell::Wall }
    })
}

/// Where along a wall of [`winding`] its door is, as `col - row`. The last wall has none.
fn door(side: usize, wall: usize) -> Option<isize> {
    let diagonal = 3 * wall + 2;
    // The diagonals grow towards the middle of the board, and shrink after it.
    let while_growing = diagonal - 2;
    let while_shrinking = (2 * side).checked_sub(diagonal + 4)?;
    let from_middle = while_growing.min(while_shrinking) as isize;
    Some(if wall.is_multiple_of(2) { from_middle } else { -from_middle })
}

/// Whether a place beside a wall of [`winding`] is not beyond that wall's door.
fn is_up_to_door(side: usize, wall: usize, along: isize) -> bool {
    match door(side, wall) {
        None => true,
        Some(door) if wall.is_multiple_of(2) => along <= door,
        Some(door) => along >= door,
    }
}
