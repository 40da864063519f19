//! The files that give a package its name, its limits and its way to check answers.

use firenet_parser::Answers;
use uuid::Uuid;

use super::options::{PackageOptions, Spec};
use crate::named_file::NamedFile;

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
fn uuid(files: &[NamedFile]) -> Uuid {
    let contents: Vec<u8> = files.iter().flat_map(|file| &file.bytes).copied().collect();
    Uuid::new_v5(&Uuid::NAMESPACE_OID, &contents)
}
