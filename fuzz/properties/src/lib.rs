//! The properties that are fuzzed. Each is one function of bytes that panics if the property
//! fails, and its message holds an input file for `firenet`. A fuzz target and the replay test
//! both call it.

mod boards;
mod case;
#[path = "../../../crates/parser/tests/parser/every_way.rs"]
mod every_way;
mod judge;
mod noise;
mod parser;
mod solver;

use arbitrary::{Result, Unstructured};

use case::{Case, reproduction};

pub use parser::parse_bytes;

/// Panics if the bytes describe a case that breaks it.
pub type Property = fn(&[u8]);

/// Every target, by name.
pub const TARGETS: [(&str, Property); 6] = [
    ("parse_bytes", parse_bytes),
    ("parse_noise", parse_noise),
    ("solver_agreement", solver_agreement),
    ("solver_laws", solver_laws),
    ("compare_output", compare_output),
    ("shrinker", shrinker),
];

/// Boards written with harmless noise come back, and with one harmful edit an error does.
pub fn parse_noise(data: &[u8]) {
    with_choices(data, noise::check);
}

/// Every engine and setting gives the same count, and the checks accept its proof.
pub fn solver_agreement(data: &[u8]) {
    with_choices(data, solver::agreement);
}

/// Answers behave as they must when a board is turned, joined to another, or changed in one cell.
pub fn solver_laws(data: &[u8]) {
    with_choices(data, solver::laws);
}

/// Each kind of change to a right output gets the verdict that it should.
pub fn compare_output(data: &[u8]) {
    with_choices(data, judge::comparison);
}

/// Against made-up faulty programs, the shrunk input fails and is as small as is claimed.
pub fn shrinker(data: &[u8]) {
    with_choices(data, judge::shrinking);
}

fn with_choices(data: &[u8], check: fn(&mut Unstructured<'_>) -> Result<()>) {
    check(&mut Unstructured::new(data)).expect("choices fall back to a default when bytes run out");
}
