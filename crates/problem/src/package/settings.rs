//! The files that give a package its name, its limits and its way to check answers.

use firenet_parser::Answers;
use uuid::Uuid;

use super::options::{PackageOptions, Spec};
use crate::named_file::NamedFile;

/// `others` are the rest of the package.
pub fn files(options: &PackageOptions<'_>, others: &[NamedFile]) -> Vec<NamedFile> {
    let title = options.format.problem;
    let seconds = options.time_limit.as_secs_f64();
    let common = format!("name: {title}\nuuid: {}\n", uuid(others));
    let limits = format!("limits:\n  memory: {}\n", options.memory_mib);
    // DOMjudge takes the limit on time from this file, whatever the version.
    let for_domjudge = NamedFile::new("domjudge-problem.ini", format!("timelimit = {seconds}\n"));
    match options.spec {
        Spec::Legacy => {
            let has_a_validator = options.format.answers == Answers::Placement;
            let validation =
                if has_a_validator { "custom" } else { "default\nvalidator_flags: case_sensitive" };
            vec![
                NamedFile::new(
                    "problem.yaml",
                    format!("{common}validation: {validation}\n{limits}"),
                ),
                // This version has no limit on time of its own.
                NamedFile::new(".timelimit", format!("{seconds}\n")),
                for_domjudge,
            ]
        }
        Spec::V2025_09 => {
            let version = "problem_format_version: 2025-09\n";
            let mut problem = format!("{version}{common}{limits}  time_limit: {seconds:?}\n");
            // The limit must be a multiple of the resolution, which is otherwise a second.
            if seconds.fract() != 0.0 {
                problem += &format!("  time_resolution: {seconds:?}\n");
            }
            let mut files = vec![NamedFile::new("problem.yaml", problem)];
            // BAPCtools fails a folder that has this file.
            files.extend(options.is_zip.then_some(for_domjudge));
            files
        }
    }
}

/// It comes from the contents, so the same command gives the same package.
fn uuid(files: &[NamedFile]) -> Uuid {
    let contents: Vec<u8> = files.iter().flat_map(|file| &file.bytes).copied().collect();
    Uuid::new_v5(&Uuid::NAMESPACE_OID, &contents)
}
