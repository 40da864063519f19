//! The runs that have live cells, as a bipartite graph with no edge lists.
//!
//! A run's neighbours are the live bits between its ends. Runs are numbered in the order of their
//! first cells, so the number of the run through a cell comes from counting the runs that start
//! before it. The graph therefore takes under a byte for each cell and six for each run, and it is
//! built in time linear in the words and the runs.

use std::hint::select_unpredictable;
use std::mem::swap;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::bits::{Carry, below_lowest, without_lowest};
use super::plane::Plane;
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
    numberings: Vec<Numbering>,
    /// By number.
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

/// A run of some [`Side`]: its number, and the line that it lies in.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeRef {
    pub id: u32,
    pub line: u16,
}

/// The numbers of the runs in one word. Numbers follow the words, so near runs have near numbers.
#[derive(Clone, Copy)]
pub struct Numbering {
    /// The first live cell of each run.
    starts: u64,
    /// The number of the first run that starts in this word.
    first_id: u32,
    /// The number of the last run that starts earlier in this line, and so may enter this word.
    entering_id: u32,
}

impl Graph {
    /// Swaps the rows with the columns.
    pub fn turn(&mut self) {
        swap(&mut self.rows, &mut self.cols);
        swap(&mut self.free_rows, &mut self.free_cols);
        swap(&mut self.width, &mut self.height);
        self.is_turned = !self.is_turned;
    }

    /// Puts a blockhouse where a free row run crosses a column run. Returns that column run's old
    /// mate, if it had one, which is left free.
    #[inline(always)]
    pub fn join(&self, row: NodeRef, col: NodeRef) -> Option<NodeRef> {
        let old_line = self.cols[col].mate();
        self.rows[row].set_mate(col.line);
        self.cols[col].set_mate(row.line);
        let old_mate = self.rows.run_at(old_line?, col.line.into());
        self.rows[old_mate].set_mate(FREE);
        Some(old_mate)
    }
}

impl Numbering {
    /// The number of the run through the live cell at `step`.
    pub fn id(self, step: usize) -> u32 {
        // The shift drops the runs that start after this cell.
        let started = (self.starts << (63 - step % 64)).count_ones();
        let last_started = (self.first_id + started).wrapping_sub(1);
        select_unpredictable(started == 0, self.entering_id, last_started)
    }

    /// The numbers of the runs that start in this word.
    pub fn starting_ids(self) -> Range<u32> {
        self.first_id..self.first_id + self.starts.count_ones()
    }
}

impl Side {
    /// The runs that lie along the lines of these planes, all free.
    #[inline(always)]
    pub fn new(clear: &Plane, live: Plane) -> Self {
        let numberings = number_runs(clear, &live);
        let nodes = find_ends(&live, &numberings);
        work::add(work::BUILD_ITEM * (numberings.len() + nodes.len()));
        Self { live, numberings, nodes }
    }

    /// Rounded up. There must be a run.
    pub fn mean_length(&self) -> usize {
        let lengths = self.nodes.iter().map(|run| usize::from(run.last - run.first) + 1);
        lengths.sum::<usize>().div_ceil(self.nodes.len())
    }

    pub fn numbering(&self, line: usize, strip: usize) -> Numbering {
        self.numberings[self.live.word_index(line, strip)]
    }

    /// The numberings at one step of every line, in groups of 64 lines.
    pub fn numberings_at(&self, step: usize) -> &[[Numbering; 64]] {
        let (groups, _) = self.numberings[self.live.word_index(0, step / 64)..].as_chunks();
        groups
    }

    /// Starts to load the numbering of a cell, which may be off the board.
    pub fn prefetch_numbering(&self, line: usize, step: usize) {
        prefetch(&self.numberings, self.live.word_index(line, step / 64));
    }

    /// Every run, in the order of their numbers.
    pub fn all_runs(&self) -> impl Iterator<Item = NodeRef> {
        let lines = (0..self.live.lines).cycle();
        self.numberings.iter().zip(lines).flat_map(|(numbering, line)| {
            numbering.starting_ids().map(move |id| NodeRef { id, line: line as u16 })
        })
    }

    /// The run through a live cell.
    pub fn run_at(&self, line: usize, step: usize) -> NodeRef {
        NodeRef { id: self.numbering(line, step / 64).id(step), line: line as u16 }
    }
}

/// A numbering for each word of `live`.
#[inline(always)]
fn number_runs(clear: &Plane, live: &Plane) -> Vec<Numbering> {
    /// What a line hands on from one strip to the next.
    #[derive(Clone, Default)]
    struct Line {
        carry: Carry,
        last_id: u32,
    }

    let mut numberings = Vec::with_capacity(live.words.len());
    let mut lines = vec![Line::default(); live.lines];
    let mut next_id = 0;
    for (clear, live) in clear.strips().zip(live.strips()) {
        for ((&clear, &live), line) in clear.iter().zip(live).zip(&mut lines) {
            let after_live = line.carry.after(live, clear);
            let starts = live & !after_live;
            let numbering = Numbering { starts, first_id: next_id, entering_id: line.last_id };
            next_id += starts.count_ones();
            line.last_id = numbering.id(63);
            numberings.push(numbering);
        }
    }
    numberings
}

/// A node for each run, with its first and last live cell.
#[inline(always)]
fn find_ends(live: &Plane, numberings: &[Numbering]) -> Vec<Node> {
    let runs = numberings.last().map_or(0, |last| last.starting_ids().end);
    let mut nodes: Vec<Node> = Vec::with_capacity(runs as usize);
    let strips = live.strips().zip(numberings.chunks(live.lines));
    for (strip, (live, numberings)) in strips.enumerate() {
        let step = |bit: u32| (strip * 64) as u16 + bit as u16;
        for (&live, numbering) in live.iter().zip(numberings) {
            // Live cells before the first start lengthen the run that enters the word.
            let entering_cells = live & below_lowest(numbering.starts);
            if let Some(last_bit) = entering_cells.checked_ilog2() {
                nodes[numbering.entering_id as usize].last = step(last_bit);
            }
            let mut starts = numbering.starts;
            while starts != 0 {
                let first = step(starts.trailing_zeros());
                starts = without_lowest(starts);
                let before_next_run = live & below_lowest(starts);
                // That is never empty. Setting a bit shows the compiler so, and saves a check.
                let last = step((before_next_run | 1).ilog2());
                nodes.push(Node { first, last, mate: FREE.into() });
            }
        }
    }
    nodes
}

impl Node {
    /// The step of its blockhouse, which is also the line of the run that it is matched to.
    pub fn mate(&self) -> Option<usize> {
        let mate = self.mate.load(Relaxed);
        (mate != FREE).then_some(mate.into())
    }

    pub fn is_free(&self) -> bool {
        self.mate().is_none()
    }

    pub fn set_mate(&self, step: u16) {
        self.mate.store(step, Relaxed);
    }

    pub fn lies_in(&self, steps: &Range<usize>) -> bool {
        usize::from(self.first) >= steps.start && usize::from(self.last) < steps.end
    }

    /// The strip of each word that the run touches, and its bits in that word.
    pub fn words(&self) -> impl Iterator<Item = (usize, u64)> {
        let first = usize::from(self.first);
        let last = usize::from(self.last);
        (first / 64..last / 64 + 1).map(move |strip| {
            let from_first = u64::MAX << first.saturating_sub(64 * strip);
            let up_to_last = u64::MAX >> (64 * strip + 63).saturating_sub(last);
            (strip, from_first & up_to_last)
        })
    }
}

impl std::ops::Index<NodeRef> for Side {
    type Output = Node;

    fn index(&self, run: NodeRef) -> &Node {
        &self.nodes[run.id as usize]
    }
}
