//! Linuxes that lack something. A small program has the kernel refuse one call, and starts Firenet.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::grade::grades;
use crate::system::{can_isolate, compile};
use crate::{BINARY, as_a_user_runs, folder_of, unchecked};

const ONE: &str = "int main() { puts(\"1\"); }";
const IN: (&str, &[u8]) = ("one.in", b"1\n.\n0\n");
const ANSWER: (&str, &[u8]) = ("one.ans", b"1\n");

const REFUSING: &str = r#"#include <errno.h>
    #include <linux/filter.h>
    #include <linux/seccomp.h>
    #include <stddef.h>
    #include <string.h>
    #include <sys/prctl.h>
    #include <sys/resource.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int main(int count, char **words) {
        int is_locks = !strcmp(words[1], "locks");
        int error = is_locks ? EINVAL : !strcmp(words[1], "off") ? EOPNOTSUPP : ENOSYS;
        struct sock_filter filter[] = {
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
            BPF_JUMP(BPF_JMP | BPF_JEQ, is_locks ? SYS_prlimit64 : SYS_landlock_create_ruleset, 0, 4),
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[1])),
            BPF_JUMP(BPF_JMP | BPF_JEQ, is_locks ? RLIMIT_LOCKS : 0, 0, 2),
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
            BPF_JUMP(BPF_JMP | BPF_JEQ, 0, is_locks ? 0 : 1, 1),
            BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
            BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | error),
        };
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){8, filter});
        return execv(words[2], words + 2);
    }"#;

#[test]
fn each_lack_is_said_plainly_and_judging_goes_on_without_isolation() {
    let folder = folder_of(&[
        ("refusing.c", REFUSING.as_bytes()),
        ("class/ann.c", unchecked(ONE).as_bytes()),
        IN,
        ANSWER,
    ]);
    let refusing = compile(&folder.path().join("refusing.c"), folder.path());
    let grade = |lack: &str, flags: &[&str]| -> Assert {
        let mut command = as_a_user_runs(Command::new(&refusing));
        command.args([lack, BINARY, "grade", "class", "--tests", "one.in", "--out", lack]);
        command.args(flags).current_dir(&folder).assert()
    };
    let says = |words| contains(words).and(contains("Or give `--no-isolate`"));
    grade("none", &[]).code(2).stderr(says("Landlock is not available here. Use Debian 12"));
    grade("off", &[]).code(2).stderr(says("Add `landlock` to the list `lsm=`"));
    grade("locks", &[]).code(2).stderr(says("cannot isolate a submission"));
    grade("locks", &["--no-isolate"]).success().stderr(contains("this system has no isolation"));

    let judge = |flags: &[&str]| {
        let mut command = as_a_user_runs(Command::new(&refusing));
        command.args(["none", BINARY, "judge", "--tests", "one.in", "class/ann.c"]).args(flags);
        command.current_dir(&folder).assert().success()
    };
    judge(&[]).stderr(contains("cannot confine").and(contains("\n").count(1)));
    judge(&["--no-isolate"]).stderr("");
}

/// As WSL does, it takes the one listener that a process can have, and starts Firenet.
const LISTENING: &str = r#"#include <fcntl.h>
    #include <linux/filter.h>
    #include <linux/seccomp.h>
    #include <sys/prctl.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int main(int count, char **words) {
        struct sock_fprog allow_all = {1, &(struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        fcntl(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &allow_all), F_SETFD, 0);
        return execv(words[1], words + 1);
    }"#;

#[test]
fn where_denials_cannot_be_seen_files_are_still_safe_and_a_crash_has_no_score() {
    if !can_isolate() {
        return;
    }
    let folder = folder_of(&[
        ("listening.c", LISTENING.as_bytes()),
        (
            "class/crashes.c",
            unchecked("#include <stdio.h>\nint main() { fputc(0, tmpfile()); puts(\"1\"); }")
                .as_bytes(),
        ),
        ("class/wrong.c", unchecked("int main() { puts(\"2\"); }").as_bytes()),
        IN,
        ANSWER,
    ]);
    let empties =
        format!("int main() {{ creat({:?}, 0); puts(\"1\"); }}", folder.path().join(IN.0));
    std::fs::write(folder.path().join("class/empties.c"), unchecked(&empties)).unwrap();
    let listening = compile(&folder.path().join("listening.c"), folder.path());
    let firenet = |arguments: &str| {
        let mut command = as_a_user_runs(Command::new(&listening));
        command.arg(BINARY).args(arguments.split(' ')).args(["--tests", "one.in"]);
        command.current_dir(&folder).assert()
    };
    firenet("judge class/crashes.c").code(1).stdout(contains("`--no-isolate`"));
    firenet("judge class/empties.c").success();
    firenet("grade class --out out").code(1);
    let scores = Vec::from_iter(grades(folder.path()).into_values().map(|row| row.score));
    assert_eq!(scores, [None, Some(100.0), Some(0.0)]);
    assert_eq!(std::fs::read(folder.path().join(IN.0)).unwrap(), IN.1);
}
