//! Matching row runs to column runs by augmenting paths, with one slip.

use firenet_board::{Axis, Board};

use super::crossings::{Crossing, Crossings};
use super::mistake::{Conclusion, Entry, Mistake, entry};
use super::orientation::Orientation;

pub fn entries() -> Vec<Vec<Mistake>> {
    let slipping = |slip: Slip, entry: Entry| {
        entry
            .turned(Orientation::AXES)
            .by_each(&ORDERS, move |board, order| matching(Crossings::of(board), order, Some(slip)))
    };
    vec![
        slipping(
            Slip::SeenNotReset,
            entry(
                "seen-not-reset",
                "The method lets no search for an augmenting path enter a stretch that an earlier \
                 search has visited. Here a later search must pass through such a stretch, so it \
                 gives up although a path exists.",
            ),
        ),
        slipping(
            Slip::SeenResetInRecursion,
            entry(
                "seen-reset-in-recursion",
                "The method lets a search for an augmenting path come back to a stretch that it is \
                 already trying to re-match. Here that search never ends.",
            ),
        ),
        slipping(
            Slip::OneStepOnly,
            entry(
                "rematches-one-step-only",
                "The method moves one earlier blockhouse to make room for a new one, but never a \
                 second to make room for that. Here a longer chain of moves is needed.",
            ),
        ),
        slipping(
            Slip::GivesUpEarly,
            entry(
                "gives-up-after-one-try",
                "The method gives up a search as soon as the first stretch that it tries cannot be \
                 freed. Here another of the crossing stretches would have led to an augmenting \
                 path.",
            ),
        ),
        slipping(
            Slip::PartnerNotUpdated,
            entry(
                "partner-not-updated",
                "The method moves a stretch's partner elsewhere, and does not record the new \
                 partner. Here a later search goes by the old one, and so finds a path that does \
                 not exist or misses one that does.",
            ),
        ),
        slipping(
            Slip::ZeroMeansFree,
            entry(
                "zero-means-free",
                "The method takes the partner of the first stretch to be free. Here that partner \
                 is given away twice, so one blockhouse too many is counted.",
            ),
        ),
        entry(
            "runs-joined-across-lines",
            "The method starts a new stretch after a wall, but not at the start of a new row or \
             column. Here the end of one line and the start of the next share a number, so they \
             hold one blockhouse where two fit.",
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
    /// This is in a search that looks for a free run first. Without that look, the slip marks every
    /// run that it takes and so never re-matches, which is the mistake `first-free-cell`.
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

fn matching(mut crossings: Crossings, order: Order, slip: Option<Slip>) -> Conclusion {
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
    let mut search = PathSearch { row_runs: ordered.collect(), columns, slip, round: 1, steps: 0 };
    match search.count() {
        Ok(count) => Conclusion::count(count),
        Err(CutShort::TooLong) => Conclusion::Unknown,
        Err(CutShort::NeverEnds) => Conclusion::NeverEnds,
    }
}

#[derive(Clone, Default)]
struct ColumnRun {
    partner: Option<usize>,
    seen_in_round: usize,
}

struct PathSearch<'a> {
    row_runs: Vec<&'a [Crossing]>,
    columns: Vec<ColumnRun>,
    slip: Option<Slip>,
    round: usize,
    steps: usize,
}

enum CutShort {
    TooLong,
    NeverEnds,
}

impl PathSearch<'_> {
    fn count(&mut self) -> Result<usize, CutShort> {
        let mut count = 0;
        for row_run in 0..self.row_runs.len() {
            // A new round is what clears the marks.
            if !self.has(Slip::SeenNotReset) {
                self.round += 1;
            }
            if self.augment(row_run, 0)? {
                count += 1;
            }
        }
        Ok(count)
    }

    /// Says whether it found the row run a partner.
    fn augment(&mut self, row_run: usize, depth: usize) -> Result<bool, CutShort> {
        if depth > MOST_DEPTH || self.steps > MOST_STEPS {
            return Err(CutShort::TooLong);
        }
        if self.has(Slip::SeenNotReset) && self.take_free_column_run(row_run) {
            return Ok(true);
        }
        for &Crossing { column_run, .. } in self.row_runs[row_run] {
            self.steps += 1;
            let partner = self.apparent_partner(column_run);
            let is_seen = self.columns[column_run].seen_in_round == self.round;
            // Nothing changes on the way down, so without marks a run met twice is met for ever.
            if is_seen && self.has(Slip::SeenResetInRecursion) {
                return Err(CutShort::NeverEnds);
            }
            let is_too_deep = self.has(Slip::OneStepOnly) && partner.is_some() && depth > 0;
            if is_seen || is_too_deep {
                continue;
            }
            self.columns[column_run].seen_in_round = self.round;
            let is_free_now = match partner {
                None => true,
                Some(partner) => self.augment(partner, depth + 1)?,
            };
            if is_free_now {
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

    fn take_free_column_run(&mut self, row_run: usize) -> bool {
        for crossing in self.row_runs[row_run] {
            let partner = &mut self.columns[crossing.column_run].partner;
            if partner.is_none() {
                *partner = Some(row_run);
                return true;
            }
        }
        false
    }

    fn apparent_partner(&self, column_run: usize) -> Option<usize> {
        match self.columns[column_run].partner {
            Some(0) if self.has(Slip::ZeroMeansFree) => None,
            partner => partner,
        }
    }

    fn has(&self, slip: Slip) -> bool {
        self.slip == Some(slip)
    }
}
