//! Matching row runs to column runs by augmenting paths, with one slip.

use firenet_board::{Axis, Board};

use super::crossings::{Crossing, Crossings};
use super::mistake::{Mistake, Outcome, Row, row};
use super::orientation::Orientation;

pub fn rows() -> Vec<Vec<Mistake>> {
    let slipping = |slip: Slip, row: Row| {
        row.turned(Orientation::AXES)
            .by_each(&ORDERS, move |board, order| matching(Crossings::of(board), order, Some(slip)))
    };
    vec![
        slipping(
            Slip::SeenNotReset,
            row(
                "seen-not-reset",
                "It does not clear the `seen` marks before each new search for an augmenting path. \
                 Here a later search must pass through a stretch that an earlier one marked, so it \
                 gives up although a path exists.",
            ),
        ),
        slipping(
            Slip::SeenResetInRecursion,
            row(
                "seen-reset-in-recursion",
                "It clears the `seen` marks inside the recursive search, or never sets them. Here \
                 the search comes back to a stretch that it is already trying to re-match, and \
                 recurses until the stack is gone.",
            ),
        ),
        slipping(
            Slip::OneStepOnly,
            row(
                "rematches-one-step-only",
                "It moves one earlier blockhouse to make room for a new one, but never a second to \
                 make room for that. Here a longer chain of moves is needed, which takes recursion.",
            ),
        ),
        slipping(
            Slip::GivesUpEarly,
            row(
                "gives-up-after-one-try",
                "Its search fails as soon as the first stretch that it tries cannot be freed, as \
                 when `return false` stands inside the loop. Here another of the crossing \
                 stretches would have led to an augmenting path.",
            ),
        ),
        slipping(
            Slip::PartnerNotUpdated,
            row(
                "partner-not-updated",
                "After it moves a stretch's partner elsewhere, it does not record the new partner. \
                 Here a later search goes by the old one, and so finds a path that does not exist \
                 or misses one that does.",
            ),
        ),
        slipping(
            Slip::ZeroMeansFree,
            row(
                "zero-means-free",
                "It numbers the stretches from 0, and also writes 0 for \"not matched\". Here the \
                 partner of stretch 0 looks free and is given away again, so one blockhouse too \
                 many is counted.",
            ),
        ),
        row(
            "runs-joined-across-lines",
            "It starts a new stretch after a wall, but not at the start of a new row or column. \
             Here the end of one line and the start of the next share a number, so they hold one \
             blockhouse where two fit.",
        )
        .by_each(
            &[&[Axis::Row, Axis::Column][..], &[Axis::Row], &[Axis::Column]],
            |board: &Board, joined| {
                matching(Crossings::with_lines_joined(board, joined), Order::LeftToRight, None)
            },
        ),
    ]
}

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    /// In a search that looks for a free run first. Any other would mark every run that it takes
    /// and so never re-match, which is `first-free-cell`.
    SeenNotReset,
    SeenResetInRecursion,
    OneStepOnly,
    GivesUpEarly,
    PartnerNotUpdated,
    ZeroMeansFree,
}

/// The order in which a row run tries its column runs, which follows from how edges are stored.
#[derive(Clone, Copy)]
enum Order {
    /// In vectors.
    LeftToRight,
    /// In linked lists.
    RightToLeft,
    /// In a matrix, with column runs numbered in reading order.
    HighestTopFirst,
}

const ORDERS: [Order; 3] = [Order::LeftToRight, Order::RightToLeft, Order::HighestTopFirst];

/// A search is followed this deep, which a thread's stack has room for, and over this many edges.
const MOST_DEPTH: usize = 3000;
const MOST_STEPS: usize = 20_000_000;

fn matching(mut crossings: Crossings, order: Order, slip: Option<Slip>) -> Outcome {
    let tops = crossings.tops_of_column_runs();
    let row_runs = crossings.cells.chunk_by_mut(|left, right| left.row_run == right.row_run);
    let ordered = row_runs.map(|cells| {
        match order {
            Order::LeftToRight => {}
            Order::RightToLeft => cells.reverse(),
            Order::HighestTopFirst => cells.sort_by_key(|cell| tops[cell.column_run]),
        }
        &*cells
    });
    let columns = vec![ColumnRun::default(); crossings.column_runs];
    let mut search = Search { row_runs: ordered.collect(), columns, slip, round: 1, steps: 0 };
    search.count().map_or_else(|ending| ending, Outcome::count)
}

#[derive(Clone, Default)]
struct ColumnRun {
    partner: Option<usize>,
    seen_in_round: usize,
}

struct Search<'a> {
    row_runs: Vec<&'a [Crossing]>,
    columns: Vec<ColumnRun>,
    slip: Option<Slip>,
    round: usize,
    steps: usize,
}

impl Search<'_> {
    fn count(&mut self) -> Result<usize, Outcome> {
        let mut count = 0;
        for row_run in 0..self.row_runs.len() {
            self.round += usize::from(!self.has(Slip::SeenNotReset));
            count += usize::from(self.augment(row_run, 0)?);
        }
        Ok(count)
    }

    fn augment(&mut self, row_run: usize, depth: usize) -> Result<bool, Outcome> {
        if depth > MOST_DEPTH || self.steps > MOST_STEPS {
            return Err(Outcome::Unknown);
        }
        let edges = self.row_runs[row_run];
        if self.has(Slip::SeenNotReset)
            && let Some(free) =
                edges.iter().find(|it| self.columns[it.column_run].partner.is_none())
        {
            self.columns[free.column_run].partner = Some(row_run);
            return Ok(true);
        }
        for &Crossing { column_run, .. } in edges {
            self.steps += 1;
            let ColumnRun { partner, seen_in_round } = self.columns[column_run];
            let partner = partner.filter(|&partner| partner > 0 || !self.has(Slip::ZeroMeansFree));
            let is_too_deep = partner.is_some() && depth > 0 && self.has(Slip::OneStepOnly);
            // Nothing changes on the way down, so without marks a run met twice is met for ever.
            if seen_in_round == self.round && self.has(Slip::SeenResetInRecursion) {
                return Err(Outcome::NeverEnds);
            } else if seen_in_round == self.round || is_too_deep {
                continue;
            }
            self.columns[column_run].seen_in_round = self.round;
            if partner.map_or(Ok(true), |partner| self.augment(partner, depth + 1))? {
                if partner.is_none() || !self.has(Slip::PartnerNotUpdated) {
                    self.columns[column_run].partner = Some(row_run);
                }
                return Ok(true);
            }
            if self.has(Slip::GivesUpEarly) {
                break;
            }
        }
        Ok(false)
    }

    fn has(&self, slip: Slip) -> bool {
        self.slip == Some(slip)
    }
}
