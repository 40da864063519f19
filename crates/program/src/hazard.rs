//! What a checking build can find.

use std::time::Duration;

use crate::place::Place;

/// A check of one input.
pub struct Checked {
    pub check: Check,
    /// The own time of all the executions that it took.
    pub time: Duration,
    /// Whether variables that were never set were looked for, which takes GCC 12 or Clang.
    pub includes_uninitialised: bool,
}

/// What came of one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    Clean,
    /// It exceeded a limit first. A checking build is slower and larger, so that says nothing.
    Inconclusive,
    Found(Hazard),
}

/// Something undefined that a program did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hazard {
    pub kind: HazardKind,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HazardKind {
    OutOfBounds(Reach, Array),
    /// Pascal's check, which does not tell an index from a value.
    OutOfRange,
    /// With the variable, if the compiler suspected just one.
    Uninitialised(Option<String>),
    /// The two checking builds agree, and the judged build answers otherwise. A running maximum
    /// that was never set shows in this way, since neither checking build fills it with a positive
    /// number.
    DependsOnBuild,
    MissingReturn,
    NullPointer,
    /// A read or write at an address that belongs to no object.
    InvalidAccess,
    /// A use of memory that was freed, or of a local that is gone.
    Dangling,
    BadFree,
    DivisionByZero,
    /// With the sum that overflowed, as the sanitizer gives it.
    Overflow(String),
    /// A condition of the C++ library's that does not hold.
    LibraryAssertion(String),
    /// In the sanitizer's words.
    Other(String),
}

/// How an access left its array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    PastTheEnd {
        is_write: bool,
    },
    BeforeTheStart {
        is_write: bool,
    },
    /// It is not known which array was meant.
    Outside {
        is_write: bool,
    },
    Index(i64),
    /// An element of an empty container.
    Empty,
    Unknown,
}

/// What is known of an array or a container.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Array {
    pub name: Option<String>,
    /// In elements beside [`Reach::Index`], and otherwise in bytes.
    pub size: Option<u64>,
}

/// Why there is no checking build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotChecked {
    /// The language has none, or there is no source.
    NoSuchCheck,
    /// The compiler could not make one.
    NotInstalled,
    /// The sanitizers are used only on Linux.
    NotOnThisSystem,
    CannotStart,
    Interrupted,
}

impl Hazard {
    /// The name of its kind in JSON.
    pub fn name(&self) -> &'static str {
        match self.kind {
            HazardKind::OutOfBounds(..) | HazardKind::OutOfRange => "out-of-bounds",
            HazardKind::Uninitialised(_) | HazardKind::DependsOnBuild => "uninitialised",
            HazardKind::MissingReturn => "missing-return",
            HazardKind::NullPointer => "null-pointer",
            HazardKind::InvalidAccess => "invalid-access",
            HazardKind::Dangling => "dangling",
            HazardKind::BadFree => "bad-free",
            HazardKind::DivisionByZero => "division-by-zero",
            HazardKind::Overflow(_) => "overflow",
            HazardKind::LibraryAssertion(_) | HazardKind::Other(_) => "undefined",
        }
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }
}
