//! The properties that are fuzzed, as `docs/fuzzing.md` lists them.
//!
//! Each [`Target`] draws a [`Case`] from a fuzzer's bytes, and then checks it. Only the case is ever
//! stored, so drawing may change freely.

mod boards;
mod canvas;
mod case;
mod choices;
mod compare_output;
#[path = "../../../crates/parser/tests/parser/every_way.rs"]
mod every_way;
mod layers;
mod parse_bytes;
mod parse_memory;
mod parse_noise;
mod reading;
mod settings;
mod shrinker;
mod slowness;
mod solver;

use choices::Choices;

pub use boards::written;
pub use case::Case;
pub use layers::LAYER_BYTES;
pub use slowness::share_of_allowed_work;

/// A property, and a way to come by cases for it.
pub struct Target {
    /// Its name in `fuzz/Cargo.toml` and in `fuzz/regressions`.
    pub name: &'static str,
    draw: fn(&mut Choices<'_>) -> Case,
    /// Panics if the case breaks the property.
    pub check: fn(&Case),
}

/// The reader, on any bytes.
pub const PARSE_BYTES: Target =
    Target { name: "parse_bytes", draw: parse_bytes::draw, check: parse_bytes::check };
/// The reader, on boards as people write them.
pub const PARSE_NOISE: Target =
    Target { name: "parse_noise", draw: parse_noise::draw, check: parse_noise::check };
/// The reader's memory, on long inputs.
pub const PARSE_MEMORY: Target =
    Target { name: "parse_memory", draw: parse_memory::draw, check: parse_memory::check };
/// The engines, against each other.
pub const SOLVER_AGREEMENT: Target = Target {
    name: "solver_agreement",
    draw: solver::draw_agreement,
    check: solver::check_agreement,
};
/// The answers to related boards.
pub const SOLVER_LAWS: Target =
    Target { name: "solver_laws", draw: solver::draw_laws, check: solver::check_laws };
/// The proofs of large boards.
pub const SOLVER_LARGE: Target =
    Target { name: "solver_large", draw: solver::draw_large, check: solver::check_large };
/// The engine's work for each cell.
pub const SOLVER_SLOWNESS: Target =
    Target { name: "solver_slowness", draw: slowness::draw, check: slowness::check };
/// The judge's comparison.
pub const COMPARE_OUTPUT: Target =
    Target { name: "compare_output", draw: compare_output::draw, check: compare_output::check };
/// The judge's shrinker.
pub const SHRINKER: Target =
    Target { name: "shrinker", draw: shrinker::draw, check: shrinker::check };

/// Every target. A fuzzer must not use this, as it would then link them all, and libFuzzer clears
/// and scans the counters of all linked code for each case.
pub static TARGETS: [Target; 9] = [
    PARSE_BYTES,
    PARSE_NOISE,
    PARSE_MEMORY,
    SOLVER_AGREEMENT,
    SOLVER_LAWS,
    SOLVER_LARGE,
    SOLVER_SLOWNESS,
    COMPARE_OUTPUT,
    SHRINKER,
];

impl Target {
    /// # Panics
    /// If there is none of that name.
    pub fn named(name: &str) -> &'static Self {
        let target = TARGETS.iter().find(|target| target.name == name);
        target.unwrap_or_else(|| panic!("there is no target `{name}`"))
    }

    /// The case that a fuzzer's bytes stand for.
    pub fn draw(&self, bytes: &[u8]) -> Case {
        (self.draw)(&mut Choices::new(bytes))
    }

    /// Draws a case and checks it.
    pub fn run(&self, bytes: &[u8]) {
        (self.check)(&self.draw(bytes));
    }
}
