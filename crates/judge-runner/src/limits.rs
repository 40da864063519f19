//! Which of a problem's limits a program has.

use std::time::Duration;

use firenet_parser::Format;
use firenet_toolchains::program::Program;
use firenet_toolchains::runtime::LimitsFor;

/// What a problem allows a program.
pub struct StatedLimits {
    pub time: Duration,
    pub memory_mib: u64,
    pub source: LimitSource,
}

/// Where limits come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitSource {
    /// A problem, such as `HDU 1045`. `None` stands for Firenet's default.
    pub time: Option<&'static str>,
    /// The same for the memory.
    pub memory: Option<&'static str>,
    /// The language, if that judge gives it more than others.
    pub language: Option<&'static str>,
}

/// `problem` is the format's name, or one of its aliases.
pub fn stated_limits(program: &Program, format: &Format, problem: &str) -> StatedLimits {
    let stated = format.limits_as(problem);
    let (language, own) = match program.limits_for() {
        LimitsFor::Native => (None, stated.native),
        LimitsFor::Java => (Some("Java"), stated.java),
        LimitsFor::Python => (Some("Python"), stated.python),
    };
    let source = LimitSource {
        time: stated.time_from,
        memory: stated.memory_from,
        language: language.filter(|_| own != stated.native),
    };
    let (time, memory_mib) = own;
    StatedLimits { time, memory_mib, source }
}
