//! Operations on *words*, which have a bit for each of 64 cells of a line.
//!
//! The leftmost cell is the lowest bit. So `<< 1` moves every cell one place to the right, and the
//! carry of an addition travels to the right.

/// The indices of the set bits, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then_some(word.trailing_zeros() as usize);
        word = without_lowest(word);
        index
    })
}

pub fn without_lowest(word: u64) -> u64 {
    word & word.wrapping_sub(1)
}

/// The bits below the lowest set bit, or all of them if none is set.
pub fn below_lowest(word: u64) -> u64 {
    word.wrapping_sub(1) & !word
}

/// The bits above the highest set bit, or all of them if none is set.
pub fn above_highest(word: u64) -> u64 {
    !u64::MAX.unbounded_shr(word.leading_zeros())
}

/// Finds what follows certain cells, the *seeds*, in their runs. It goes along a line a word at a
/// time, and remembers whether a seed's run goes on into the next word.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Carry {
    /// 0 or 1.
    incoming: u64,
}

impl Carry {
    /// The cells of the next word that follow a seed in its run, and the wall that ends that run.
    ///
    /// ```text
    /// cells   ....X..X..
    /// seeds   0101000010
    /// result  0011100001
    /// ```
    ///
    /// Clear cells are ones and walls are zeros, so adding a seed to them starts a carry that
    /// travels to the next wall. The result is the bits that receive a carry.
    pub fn after(&mut self, seeds: u64, clear: u64) -> u64 {
        let sum = clear.wrapping_add(seeds).wrapping_add(self.incoming);
        let sum_without_carries = clear ^ seeds;
        let received_carry = sum ^ sum_without_carries;
        let sent_carry = seeds | (clear & received_carry);
        self.incoming = sent_carry >> 63;
        received_carry
    }

    /// Whether a seed's run reaches the end of the last word.
    pub fn goes_on(self) -> bool {
        self.incoming == 1
    }
}

/// Some bits in a row, with both ends included.
pub struct Stretch {
    pub first: usize,
    pub last: usize,
}

impl Stretch {
    /// The unbroken stretch of set bits around a set bit, in a line of `words` words.
    #[inline(always)]
    pub fn around(bit: usize, words: usize, word: impl Fn(usize) -> u64) -> Self {
        let from_bit_on = u64::MAX << (bit % 64);

        let mut index = bit / 64;
        let mut gaps_before = !word(index) & !from_bit_on;
        while gaps_before == 0 && index > 0 {
            index -= 1;
            gaps_before = !word(index);
        }
        let first = index * 64 + 64 - gaps_before.leading_zeros() as usize;

        let mut index = bit / 64;
        let mut gaps_after = !word(index) & from_bit_on;
        while gaps_after == 0 && index + 1 < words {
            index += 1;
            gaps_after = !word(index);
        }
        let last = index * 64 + gaps_after.trailing_zeros() as usize - 1;

        Self { first, last }
    }
}

/// Swaps the rows of a 64 × 64 tile with its columns. It swaps the top right quarter with the
/// bottom left, then does the same inside each quarter, and so on.
#[inline(always)]
pub fn transpose(tile: &mut [u64; 64]) {
    swap_quarters::<32>(tile);
    swap_quarters::<16>(tile);
    swap_quarters::<8>(tile);
    swap_quarters::<4>(tile);
    swap_quarters::<2>(tile);
    swap_quarters::<1>(tile);
}

/// Does that swap in every square whose quarters are `SIDE` × `SIDE`.
#[inline(always)]
fn swap_quarters<const SIDE: usize>(tile: &mut [u64; 64]) {
    // `SIDE` ones and `SIDE` zeros, repeated.
    let left_halves = u64::MAX / ((1 << SIDE) + 1);
    for squares in tile.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = squares.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            // Two bits are swapped by flipping both if they differ.
            let differing = ((*upper >> SIDE) ^ *lower) & left_halves;
            *upper ^= differing << SIDE;
            *lower ^= differing;
        }
    }
}
