//! The settings that are stored with a result. If one of them changes, the work is judged again.

use std::fmt::Debug;
use std::path::Path;

use firenet_classroom::digest;
use firenet_classroom::record::Settings;
use firenet_classroom::work::is_instructions;
use firenet_judge::options::Options;
use firenet_problem::user_tests::UserTest;
use firenet_toolchains::kinds::is_skipped;
use walkdir::{DirEntry, WalkDir};

use crate::judging::Judging;

/// The key of Firenet's own version, since a new one may correct a verdict.
pub const FIRENET: &str = "firenet";

/// A folder counts by what it holds, so that it may move.
pub fn of(judging: &Judging<'_>) -> Settings {
    let settings = judging.settings(Options::new(judging.format));
    let build = settings.build;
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
        ("include", &Vec::from_iter(build.include.iter().map(|it| contents(it)))),
        ("compiler-flag", &build.compiler_flags),
        ("files", &build.files.to_string()),
        ("no-isolate", &!build.is_isolated()),
        ("starter", &build.starter.as_deref().map(contents)),
    ];
    all.into_iter().map(|(name, value)| (name.into(), format!("{value:?}"))).collect()
}

/// The digest of the teacher's files that a build can reach, through links too.
fn contents(folder: &Path) -> String {
    let counts = |entry: &DirEntry| {
        let holds = |inner: &str| entry.path().join(inner).exists();
        let is_skipped = is_skipped(&entry.file_name().to_string_lossy(), &holds);
        entry.depth() == 0 || !(is_skipped || is_instructions(entry.path()))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let files = walk.filter_entry(counts).flatten().filter(|entry| entry.file_type().is_file());
    digest::of_parts(files.flat_map(|file| {
        let name = file.path().strip_prefix(folder).unwrap_or(file.path());
        [name.to_string_lossy().into(), digest::of_file(file.path()).unwrap_or_default()]
    }))
}

fn test(file: &UserTest) -> String {
    let has_wrong_answers = [u8::from(file.disagreement.is_some())];
    digest::of_parts([&file.test.input[..], &has_wrong_answers])
}
