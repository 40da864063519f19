//! From what was measured and what the teacher decided to a score. `docs/teachers.md` has the rule.

use jiff::civil::DateTime;

use crate::decisions::Decision;
use crate::record::{Boards, Credit, Record};
use crate::timing::Timing;

/// What the teacher declared about scores. Changing it needs no program to be judged again.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// The score for AC.
    pub points: f64,
    /// The percentage that a rejected program can earn for the boards that it gets right.
    pub right_answers: usize,
    /// What it can earn on top of that, for getting more right than a guess does.
    pub beyond_guessing: usize,
    pub due: Option<DateTime>,
    /// The percentage of the points that each late day costs.
    pub penalty: f64,
}

/// A student's score, and the steps to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// What the program earns.
    pub measured: Option<f64>,
    /// It is never a time.
    pub timing: Timing,
    /// The points that lateness took off.
    pub penalty: f64,
    pub score: Option<f64>,
}

impl Rule {
    pub const USUAL: Self =
        Self { points: 100.0, right_answers: 20, beyond_guessing: 70, due: None, penalty: 0.0 };

    /// A decided score is final, so no penalty is taken off it.
    pub fn grade(&self, record: &Record, decision: &Decision) -> Grade {
        let measured = self.earned_by(record.measured.credit);
        let by_the_download = record.origin.timing.against(self.due);
        let timing = decision.days_late.map_or(by_the_download, Timing::DaysLate);
        let penalty = match (timing, measured, decision.score) {
            (Timing::DaysLate(days), Some(measured), None) => {
                to_hundredths(self.points * self.penalty * f64::from(days) / 100.0).min(measured)
            }
            _ => 0.0,
        };
        let earned =
            measured.map(|it| if penalty > 0.0 { to_hundredths(it - penalty) } else { it });
        Grade { measured, timing, penalty, score: decision.score.or(earned) }
    }

    /// Before any penalty.
    pub fn earned_by(&self, credit: Credit) -> Option<f64> {
        match credit {
            Credit::None => None,
            Credit::Counted(boards) => Some(self.points_for(boards)),
            Credit::Written { score, points: None, .. } => score,
            Credit::Written { score, points: Some(points), .. } => {
                score.map(|score| to_hundredths(score * self.points / points))
            }
        }
    }

    pub fn points_for(&self, boards: Boards) -> f64 {
        if boards.is_accepted {
            return self.points;
        }
        let percent = self.for_right_answers(boards) + self.for_those_beyond_guessing(boards);
        (self.points * percent as f64).round() / 100.0
    }

    /// In per cent.
    pub fn for_right_answers(&self, boards: Boards) -> usize {
        share_of(self.right_answers, boards.right, boards.out_of)
    }

    /// In per cent.
    pub fn for_those_beyond_guessing(&self, boards: Boards) -> usize {
        // A teacher's own tests may be so few that a guess is right on all.
        if boards.right == boards.out_of {
            return self.beyond_guessing;
        }
        let beyond = boards.right.saturating_sub(boards.by_guessing);
        share_of(self.beyond_guessing, beyond, boards.out_of - boards.by_guessing)
    }
}

/// To the nearest whole number.
fn share_of(percent: usize, part: usize, whole: usize) -> usize {
    (percent * part + whole / 2) / whole.max(1)
}

pub fn to_hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
