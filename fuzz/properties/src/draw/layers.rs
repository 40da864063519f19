//! Large boards from few choices: regions laid one over another, each of them a room, a solid
//! block, a scattering, a shape, or a small motif repeated and stretched.
//!
//! Regions are fractions of the sides, so the same choices give a like board at any size.

use std::ops::Range;

use firenet_board::{Board, Cell};
use firenet_parser::Format;
use rand_core::Rng as _;
use rand_pcg::Pcg64Mcg;

use super::canvas::{Canvas, EVERY_CELL};
use super::{MIXED_BITS, boards};
use crate::Choices;

/// Every layer takes this many bytes, so that a change to one leaves the others as they were.
pub const LAYER_BYTES: usize = 16;

/// As many as fit in the 200 bytes that `cargo xtask fuzz` allows an input.
const MOST_LAYERS: usize = 12;

/// Takes all the choices that are left. Shapes are drawn cell by cell, which is slow, so those
/// with a side above `largest_shape` are made of copies.
pub fn board(choices: &mut Choices<'_>, rows: usize, cols: usize, largest_shape: usize) -> Board {
    let mut canvas = Canvas::open(rows, cols);
    for layer in choices.rest().chunks(LAYER_BYTES).take(MOST_LAYERS) {
        add_layer(&mut Choices::new(layer), largest_shape, &mut canvas);
    }
    canvas.finish()
}

fn add_layer(choices: &mut Choices<'_>, largest_shape: usize, canvas: &mut Canvas) {
    let kind = choices.below(16);
    let region = Region::draw(choices, canvas);
    let cell = choices.pick(&[Cell::Wall, Cell::Wall, Cell::Open, Cell::Pit]);
    match kind {
        0..=3 => region.paint(canvas, cell, |_, _| EVERY_CELL),
        4..=6 => scatter(choices, &region, canvas, cell),
        7..=9 => repeat(&lattice(choices), Stretch::draw(choices), &region, canvas),
        10..=11 => repeat(&zigzag(&region), Stretch::NONE, &region, canvas),
        12..=14 => repeat(&any_walls(choices), Stretch::draw(choices), &region, canvas),
        _ => {
            let side = choices.pick(&[8, 16, largest_shape, largest_shape]);
            let rows = canvas.rows.min(side);
            let cols = canvas.cols.min(side);
            let shape = boards::shaped(choices, Format::GRID, rows, cols);
            repeat(&shape, Stretch::draw(choices), &region, canvas);
        }
    }
}

/// A rectangle, or one with a slanted side, across which corridors have different lengths.
struct Region {
    rows: Range<usize>,
    /// Its columns in its first row.
    top: Range<usize>,
    /// Its columns in its last row.
    bottom: Range<usize>,
}

impl Region {
    fn draw(choices: &mut Choices<'_>, canvas: &Canvas) -> Self {
        let rows = span(choices, canvas.rows);
        let top = span(choices, canvas.cols);
        let slant = choices.below(4);
        let moved_corner = usize::from(choices.byte()) * canvas.cols / usize::from(u8::MAX);
        let bottom = match slant {
            0 | 1 => top.clone(),
            2 => moved_corner..top.end,
            _ => top.start..moved_corner,
        };
        Self { rows, top, bottom }
    }

    /// Sets those of its cells whose bit is in `stencil(row, word)`.
    fn paint(&self, canvas: &mut Canvas, cell: Cell, mut stencil: impl FnMut(usize, usize) -> u64) {
        let height = self.rows.len();
        for (depth, row) in self.rows.clone().enumerate() {
            let between = |top, bottom| (top * (height - depth) + bottom * depth) / height;
            let start = between(self.top.start, self.bottom.start);
            let end = between(self.top.end, self.bottom.end);
            canvas.paint(row, start..end, cell, |word| stencil(row, word));
        }
    }
}

/// A stretch of a side, which reaches each end half of the time.
fn span(choices: &mut Choices<'_>, side: usize) -> Range<usize> {
    let mut margin = || usize::from(choices.byte()).saturating_sub(128) * side / 128;
    let one_end = margin();
    let other_end = side - margin();
    one_end.min(other_end)..one_end.max(other_end)
}

/// Sets from one cell in two to one in 4,096.
fn scatter(choices: &mut Choices<'_>, region: &Region, canvas: &mut Canvas, cell: Cell) {
    let halvings = choices.within(1..=12);
    let seed = (u128::from(choices.byte()) << 64) | u128::from(MIXED_BITS);
    let mut random = Pcg64Mcg::new(seed);
    region.paint(canvas, cell, |_, _| {
        let mut stencil = EVERY_CELL;
        for _ in 0..halvings {
            stencil &= random.next_u64();
        }
        stencil
    });
}

/// Walls along evenly spaced lines of some slope: corridors, staircases or a knight's moves.
fn lattice(choices: &mut Choices<'_>) -> Board {
    let period = choices.within(2..=9);
    let down = choices.below(period);
    let across = choices.below(period);
    let thickness = choices.pick(&[1, 1, period / 2, period - 1]);
    boards::from_fn(period, period, |row, col| {
        let phase = (down * row + across * col) % period;
        if phase < thickness { Cell::Wall } else { Cell::Open }
    })
}

/// Corridors that go along a region with a turn at every other cell. Each run meets only the next,
/// so even on a thin board a search goes hundreds of levels deep.
fn zigzag(region: &Region) -> Board {
    let is_tall = region.rows.len() > region.top.len();
    let rows = if is_tall { "..X *XX ..X X*X" } else { ".*.X .X.* XXXX" };
    rows.parse().expect("both are boards")
}

/// Any walls at all, in up to 5 × 6 cells, which is as many as four bytes have bits for.
fn any_walls(choices: &mut Choices<'_>) -> Board {
    let rows = choices.within(1..=5);
    let cols = choices.within(1..=6);
    let walls = u32::from_le_bytes(std::array::from_fn(|_| choices.byte()));
    boards::from_fn(rows, cols, |row, col| {
        let is_wall = (walls >> (row * cols + col)) & 1 == 1;
        if is_wall { Cell::Wall } else { Cell::Open }
    })
}

/// The rows and the columns that each cell of a motif becomes.
#[derive(Clone, Copy)]
struct Stretch {
    rows: usize,
    cols: usize,
}

impl Stretch {
    const NONE: Self = Self { rows: 1, cols: 1 };

    fn draw(choices: &mut Choices<'_>) -> Self {
        let factors = [1, 1, 1, 1, 1, 2, 3, 40];
        Self { rows: choices.pick(&factors), cols: choices.pick(&factors) }
    }
}

/// Fills a region with stretched copies of a motif.
fn repeat(motif: &Board, stretch: Stretch, region: &Region, canvas: &mut Canvas) {
    // The words of a row repeat once a copy of the motif ends at the end of a word. Only that much
    // is drawn cell by cell, as a band whose words are then copied.
    let width = stretch.cols * motif.cols();
    let divisor_shared_with_64 = 64.min(1 << width.trailing_zeros());
    let band_words = width / divisor_shared_with_64;
    let band_rows = motif.rows().min(canvas.rows);
    let band_cols = canvas.cols.min(64 * band_words);
    let band = boards::from_fn(band_rows, band_cols, |row, col| {
        motif.cell(row, col / stretch.cols % motif.cols())
    });
    let band_row = |row| row / stretch.rows % band_rows;
    region.paint(canvas, Cell::Pit, |_, _| EVERY_CELL);
    region.paint(canvas, Cell::Open, |row, word| band.open_bits(band_row(row))[word % band_words]);
    region.paint(canvas, Cell::Wall, |row, word| band.wall_bits(band_row(row))[word % band_words]);
}
