//! The judge ends and removes all that is its own, and nothing else.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::tools::say_left_out;
use crate::{shell, stdout};

/// Judges a shell script, in which `$0` is `firenet`, on one file. `before` starts the command line.
fn command_line(before: &str, script: &str) -> String {
    format!(r#"{before} "$0" judge --tests fixtures/sample.in -- sh -c '{script}' "$0""#)
}

fn judge_script(before: &str, script: &str) -> Assert {
    shell(&command_line(before, script))
}

/// Root can enter a folder of any mode, so it gives that power up.
fn as_ordinary_user(temporary: &Path) -> String {
    let drop_powers = "[ $(id -u) = 0 ] && echo setpriv --bounding-set=-all --inh-caps=-all";
    format!("TMPDIR={} $({drop_powers})", temporary.display())
}

#[test]
fn processes_that_the_judge_inherits_or_adopts_live_on() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path().display();
    // Each waits for the judge's end. The second becomes an orphan while the submission runs.
    let wait =
        |file| format!("for _ in $(seq 3000); do [ -e {here}/{file} ] && break; sleep 0.02; done");
    let lives_on = |name| format!("setsid sh -c '{}; echo {name} lived' &", wait("judged"));
    let before = format!(
        "{} ({}; ({}); touch {here}/adopted) & exec",
        lives_on("inherited"),
        wait("started"),
        lives_on("adopted")
    );
    let script = format!("touch {here}/started; {}; exec $0", wait("adopted"));
    let judge = command_line(&before, &script);
    shell(&format!("({judge}); touch {here}/judged"))
        .stdout(contains("inherited lived"))
        .stdout(contains("adopted lived"));
}

#[test]
fn an_ignored_hang_up_stays_ignored() {
    judge_script("trap '' HUP;", "kill -HUP $PPID; exec $0").success();
    judge_script("env --default-signal=HUP", "kill -HUP $PPID; exec $0").code(129);
}

#[test]
fn scratch_folders_go_whatever_their_modes_and_links_are_not_followed() {
    let temporary = tempfile::tempdir().unwrap();
    let own = tempfile::tempdir().unwrap();
    std::fs::set_permissions(&own, PermissionsExt::from_mode(0o555)).unwrap();
    let script = format!(
        "mkdir -p a/b/c; ln -s {} a/link; chmod 0 a/b; chmod 666 a; chmod 500 .; exec $0",
        own.path().display()
    );
    judge_script(&as_ordinary_user(temporary.path()), &script).success();
    assert_eq!(temporary.path().read_dir().unwrap().count(), 0);
    assert_eq!(own.path().metadata().unwrap().permissions().mode() & 0o777, 0o555);
}

#[test]
fn a_scratch_folder_that_stays_is_named() {
    let temporary = tempfile::tempdir().unwrap();
    let script = format!("chmod 500 {}; exec $0", temporary.path().display());
    let judged = judge_script(&as_ordinary_user(temporary.path()), &script);
    std::fs::set_permissions(&temporary, PermissionsExt::from_mode(0o700)).unwrap();
    judged.stderr(contains(format!(
        "cannot remove the scratch folder {}",
        temporary.path().display()
    )));
}

/// One byte is the one value at which the kernel does not start a piped handler: see core(5). A
/// hard limit of 0 cannot be raised to it, and must not keep a program from starting.
#[test]
fn the_limit_on_cores_is_one_byte_unless_the_hard_limit_is_0() {
    let if_it_is =
        |bytes| format!(r#"grep -q "core file size  *{bytes} " /proc/self/limits && exec $0"#);
    judge_script("ulimit -c 0;", &if_it_is(0)).success().stdout(contains("AC (accepted)"));
    if stdout(&shell("ulimit -Hc")).trim() == "0" {
        return say_left_out("a hard limit on core files above 0");
    }
    judge_script("ulimit -Sc 0;", &if_it_is(1)).success().stdout(contains("AC (accepted)"));
}
