//! The machine's fault is never the submission's. Scripts stand in for other machines' tools.

use firenet_program::execution::Ending;
use firenet_toolchains::options::{BuildOptions, Protection, RunWith};

use super::restart::{
    OWN_TOOLS, assert_no_verdict, is_possible, printed, printed_under, restarted, tried,
};
use super::{isolated_if_possible, refused};

const PRINTS_ONE: &str = "#include <stdio.h>\nint main() { puts(\"1\"); }";

/// `gcc` does this, and then starts the real one with the flags in `$extra` first.
fn gcc_that(does: &str) -> String {
    format!("#!/bin/sh\n{does}\nPATH=${{PATH#*:}} exec gcc $extra \"$@\"")
}

fn prints_one_with_a_gcc_that(does: &str, source: &str) {
    let files = [("bin/gcc", &*gcc_that(does)), ("a.c", source)];
    restarted(OWN_TOOLS, &files, || assert_eq!(printed("a.c"), "1"));
}

fn running_with(command: &str) -> BuildOptions {
    BuildOptions { run_with: vec![RunWith::parse(command).unwrap()], ..BuildOptions::default() }
}

#[test]
fn a_gcc_that_is_too_old_for_a_flag_is_not_given_it() {
    let as_gcc_7 = "case $* in *stack-clash*) echo unrecognized option >&2; exit 1; esac";
    prints_one_with_a_gcc_that(as_gcc_7, PRINTS_ONE);
}

#[test]
fn a_char_holds_eof_where_the_compiler_would_make_it_unsigned() {
    let source = "#include <stdio.h>\nint main() { char end = EOF; printf(\"%d\", end == EOF); }";
    prints_one_with_a_gcc_that("extra=-funsigned-char", source);
}

#[test]
fn a_compilers_own_hardening_is_turned_off() {
    let as_on_ubuntu =
        "extra='-D_FORTIFY_SOURCE=2 -fstack-clash-protection -fstack-protector-strong'";
    let source = r#"#include <stdio.h>
        #if defined _FORTIFY_SOURCE || defined __SSP_STRONG__
        #error
        #endif
        int main() { volatile char large[100 << 20]; large[0] = 1; printf("%d\n", large[0]); }"#;
    prints_one_with_a_gcc_that(as_on_ubuntu, source);
}

#[test]
fn a_compiler_that_fails_a_right_program_gives_no_verdict() {
    let gcc = gcc_that("[ -e \"${0%/*}/../fault\" ] && . \"${0%/*}/../fault\"");
    let files = [("bin/gcc", &*gcc), ("a.c", PRINTS_ONE), ("broken.c", "int main( {")];
    restarted(OWN_TOOLS, &files, || {
        let usual = BuildOptions::default();
        let bad_flag = BuildOptions { compiler_flags: vec!["-fno-such".into()], ..usual.clone() };
        assert_no_verdict("a.c", &bad_flag, "-fno-such");
        assert!(refused("broken.c", "int main( {").unwrap().output.contains("broken.c:1:"));
        for (fault, said) in [
            ("case $* in *-O2*) echo 'cc1: out of order' >&2; exit 1; esac", "cc1: out of order"),
            // What it builds cannot start.
            ("extra='-Wl,-e,abort'", "bin/gcc does not work here"),
        ] {
            std::fs::write("fault", fault).unwrap();
            assert_no_verdict("a.c", &usual, said);
            assert_no_verdict("broken.c", &usual, said);
        }
    });
}

#[test]
fn a_launcher_with_nothing_behind_it_gets_no_verdict() {
    let shim = "#!/bin/sh\necho 'pyenv: no such version' >&2; exit 127";
    let files = [
        ("bin/python2", shim),
        ("bin/gcc", shim),
        ("a.c", PRINTS_ONE),
        ("a.lang", ""),
        ("script", "#!/usr/bin/env no-such-interpreter"),
    ];
    let usual = BuildOptions::default();
    restarted(OWN_TOOLS, &files, || {
        assert_no_verdict("-- python2 a.py", &usual, "pyenv: no such version");
        assert_no_verdict("a.c", &usual, "pyenv: no such version");
        assert_no_verdict("script", &usual, "no-such-interpreter");
        assert_no_verdict(
            "a.lang",
            &running_with("lang=no-such"),
            "`no-such`, which is not installed",
        );
        assert_no_verdict("a.lang", &running_with("lang=env no-such"), "status 127");
        assert_no_verdict("a.lang", &running_with("rb=sh"), "add `--run-with EXTENSION=COMMAND`");
    });
    let own =
        [("reads.sh", "#!/bin/sh\nread line; exit 127"), ("a.c", "int main() { return 127; }")];
    restarted("", &own, || {
        for (name, _) in own {
            assert_eq!(tried(name, &usual).unwrap().ending, Ending::Exited(127));
        }
    });
}

#[test]
fn an_isolated_interpreter_reads_its_openssl_settings_or_gives_no_verdict() {
    if isolated_if_possible().protection != Protection::Isolation {
        return;
    }
    let reading = |name| format!("#!/bin/sh\ncat \"${{0%/*}}/../{name}\" && exec sh \"$1\"");
    let files = [
        ("bin/as-condas-node", &*reading("ssl/openssl.cnf")),
        ("bin/needs-more", &reading("ssl/key")),
        ("ssl/openssl.cnf", ""),
        ("ssl/key", ""),
        ("a.lang", "echo 1"),
    ];
    restarted(OWN_TOOLS, &files, || {
        let isolated =
            |command| BuildOptions { protection: Protection::Isolation, ..running_with(command) };
        assert_eq!(printed_under("a.lang", &isolated("lang=as-condas-node")), "1");
        let said = "needs-more fails on a right program when it is confined, and works with `--no-isolate`: cat";
        assert_no_verdict("a.lang", &isolated("lang=needs-more"), said);
    });
}

#[test]
fn a_recursion_that_the_shells_own_limit_stops_gets_no_verdict() {
    let source =
        "int down(int n) { volatile char pad[999]; pad[0] = 1; return down(n + 1) + pad[0]; }
        int main() { return down(0); }";
    restarted("ulimit -s 8192;", &[("deep.c", source), ("exits.sh", "exit 3")], || {
        let usual = BuildOptions::default();
        assert_no_verdict("deep.c", &usual, "`ulimit -Hs` is 8192 KiB");
        assert_eq!(tried("-- sh exits.sh", &usual).unwrap().ending, Ending::Exited(3));
    });
}

#[test]
fn a_temporary_folder_that_is_missing_or_noexec_is_named() {
    let usual = BuildOptions::default();
    restarted("TMPDIR=nowhere", &[], || {
        assert_no_verdict("-- echo 1", &usual, "folder in nowhere")
    });
    let apart = "unshare --map-root-user --mount";
    if is_possible(&format!("{apart} mount -t tmpfs none /tmp")) {
        let before = format!(
            "mkdir tmp; TMPDIR=tmp {apart} sh -c 'mount -t tmpfs -o noexec none tmp && \"$@\"' sh"
        );
        restarted(&before, &[("a.c", PRINTS_ONE)], || {
            assert_no_verdict("a.c", &usual, "`noexec`; set TMPDIR")
        });
    }
}
