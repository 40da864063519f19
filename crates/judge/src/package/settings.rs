//! The files that give a package its name, its limits and its way to check answers.

use std::hash::{DefaultHasher, Hash, Hasher};

use firenet_parser::{Answers, Limits};

use super::{PackageOptions, Spec};
use crate::cases::NamedFile;

/// DOMjudge keeps 128 MiB of the limit for Java's stack and runtime, and gives its heap the rest.
/// With nothing left, it disables Java and Kotlin for the whole contest.
pub const LEAST_MIB_FOR_JAVA: u64 = 129;

/// This leaves Java a heap of 128 MiB there.
const ENOUGH_MIB_FOR_JAVA: u64 = 256;

/// A package has one limit, whatever the language.
pub fn memory_for_every_language(limits: &Limits) -> u64 {
    let (_, native_mib) = limits.native;
    let (_, java_mib) = limits.java;
    native_mib.max(java_mib).max(ENOUGH_MIB_FOR_JAVA)
}

/// `others` are the rest of the package.
pub fn files(options: &PackageOptions<'_>, others: &[NamedFile]) -> Vec<NamedFile> {
    let title = options.format.problem;
    let seconds = options.time_limit.as_secs_f64();
    let has_a_validator = options.format.answers == Answers::Placement;
    let common = format!("name: {title}\nuuid: {}\n", uuid(others));
    let limits = format!("limits:\n  memory: {}\n", options.memory_mib);
    match options.spec {
        Spec::Legacy => {
            let validation =
                if has_a_validator { "custom" } else { "default\nvalidator_flags: case_sensitive" };
            vec![
                NamedFile::new(
                    "problem.yaml",
                    format!("{common}validation: {validation}\n{limits}"),
                ),
                // This version has no limit on time. DOMjudge reads it from either of these, and
                // `zip p.zip *` would leave the first out.
                NamedFile::new(".timelimit", format!("{seconds}\n")),
                NamedFile::new("domjudge-problem.ini", format!("timelimit = {seconds}\n")),
            ]
        }
        Spec::V2025_09 => {
            let version = "problem_format_version: 2025-09\n";
            let problem = format!("{version}{common}{limits}  time_limit: {seconds:?}\n");
            let mut files = vec![NamedFile::new("problem.yaml", problem)];
            if !has_a_validator {
                for group in ["sample", "secret"] {
                    let arguments = "output_validator_args: [case_sensitive]\n";
                    files.push(NamedFile::new(format!("data/{group}/test_group.yaml"), arguments));
                }
            }
            files
        }
    }
}

/// It comes from the contents, so the same command gives the same package.
fn uuid(files: &[NamedFile]) -> String {
    let mut hasher = DefaultHasher::new();
    let mut digits = String::new();
    while digits.len() < 32 {
        files.iter().for_each(|file| file.bytes.hash(&mut hasher));
        digits += &format!("{:016x}", hasher.finish());
    }
    // The two 8s mark a UUID that was made in a way of one's own.
    let [first, second, third, fourth, last] =
        [0..8, 8..12, 12..15, 15..18, 18..30].map(|part| &digits[part]);
    format!("{first}-{second}-8{third}-8{fourth}-{last}")
}
