//! The verdicts, as online judges name them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    /// Its short name, such as `WA`.
    pub fn code(self) -> &'static str {
        self.names().0
    }

    /// Its long name, such as `wrong answer`.
    pub fn meaning(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::PresentationError => ("PE", "presentation error"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::CompileError => ("CE", "compile error"),
        }
    }
}
