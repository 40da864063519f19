//! The runs that have live cells, as a bipartite graph with no edge lists.
//!
//! A run's neighbours are the live bits between its ends. The number of the run through a cell is
//! a population count: how many runs start before that cell. So the graph takes under a byte for
//! each cell and six for each run, and is built in one pass over the words.

use std::mem::swap;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::plane::{Carry, Plane};
use crate::work;
use crate::workers::prefetch;

/// The graph, with the matching so far.
pub struct Graph {
    pub rows: Side,
    pub cols: Side,
    /// Whether the rows are the board's columns, and the columns its rows.
    pub is_turned: bool,
    pub width: usize,
    pub height: usize,
    /// The number of blockhouses.
    pub matched: usize,
    /// The row runs that have no blockhouse and may yet get one.
    pub free_rows: Vec<NodeRef>,
    /// The same of the column runs.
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
pub struct Node {
    /// Its first live cell.
    pub first: u16,
    /// Its last live cell.
    pub last: u16,
    /// Its blockhouse, or [`FREE`]. Atomic so that threads can share the graph: no two of them
    /// touch one run at a time.
    mate: AtomicU16,
}

const FREE: u16 = u16::MAX;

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

impl Graph {
    /// Swaps the rows with the columns.
    pub fn turn(&mut self) {
        swap(&mut self.rows, &mut self.cols);
        swap(&mut self.free_rows, &mut self.free_cols);
        swap(&mut self.width, &mut self.height);
        self.is_turned ^= true;
    }

    /// Puts a blockhouse where a free row run crosses a column run, and returns the row run that
    /// loses its own for it.
    #[inline(always)]
    pub fn join(&self, row: NodeRef, col: NodeRef) -> Option<NodeRef> {
        let old_line = self.cols[col].mate();
        self.rows[row].set_mate(col.line);
        self.cols[col].set_mate(row.line);
        let evicted = self.rows.run_at(old_line?, col.line.into());
        self.rows[evicted].set_mate(FREE);
        Some(evicted)
    }
}

impl Rank {
    /// The number of the run through the live cell at `step`.
    pub fn id(self, step: usize) -> u32 {
        let started = (self.starts << (63 - step % 64)).count_ones();
        let own = (self.first + started).wrapping_sub(1);
        std::hint::select_unpredictable(started == 0, self.entering, own)
    }

    /// The numbers of the runs that start in this word.
    pub fn starting(self) -> Range<u32> {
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
                    nodes.push(Node { first, last, mate: FREE.into() });
                }
            }
        }
        work::add(4 * (ranks.len() + nodes.len()));
        Self { live, ranks, nodes }
    }

    /// Rounded up. There must be a run.
    pub fn mean_length(&self) -> usize {
        let lengths = self.nodes.iter().map(|run| usize::from(run.last - run.first) + 1);
        lengths.sum::<usize>().div_ceil(self.nodes.len())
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
    /// The step of its blockhouse, which is also the line of the run that it is matched to.
    pub fn mate(&self) -> Option<usize> {
        let mate = self.mate.load(Relaxed);
        (mate != FREE).then_some(mate.into())
    }

    pub fn set_mate(&self, step: u16) {
        self.mate.store(step, Relaxed);
    }

    pub fn lies_in(&self, steps: &Range<usize>) -> bool {
        usize::from(self.first) >= steps.start && usize::from(self.last) < steps.end
    }

    /// The strip of each word that the run touches, and its bits in that word.
    pub fn words(&self) -> impl Iterator<Item = (usize, u64)> {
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
