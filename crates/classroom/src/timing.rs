//! When work was handed in, as far as anything says.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

const MINUTES_A_DAY: u64 = 24 * 60;

/// Work that is fewer days late comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    #[default]
    Unknown,
    /// By the clock of the system that took it, whose time zone no download gives.
    At(DateTime),
    /// A day that has begun counts.
    DaysLate(u32),
    /// Nothing says by how much.
    Late,
}

impl Timing {
    pub const ON_TIME: Self = Self::DaysLate(0);

    /// Turns a time into days. Work is on time until the minute of `due` is over.
    pub fn against(self, due: Option<DateTime>) -> Self {
        let Self::At(time) = self else { return self };
        let Some(due) = due else { return Self::Unknown };
        let minutes = time.duration_since(due).as_mins().max(0).unsigned_abs();
        Self::DaysLate(minutes.div_ceil(MINUTES_A_DAY) as u32)
    }

    pub fn is_late(self) -> bool {
        matches!(self, Self::Late | Self::DaysLate(1..))
    }
}
