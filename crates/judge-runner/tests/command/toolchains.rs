//! The machine's fault is never the submission's. Scripts stand in for other machines' tools.

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::TempDir;

use crate::environment::{PRINTS_ONE, folder_of, judge_in, path_from};
use crate::shell;
use crate::system::can_isolate;
use crate::tools::say_left_out;

/// `gcc` does this, and then starts the real one with the flags in `$extra` first.
fn gcc_that(does: &str) -> String {
    format!("#!/bin/sh\n{does}\nPATH=${{PATH#*:}} exec gcc $extra \"$@\"")
}

fn judge_with_own_tools(folder: &TempDir, arguments: &str) -> Command {
    let mut judge = judge_in(folder, arguments);
    judge.env("PATH", path_from(&folder.path().join("bin")));
    judge
}

#[test]
fn a_gcc_that_is_too_old_for_a_flag_is_not_given_it() {
    let as_gcc_7 = gcc_that("case $* in *stack-clash*) echo unrecognized option >&2; exit 1; esac");
    let folder = folder_of(&[("bin/gcc", &as_gcc_7), ("a.c", PRINTS_ONE)]);
    judge_with_own_tools(&folder, "a.c").assert().success();
}

#[test]
fn a_char_holds_eof_where_the_compiler_would_make_it_unsigned() {
    let source = "#include <stdio.h>\n\
        int main() { char next; while ((next = getchar()) != EOF) {} puts(\"1\"); }";
    let folder = folder_of(&[("bin/gcc", &gcc_that("extra=-funsigned-char")), ("a.c", source)]);
    judge_with_own_tools(&folder, "a.c").assert().success();
}

#[test]
fn a_compiler_that_fails_a_right_program_gives_no_verdict() {
    let folder = folder_of(&[("a.c", PRINTS_ONE), ("broken.c", "int main( {")]);
    let gcc = folder.path().join("bin/gcc");
    std::fs::create_dir(folder.path().join("bin")).unwrap();
    for (fault, said) in [
        ("case $* in *-O2*) echo 'cc1: out of order' >&2; exit 1; esac", "cc1: out of order"),
        // What it builds cannot start.
        ("extra='-Wl,-e,abort'", "does not work here"),
    ] {
        let write = format!("printf %s \"$1\" > '{0}'; chmod +x '{0}'", gcc.display());
        Command::new("sh").args(["-c", &write, "sh", &gcc_that(fault)]).assert().success();
        for name in ["a.c", "broken.c"] {
            let names_it = contains(gcc.to_str().unwrap()).and(contains(said));
            judge_with_own_tools(&folder, name).assert().code(2).stdout("").stderr(names_it);
        }
    }
    let mut with_a_bad_flag = judge_in(&folder, "a.c --compiler-flag -fno-such-flag");
    with_a_bad_flag.assert().code(2).stderr(contains("-fno-such-flag"));
    judge_in(&folder, "broken.c").assert().code(1).stdout(contains("CE ("));
}

#[test]
fn an_isolated_interpreter_reads_its_openssl_settings_or_gives_no_verdict() {
    if !can_isolate() {
        return;
    }
    let reading = |name| format!("#!/bin/sh\ncat \"${{0%/*}}/../{name}\" && exec sh \"$1\"");
    let folder = folder_of(&[
        ("bin/as-condas-node", &reading("ssl/openssl.cnf")),
        ("bin/needs-more", &reading("ssl/key")),
        ("ssl/openssl.cnf", ""),
        ("ssl/key", ""),
        ("a.lang", "echo 1"),
    ]);
    let judge = |tool| {
        judge_with_own_tools(&folder, &format!("--isolate a.lang --run-with lang={tool}")).assert()
    };
    judge("as-condas-node").success();
    let says = contains("needs-more fails on a right program").and(contains("Permission denied"));
    judge("needs-more").code(2).stderr(says.and(contains("`--no-isolate`")));
}

#[test]
fn a_temporary_folder_that_is_noexec_is_named() {
    let folder = folder_of(&[("a.c", PRINTS_ONE), ("tmp/keep", "")]);
    let with_noexec = |command| {
        let script = format!("mount -t tmpfs -o noexec none tmp && {command}");
        let here = folder.path().display();
        shell(&format!("cd '{here}'; unshare --map-root-user --mount sh -c '{script}' \"$0\""))
    };
    if !with_noexec("true").get_output().status.success() {
        return say_left_out("mounts that `unshare` can make");
    }
    with_noexec("TMPDIR=tmp \"$0\" judge a.c").code(2).stderr(contains("`noexec`; set TMPDIR"));
}
