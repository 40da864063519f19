//! Which of a problem's limits a program gets.

use std::time::Duration;

use firenet_parser::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowed {
    /// Processor time for one file.
    pub time: Duration,
    /// In MiB.
    pub memory: u64,
    pub whose: Whose,
}

/// Where limits come from. `None` stands for Firenet's defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whose {
    /// A problem, such as `HDU 1045`.
    pub time: Option<&'static str>,
    pub memory: Option<&'static str>,
    /// The language, if that judge gives it more than others.
    pub language: Option<&'static str>,
}

/// A language that some judges give more, and how to find its time and memory.
pub type Favour = (&'static str, fn(&Limits) -> (Duration, u64));

impl Allowed {
    pub(super) fn under(limits: &Limits, favour: Option<Favour>) -> Self {
        let favour = favour.filter(|(_, of)| of(limits) != limits.native);
        let (time, memory) = favour.map_or(limits.native, |(_, of)| of(limits));
        let language = favour.map(|(language, _)| language);
        let whose = Whose { time: limits.time_from, memory: limits.memory_from, language };
        Self { time, memory, whose }
    }
}
