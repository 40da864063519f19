//! A program and all its descendants: measuring them together, and ending them all.
//!
//! The program leads a new session and adopts its own orphans, so while it lives every descendant
//! is below it in `/proc`, even one that has made itself a daemon. When it dies they pass to the
//! judge, which also adopts. So a child of the judge that is in another session, and leads no
//! current run, is left over from a finished one.

use std::fs;
use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustix::io::{Errno, retry_on_intr};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

/// The programs that are running, on any thread.
static HEADS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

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
    inherited: u64,
    is_ended: bool,
}

/// To be called in the child, before the program.
pub fn become_head() -> io::Result<()> {
    process::setsid()?;
    process::set_child_subreaper(Some(process::getpid()))?;
    Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

impl Family {
    /// The command must call [`become_head`]. The child is for its pipes: do not wait for it.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        process::set_child_subreaper(Some(process::getpid()))?;
        // Held throughout, or another thread could take the new child for a leftover.
        let mut heads = heads();
        let before = own_private_memory();
        let child = command.spawn()?;
        let head = Pid::from_child(&child);
        heads.push(head);
        let inherited = before.max(own_private_memory()) + INHERITED_MARGIN;
        Ok((Self { head, inherited, is_ended: false }, child))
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
            let bytes = |key| {
                let line = status.lines().find_map(|line| line.strip_prefix(key));
                line.and_then(|line| numbers(line, 0).next()).unwrap_or(0) * 1024
            };
            peak = peak.max(bytes("VmHWM:"));
            private += bytes("RssAnon:");
            members.extend(children(pid));
        }
        let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        Usage { cpu, memory: peak.max(private) }
    }

    /// Kills every process, and has `collect` wait for the head.
    pub fn end<T>(&mut self, collect: impl FnOnce(Pid) -> io::Result<T>) -> io::Result<T> {
        self.is_ended = true;
        // The head has not been waited for, so its number is still its own.
        let _ = process::kill_process_group(self.head, Signal::KILL);
        let collected = collect(self.head);
        let mut heads = heads();
        heads.retain(|&head| head != self.head);
        end_leftovers(&heads);
        collected
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.is_ended {
            let _ = self.end(reap);
        }
    }
}

const PEEK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

fn heads() -> MutexGuard<'static, Vec<Pid>> {
    HEADS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each round hands the children of those it kills to the judge, for the next.
fn end_leftovers(heads: &[Pid]) {
    while !matches!(process::waitid(WaitId::All, PEEK), Err(Errno::CHILD)) {
        let own_session = session(process::getpid());
        let is_left_over = |pid: &Pid| {
            !heads.contains(pid) && session(*pid).is_some_and(|its| Some(its) != own_session)
        };
        let leftovers = children(process::getpid()).into_iter().filter(is_left_over);
        let killed: Vec<_> =
            leftovers.filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok()).collect();
        if killed.into_iter().filter(|&pid| reap(pid).is_ok()).count() == 0 {
            return;
        }
    }
}

/// A process's session. One that began outside the container is 0, which `rustix`'s `getsid` cannot
/// return.
fn session(pid: Pid) -> Option<u64> {
    numbers(&stat_after_name(pid), 3).next()
}

/// The fields of `/proc/PID/stat` from the state on, or none if the process is gone.
fn stat_after_name(pid: Pid) -> String {
    let stat = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
    String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next().unwrap_or_default()).into()
}

fn reap(pid: Pid) -> io::Result<()> {
    Ok(retry_on_intr(|| process::waitpid(Some(pid), WaitOptions::empty())).map(drop)?)
}

fn children(pid: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let all = lists.collect::<Vec<_>>().join(" ");
    numbers(&all, 0).filter_map(|number| Pid::from_raw(number as i32)).collect()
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
