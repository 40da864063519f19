//! Large boards from few choices: regions laid one over another, each of them a room, a solid
//! block, a scattering, a shape, or a small motif repeated and stretched.
//!
//! Regions are fractions of the sides, so the same choices give a like board at any size.

use std::ops::Range;

use firenet_board::{Board, Cell};
use firenet_parser::Format;
use rand_core::Rng as _;
use rand_pcg::Pcg64Mcg;

use crate::boards::{redrawn, shaped};
use crate::canvas::Canvas;
use crate::choices::Choices;

/// Every layer takes this many choices, so that a change to one leaves the others as they were.
pub const LAYER_BYTES: usize = 16;

/// Takes all the choices that are left. Shapes are drawn cell by cell, which is slow, so those
/// with a side above `largest_shape` are made of copies.
pub fn board(choices: &mut Choices<'_>, rows: usize, cols: usize, largest_shape: usize) -> Board {
    let mut canvas = Canvas::open(rows, cols);
    for layer in choices.rest().chunks(LAYER_BYTES).take(12) {
        let choices = &mut Choices::new(layer);
        let kind = choices.below(16);
        let region = Region::choose(choices, &canvas);
        let cell = choices.pick(&[Cell::Wall, Cell::Wall, Cell::Open, Cell::Pit]);
        match kind {
            0..=3 => region.paint(&mut canvas, cell, |_, _| u64::MAX),
            4..=6 => scatter(choices, &region, &mut canvas, cell),
            7..=9 => repeat(&lattice(choices), stretch(choices), &region, &mut canvas),
            10..=11 => repeat(&zigzag(&region), [1, 1], &region, &mut canvas),
            12..=14 => repeat(&doodle(choices), stretch(choices), &region, &mut canvas),
            _ => {
                let most = choices.pick(&[8, 16, largest_shape, largest_shape]);
                let shape = shaped(choices, Format::GRID, rows.min(most), cols.min(most));
                repeat(&shape, stretch(choices), &region, &mut canvas);
            }
        }
    }
    canvas.finish()
}

/// A rectangle, or one with a slanted side, across which corridors have different lengths.
struct Region {
    rows: Range<usize>,
    /// Its columns in the first row, and in the last.
    cols: [Range<usize>; 2],
}

impl Region {
    fn choose(choices: &mut Choices<'_>, canvas: &Canvas) -> Self {
        let (rows, top) = (span(choices, canvas.rows), span(choices, canvas.cols));
        let slant = (choices.below(4), choices.below(256) * canvas.cols / 255);
        let bottom = match slant {
            (2, start) => start..top.end,
            (3, end) => top.start..end,
            _ => top.clone(),
        };
        Self { rows, cols: [top, bottom] }
    }

    /// Sets those of its cells whose bit is in `stencil(row, word)`.
    fn paint(&self, canvas: &mut Canvas, cell: Cell, mut stencil: impl FnMut(usize, usize) -> u64) {
        let ([top, bottom], height) = (&self.cols, self.rows.len());
        for (step, row) in self.rows.clone().enumerate() {
            let between = |top, bottom| (top * (height - step) + bottom * step) / height;
            let cols = between(top.start, bottom.start)..between(top.end, bottom.end);
            canvas.paint(row, cols, cell, |word| stencil(row, word));
        }
    }
}

/// A stretch of a side, which reaches each end half of the time.
fn span(choices: &mut Choices<'_>, side: usize) -> Range<usize> {
    let [start, end] = [(); 2].map(|()| choices.below(256).saturating_sub(128) * side / 128);
    start.min(side - end)..start.max(side - end)
}

/// Sets from one cell in two to one in 4,096.
fn scatter(choices: &mut Choices<'_>, region: &Region, canvas: &mut Canvas, cell: Cell) {
    let halvings = choices.within(1..=12);
    let mut random = Pcg64Mcg::new(u128::from(choices.byte()) << 64 | 0x9e37_79b9_7f4a_7c15);
    region
        .paint(canvas, cell, |_, _| (0..halvings).fold(u64::MAX, |all, _| all & random.next_u64()));
}

/// Walls along evenly spaced lines of some slope: corridors, staircases or a knight's moves.
fn lattice(choices: &mut Choices<'_>) -> Board {
    let period = choices.within(2..=9);
    let [down, across] = [(); 2].map(|()| choices.below(period));
    let thickness = choices.pick(&[1, 1, period / 2, period - 1]);
    redrawn(period, period, |row, col| {
        if (down * row + across * col) % period < thickness { Cell::Wall } else { Cell::Open }
    })
}

/// Corridors that go along a region with a turn at every other cell. Each run meets only the next,
/// so even on a thin board a search goes hundreds of levels deep.
fn zigzag(region: &Region) -> Board {
    let is_tall = region.rows.len() > region.cols[0].len();
    if is_tall { "..X *XX ..X X*X" } else { ".*.X .X.* XXXX" }.parse().expect("both are boards")
}

/// Any walls at all, in up to 5 × 6 cells.
fn doodle(choices: &mut Choices<'_>) -> Board {
    let (rows, cols) = (choices.within(1..=5), choices.within(1..=6));
    let walls = u32::from_le_bytes([(); 4].map(|()| choices.byte()));
    redrawn(
        rows,
        cols,
        |row, col| {
            if walls >> (row * cols + col) & 1 == 1 { Cell::Wall } else { Cell::Open }
        },
    )
}

/// The rows and the columns that each cell of a motif becomes.
fn stretch(choices: &mut Choices<'_>) -> [usize; 2] {
    [(); 2].map(|()| choices.pick(&[1, 1, 1, 1, 1, 2, 3, 40]))
}

/// Fills a region with stretched copies of a motif.
fn repeat(motif: &Board, [tall, wide]: [usize; 2], region: &Region, canvas: &mut Canvas) {
    // A row's words repeat once they are back in step with the motif.
    let period = (wide * motif.cols()) >> (wide * motif.cols()).trailing_zeros().min(6);
    let band = redrawn(motif.rows().min(canvas.rows), canvas.cols.min(64 * period), |row, col| {
        motif.cell(row, col / wide % motif.cols())
    });
    let source = |row| row / tall % band.rows();
    region.paint(canvas, Cell::Pit, |_, _| u64::MAX);
    region.paint(canvas, Cell::Open, |row, word| band.open_bits(source(row))[word % period]);
    region.paint(canvas, Cell::Wall, |row, word| band.wall_bits(source(row))[word % period]);
}
