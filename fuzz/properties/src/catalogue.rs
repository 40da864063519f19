//! The targets by name.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::Case;
use crate::judge_targets::*;
use crate::targets::*;

/// Every target. A fuzzer must name its own type of case instead. With this list it would link
/// them all, and libFuzzer clears and scans the counters of all linked code for each case.
pub static TARGETS: [Target; 15] = [
    Target::of::<ParseBytes>("parse_bytes"),
    Target::of::<ParseNoise>("parse_noise"),
    Target::of::<ParseMemory>("parse_memory"),
    Target::of::<SolverAgreement>("solver_agreement"),
    Target::of::<SolverLaws>("solver_laws"),
    Target::of::<SolverLarge>("solver_large"),
    Target::of::<SolverSlowness>("solver_slowness"),
    Target::of::<SolverWays>("solver_ways"),
    Target::of::<CompareOutput>("compare_output"),
    Target::of::<Program>("program"),
    Target::of::<ReadSource>("read_source"),
    Target::of::<ReadReports>("read_reports"),
    Target::of::<RepairEdits>("repair_edits"),
    Target::of::<Term>("term"),
    Target::of::<FillGradebook>("fill_gradebook"),
];

/// Makes the cases of one fuzz target, for code that knows the target only by its name.
pub struct Target {
    /// Its name in `fuzz/Cargo.toml` and in `fuzz/regressions`.
    pub name: &'static str,
    /// Gives the case that a fuzzer's bytes stand for.
    pub from_fuzzer: fn(&[u8]) -> Box<dyn Case>,
    /// Reads a stored case.
    pub from_json: fn(&str) -> serde_json::Result<Box<dyn Case>>,
}

impl Target {
    const fn of<C: Case + DeserializeOwned + 'static>(name: &'static str) -> Self {
        Self {
            name,
            from_fuzzer: |bytes| Box::new(C::from_fuzzer(bytes)),
            from_json: |json| Ok(Box::new(serde_json::from_str::<C>(json)?)),
        }
    }

    /// The case in a file: a stored one if its name ends in `.json`, and else a fuzzer's input.
    pub fn case_in(&self, file: &Path) -> std::io::Result<Box<dyn Case>> {
        if file.extension().is_some_and(|extension| extension == "json") {
            return Ok((self.from_json)(&std::fs::read_to_string(file)?)?);
        }
        Ok((self.from_fuzzer)(&std::fs::read(file)?))
    }

    /// Finds a target in [`TARGETS`].
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }
}
