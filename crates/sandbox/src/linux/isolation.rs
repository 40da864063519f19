//! Confinement that needs no root and no other process: Landlock for files and signals, and a
//! seccomp filter for the network and for what the kernel's version of Landlock leaves open.
//! `docs/languages.md` says what it stops.

#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use rustix::process::Pid;
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::calls::{Listener, can_listen};
use super::denials::Denials;
use super::file_calls::Files;
use super::seccomp::Filter;
use super::supervisor::Supervisor;
use crate::error::{NoIsolation, SandboxError};
use crate::launch::{Bounds, Confinement};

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
const SYSTEM_SETTINGS: [&str; 11] = [
    "ld.so",
    "ld-musl",
    "locale",
    "localtime",
    "timezone",
    "java",
    "fpc",
    "python",
    "pypy",
    "perl",
    "php",
];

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
    real_paths(paths)
});

/// Those that exist, without links.
fn real_paths(paths: impl IntoIterator<Item: AsRef<Path>>) -> Vec<PathBuf> {
    paths.into_iter().flat_map(|path| path.as_ref().canonicalize()).collect()
}

/// Says whether this system can confine a submission.
pub fn check() -> Result<(), SandboxError> {
    let nothing = Confinement {
        scratch: "".as_ref(),
        also_writable: None,
        readable: None,
        is_a_compiler: false,
        bounds: Bounds::default(),
    };
    Isolation::new(nothing)?;
    if super::procfs::is_usable() {
        Ok(())
    } else {
        Err(SandboxError::CannotIsolate(NoIsolation::PartOfLinux))
    }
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
    files: Files,
    /// The child sends its listener into the one, and the judge takes it from the other.
    sockets: (UnixStream, UnixStream),
}

impl Isolation {
    pub fn new(confinement: Confinement<'_>) -> Result<Self, SandboxError> {
        let newest = ABI::from(i32::from(confinement.bounds.landlock));
        let landlock = kernels_landlock().map_err(SandboxError::CannotIsolate)?.min(newest);
        let filter = Filter::new(landlock, confinement)
            .map_err(|_| SandboxError::CannotIsolate(NoIsolation::UnknownProcessor))?;
        let with_the_systems = |own| [&ALWAYS_READABLE[..], &real_paths(own)].concat();
        let files = Files {
            scratch: confinement.scratch.into(),
            writable: real_paths(confinement.writable()),
            readable: confinement.readable.map(with_the_systems),
            may_move: landlock > ABI::V1,
            has_stand_ins: false,
            last_missing: None,
        };
        let ruleset = ruleset(landlock, &files).map_err(io::Error::other)?;
        let ruleset = ruleset.ok_or(SandboxError::CannotIsolate(NoIsolation::NoLandlock))?;
        Ok(Self { ruleset, filter, files, sockets: UnixStream::pair()? })
    }

    /// Called in the child. It only makes system calls.
    pub fn enter(&self) -> io::Result<()> {
        rustix::thread::set_no_new_privs(true)?;
        // Where reading is free, root can still read other users' files. Landlock guards the rest.
        let mut kept = CapabilitySet::empty();
        if self.files.readable.is_none() {
            let for_files = CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH;
            kept = rustix::thread::capabilities(None)?.effective & for_files;
        }
        let inheritable = CapabilitySet::empty();
        let capabilities = CapabilitySets { effective: kept, permitted: kept, inheritable };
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
        match self.filter.apply()? {
            Some(listener) => listener.send(&self.sockets.0),
            None => Ok(()),
        }
    }

    /// For the child that has entered it. `None` where the judge cannot listen.
    pub fn into_supervisor(self, head: Pid) -> io::Result<Option<Supervisor>> {
        if !can_listen() {
            return Ok(None);
        }
        let listener = Listener::receive(&self.sockets.1)?;
        Ok(Some(Supervisor { listener, head, files: self.files, denials: Denials::default() }))
    }
}

fn ruleset(landlock: ABI, files: &Files) -> Result<Option<OwnedFd>, RulesetError> {
    let guarded = match files.readable {
        Some(_) => AccessFs::from_all(landlock),
        None => AccessFs::from_write(landlock),
    };
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(guarded)?;
    if landlock >= ABI::V6 {
        ruleset = ruleset.scope(Scope::from_all(landlock))?;
    }
    let ruleset = ruleset
        .create()?
        .add_rules(path_beneath_rules(
            files.readable.iter().flatten(),
            AccessFs::from_read(landlock),
        ))?
        .add_rules(path_beneath_rules(&files.writable, guarded))?
        .add_rules(path_beneath_rules(["/dev/null", "/dev/zero"], guarded))?;
    Ok(ruleset.into())
}
