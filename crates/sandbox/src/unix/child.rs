//! Preparing a child before it becomes the program, and collecting it afterwards.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use firenet_program::execution::Ending;
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Resource, Rlimit, WaitId, WaitIdOptions};

use crate::launch::Launch;
use crate::usage::{Ended, Usage};

/// Asks whether a child has exited, without waiting for it and without reaping it.
pub const PEEK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

/// The signals below this number are the standard ones.
const STANDARD_SIGNALS: c_int = 32;

pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid action to be written over, and no action is set.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}

/// The judge may have been started with SIGCHLD ignored, and the kernel would then discard each
/// child's status.
pub fn keep_childrens_statuses() {
    if is_ignored(libc::SIGCHLD) {
        // SAFETY: the default action is always allowed.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    }
}

/// The limits that the system is to enforce. The judge enforces the others itself.
#[derive(Clone, Copy)]
pub struct SystemLimits {
    largest_file: u64,
    stack: u64,
    cpu_seconds: u64,
}

impl SystemLimits {
    pub fn of(launch: &Launch<'_>) -> Self {
        // This only ends a descendant that outlives the judge.
        let cpu_seconds = launch.limits.cpu.as_secs().saturating_add(5);
        Self { largest_file: launch.largest_file, stack: launch.stack, cpu_seconds }
    }
}

/// Called in the child, and makes only system calls. The child then leads a session and a process
/// group of its own.
pub fn prepare(limits: SystemLimits) -> io::Result<()> {
    process::setsid()?;
    reset_signals();
    // One byte is too small for a core file. Unlike 0, it also keeps Linux from piping the core to
    // a crash reporter.
    set_limit(Resource::Core, 1);
    set_limit(Resource::Fsize, limits.largest_file);
    set_limit(Resource::Stack, limits.stack);
    set_limit(Resource::Cpu, limits.cpu_seconds);
    // The user's own `ulimit -S` could keep Go and the JVM from starting.
    set_limit(Resource::As, u64::MAX);
    set_limit(Resource::Data, u64::MAX);
    Ok(())
}

/// Sets the soft limit as near to `wanted` as the hard limit allows, and says whether it could.
/// macOS and some sandboxes refuse certain limits.
pub fn set_limit(resource: Resource, wanted: u64) -> bool {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX))).filter(|&it| it < u64::MAX);
    process::setrlimit(resource, Rlimit { current, maximum }).is_ok()
}

/// A program would inherit the signals that the judge ignores or blocks. Rust's runtime ignores
/// SIGPIPE, and whatever started the judge may have added others.
fn reset_signals() {
    // SAFETY: the child has its own table of handlers and its own mask. All zeros is a valid set.
    unsafe {
        for signal in 1..STANDARD_SIGNALS {
            libc::signal(signal, libc::SIG_DFL);
        }
        let none: libc::sigset_t = std::mem::zeroed();
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}

pub fn has_exited(child: Pid) -> io::Result<bool> {
    Ok(retry_on_intr(|| process::waitid(WaitId::Pid(child), PEEK))?.is_some())
}

/// Kills the group that a child leads, and waits for that child.
///
/// The child began in the judge's memory, so the peak that it is given is at least the judge's. A
/// larger peak is the program's own, and exact. Any other says nothing of the program.
pub fn end_group(head: Pid, is_within_own_peak: fn(u64) -> bool) -> io::Result<Ended> {
    // The head has not been waited for, so no other process can have its number yet.
    let _ = process::kill_process_group(head, process::Signal::KILL);
    let mut ended = reap(head)?;
    if is_within_own_peak(ended.usage.memory) {
        ended.usage.memory = 0;
    }
    Ok(ended)
}

/// Waits for a child. The usage includes that of the children that it has waited for.
pub fn reap(pid: Pid) -> io::Result<Ended> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid.
    let mut counted: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the right types.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut counted) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(Ended { ending: ending_of(ExitStatus::from_raw(status)), usage: usage_of(&counted) })
}

pub fn judges_own_usage() -> Usage {
    // SAFETY: `rusage` is plain numbers, and the pointer is to a live local.
    unsafe {
        let mut counted: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut counted);
        usage_of(&counted)
    }
}

fn usage_of(counted: &libc::rusage) -> Usage {
    let unit_of_memory = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Usage {
        cpu: duration(counted.ru_utime) + duration(counted.ru_stime),
        memory: counted.ru_maxrss as u64 * unit_of_memory,
        ..Usage::default()
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        None => Ending::Exited(status.code().unwrap_or(0)),
        Some(libc::SIGXFSZ) => Ending::OutputLimit,
        Some(number) => Ending::Signalled(number),
    }
}
