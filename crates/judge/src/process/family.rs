//! A program and all its descendants: measuring them together, and ending them all.
//!
//! The program leads a new session and adopts its own orphans, so while it lives every descendant
//! is below it in `/proc`, even one that has made itself a daemon. When it dies they pass to the
//! judge, which may have other children too: it inherits those of a shell that `exec`s it. So each
//! family bears a mark, as its limit on file locks, which descendants inherit and Linux ignores.

#![allow(unsafe_code)]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use std::{fs, io};

use rustix::io::{Errno, retry_on_intr};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

/// Covers the judge's growth on other threads, and the kernel's rounding of its counters.
const INHERITED_MARGIN: u64 = 1 << 20;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), memory: self.memory.max(other.memory) }
    }
}

/// Dropping it ends every process in it.
pub struct Family {
    head: Pid,
    mark: u64,
    inherited: u64,
    is_ended: bool,
}

impl Family {
    /// The child is for its pipes: do not wait for it.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        static SPAWNED: AtomicU64 = AtomicU64::new(0);
        let maximum = process::getrlimit(Resource::Locks).maximum;
        let mark = (u64::from(std::process::id()) << 32) + SPAWNED.fetch_add(1, Relaxed);
        let mark = mark % maximum.unwrap_or(u64::MAX).max(1);
        let become_head = move || {
            process::setsid()?;
            process::setrlimit(Resource::Locks, Rlimit { current: Some(mark), maximum })?;
            process::set_child_subreaper(Some(process::getpid()))?;
            Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
        };
        process::set_child_subreaper(Some(process::getpid()))?;
        let before = own_private_memory();
        // SAFETY: `become_head` only makes system calls: it takes no lock and allocates nothing.
        let child = unsafe { command.pre_exec(become_head) }.spawn()?;
        let inherited = before.max(own_private_memory()) + INHERITED_MARGIN;
        Ok((Self { head: Pid::from_child(&child), mark, inherited, is_ended: false }, child))
    }

    pub fn head(&self) -> Pid {
        self.head
    }

    /// At most this many of the judge's own resident bytes were copied into the child.
    pub fn inherited(&self) -> u64 {
        self.inherited
    }

    pub fn head_has_exited(&self) -> io::Result<bool> {
        Ok(retry_on_intr(|| process::waitid(WaitId::Pid(self.head), PEEK))?.is_some())
    }

    /// The time of all the processes, and the larger of any one's peak and their private memory.
    pub fn usage(&self) -> Usage {
        let (mut ticks, mut peak, mut private) = (0, 0, 0);
        let mut members = vec![self.head];
        while let Some(pid) = members.pop() {
            // A process may end at any moment, so a file that is missing counts as nothing.
            let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
            // The state and ten other fields come before the four times.
            ticks += numbers(&stat_after_name(pid), 11).take(4).sum::<u64>();
            let status = String::from_utf8_lossy(&status);
            let bytes = |key| number_after(key, &status).unwrap_or(0) * 1024;
            peak = peak.max(bytes("VmHWM:"));
            private += bytes("RssAnon:");
            members.extend(children(pid));
        }
        let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        Usage { cpu, memory: peak.max(private) }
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
            let mut left = children(process::getpid());
            left.retain(|&pid| self.has(pid) && process::kill_process(pid, Signal::KILL).is_ok());
            if left.into_iter().filter(|&pid| reap(pid).is_ok()).count() == 0 {
                break;
            }
        }
        reaped
    }

    fn has(&self, pid: Pid) -> bool {
        let limits = fs::read_to_string(format!("/proc/{pid}/limits")).unwrap_or_default();
        number_after("Max file locks", &limits) == Some(self.mark)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.is_ended {
            let _ = self.end();
        }
    }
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
    Ok((ExitStatus::from_raw(status), Usage { cpu, memory: usage.ru_maxrss as u64 * 1024 }))
}

fn children(pid: Pid) -> Vec<Pid> {
    // The kernel's own lists are optional.
    static ARE_LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *ARE_LISTED { listed_children(pid) } else { children_among_all(pid) }
}

fn listed_children(pid: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children")));
    let all = lists.collect::<Vec<_>>().join(" ");
    numbers(&all, 0).filter_map(|number| Pid::from_raw(number as i32)).collect()
}

fn children_among_all(parent: Pid) -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    all.filter(|&pid| numbers(&stat_after_name(pid), 1).next() == Some(parent.as_raw_pid() as u64))
        .collect()
}

/// The fields of `/proc/PID/stat` from the state on, or none if the process is gone.
fn stat_after_name(pid: Pid) -> String {
    let stat = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
    String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next().unwrap_or_default()).into()
}

/// The judge's resident bytes that no file backs, which is what `fork` copies.
fn own_private_memory() -> u64 {
    let statm = fs::read_to_string("/proc/self/statm").unwrap_or_default();
    let mut pages = numbers(&statm, 1);
    let (resident, shared) = (pages.next().unwrap_or(0), pages.next().unwrap_or(0));
    resident.saturating_sub(shared) * rustix::param::page_size() as u64
}

fn numbers(text: &str, skip: usize) -> impl Iterator<Item = u64> {
    text.split_ascii_whitespace().skip(skip).map_while(|field| field.parse().ok())
}

fn number_after(key: &str, text: &str) -> Option<u64> {
    numbers(text.lines().find_map(|line| line.strip_prefix(key))?, 0).next()
}

#[test]
fn children_are_found_without_the_kernels_lists() {
    let (_family, child) = Family::spawn(Command::new("sleep").arg("100")).unwrap();
    assert!(children_among_all(process::getpid()).contains(&Pid::from_child(&child)));
    assert_eq!(children_among_all(Pid::from_child(&child)), []);
}
