//! Every file under `fixtures/submissions` gets the verdict that its folder is named for.
//!
//! Comments at the top of a file say more: `flags:` are added to the command, each `expect:` must be
//! in the report, and `trap:` is the board of `fixtures/traps.in` that it must get wrong.

use std::path::Path;
use std::process::Command;

use firenet_judge::{Build, Limits, Submission};

use crate::{PATIENCE, firenet, root, stdout};

/// The tools that `cargo test` does not require, by the extension that needs them.
const OPTIONAL: [(&str, &str); 4] =
    [("cpp", "g++"), ("py", "python3"), ("java", "javac"), ("go", "go")];

macro_rules! folders {
    ($($test:ident: $verdict:literal,)*) => {
        $(#[test] fn $test() { check_folder($verdict); })*
    };
}

folders! {
    accepted: "AC",
    wrong_answers: "WA",
    presentation_errors: "PE",
    time_limits: "TLE",
    memory_limits: "MLE",
    runtime_errors: "RE",
    output_limits: "OLE",
    compile_errors: "CE",
}

fn check_folder(verdict: &str) {
    let files = root().join("fixtures/submissions").join(verdict).read_dir().unwrap();
    let files: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| can_compile(path)).collect();
    assert!(!files.is_empty());
    files.iter().for_each(|path| check(path, verdict));
}

fn can_compile(path: &Path) -> bool {
    let needed = OPTIONAL.iter().find(|(extension, _)| path.extension().unwrap() == *extension);
    needed.is_none_or(|(_, tool)| is_installed(tool))
}

pub fn is_installed(tool: &str) -> bool {
    let is_there = Command::new(tool).arg("--version").output().is_ok();
    if !is_there {
        assert!(std::env::var_os("FIRENET_TEST_ALL_LANGUAGES").is_none(), "{tool} is missing");
        crate::say_left_out(&format!("a submission: {tool} is not installed"));
    }
    is_there
}

fn check(path: &Path, verdict: &str) {
    let source = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    let directives = |key| {
        source
            .lines()
            .filter_map(move |line| line.trim_start_matches(['/', '#', ' ']).strip_prefix(key))
    };
    // A file that expects a full sweep gets the time for it; the others need only a taste.
    let budget = match (verdict, source.contains("all 66,066"), source.contains("--budget")) {
        (.., true) => "",
        ("AC", false, _) => "--budget 0.2",
        _ if source.contains("trap: ") && !source.contains("--thorough") => "--budget 0",
        _ => "--budget 250",
    };
    let temporary = tempfile::tempdir().unwrap();
    let flags = directives("flags: ").collect::<String>();
    let run = firenet(&format!("judge {budget} {flags}"))
        .arg(path)
        .env("TMPDIR", temporary.path())
        .env("RUST_BACKTRACE", "1")
        .assert();
    let report = stdout(&run);
    assert!(report.starts_with(&format!("{}: {verdict} ", path.display())), "{run}");
    let headlines =
        report.lines().filter(|line| line.starts_with(&format!("{}: ", path.display())));
    assert_eq!(headlines.count(), 1, "{report}");
    run.code(i32::from(verdict != "AC"));
    for expected in directives("expect: ") {
        let (unwrapped, lines) = (report.replace('\n', " "), expected.replace("\\n", "\n"));
        assert!(
            report.contains(&lines) || unwrapped.contains(expected),
            "no `{expected}` in: {report}"
        );
    }
    assert!(
        report.lines().count() <= 40 && report.len() < 4000 && !report.contains('\x1b'),
        "{report}"
    );
    crate::judge::assert_nothing_left(temporary.path());

    for trap in directives("trap: ").map(|trap| trap.parse::<usize>().unwrap()) {
        let [input, right] = ["in", "ans"].map(|extension| {
            std::fs::read(root().join("fixtures/traps").with_extension(extension)).unwrap()
        });
        let built =
            firenet_judge::build(&Submission::Path(path.into()), &Default::default(), &|| false);
        let Ok(Build::Ready(program)) = built else { panic!("{} did not build", path.display()) };
        let answers =
            program.execute(&input, Limits::new(PATIENCE, 256), &|| false).unwrap().stdout;
        let on_trap =
            |answers: &[u8]| answers.split(|&byte| byte == b'\n').nth(trap - 1).map(<[u8]>::to_vec);
        let [given, right] = [&answers, &right].map(|answers| on_trap(answers).unwrap());
        assert_ne!(given, right, "{} passes its trap", path.display());
    }
}
