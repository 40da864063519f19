//! Every file under `fixtures/submissions` gets the verdict that its folder is named for.
//! Comments at its top say more:
//!
//! - `// expect: TEXT`: the report must hold this text, where `\n` is a line end.
//! - `// flags: FLAGS`: options for `judge`.
//! - `// needs the sweep`: only such a program is given the sweep.
//! - `// built by the judge`: the judge is given this C source, and not a compiled program.

use std::path::{Path, PathBuf};

use crate::system::{assert_nothing_left, compile};
use crate::tools::is_installed;
use crate::{firenet, root, stdout};

#[test]
fn the_fixtures_in_c_that_need_no_sweep_get_their_verdicts() {
    let mut fixtures = Fixture::all();
    fixtures.retain(Fixture::is_quick);
    // They are judged all at once, since some only sleep.
    std::thread::scope(|scope| {
        for fixture in &fixtures {
            scope.spawn(|| {
                let folder = tempfile::tempdir().unwrap();
                if fixture.source.contains("// built by the judge") {
                    fixture.check(&fixture.path);
                } else {
                    fixture.check(&compile(&fixture.path, folder.path()));
                }
            });
        }
    });
}

#[test]
#[ignore = "slow, so left to CI"]
fn the_other_fixtures_get_their_verdicts_when_the_judge_builds_them() {
    have_the_judge_build(|fixture| !fixture.is_quick() && !fixture.needs_the_sweep());
}

pub fn have_the_judge_build(is_wanted: fn(&Fixture) -> bool) {
    for fixture in Fixture::all().iter().filter(|fixture| is_wanted(fixture)) {
        let can_be_built = match fixture.extension() {
            "cpp" => is_installed("g++"),
            "py" => is_installed("python3"),
            "java" => is_installed("javac"),
            "js" => is_installed("node"),
            "go" => is_installed("go"),
            _ => true,
        };
        if can_be_built {
            fixture.check(&fixture.path);
        }
    }
}

pub struct Fixture {
    path: PathBuf,
    verdict: &'static str,
    source: String,
}

impl Fixture {
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for verdict in ["AC", "WA", "PE", "TLE", "MLE", "RE", "OLE", "CE"] {
            for file in root().join("fixtures/submissions").join(verdict).read_dir().unwrap() {
                let path = file.unwrap().path();
                let source = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
                all.push(Self { path, verdict, source });
            }
            assert!(
                all.iter().any(|it| it.verdict == verdict && it.extension() == "c"),
                "{verdict}"
            );
        }
        all
    }

    fn is_quick(&self) -> bool {
        self.extension() == "c" && !self.needs_the_sweep()
    }

    pub fn needs_the_sweep(&self) -> bool {
        self.source.contains("// needs the sweep")
    }

    fn extension(&self) -> &str {
        self.path.extension().unwrap().to_str().unwrap()
    }

    /// What follows `key` in each comment that begins with it.
    fn comments(&self, key: &str) -> impl Iterator<Item = &str> {
        let comments = self.source.lines().map(|line| line.trim_start_matches(['/', '#', ' ']));
        comments.filter_map(move |comment| comment.strip_prefix(key))
    }

    /// `submission` is the fixture itself, or what was compiled from it.
    fn check(&self, submission: &Path) {
        let flags: String = self.comments("flags: ").collect();
        let no_sweep = if self.needs_the_sweep() { "" } else { "--budget 0" };
        let temporary = tempfile::tempdir().unwrap();
        let mut judge = firenet(&format!("judge {no_sweep} {flags}"));
        judge.arg(submission).env("TMPDIR", temporary.path()).env("RUST_BACKTRACE", "1");
        let ended = judge.assert().append_context("fixture", self.path.display().to_string());

        let report = stdout(&ended);
        let start = format!("{}: ", submission.display());
        assert!(report.starts_with(&format!("{start}{} ", self.verdict)), "{ended}");
        assert_eq!(report.lines().filter(|line| line.starts_with(&start)).count(), 1, "{ended}");
        for expected in self.comments("expect: ") {
            let is_there = report.contains(&expected.replace("\\n", "\n"));
            let is_there_wrapped = report.replace('\n', " ").contains(expected);
            assert!(is_there || is_there_wrapped, "no `{expected}` in: {ended}");
        }
        assert!(report.lines().count() <= 40 && report.len() < 4000, "{ended}");
        assert!(!report.contains('\x1b'), "{ended}");
        ended.code(if self.verdict == "AC" { 0 } else { 1 });
        assert_nothing_left(temporary.path());
    }
}
