//! Linuxes that lack something. A small program has the kernel refuse one call, and starts Firenet.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::system::compile;
use crate::{BINARY, as_a_user_runs, folder_of};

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
        ("class/ann.c", b"int main() { puts(\"1\"); }"),
        ("one.in", b"1\n.\n0\n"),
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
}
