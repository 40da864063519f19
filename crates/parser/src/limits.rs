//! The time and the memory that the judges give a submission.

use std::time::Duration;

/// What a submission may use on one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Processor time and MiB of memory.
    pub native: (Duration, u64),
    /// The same for Java.
    pub java: (Duration, u64),
    /// The same for Python.
    pub python: (Duration, u64),
    /// Whether these come from the statement, rather than being Firenet's defaults.
    pub stated: bool,
    /// The problem whose limit on time this is, such as `HDU 1045`. `None` for Firenet's default.
    pub time_from: Option<&'static str>,
    /// The problem whose limit on memory this is. `None` for Firenet's default.
    pub memory_from: Option<&'static str>,
}

impl Limits {
    /// For a problem whose own limits are not known.
    pub(crate) const DEFAULT: Self = {
        let allowed = (Duration::from_secs(2), 256);
        Self {
            native: allowed,
            java: allowed,
            python: allowed,
            stated: false,
            time_from: None,
            memory_from: None,
        }
    };

    /// The limits in a problem's statement, for every language alike.
    pub(crate) const fn stated_by(problem: &'static str, time: Duration, mib: u64) -> Self {
        Self {
            native: (time, mib),
            java: (time, mib),
            python: (time, mib),
            stated: true,
            time_from: Some(problem),
            memory_from: Some(problem),
        }
    }

    /// HDU states separate limits for Java, the same for HDU 1045 and HDU 5093.
    pub(crate) const fn on_hdu(self) -> Self {
        Self { java: (Duration::from_secs(2), 64), ..self }
    }

    /// BOJ gives Java and Python more, by a formula for each.
    pub(crate) const fn on_boj(self) -> Self {
        let (time, mib) = self.native;
        let java = (Duration::from_secs(2 * time.as_secs() + 1), 2 * mib + 16);
        let python = (Duration::from_secs(3 * time.as_secs() + 2), 2 * mib + 32);
        Self { java, python, ..self }
    }
}
