//! An execution ends and removes all that is its own, and nothing else.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use firenet_program::execution::Ending;
use firenet_sandbox::interrupt::Interrupt;

use super::restart::{is_possible, restarted};
use super::{execute, output, script, try_execute, unconfined};

/// Root can enter a folder of any mode, so it gives that power up.
const AS_AN_ORDINARY_USER: &str = "mkdir tmp; TMPDIR=$PWD/tmp $([ $(id -u) = 0 ] && echo setpriv --bounding-set=-all --inh-caps=-all)";

fn printed_by(text: &str) -> String {
    output(&script(text, &unconfined()).unwrap(), "")
}

#[test]
fn processes_that_firenet_inherits_or_adopts_live_on() {
    // Each gives its number, and lives for as long as its folder is there.
    let lives = "#!/bin/sh\necho $$ >> numbers; while [ -e \"$PWD\" ]; do sleep 0.02; done";
    let start = "setsid ./lives > /dev/null 2>&1 &";
    // The second becomes an orphan while the program runs.
    let before = format!(
        "{start} (while [ ! -e started -a -e lives ]; do sleep 0.02; done; ({start}); touch adopted) > /dev/null 2>&1 & exec"
    );
    restarted(&before, &[("lives", lives), ("numbers", "")], || {
        let here = std::env::current_dir().unwrap();
        let is_ready = "[ -e adopted ] && [ $(wc -l < numbers) = 2 ]";
        printed_by(&format!("cd {here:?}; touch started; until {is_ready}; do sleep 0.02; done"));
        for number in fs::read_to_string("numbers").unwrap().lines() {
            assert!(Path::new("/proc").join(number).join("cwd").exists(), "{number} was killed");
        }
    });
}

/// There Firenet's session, group and parent may all have the number 0.
#[test]
fn a_daemon_is_ended_in_a_container_too() {
    let contained = "unshare --map-root-user --pid --fork --mount-proc";
    if is_possible(&format!("{contained} true")) {
        restarted(&format!("{contained} sh -c '\"$@\"; exit' sh"), &[], || {
            let daemon = printed_by("setsid sleep 200 & echo $!");
            assert!(!Path::new("/proc").join(daemon).exists());
        });
    }
}

#[test]
fn ignored_and_blocked_signals_and_soft_limits_are_not_inherited() {
    let ending_of = |text| execute(&script(text, &unconfined()).unwrap(), "").ending;
    restarted("env --ignore-signal=CHLD", &[], || {
        assert_eq!(ending_of("exit 3"), Ending::Exited(3))
    });
    for before in ["env --ignore-signal=ALRM", "env --block-signal=ALRM"] {
        restarted(before, &[], || assert_eq!(ending_of("kill -ALRM $$"), Ending::Signalled(14)));
    }
    restarted("ulimit -Sv 4000000;", &[], || {
        assert_eq!(printed_by("ulimit -Sv"), printed_by("ulimit -Hv"))
    });
}

#[test]
fn a_hang_up_is_caught_unless_it_was_ignored() {
    let signals_caught = || {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let bits = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t")).unwrap();
        u64::from_str_radix(bits, 16).unwrap()
    };
    for (before, is_caught) in
        [("env --ignore-signal=HUP", false), ("env --default-signal=HUP", true)]
    {
        restarted(before, &[], || {
            let _interrupt = Interrupt::catch().unwrap();
            // SIGHUP is signal 1, and so the lowest bit.
            assert_eq!(signals_caught() & 1 == 1, is_caught);
        });
    }
}

#[test]
fn scratch_folders_go_whatever_their_modes_and_one_that_stays_is_named() {
    restarted(AS_AN_ORDINARY_USER, &[("own/keep", "")], || {
        let set_mode =
            |path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
        let here = std::env::current_dir().unwrap();
        set_mode("own", 0o755);
        printed_by(&format!(
            "mkdir -p a/b/c; ln -s {here:?}/own a/link; chmod 0 a/b; chmod 666 a; chmod 500 ."
        ));
        assert_eq!(fs::read_dir("tmp").unwrap().count(), 0);
        assert_eq!(fs::metadata("own").unwrap().permissions().mode() & 0o777, 0o755);

        let program = script(&format!("chmod 500 {here:?}/tmp"), &unconfined()).unwrap();
        try_execute(&program, "").unwrap();
        let error = program.close().unwrap_err().to_string();
        set_mode("tmp", 0o700);
        assert!(error.starts_with(&format!("cannot remove the scratch folder {}", here.display())));
    });
}

/// One byte is the one value at which the kernel does not start a piped handler: see core(5). A
/// hard limit of 0 cannot be raised to it, and must not keep a program from starting.
#[test]
fn the_limit_on_cores_is_one_byte_unless_the_hard_limit_is_0() {
    let limit = || {
        printed_by("grep 'core file size' /proc/self/limits | { read _ _ _ _ soft _; echo $soft; }")
    };
    restarted("ulimit -c 0;", &[], || assert_eq!(limit(), "0"));
    if is_possible("[ $(ulimit -Hc) != 0 ]") {
        restarted("ulimit -Sc 0;", &[], || assert_eq!(limit(), "1"));
    }
}
