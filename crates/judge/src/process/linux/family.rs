//! A program and all its descendants: starting them apart, and ending them all.
//!
//! The program leads a new session and adopts its own orphans, so while it lives every descendant
//! is below it in `/proc`, even one that has made itself a daemon. When it dies they pass to the
//! judge, which may have other children too: it inherits those of a shell that `exec`s it. So each
//! family bears a mark, as its limit on file locks, which descendants inherit and Linux ignores.

#![allow(unsafe_code)]

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rustix::io::{Errno, retry_on_intr};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::isolation::Isolation;
use super::procfs::{self, Usage};
use super::spawn::spawn;
use crate::error::Error;
use crate::process::launch::Launch;

/// Dropping it ends every process in it.
pub struct Family {
    head: Pid,
    mark: u64,
    is_ended: bool,
}

impl Family {
    pub fn start(launch: &Launch<'_>, streams: &[OwnedFd; 3]) -> Result<Self, Error> {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        let mark = (u64::from(std::process::id()) << 32) + STARTED.fetch_add(1, Relaxed);
        let mark = mark % process::getrlimit(Resource::Locks).maximum.unwrap_or(u64::MAX).max(1);
        let isolation = launch.confinement.map(Isolation::new).transpose();
        let isolation = isolation.map_err(Error::CannotIsolate)?;
        let prepare = || {
            process::setsid()?;
            process::set_child_subreaper(Some(process::getpid()))?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            limit(Resource::Locks, mark)?;
            set_limits(launch)?;
            isolation.as_ref().map_or(Ok(()), Isolation::enter)
        };
        become_a_parent()?;
        // SAFETY: `prepare` only makes system calls: it takes no lock and allocates nothing.
        let head = unsafe { spawn(launch.command, streams, &prepare) };
        let program = || launch.command.get_program().into();
        let head = head.map_err(|cause| Error::Start { program: program(), cause })?;
        Ok(Self { head, mark, is_ended: false })
    }

    pub fn head(&self) -> Pid {
        self.head
    }

    pub fn head_has_exited(&self) -> io::Result<bool> {
        Ok(retry_on_intr(|| process::waitid(WaitId::Pid(self.head), PEEK))?.is_some())
    }

    /// Kills every process, and gives how the head ended and what the kernel counted for it.
    pub fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        // A list of children can skip one while another thread reaps from it.
        static REAPING: Mutex<()> = Mutex::new(());
        self.is_ended = true;
        // The head has not been waited for, so its number is still its own.
        let _ = process::kill_process_group(self.head, Signal::KILL);
        let reaped = reap(self.head);
        let _alone = REAPING.lock();
        // Each round hands the children of those it kills to the judge, for the next.
        while !matches!(process::waitid(WaitId::All, PEEK), Err(Errno::CHILD)) {
            let mut left = procfs::children(process::getpid());
            left.retain(|&pid| self.has(pid) && process::kill_process(pid, Signal::KILL).is_ok());
            if left.into_iter().filter(|&pid| reap(pid).is_ok()).count() == 0 {
                break;
            }
        }
        reaped
    }

    fn has(&self, pid: Pid) -> bool {
        procfs::limit_on_locks(pid) == Some(self.mark)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.is_ended {
            let _ = self.end();
        }
    }
}

/// Has the judge adopt orphans, and be told when a child ends.
fn become_a_parent() -> io::Result<()> {
    // The judge may have been started with this signal ignored, and the kernel would then discard
    // each child's status.
    // SAFETY: all zeros is a valid action to be written over, and the default is always allowed.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGCHLD, std::ptr::null(), &mut current);
        if current.sa_sigaction == libc::SIG_IGN {
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        }
    }
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

/// The bytes of stack that no child can be given more than, if there is such a limit.
pub fn cap_on_stacks() -> Option<u64> {
    process::getrlimit(Resource::Stack).maximum
}

/// For the child.
fn set_limits(launch: &Launch<'_>) -> io::Result<()> {
    // Too small for a core file. Unlike 0, it also keeps a piped handler from starting.
    limit(Resource::Core, 1)?;
    limit(Resource::Fsize, launch.largest_file)?;
    limit(Resource::Stack, launch.stack)?;
    // The user's own `ulimit -S` could keep Go and the JVM from starting.
    limit(Resource::As, u64::MAX)?;
    limit(Resource::Data, u64::MAX)?;
    // Only for a descendant that outlives a judge killed outright.
    limit(Resource::Cpu, launch.limits.cpu.as_secs().saturating_add(5))
}

const PEEK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

/// Waits for a child, and gives what it and the children that it waited for have used.
fn reap(pid: Pid) -> io::Result<(ExitStatus, Usage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the right types.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = duration(usage.ru_utime) + duration(usage.ru_stime);
    // The kernel's peak includes the judge's, whose memory the child began in. Above that it is the
    // program's own and exact; below, only the samples can be believed.
    let peak = usage.ru_maxrss as u64 * 1024;
    let memory = if procfs::is_within_own_peak(peak) { 0 } else { peak };
    Ok((ExitStatus::from_raw(status), Usage { cpu, memory, ..Usage::default() }))
}

fn limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(wanted)));
    Ok(process::setrlimit(resource, Rlimit { current, maximum })?)
}
