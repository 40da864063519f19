//! Stage 2: many boards, cut into files that suit the program's speed.
//!
//! The batches are fixed, so a fast program sees the same files in every run, with any number of
//! jobs. A slow one gets each batch in pieces.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use firenet_board::Board;
use firenet_parser::Format;

use crate::judge::Runner;
use crate::test_sets::next_file;
use crate::{Cancel, Error, Failure, Test, Verdict};

const LARGEST_BATCH: (usize, usize) = (4096, 200_000);

/// How long a piece should take, unless starting the program takes much of that.
const PIECE_TIME: Duration = Duration::from_millis(500);

/// A piece that may hold a board on which the program hangs is followed up this long past the budget.
const OVERTIME: Duration = Duration::from_secs(30);

/// Batches that double in length, so that an early failure is a short one.
pub fn batches(
    mut boards: impl Iterator<Item = Board>,
    format: &'static Format,
) -> impl Iterator<Item = Vec<Board>> {
    let mut length = 16;
    std::iter::from_fn(move || {
        length = LARGEST_BATCH.0.min(2 * length);
        next_file(&mut boards, format, (length, LARGEST_BATCH.1))
    })
}

/// The program's speed.
#[derive(Default)]
pub struct Pace(Mutex<Option<Timing>>);

#[derive(Clone, Copy)]
struct Timing {
    /// In the latest run.
    per_board: Duration,
    /// The shortest run, which stands for the cost of starting.
    shortest: Duration,
}

impl Pace {
    pub fn record(&self, boards: usize, wall: Duration) {
        let mut timing = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let shortest = timing.map_or(wall, |timing| timing.shortest.min(wall));
        *timing = Some(Timing { per_board: wall / boards.max(1) as u32, shortest });
    }

    /// How many boards the next piece should have, and how long that should take.
    fn piece(&self) -> (usize, Duration) {
        let Some(timing) = *self.0.lock().unwrap_or_else(PoisonError::into_inner) else {
            return (1, PIECE_TIME);
        };
        let time = PIECE_TIME.max(4 * timing.shortest);
        ((time.as_nanos() / timing.per_board.as_nanos().max(1)).max(1) as usize, time)
    }
}

/// How many boards at the start of a batch passed, and the piece after them that failed. With no
/// failure, fewer than all have passed only if the budget ran out.
pub type BatchResult = Result<(usize, Option<(Test, Failure)>), Error>;

/// Limits are for contest-sized files. So a piece that passes one is cut up, and only a single
/// board that does so is a failure.
pub fn run_batch(
    runner: &Runner<'_>,
    batch: &[Board],
    pace: &Pace,
    deadline: Instant,
    stop: Cancel<'_>,
) -> BatchResult {
    // The pieces that passed a limit and are being cut up: the end of each, and its parts' length.
    let mut suspects: Vec<(usize, usize)> = Vec::new();
    let mut passed = 0;
    while passed < batch.len() {
        suspects.retain(|&(end, _)| end > passed);
        if Instant::now() >= deadline + if suspects.is_empty() { Duration::ZERO } else { OVERTIME }
        {
            break;
        }
        let (length, time) = pace.piece();
        let length = suspects
            .last()
            .map_or(length, |&(end, part)| part.min(end - passed))
            .min(batch.len() - passed);
        let test = Test::new(runner.options.format, batch[passed..][..length].to_vec());
        let run = runner.run(&test, if length == 1 { Duration::ZERO } else { 2 * time }, stop)?;
        let wall = run.wall;
        match test.failure(run) {
            None => {
                pace.record(length, wall);
                passed += length;
            }
            Some(Failure { verdict: Verdict::TimeLimit | Verdict::MemoryLimit, .. })
                if length > 1 =>
            {
                suspects.push((passed + length, length.div_ceil(16)));
            }
            Some(failure) => return Ok((passed, Some((test, failure)))),
        }
    }
    Ok((passed, None))
}
