//! Confinement that needs no root and no other process: Landlock for files and signals, and a
//! seccomp filter for the network and for what the kernel's version of Landlock leaves open.
//! `docs/languages.md` says what it stops.

#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::seccomp::Filter;
use crate::error::{Error, NoIsolation};
use crate::process::launch::{Bounds, Confinement};

/// The folders that hold the system's programs and libraries, below `/`, `/usr` and `/usr/local`.
const SYSTEM_FOLDERS: [&str; 8] =
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];

/// Landlock itself closes the private parts of other processes in `/proc`.
const SYSTEM_PATHS: [&str; 9] = [
    "/proc",
    "/sys",
    "/dev/random",
    "/dev/urandom",
    "/nix/store",
    "/var/lib/gems",
    "/etc/passwd",
    "/etc/nsswitch.conf",
    "/etc/ssl/openssl.cnf",
];

/// How the names begin of the settings in `/etc` that compilers and runtimes need.
const SYSTEM_SETTINGS: [&str; 10] =
    ["ld.so", "ld-musl", "locale", "localtime", "java", "fpc", "python", "pypy", "perl", "php"];

/// What every isolated program may read.
static ALWAYS_READABLE: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let mut paths = Vec::from(SYSTEM_PATHS.map(PathBuf::from));
    for prefix in ["/", "/usr", "/usr/local"] {
        paths.extend(SYSTEM_FOLDERS.map(|folder| Path::new(prefix).join(folder)));
    }
    for entry in std::fs::read_dir("/etc").into_iter().flatten().flatten() {
        let name = entry.file_name();
        if SYSTEM_SETTINGS.iter().any(|start| name.to_string_lossy().starts_with(start)) {
            paths.push(entry.path());
        }
    }
    paths
});

/// Says whether this system can confine a submission.
pub fn check_isolation() -> Result<(), Error> {
    let nothing = Confinement {
        readable: &[],
        writable: "".as_ref(),
        may_change_modes: false,
        bounds: Bounds::default(),
    };
    Isolation::new(nothing)?;
    if super::is_usable() { Ok(()) } else { Err(Error::CannotIsolate(NoIsolation::PartOfLinux)) }
}

fn kernels_landlock() -> Result<ABI, NoIsolation> {
    const ASK_FOR_THE_VERSION: u32 = 1;
    // SAFETY: with this flag the call takes no attributes, and only gives a number.
    let version = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_FOR_THE_VERSION)
    };
    if version > 0 {
        return Ok(ABI::from(version as i32));
    }
    match io::Error::last_os_error().raw_os_error() {
        Some(libc::EOPNOTSUPP) => Err(NoIsolation::LandlockIsOff),
        _ => Err(NoIsolation::NoLandlock),
    }
}

/// A confinement, made ready in the judge for a child to enter.
pub struct Isolation {
    ruleset: OwnedFd,
    filter: Filter,
}

impl Isolation {
    pub fn new(confinement: Confinement<'_>) -> Result<Self, Error> {
        let newest = ABI::from(i32::from(confinement.bounds.landlock));
        let landlock = kernels_landlock().map_err(Error::CannotIsolate)?.min(newest);
        let filter = Filter::new(landlock, confinement.may_change_modes)
            .map_err(|_| Error::CannotIsolate(NoIsolation::UnknownProcessor))?;
        let ruleset = ruleset(landlock, confinement).map_err(io::Error::other)?;
        Ok(Self { ruleset: ruleset.ok_or(Error::CannotIsolate(NoIsolation::NoLandlock))?, filter })
    }

    /// Called in the child. It only makes system calls.
    pub fn enter(&self) -> io::Result<()> {
        rustix::thread::set_no_new_privs(true)?;
        let none = CapabilitySet::empty();
        let capabilities = CapabilitySets { effective: none, permitted: none, inheritable: none };
        rustix::thread::set_capabilities(None, capabilities)?;
        // SAFETY: these take only numbers, and the ruleset is open.
        let has_failed = unsafe {
            // A descriptor that the judge inherited would be a way out.
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) < 0
                || libc::syscall(libc::SYS_landlock_restrict_self, self.ruleset.as_raw_fd(), 0) < 0
        };
        if has_failed {
            return Err(io::Error::last_os_error());
        }
        self.filter.apply()
    }
}

fn ruleset(landlock: ABI, confinement: Confinement<'_>) -> Result<Option<OwnedFd>, RulesetError> {
    let read = AccessFs::from_read(landlock);
    let all = AccessFs::from_all(landlock);
    let readable = ALWAYS_READABLE.iter().chain(confinement.readable);
    let writable = [confinement.writable, "/dev/null".as_ref(), "/dev/zero".as_ref()];
    let mut ruleset =
        Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(all)?;
    if landlock >= ABI::V6 {
        ruleset = ruleset.scope(Scope::from_all(landlock))?;
    }
    let ruleset = ruleset
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(writable, all))?;
    Ok(ruleset.into())
}
