//! What a checked build can find.

use super::remarks::Place;

/// What came of one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inspection {
    Clean,
    /// It passed a limit first. A checked build is slower and larger, so that says nothing.
    Inconclusive,
    Found(Finding),
}

/// Something undefined that a program did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub fault: Fault,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    OutOfBounds(Reach, Array),
    /// Pascal's check, which does not tell an index from a value.
    OutOfRange,
    /// With the variable, if the compiler suspected just one.
    Uninitialised(Option<String>),
    /// The judged build answers otherwise than the checked ones, which agree. Neither fill is a
    /// positive number, so this is how a maximum that was never set shows.
    DependsOnBuild,
    MissingReturn,
    NullPointer,
    /// A read or write at an address that is nothing's.
    InvalidAccess,
    /// A use of memory that was freed, or of a local that is gone.
    Dangling,
    BadFree,
    DivisionByZero,
    /// With the sum that overflowed, as the sanitizer gives it.
    Overflow(String),
    /// In the sanitizer's words.
    Other(String),
}

/// How an access left its array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// If it is not exact, it went at least so far.
    Past {
        bytes: u64,
        is_write: bool,
        is_exact: bool,
    },
    Before {
        bytes: u64,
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

/// Why there is no checked build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotChecked {
    /// The language has none, or there is no source.
    NoSuchCheck,
    /// The compiler could not make one.
    NotInstalled,
    CannotStart,
    Interrupted,
}

impl Finding {
    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        match self.fault {
            Fault::OutOfBounds(..) | Fault::OutOfRange => "out-of-bounds",
            Fault::Uninitialised(_) | Fault::DependsOnBuild => "uninitialised",
            Fault::MissingReturn => "missing-return",
            Fault::NullPointer => "null-pointer",
            Fault::InvalidAccess => "invalid-access",
            Fault::Dangling => "dangling",
            Fault::BadFree => "bad-free",
            Fault::DivisionByZero => "division-by-zero",
            Fault::Overflow(_) => "overflow",
            Fault::Other(_) => "undefined",
        }
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }
}
