//! The runs that have live cells, as a bipartite graph with no edge lists.
//!
//! A run's neighbours are the live bits between its ends. The number of the run through a cell is
//! a population count: how many runs start before that cell. So the graph takes under a byte for
//! each cell and six for each run, and is built in one pass over the words.

use super::plane::{Carry, Plane};
use crate::work;
use crate::workers::prefetch;

/// The graph, with the matching so far.
pub struct Graph {
    pub rows: Side,
    pub cols: Side,
    /// The number of columns.
    pub width: usize,
    /// The row runs that have no blockhouse and may yet get one.
    pub free_rows: Vec<NodeRef>,
    /// All the column runs that have no blockhouse.
    pub free_cols: Vec<NodeRef>,
}

/// The row runs, or the column runs.
pub struct Side {
    pub live: Plane,
    /// One for each word of `live`.
    ranks: Vec<Rank>,
    pub nodes: Vec<Node>,
}

/// A run, as steps along its line.
#[derive(Clone, Copy)]
pub struct Node {
    /// Its first live cell.
    pub first: u16,
    /// Its last live cell.
    pub last: u16,
    /// Its blockhouse, or [`FREE`]. This is also the line of the run that it is matched to.
    pub mate: u16,
}

pub const FREE: u16 = u16::MAX;

/// A run of some [`Side`], with the line that it lies in.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeRef {
    pub id: u32,
    pub line: u16,
}

/// Numbers the runs of one word. Numbers follow the words, so near runs have near numbers.
#[derive(Clone, Copy)]
pub struct Rank {
    /// The first live cell of each run.
    starts: u64,
    /// The number of the first run that starts in this word.
    first: u32,
    /// The number of the last run that starts earlier in this line.
    entering: u32,
}

impl Rank {
    /// The number of the run through the live cell at `step`.
    pub fn id(self, step: usize) -> u32 {
        let started = (self.starts << (63 - step % 64)).count_ones();
        let own = (self.first + started).wrapping_sub(1);
        std::hint::select_unpredictable(started == 0, self.entering, own)
    }

    /// The numbers of the runs that start in this word.
    pub fn starting(self) -> std::ops::Range<u32> {
        self.first..self.first + self.starts.count_ones()
    }
}

impl Side {
    #[inline(always)]
    pub fn new(clear: &Plane, live: Plane) -> Self {
        let mut ranks = Vec::with_capacity(live.words.len());
        // For each line: whether a run with a live cell goes on into the next word, and its number.
        let mut carried = vec![(Carry::default(), 0); live.lines];
        let mut count = 0;
        for (clear, live) in clear.strips().zip(live.strips()) {
            for ((&clear, &live), (carry, entering)) in clear.iter().zip(live).zip(&mut carried) {
                let starts = live & !carry.after(live, clear);
                let rank = Rank { starts, first: count, entering: *entering };
                count += starts.count_ones();
                *entering = rank.id(63);
                ranks.push(rank);
            }
        }
        let mut nodes: Vec<Node> = Vec::with_capacity(count as usize);
        for (strip, (live, ranks)) in live.strips().zip(ranks.chunks(live.lines)).enumerate() {
            let step = |bit: u32| (strip * 64) as u16 + bit as u16;
            let before_first = |starts: u64| starts.wrapping_sub(1) & !starts;
            for (&live, rank) in live.iter().zip(ranks) {
                if let Some(last) = (live & before_first(rank.starts)).checked_ilog2() {
                    nodes[rank.entering as usize].last = step(last);
                }
                let mut starts = rank.starts;
                while starts != 0 {
                    let first = step(starts.trailing_zeros());
                    starts &= starts - 1;
                    let last = step((live & before_first(starts) | 1).ilog2());
                    nodes.push(Node { first, last, mate: FREE });
                }
            }
        }
        work::add(4 * (ranks.len() + nodes.len()));
        Self { live, ranks, nodes }
    }

    pub fn rank(&self, line: usize, strip: usize) -> Rank {
        self.ranks[strip * self.live.lines + line]
    }

    /// The ranks at one step of every line, in groups of 64 lines.
    pub fn ranks_at(&self, step: usize) -> &[[Rank; 64]] {
        self.ranks[step / 64 * self.live.lines..].as_chunks().0
    }

    /// Starts to load the rank of a cell, which may be off the board.
    pub fn prefetch_rank(&self, line: usize, step: usize) {
        prefetch(&self.ranks, step / 64 * self.live.lines + line);
    }

    /// Every run, in the order of their numbers.
    pub fn all_runs(&self) -> impl Iterator<Item = NodeRef> {
        let ranks = self.ranks.iter().zip((0..self.live.lines).cycle());
        ranks.flat_map(|(rank, line)| {
            rank.starting().map(move |id| NodeRef { id, line: line as u16 })
        })
    }

    /// The run through a live cell.
    pub fn run_at(&self, line: usize, step: usize) -> NodeRef {
        NodeRef { id: self.rank(line, step / 64).id(step), line: line as u16 }
    }
}

impl Node {
    /// The strip of each word that the run touches, and its bits in that word.
    pub fn words(self) -> impl Iterator<Item = (usize, u64)> {
        let (first, last) = (usize::from(self.first), usize::from(self.last));
        (first / 64..last / 64 + 1).map(move |strip| {
            let from_first = u64::MAX << first.saturating_sub(64 * strip);
            (strip, from_first & u64::MAX >> (64 * strip + 63).saturating_sub(last))
        })
    }
}

impl std::ops::Index<NodeRef> for Side {
    type Output = Node;

    fn index(&self, run: NodeRef) -> &Node {
        &self.nodes[run.id as usize]
    }
}

impl std::ops::IndexMut<NodeRef> for Side {
    fn index_mut(&mut self, run: NodeRef) -> &mut Node {
        &mut self.nodes[run.id as usize]
    }
}
