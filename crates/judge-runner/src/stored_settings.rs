//! The settings that are stored with a result. If one of them changes, the work is judged again.

use std::fmt::Debug;
use std::path::PathBuf;

use firenet_classroom::digest;
use firenet_classroom::record::Settings;
use firenet_classroom::work::Work;
use firenet_judge::options::Options;
use firenet_problem::user_tests::UserTest;

use crate::file_kinds::FileKinds;
use crate::judging::Judging;

/// The key of Firenet's own version, since a new one may correct a verdict.
pub const FIRENET: &str = "firenet";

/// A folder counts by what it holds, so that it may move.
pub fn of(judging: &Judging<'_>) -> Settings {
    let settings = judging.settings(Options::new(judging.format));
    let build = settings.build;
    let contents = |folder: &PathBuf| {
        Some(Work::at_path(folder, &FileKinds { build, starter: None }).ok()?.digest)
    };
    let tests = settings.options.tests.map(|tests| digest::of_parts(tests.iter().map(test)));
    let all: [(&str, &dyn Debug); 15] = [
        (FIRENET, &env!("CARGO_PKG_VERSION")),
        ("format", &settings.problem.to_lowercase()),
        ("tests", &tests),
        ("time-limit", &settings.time_limit),
        ("memory-limit", &settings.memory_limit),
        ("budget", &settings.options.budget),
        ("thorough", &settings.options.is_thorough),
        ("repair", &settings.repairs),
        ("entry", &build.entry),
        ("run-with", &build.run_with),
        ("include", &Vec::from_iter(build.include.iter().map(contents))),
        ("compiler-flag", &build.compiler_flags),
        ("files", &build.files.to_string()),
        ("no-isolate", &!build.is_isolated()),
        ("starter", &build.starter.as_ref().and_then(contents)),
    ];
    all.into_iter().map(|(name, value)| (name.into(), format!("{value:?}"))).collect()
}

fn test(file: &UserTest) -> String {
    let has_wrong_answers = [u8::from(file.disagreement.is_some())];
    digest::of_parts([&file.test.input[..], &has_wrong_answers])
}
