//! Boards that a format's statement allows, drawn from a fixed seed.

use firenet_board::generate::{Density, Generator, Shape};
use firenet_board::{Board, Cell};
use firenet_parser::Format;

/// Rows and columns.
pub type Size = (usize, usize);

pub struct Pen {
    random: Generator,
    format: &'static Format,
}

impl Pen {
    pub fn new(format: &'static Format, seed: u64) -> Self {
        Self { random: Generator::new(seed), format }
    }

    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.random.between(low, high)
    }

    pub fn size(&mut self, least: usize, most: usize) -> Size {
        let rows = self.between(least, most);
        (rows, if self.format.square { rows } else { self.between(least, most) })
    }

    pub fn shape(&mut self, shape: Shape, size: Size) -> Board {
        self.draw(shape, size, Density::default())
    }

    /// Walls by chance, and on most boards pits, where the format has them.
    pub fn scatter(&mut self, size: Size) -> Board {
        let density = Density { walls: Some(self.between(2, 50) as f64), pits: self.pits() };
        self.draw(Shape::Random, size, density)
    }

    /// Mostly scattered walls, and now and then no walls, or a shape.
    pub fn any(&mut self, size: Size) -> Board {
        let shape = match self.between(0, 15) {
            0 => Shape::Empty,
            1..=4 => Shape::ALL[self.between(0, Shape::ALL.len() - 1)],
            _ => return self.scatter(size),
        };
        let density = Density { walls: None, pits: self.pits() / 2.0 };
        self.draw(shape, size, density)
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (1..items.len()).rev().for_each(|last| items.swap(last, self.between(0, last)));
        items
    }

    fn pits(&mut self) -> f64 {
        let has_pits = self.format.cells().contains(&Cell::Pit);
        if has_pits { self.between(0, 70).saturating_sub(20) as f64 } else { 0.0 }
    }

    fn draw(&mut self, shape: Shape, (rows, cols): Size, density: Density) -> Board {
        self.random.board(shape, rows, cols, density).expect("a size that a statement allows")
    }
}

/// One path through two thirds of the cells, which makes the deepest searches for an augmenting
/// path that we know. Staircases lie side by side, and a door joins each to the next,
/// at alternate ends. Past its doors a staircase is cut off, but for one cell that keeps the run
/// through the door from being a way out.
pub fn winding(side: usize) -> Board {
    // A cell lies on the diagonal `row + col`, and `col - row` along it.
    let door = |wall: usize| {
        let diagonal = 3 * wall + 2;
        let reach = (diagonal - 2).min((2 * side).checked_sub(diagonal + 4)?) as isize;
        Some(if wall.is_multiple_of(2) { reach } else { -reach })
    };
    let cell = |row: usize, col: usize| {
        let (stairs, along) = ((row + col) / 3, col as isize - row as isize);
        let is_within = |wall: usize| {
            door(wall).is_none_or(|door| {
                if wall.is_multiple_of(2) { along <= door } else { along >= door }
            })
        };
        let is_open = match (row + col) % 3 {
            2 => door(stairs) == Some(along),
            _ => is_within(stairs) && stairs.checked_sub(1).is_none_or(is_within),
        };
        if is_open { Cell::Open } else { Cell::Wall }
    };
    Board::from_fn(side, side, cell).expect("a size that a statement allows")
}
