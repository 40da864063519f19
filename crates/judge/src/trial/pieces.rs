//! Many boards, cut into files that suit the program's speed.
//!
//! The batches are fixed, so a fast program sees the same files every time, with any number of
//! jobs. A slow one gets each batch in pieces.

use std::time::{Duration, Instant};

use firenet_board::Board;

use super::executor::{Executor, now};
use crate::cases::{CONTEST_FILE, Failure, Test, Verdict};
use crate::process::{Ending, Execution};
use crate::{Cancel, Error};

/// A piece that may hold a board on which the program hangs is followed up this long past the budget.
const OVERTIME: Duration = Duration::from_secs(30);

/// How many boards at the start of a batch passed, and the piece after them that failed. With no
/// failure, fewer than all have passed only if the budget ran out.
pub struct Passed {
    pub boards: usize,
    /// The files that those came in.
    pub files: usize,
    pub failed: Option<(Test, Failure)>,
}

/// A piece that passed a limit, and is being run again in parts.
struct Suspect {
    test: Test,
    failure: Failure,
    /// Where in the batch it ends.
    end: usize,
    /// The processor time and the wall time of the parts that have passed.
    parts_took: (Duration, Duration),
}

impl Suspect {
    const PARTS: usize = 16;

    /// Whether its parts were so much quicker that it must have hung, rather than been slow. On a
    /// file longer than a contest's, even time that grows with the square of the length is let by.
    fn has_hung(&self) -> bool {
        let factor =
            if self.test.boards.len() <= CONTEST_FILE.0 { 4 } else { 2 * Self::PARTS as u32 };
        match self.failure.execution.ending {
            Ending::CpuLimit => self.parts_took.0 * factor < self.failure.execution.cpu,
            Ending::WallLimit => self.parts_took.1 * factor < self.failure.execution.wall,
            _ => false,
        }
    }
}

/// Whether a right program could fail so, only because the piece has this many boards.
fn may_be_too_long(boards: usize, failure: &Failure) -> bool {
    match failure.verdict {
        Verdict::TimeLimit => boards > 1,
        Verdict::MemoryLimit => boards > CONTEST_FILE.0 && !failure.execution.filled_its_stack,
        _ => false,
    }
}

/// Limits are for contest-sized files. So a piece that passes one is cut up, and is a failure only
/// if a single board passes it too, or if the piece turns out to have hung.
pub fn try_batch(
    executor: &Executor<'_>,
    batch: &[Board],
    deadline: Instant,
    stop: Cancel<'_>,
) -> Result<Passed, Error> {
    let mut suspects: Vec<Suspect> = Vec::new();
    let (mut passed, mut files) = (0, 0);
    loop {
        while let Some(cleared) = suspects.pop_if(|suspect| suspect.end == passed) {
            if cleared.has_hung() {
                let boards = passed - cleared.test.boards.len();
                return Ok(Passed { boards, files, failed: Some((cleared.test, cleared.failure)) });
            }
        }
        let deadline = if suspects.is_empty() { deadline } else { deadline + OVERTIME };
        if passed == batch.len() || now() >= deadline {
            return Ok(Passed { boards: passed, files, failed: None });
        }
        let (length, time) = executor.pace.piece();
        // A short file is there for its order, and says little about the speed on long ones.
        let is_short = batch.len() <= CONTEST_FILE.0;
        let length = if is_short { batch.len() } else { length };
        let length = suspects.last().map_or(length.min(batch.len() - passed), |suspect| {
            suspect.test.boards.len().div_ceil(Suspect::PARTS).min(suspect.end - passed)
        });
        let test = Test::new(executor.options.format, batch[passed..][..length].to_vec());
        let extra_time = if length == 1 { Duration::ZERO } else { 2 * time };
        match executor.try_test(&test, executor.patience() + extra_time, stop)? {
            Ok(Execution { cpu, wall, .. }) => {
                if !is_short {
                    executor.pace.record(length, wall);
                }
                (passed, files) = (passed + length, files + 1);
                for Suspect { parts_took, .. } in &mut suspects {
                    *parts_took = (parts_took.0 + cpu, parts_took.1 + wall);
                }
            }
            Err(failure) if may_be_too_long(length, &failure) => {
                let (end, parts_took) = (passed + length, Default::default());
                suspects.push(Suspect { test, failure, end, parts_took });
            }
            Err(failure) => {
                return Ok(Passed { boards: passed, files, failed: Some((test, failure)) });
            }
        }
    }
}
