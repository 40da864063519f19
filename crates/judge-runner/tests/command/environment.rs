//! A verdict is the same whatever the judge was started with.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::TempDir;

use crate::system::can_isolate;
use crate::tools::is_installed;
use crate::{firenet, json_of, shell, unchecked};

/// A folder with these files, all executable, and `one.in`, whose answer is 1. C is [`unchecked`].
pub fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = crate::folder_of(&[("one.in", b"1\n.\n0\n"), ("one.ans", b"1\n")]);
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, if name.ends_with(".c") { unchecked(text) } else { text.to_string() })
            .unwrap();
        let executable = PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(folder.path().join(name), executable).unwrap();
    }
    folder
}

pub fn judge_in(folder: &TempDir, arguments: &str) -> Command {
    let mut command = firenet(&format!("judge --tests one.in --budget 0 {arguments}"));
    command.current_dir(folder);
    command
}

fn isolate_if_possible() -> &'static str {
    if can_isolate() { "--isolate" } else { "" }
}

pub fn path_from(first: &Path) -> String {
    format!("{}:{}", first.display(), std::env::var("PATH").unwrap())
}

pub const PRINTS_ONE: &str = "#include <stdio.h>\nint main() { puts(\"1\"); }";

#[test]
fn a_submission_gets_only_the_stated_variables() {
    let source = "#include <stdio.h>
        int main(int count, char **words, char **variables) {
            while (*variables) printf(\"%s \", *variables++);
        }";
    let folder = folder_of(&[("a.c", source), ("bad/stdio.h", "#error the user's own")]);
    for flag in ["", isolate_if_possible()] {
        let mut judge = judge_in(&folder, &format!("a.c --json {flag}"));
        judge
            .env("CPATH", folder.path().join("bad"))
            .env("LC_ALL", "de_DE")
            .env("MALLOC_PERTURB_", "1");
        let line = json_of(&judge.assert().code(1));
        let variables = line["counterexample"]["actual"].as_str().unwrap();
        let names = variables.split_whitespace().filter_map(|variable| variable.split('=').next());
        assert_eq!(Vec::from_iter(names), ["HOME", "LANG", "LC_ALL", "PATH", "TMPDIR"]);
        assert!(variables.contains("LC_ALL=C.UTF-8 "), "{variables}");
    }
}

#[test]
fn a_command_keeps_the_users_variables_and_an_executable_those_of_toolchains() {
    let folder = folder_of(&[("run.sh", "#!/bin/sh\necho $PYENV_VERSION$OWN")]);
    judge_in(&folder, "-- sh run.sh")
        .env_remove("PYENV_VERSION")
        .env("OWN", "1")
        .assert()
        .success();
    judge_in(&folder, "run.sh").env("PYENV_VERSION", "1").env("OWN", "2").assert().success();
}

#[test]
#[ignore = "slow, so left to CI"]
fn python_keeps_its_module_path_and_takes_no_setting_or_startup_file() {
    if !is_installed("python3") {
        return;
    }
    let source = "import own, sys\nassert own.one == 2 or sys.flags.hash_randomization\nprint(1)";
    let folder = folder_of(&[("a.py", source), ("modules/own.py", "one = 1")]);
    let mut judge = judge_in(&folder, "a.py");
    judge.env("PYTHONPATH", folder.path().join("modules"));
    judge.env("PYTHONOPTIMIZE", "1").env("FORCE_COLOR", "1").env("NO_COLOR", "1");
    judge.assert().code(1).stdout(contains("RE (").and(contains("a.py:2:")));

    let never = "raise SystemExit(3)";
    let folder = folder_of(&[
        ("net/main.py", "print(1)"),
        ("net/random.py", never),
        ("net/sitecustomize.py", never),
        ("net/usercustomize.py", never),
    ]);
    // As pyenv's does, this installation imports a module as it starts.
    let base = folder.path().join("base");
    let install = "import os, site; folder = site.getusersitepackages(); os.makedirs(folder)\n\
        print('import random', file=open(folder + '/own.pth', 'w'))";
    Command::new("python3").args(["-c", install]).env("PYTHONUSERBASE", &base).assert().success();
    judge_in(&folder, "net").env("PYTHONUSERBASE", &base).assert().success();
}

#[test]
#[ignore = "slow, so left to CI"]
fn java_has_its_own_heap_and_locale() {
    if !is_installed("javac") {
        return;
    }
    let source = "public class 消防 { public static void main(String[] words) throws Exception {
        java.io.File.createTempFile(\"own\", \"\");
        System.out.printf(\"%d%n\", new int[Integer.getInteger(\"more\", 1)].length);
    } }";
    let folder = folder_of(&[("a.java", source)]);
    let mut judge = judge_in(&folder, &format!("{} a.java", isolate_if_possible()));
    judge.env("LC_ALL", "C").assert().success();
    let mut judge = judge_in(&folder, "a.java");
    judge.env("LC_ALL", "C").env("_JAVA_OPTIONS", "-Xms256m").env("JAVA_TOOL_OPTIONS", "-Dmore=2");
    judge.assert().success();
    let heap = "public class Main { public static void main(String[] words) {
        System.out.println(new int[25000000].length / 25000000);
    } }";
    let folder = folder_of(&[("a.java", heap)]);
    judge_in(&folder, "a.java").env("_JAVA_OPTIONS", "-Xmx512m").assert().stdout(contains("MLE ("));
}

#[test]
fn a_compilers_own_hardening_is_turned_off() {
    let as_on_ubuntu = "#!/bin/sh\nPATH=${PATH#*:}\nexec gcc -D_FORTIFY_SOURCE=2 \
        -fstack-clash-protection -fstack-protector-strong \"$@\"";
    let source = r#"#include <stdio.h>
        #if defined _FORTIFY_SOURCE || defined __SSP_STRONG__
        #error
        #endif
        int main() { volatile char large[100 << 20]; large[0] = 1; printf("%d\n", large[0]); }"#;
    let folder = folder_of(&[("bin/gcc", as_on_ubuntu), ("a.c", source)]);
    judge_in(&folder, "a.c").env("PATH", path_from(&folder.path().join("bin"))).assert().success();
}

#[test]
#[ignore = "slow, so left to CI"]
fn a_cargo_project_builds_wherever_temporary_files_go() {
    let folder = folder_of(&[
        ("Cargo.toml", "[workspace]"),
        (".cargo/config.toml", "build.rustflags = ['--no-such-flag']"),
        ("net \"1\"/Cargo.toml", "[package]\nname = 'net'\nversion = '0.1.0'"),
        ("net \"1\"/src/main.rs", "fn main() { println!(\"1\") }"),
        ("real \"tmp\"/keep", ""),
    ]);
    std::os::unix::fs::symlink("real \"tmp\"", folder.path().join("linked")).unwrap();
    judge_in(&folder, "").arg("net \"1\"").env("TMPDIR", "./linked/../linked").assert().success();
}

#[test]
fn a_temporary_folder_that_is_missing_is_named() {
    let folder = folder_of(&[]);
    let mut judge = judge_in(&folder, "-- echo 1");
    judge.env("TMPDIR", "nowhere").assert().code(2).stderr(contains("folder in nowhere"));
}

#[test]
fn ignored_and_blocked_signals_and_soft_limits_are_not_inherited() {
    let judge = r#""$0" judge --tests fixtures/sample.in --budget 0 -- sh -c"#;
    shell(&format!(r#"env --ignore-signal=CHLD {judge} 'exec $0' "$0""#)).success();
    for how in ["--ignore-signal=ALRM", "--block-signal=ALRM"] {
        shell(&format!(r#"env {how} {judge} 'kill -ALRM $$; exec $0' "$0""#))
            .stdout(contains("killed by SIGALRM"));
    }
    let is_as_high_as_may_be = r#"[ $(ulimit -Sv) = $(ulimit -Hv) ] && exec $0"#;
    shell(&format!(r#"ulimit -Sv 4000000; {judge} '{is_as_high_as_may_be}' "$0""#)).success();
}

#[test]
fn a_dot_is_a_folder_only_where_an_interpreter_looks_for_code() {
    let script = r#"[ "$*" = "--open . .. / --wall X" ] && echo 1"#;
    // It stands in for Python, and wants the folder that it is to execute by its whole path.
    let python = r#"#!/bin/sh
    case $* in /*"/__main__.py . --open ." | "-X utf8 /"*) echo 1; esac"#;
    let folder =
        folder_of(&[("a.sh", script), ("X/a", ""), ("__main__.py", ""), ("bin/python3", python)]);
    judge_in(&folder, "-- sh a.sh --open . .. / --wall X").assert().success();
    for command in ["-- python3 __main__.py . --open .", "-- env python3 -X utf8 ."] {
        judge_in(&folder, command)
            .env("PATH", path_from(&folder.path().join("bin")))
            .assert()
            .success();
    }
}

#[test]
fn a_launcher_with_nothing_behind_it_gets_no_verdict() {
    let shim = "#!/bin/sh\necho 'pyenv: no such version' >&2; exit 127";
    let folder = folder_of(&[
        ("bin/python2", shim),
        ("bin/gcc", shim),
        ("a.c", PRINTS_ONE),
        ("script", "#!/usr/bin/env no-such-interpreter"),
        ("reads.sh", "#!/bin/sh\nread size; exit 127"),
        ("exits.c", "int main() { return 127; }"),
    ]);
    for arguments in ["-- python2 a.py", "a.c"] {
        let mut judge = judge_in(&folder, arguments);
        judge.env("PATH", path_from(&folder.path().join("bin")));
        judge.assert().code(2).stdout("").stderr(contains("pyenv: no such version"));
    }
    judge_in(&folder, "script").assert().code(2).stderr(contains("no-such-interpreter"));
    for program in ["reads.sh", "exits.c"] {
        judge_in(&folder, program).assert().code(1).stdout(contains("status 127"));
    }
}

#[test]
fn a_recursion_that_the_shells_own_limit_stops_gets_no_verdict() {
    let source =
        "int down(int n) { volatile char pad[999]; pad[0] = 1; return down(n + 1) + pad[0]; }
        int main() { return down(0); }";
    let folder = crate::folder_of(&[("deep.c", source.as_bytes()), ("exits.sh", b"exit 3")]);
    let judge = |what| {
        shell(&format!(
            "cd '{}'; ulimit -s 8192; $0 judge --jobs 1 {what}",
            folder.path().display()
        ))
    };
    judge("deep.c").code(2).stderr(contains("`ulimit -Hs` is 8192 KiB"));
    judge("-- sh exits.sh").code(1);
}

#[test]
#[ignore = "slow, so left to CI"]
fn gos_saved_settings_are_not_used() {
    if is_installed("go") {
        let source = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(1 << 40 >> 40) }";
        let folder = folder_of(&[("a.go", source), ("settings/go/env", "GOFLAGS=-no-such-flag\n")]);
        let mut judge = judge_in(&folder, "a.go");
        judge.env("XDG_CONFIG_HOME", folder.path().join("settings")).assert().success();
    }
}
