//! Confinement that needs no root and no other process: Landlock for files and signals, and a
//! seccomp filter for the network and for what Landlock leaves open. `docs/languages.md` says what
//! it stops.

#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::PathBuf;
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use crate::error::Error;
use crate::process::launch::Confinement;

/// The first that confines signals, in Linux 6.12.
const LANDLOCK: ABI = ABI::V6;

/// The system's programs and libraries. Landlock closes other processes' private parts of `/proc`.
static SYSTEM: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let parts = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
    let below = |prefix| parts.map(|part| PathBuf::from(format!("{prefix}/{part}")));
    let whole = ["/proc", "/sys", "/dev/random", "/dev/urandom", "/nix/store"].map(PathBuf::from);
    let settings = ["ld.so", "ld-musl", "locale", "localtime", "java", "fpc", "python", "perl"];
    let is_setting = |name: &str| settings.iter().any(|start| name.starts_with(start));
    let etc = std::fs::read_dir("/etc").into_iter().flatten().flatten();
    let etc = etc.filter(|entry| entry.file_name().to_str().is_some_and(is_setting));
    let programs = ["", "/usr", "/usr/local"].into_iter().flat_map(below);
    let files = ["/etc/passwd", "/etc/nsswitch.conf", "/etc/ssl/openssl.cnf"].map(PathBuf::from);
    programs.chain(whole).chain(files).chain(etc.map(|entry| entry.path())).collect()
});

/// Says whether this system can confine a submission.
pub fn check_isolation() -> Result<(), Error> {
    let nothing = Confinement { readable: &[], writable: "".as_ref(), may_change_modes: false };
    Isolation::new(nothing).map(drop).map_err(Error::CannotIsolate)
}

/// A confinement, made ready in the judge for a child to enter.
pub struct Isolation {
    ruleset: OwnedFd,
    filter: BpfProgram,
}

impl Isolation {
    pub fn new(confinement: Confinement<'_>) -> io::Result<Self> {
        let ruleset = ruleset(confinement).map_err(io::Error::other)?;
        let filter = filter(confinement.may_change_modes).map_err(io::Error::other)?;
        Ok(Self { ruleset: ruleset.ok_or(io::ErrorKind::Unsupported)?, filter })
    }

    /// For the child. It only makes system calls.
    pub fn enter(&self) -> io::Result<()> {
        rustix::thread::set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        let powers = CapabilitySets { effective: none, permitted: none, inheritable: none };
        rustix::thread::set_capabilities(None, powers)?;
        // SAFETY: these take only numbers, and the ruleset is open.
        let has_failed = unsafe {
            // A descriptor that the judge inherited would be a way out.
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) < 0
                || libc::syscall(libc::SYS_landlock_restrict_self, self.ruleset.as_raw_fd(), 0) < 0
        };
        if has_failed || seccompiler::apply_filter(&self.filter).is_err() {
            return Err(io::Error::last_os_error());
        }
        Ok(())
    }
}

fn ruleset(confinement: Confinement<'_>) -> Result<Option<OwnedFd>, RulesetError> {
    let (read, all) = (AccessFs::from_read(LANDLOCK), AccessFs::from_all(LANDLOCK));
    let writable = [confinement.writable, "/dev/null".as_ref(), "/dev/zero".as_ref()];
    let ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(all)?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM.iter().chain(confinement.readable), read))?
        .add_rules(path_beneath_rules(writable, all))?;
    Ok(ruleset.into())
}

// Calls that `libc` does not name everywhere. New ones have one number on every architecture.
const SETRLIMIT: libc::c_long = if cfg!(target_arch = "x86_64") { 160 } else { 164 };
const FCHMODAT2: libc::c_long = 452;
const XATTR_AT_AND_FILE_SETATTR: [libc::c_long; 3] = [463, 466, 469];

fn filter(may_change_modes: bool) -> Result<BpfProgram, BackendError> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    use libc::*;
    let mut modes = vec![SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_utimensat];
    let mut denied = [
        &[SYS_socket, SYS_io_uring_setup, SYS_add_key, SYS_request_key, SYS_keyctl][..],
        &[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl],
        &[SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink],
        &[SYS_fchown, SYS_fchownat, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr],
        &[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr],
        &XATTR_AT_AND_FILE_SETATTR,
    ]
    .concat();
    #[cfg(target_arch = "x86_64")]
    {
        modes.extend([SYS_chmod, SYS_utime, SYS_utimes, SYS_futimesat]);
        denied.extend([SYS_chown, SYS_lchown]);
    }
    if !may_change_modes {
        denied.append(&mut modes);
    }
    let when = |argument, comparison, value: u64| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value);
        SeccompRule::new(vec![condition?])
    };
    let mut rules: BTreeMap<_, _> = denied.into_iter().map(|call| (call, Vec::new())).collect();
    // One of a pair of datagram sockets can send to any other. `SOCK_RAW` means the same here.
    let kind = |kind: c_int| when(1, MaskedEq(0xf), kind as u64);
    rules.insert(SYS_socketpair, vec![kind(SOCK_DGRAM)?, kind(SOCK_RAW)?]);
    // Lowering another's limits would signal it, and the limit on locks is the family's mark.
    rules.insert(SYS_prlimit64, vec![when(0, Ne, 0)?, when(1, Eq, RLIMIT_LOCKS as u64)?]);
    rules.insert(SETRLIMIT, vec![when(0, Eq, RLIMIT_LOCKS as u64)?]);
    // The x32 interface has the same calls under other numbers.
    let x32 = rules.clone().into_iter().map(|(call, rules)| (call | 1 << 30, rules));
    let rules = rules.into_iter().chain(x32).map(|(call, rules)| (call as _, rules)).collect();
    let (refusal, architecture) = (SeccompAction::Errno(EACCES as u32), std::env::consts::ARCH);
    SeccompFilter::new(rules, SeccompAction::Allow, refusal, architecture.try_into()?)?.try_into()
}
