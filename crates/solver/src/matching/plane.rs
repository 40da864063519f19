//! A bit for each cell, stored so that neighbours in both directions are near in memory.
//!
//! A plane has *lines* (the rows, or the columns once transposed) and *steps* along them. It is cut
//! into *strips* 64 steps wide, and a strip holds one word for each line. So a 64 × 64 tile is
//! 512 contiguous bytes.

pub struct Plane {
    /// Rounded up to a multiple of 64.
    pub lines: usize,
    pub words: Vec<u64>,
}

impl Plane {
    fn empty(lines: usize, strips: usize) -> Self {
        Self { lines, words: vec![0; lines * strips] }
    }

    /// `word(line, strip)` gives the bits of 64 steps. At least one zero bit follows each line, and
    /// one line of them the last.
    pub fn from_fn(lines: usize, steps: usize, word: impl Fn(usize, usize) -> u64) -> Self {
        let mut plane = Self::empty((lines + 1).next_multiple_of(64), steps / 64 + 1);
        // Tile by tile, so that both the source and the plane are read in whole cache lines.
        for top in (0..lines).step_by(64) {
            for (strip, words) in plane.strips_mut().take(steps.div_ceil(64)).enumerate() {
                (top..lines.min(top + 64)).for_each(|line| words[line] = word(line, strip));
            }
        }
        plane
    }

    /// From words that are laid out row after row.
    pub fn from_rows(rows: usize, cols: usize, words: &[u64]) -> Self {
        Self::from_fn(rows, cols, |row, strip| words[row * cols.div_ceil(64) + strip])
    }

    pub fn strip_count(&self) -> usize {
        self.words.len() / self.lines
    }

    pub fn strips(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.lines)
    }

    pub fn strips_mut(&mut self) -> std::slice::ChunksExactMut<'_, u64> {
        self.words.chunks_exact_mut(self.lines)
    }

    pub fn word(&self, line: usize, strip: usize) -> u64 {
        self.words[strip * self.lines + line]
    }

    pub fn insert(&mut self, line: usize, step: usize) {
        self.words[step / 64 * self.lines + line] |= 1 << (step % 64);
    }

    pub fn contains(&self, line: usize, step: usize) -> bool {
        self.word(line, step / 64) >> (step % 64) & 1 == 1
    }

    /// The first and last step of the unbroken stretch of set bits around a set bit.
    #[inline(always)]
    pub fn stretch(&self, line: usize, step: usize) -> (usize, usize) {
        stretch(step, self.strip_count(), |strip| self.word(line, strip))
    }

    #[inline(always)]
    pub fn transposed(&self) -> Self {
        let mut result = Self::empty(self.strip_count() * 64, self.lines / 64);
        for (index, strip) in result.strips_mut().enumerate() {
            for (tile, source) in strip.as_chunks_mut().0.iter_mut().zip(self.strips()) {
                *tile = source.as_chunks::<64>().0[index];
                if tile.iter().fold(0, |any, word| any | word) != 0 {
                    transpose(tile);
                }
            }
        }
        result
    }
}

/// The first and last bit of the unbroken stretch of set bits around a set bit, in `count` words.
#[inline(always)]
pub fn stretch(bit: usize, count: usize, word: impl Fn(usize) -> u64) -> (usize, usize) {
    let (mut index, mut gaps) = (bit / 64, !word(bit / 64) & !(u64::MAX << (bit % 64)));
    while gaps == 0 && index > 0 {
        index -= 1;
        gaps = !word(index);
    }
    let first = index * 64 + 64 - gaps.leading_zeros() as usize;
    (index, gaps) = (bit / 64, !word(bit / 64) & u64::MAX << (bit % 64));
    while gaps == 0 && index + 1 < count {
        index += 1;
        gaps = !word(index);
    }
    (first, index * 64 + gaps.trailing_zeros() as usize - 1)
}

/// Goes along a line a word at a time. It is 1 if a seed's run goes on into the next word.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Carry(u64);

impl Carry {
    /// The cells that follow a seed in its run, up to and with the wall that ends the run. They are
    /// the bits that get a carry when the seeds are added to the cells that are not walls.
    pub fn after(&mut self, seeds: u64, clear: u64) -> u64 {
        let after = clear.wrapping_add(seeds).wrapping_add(self.0) ^ clear ^ seeds;
        self.0 = (seeds | clear & after) >> 63;
        after
    }

    pub fn goes_on(self) -> bool {
        self.0 == 1
    }
}

/// The indices of the set bits, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
}

/// Swaps the off-diagonal quarters of the tile, then of each quarter, and so on.
#[inline(always)]
fn transpose(tile: &mut [u64; 64]) {
    swap_quarters::<32>(tile);
    swap_quarters::<16>(tile);
    swap_quarters::<8>(tile);
    swap_quarters::<4>(tile);
    swap_quarters::<2>(tile);
    swap_quarters::<1>(tile);
}

#[inline(always)]
fn swap_quarters<const SIDE: usize>(tile: &mut [u64; 64]) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for block in tile.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = block.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> SIDE ^ *lower) & low_halves;
            *upper ^= differing << SIDE;
            *lower ^= differing;
        }
    }
}
