//! That the sweep's files share a runtime changes no verdict.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use firenet_judge::{Options, Report, Verdict, verdict_on};
use firenet_parser::Format;

use super::{build, if_installed};

fn right_program(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz/programs");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

fn report_on(name: &str, source: &str) -> Option<Report> {
    let program = if_installed(build(name, source))?;
    let options = Options { shrink_time: Duration::ZERO, ..Options::new(Format::FIRENET) };
    Some(verdict_on(&program, options).unwrap())
}

/// A right program in Java, which notes the sizes of its first boards. It gets a statement before
/// its loop and one after.
fn report_on_java(before: &str, after: &str) -> Option<Report> {
    let source = right_program("search.java")
        .replace("note = \"a note\"", "sizes = \"\"")
        .replace("Scanner in =", &format!("{before} Scanner in ="))
        .replace("best = 0;", "best = 0; if (sizes.length() < 4) sizes += n;")
        .replace("(best);\n        }", &format!("(best);\n        }} {after}"));
    report_on("Main.java", &source)
}

#[test]
#[ignore = "slow, so left to CI"]
fn files_share_a_jvm_but_no_static_field() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let before = format!(
        "if (sizes != \"\") return;
        try (java.io.Writer log = new java.io.FileWriter({:?}, true)) {{
            log.write(ProcessHandle.current().pid() + \"\\n\");
        }} catch (java.io.IOException error) {{}}",
        log.path()
    );
    let Some(report) = report_on_java(&before, "") else { return };
    assert_eq!(report.verdict(), Verdict::Accepted);
    assert_eq!(report.coverage().unwrap().small_right, 66_066);
    let log = std::fs::read_to_string(log).unwrap();
    let processes: HashSet<_> = log.lines().collect();
    assert!(4 * processes.len() < log.lines().count(), "{log}");
}

// In the two tests below, only one file of the plan has boards of just those sizes.

#[test]
#[ignore = "slow, so left to CI"]
fn java_that_fails_on_one_short_file_of_the_sweep_is_rejected() {
    // A NUL is what parts the outputs in a shared runtime.
    let after = "if (sizes.equals(\"213\")) System.out.print(\"\\0\");";
    let Some(report) = report_on_java("", after) else { return };
    assert_eq!(report.verdict(), Verdict::WrongAnswer);
}

#[test]
#[ignore = "slow, so left to CI"]
fn python_that_fails_on_one_short_file_of_the_sweep_is_rejected() {
    let noting =
        right_program("search.py").replace("    print(", "    sizes += str(n)\n    print(");
    for (ending, verdict) in
        [("print(end='\\0')", Verdict::WrongAnswer), ("exit(3)", Verdict::RuntimeError)]
    {
        let source = format!("sizes = ''\n{noting}if sizes == '213':\n    {ending}\n");
        let Some(report) = report_on("a.py", &source) else { return };
        assert_eq!(report.verdict(), verdict);
    }
}
