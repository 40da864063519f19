//! Every file under `fixtures/submissions` gets the verdict that its folder is named for.
//! `docs/architecture.md` explains the comments at the top of such a file.

use std::path::{Path, PathBuf};

use crate::system::{assert_nothing_left, compile};
use crate::tools::is_installed;
use crate::{firenet, root, stdout};

/// The logic behind each is tested without processes. These show that real programs fit it.
const ONE_OF_EACH_VERDICT: [&str; 8] = [
    "AC/crlf-and-trailing-spaces.c",
    "WA/lowercase-walls.c",
    "PE/one-line.c",
    "TLE/spins.c",
    "MLE/runaway.c",
    "RE/exit-status.c",
    "OLE/endless-output.c",
    "CE/undeclared.c",
];

#[test]
fn a_fixture_of_each_verdict_gets_it() {
    let mut fixtures = Fixture::all();
    fixtures.retain(Fixture::is_quick);
    assert_eq!(fixtures.len(), ONE_OF_EACH_VERDICT.len());
    fixtures.iter().for_each(Fixture::check_as_marked);
}

#[test]
#[ignore = "slow, so left to CI"]
fn the_other_fixtures_get_their_verdicts() {
    for fixture in Fixture::all().iter().filter(|fixture| !fixture.is_quick()) {
        let can_be_built = match fixture.extension() {
            "cpp" => is_installed("g++"),
            "py" => is_installed("python3"),
            "java" => is_installed("javac"),
            "js" => is_installed("node"),
            "go" => is_installed("go"),
            _ => true,
        };
        if can_be_built {
            fixture.check_as_marked();
        }
    }
}

struct Fixture {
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
        }
        all
    }

    fn is_quick(&self) -> bool {
        ONE_OF_EACH_VERDICT.iter().any(|name| self.path.ends_with(name))
    }

    /// C is given to the judge compiled, unless the fixture asks otherwise.
    fn check_as_marked(&self) {
        if self.extension() != "c"
            || self.needs_the_sweep()
            || self.source.contains("// built by the judge")
        {
            return self.check(&self.path);
        }
        let folder = tempfile::tempdir().unwrap();
        self.check(&compile(&self.path, folder.path()));
    }

    fn needs_the_sweep(&self) -> bool {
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
