//! What a setter chooses about a package.

use std::time::Duration;

use firenet_parser::Format;

use crate::audit::Audit;

/// DOMjudge keeps 128 MiB of the limit for Java's stack and runtime, and gives its heap the rest.
/// With nothing left, it disables Java and Kotlin for the whole contest.
pub const LEAST_MIB_FOR_JAVA: u64 = 129;

/// This leaves Java a heap of 128 MiB there.
const ENOUGH_MIB_FOR_JAVA: u64 = 256;

/// A version of the package format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spec {
    Legacy,
    V2025_09,
}

#[derive(Clone, Copy)]
pub struct PackageOptions<'a> {
    pub format: &'static Format,
    pub spec: Spec,
    pub time_limit: Duration,
    pub memory_mib: u64,
    /// The setter's own tests, which take the place of the suite.
    pub tests: Option<&'a Audit>,
    /// For the suite.
    pub seed: u64,
    /// Whether it is to be the zip file that DOMjudge imports.
    pub is_zip: bool,
}

impl PackageOptions<'_> {
    /// The suite, under the limits of `problem`, which is the format's name or one of its aliases.
    pub fn new(format: &'static Format, problem: &str) -> Self {
        let limits = format.limits_as(problem);
        let (time_limit, _) = limits.native;
        let memory_mib = memory_for_every_language(&limits);
        Self {
            format,
            spec: Spec::Legacy,
            time_limit,
            memory_mib,
            tests: None,
            seed: 1,
            is_zip: false,
        }
    }
}

/// A package has one limit, whatever the language.
fn memory_for_every_language(limits: &firenet_parser::Limits) -> u64 {
    let (_, native_mib) = limits.native;
    let (_, java_mib) = limits.java;
    native_mib.max(java_mib).max(ENOUGH_MIB_FOR_JAVA)
}
