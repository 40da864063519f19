//! A bit for each cell, stored so that neighbours in both directions are near in memory.
//!
//! A plane has *lines* (the rows, or the columns once transposed) and *steps* along them. It is cut
//! into *strips* 64 steps wide, and a strip holds one word for each line. So a *tile* of 64 × 64
//! cells is 512 contiguous bytes.

use firenet_board::Board;

use super::bits::{Stretch, transpose};
use crate::workers::{Workers, vectorised};

/// At least one zero bit follows each line, and a line of zeros follows the last. So among the
/// clear cells, the right and bottom edges look like walls.
pub struct Plane {
    /// Rounded up to a multiple of 64.
    pub lines: usize,
    /// Strip after strip.
    pub words: Vec<u64>,
}

/// The same cells twice, so that both kinds of run lie along lines.
pub struct Planes {
    pub by_rows: Plane,
    pub by_columns: Plane,
}

impl Planes {
    pub fn new(by_rows: Plane, workers: Workers) -> Self {
        let by_columns = vectorised!(workers, by_rows.transposed());
        Self { by_rows, by_columns }
    }
}

impl Plane {
    /// The cells that are not walls, by rows.
    pub fn of_clear_cells(board: &Board) -> Self {
        Self::from_fn(board.rows(), board.cols(), |row, strip| {
            let spare_bits = (64 * strip + 64).saturating_sub(board.cols());
            !board.wall_bits(row)[strip] & (u64::MAX >> spare_bits)
        })
    }

    /// From a board's worth of words, laid out row after row. Their memory is freed at once.
    pub fn from_rows(board: &Board, words: Vec<u64>) -> Self {
        let words_per_row = board.cols().div_ceil(64);
        Self::from_fn(board.rows(), board.cols(), |row, strip| words[row * words_per_row + strip])
    }

    /// `word(line, strip)` gives the bits of 64 steps.
    fn from_fn(lines: usize, steps: usize, word: impl Fn(usize, usize) -> u64) -> Self {
        let mut plane = Self::empty((lines + 1).next_multiple_of(64), steps / 64 + 1);
        // Tile by tile, so that both the source and the plane are read in whole cache lines.
        for top in (0..lines).step_by(64) {
            for (strip, words) in plane.strips_mut().take(steps.div_ceil(64)).enumerate() {
                (top..lines.min(top + 64)).for_each(|line| words[line] = word(line, strip));
            }
        }
        plane
    }

    fn empty(lines: usize, strips: usize) -> Self {
        Self { lines, words: vec![0; lines * strips] }
    }

    pub fn strip_count(&self) -> usize {
        self.words.len() / self.lines
    }

    pub fn strips(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.lines)
    }

    fn strips_mut(&mut self) -> std::slice::ChunksExactMut<'_, u64> {
        self.words.chunks_exact_mut(self.lines)
    }

    /// Where a word is in [`words`](Self::words).
    pub fn word_index(&self, line: usize, strip: usize) -> usize {
        strip * self.lines + line
    }

    pub fn word(&self, line: usize, strip: usize) -> u64 {
        self.words[self.word_index(line, strip)]
    }

    pub fn insert(&mut self, line: usize, step: usize) {
        let index = self.word_index(line, step / 64);
        self.words[index] |= 1 << (step % 64);
    }

    pub fn contains(&self, line: usize, step: usize) -> bool {
        (self.word(line, step / 64) >> (step % 64)) & 1 == 1
    }

    /// The unbroken stretch of set bits around a set bit. Among the clear cells, that is its run.
    #[inline(always)]
    pub fn stretch(&self, line: usize, step: usize) -> Stretch {
        Stretch::around(step, self.strip_count(), |strip| self.word(line, strip))
    }

    #[inline(always)]
    fn transposed(&self) -> Self {
        let mut result = Self::empty(self.strip_count() * 64, self.lines / 64);
        // The tiles of a strip of the result are the tiles at one height in every strip of `self`.
        for (height, strip) in result.strips_mut().enumerate() {
            let (tiles, _) = strip.as_chunks_mut::<64>();
            for (tile, source_strip) in tiles.iter_mut().zip(self.strips()) {
                let (source_tiles, _) = source_strip.as_chunks::<64>();
                *tile = source_tiles[height];
                let is_blank = tile.iter().fold(0, |any, word| any | word) == 0;
                if !is_blank {
                    transpose(tile);
                }
            }
        }
        result
    }
}
