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

/// Every target.
pub static TARGETS: [Target; 9] = [
    Target { name: "parse_bytes", draw: parse_bytes::draw, check: parse_bytes::check },
    Target { name: "parse_noise", draw: parse_noise::draw, check: parse_noise::check },
    Target { name: "parse_memory", draw: parse_memory::draw, check: parse_memory::check },
    Target {
        name: "solver_agreement",
        draw: solver::draw_agreement,
        check: solver::check_agreement,
    },
    Target { name: "solver_laws", draw: solver::draw_laws, check: solver::check_laws },
    Target { name: "solver_large", draw: solver::draw_large, check: solver::check_large },
    Target { name: "solver_slowness", draw: slowness::draw, check: slowness::check },
    Target { name: "compare_output", draw: compare_output::draw, check: compare_output::check },
    Target { name: "shrinker", draw: shrinker::draw, check: shrinker::check },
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
