//! A program behaves the same whatever Firenet was started with.

use std::path::Path;
use std::process::Command;

use firenet_program::execution::Ending;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::program::Program;

use super::restart::{OWN_TOOLS, printed, printed_under, restarted, tried};
use super::{if_installed, isolated_if_possible, output, refused};

#[test]
fn a_submission_gets_only_the_stated_variables() {
    let source = r#"#include <stdio.h>
        int main(int count, char **words, char **variables) { while (*variables) puts(*variables++); }"#;
    let files = [("a.c", source), ("bad/stdio.h", "#error the user's own")];
    restarted("CPATH=$PWD/bad LC_ALL=de_DE MALLOC_PERTURB_=1", &files, || {
        for options in [BuildOptions::default(), isolated_if_possible()] {
            let variables = printed_under("a.c", &options);
            let names = variables.lines().filter_map(|variable| variable.split('=').next());
            assert_eq!(Vec::from_iter(names), ["HOME", "LANG", "LC_ALL", "PATH", "TMPDIR"]);
            assert!(variables.contains("LC_ALL=C.UTF-8\n"), "{variables}");
        }
    });
}

#[test]
fn a_command_keeps_the_users_variables_and_an_executable_those_of_toolchains() {
    restarted("PYENV_VERSION=1 OWN=2", &[("run.sh", "#!/bin/sh\necho $PYENV_VERSION$OWN")], || {
        assert_eq!(["-- sh run.sh", "run.sh"].map(printed), ["12", "1"]);
    });
}

#[test]
fn a_word_is_made_absolute_only_if_it_names_a_file_or_the_folder_of_some_code() {
    let says = "#!/bin/sh\necho \"$*\"";
    let files = [("a; ls", says), ("X/a", ""), ("__main__.py", ""), ("bin/python3", says)];
    restarted(OWN_TOOLS, &files, || {
        let here = std::env::current_dir().unwrap().display().to_string();
        let words = ["a; ls", "--open", ".", "..", "/", "--wall", "X"].map(Into::into);
        let script = Program::from_command("sh".as_ref(), &words, &BuildOptions::default());
        assert_eq!(output(&script.unwrap(), ""), "--open . .. / --wall X");
        let after_the_code = printed("-- python3 __main__.py . --open .");
        assert_eq!(after_the_code, format!("{here}/__main__.py . --open ."));
        assert!(printed("-- env python3 -X utf8 .").starts_with(&format!("-X utf8 {here}")));
    });
}

#[test]
fn anything_before_the_header_keeps_a_program_from_the_cache() {
    restarted("FIRENET_CACHE=$PWD/cache", &[], || {
        let source = "#include \"absent.h\"\n#include <bits/stdc++.h>\nint main() {}";
        refused("a.cpp", source).inspect(|it| assert!(it.output.contains("a.cpp:1:")));
        assert!(!Path::new("cache").exists());
    });
}

#[test]
#[ignore = "slow, so left to CI"]
fn python_keeps_its_module_path_and_no_other_setting() {
    let source = "import own, sys\nassert own.one == 2 or sys.flags.hash_randomization\nprint(1)";
    let files = [("a.py", source), ("modules/own.py", "one = 1")];
    restarted("PYTHONPATH=$PWD/modules PYTHONOPTIMIZE=1 FORCE_COLOR=1", &files, || {
        let Some(done) = if_installed(tried("a.py", &BuildOptions::default())) else { return };
        assert!(done.stderr.ends_with(b"\nAssertionError\n"), "{done:?}");
    });
}

#[test]
fn a_file_that_python_would_import_for_itself_is_not_taken_from_the_submission() {
    let never = "raise SystemExit(3)";
    let files = [
        ("net/main.py", "print(1)"),
        ("net/random.py", never),
        ("net/sitecustomize.py", never),
        ("net/usercustomize.py", never),
    ];
    restarted("PYTHONUSERBASE=$PWD/base", &files, || {
        if if_installed(tried("net", &BuildOptions::default())).is_some() {
            // As pyenv's does, this installation imports a module as it starts.
            let install = "import os, site; folder = site.getusersitepackages(); os.makedirs(folder)\n\
                           print('import random', file=open(folder + '/own.pth', 'w'))";
            assert!(Command::new("python3").args(["-c", install]).status().unwrap().success());
            assert_eq!(printed("net"), "1");
        }
    });
}

#[test]
#[ignore = "slow, so left to CI"]
fn java_has_its_own_heap_and_locale() {
    let source = r#"public class 消防 { public static void main(String[] words) throws Exception {
        java.io.File.createTempFile("own", "");
        System.out.printf("%d%n", new int[Integer.getInteger("more", 1)].length); } }"#;
    let heap = "public class Main { public static void main(String[] words) {
        System.out.println(new int[25000000].length); } }";
    let before = "LC_ALL=C _JAVA_OPTIONS='-Xms256m -Xmx512m' JAVA_TOOL_OPTIONS=-Dmore=2";
    restarted(before, &[("a.java", source), ("heap.java", heap)], || {
        let Some(large) = if_installed(tried("heap.java", &BuildOptions::default())) else {
            return;
        };
        assert_eq!(large.ending, Ending::MemoryLimit);
        assert_eq!(printed("a.java"), "1");
        assert_eq!(printed_under("a.java", &isolated_if_possible()), "1");
    });
}

#[test]
#[ignore = "slow, so left to CI"]
fn a_cargo_project_builds_wherever_temporary_files_go() {
    let files = [
        ("Cargo.toml", "[workspace]"),
        (".cargo/config.toml", "build.rustflags = ['--no-such-flag']"),
        ("net \"1\"/Cargo.toml", "[package]\nname = 'net'\nversion = '0.1.0'"),
        ("net \"1\"/src/main.rs", "fn main() { println!(\"1\") }"),
        ("real \"tmp\"/keep", ""),
    ];
    restarted("ln -s real* linked; TMPDIR=./linked/../linked", &files, || {
        assert_eq!(printed("net \"1\""), "1");
    });
}

#[test]
#[ignore = "slow, so left to CI"]
fn gos_saved_settings_are_not_used() {
    let source = "package main\nimport \"fmt\"\nfunc main() { fmt.Print(1) }";
    let files = [("a.go", source), ("settings/go/env", "GOFLAGS=-no-such-flag\n")];
    restarted("XDG_CONFIG_HOME=$PWD/settings", &files, || {
        if_installed(tried("a.go", &BuildOptions::default()))
            .inspect(|it| assert_eq!(it.stdout, b"1"));
    });
}
