//! A program and all its descendants: starting them apart, and ending them all.
//!
//! The program leads a new session and adopts its own orphans. So while it lives, every descendant
//! is below it in `/proc`, even one that has made itself a daemon.
//!
//! When it dies, its descendants become children of the judge. The judge may have other children
//! too, since it inherits those of a shell that `exec`s it. To tell them apart, each tree has a
//! *mark*: a number of its own, stored as its limit on file locks. Descendants inherit that limit,
//! and Linux does not enforce it.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use firenet_program::execution::{Denial, Ending};
use rustix::fs::MemfdFlags;
use rustix::io::Errno;
use rustix::process::{self, Pid, PidfdFlags, Resource, Signal, WaitId};

use super::isolation::Isolation;
use super::spawn::spawn;
use super::supervisor::Supervisor;
use super::{disk, procfs};
use crate::error::SandboxError;
use crate::launch::{Bounds, Confinement, Launch};
use crate::processes::{Processes, Streams};
use crate::unix::child::{self, PEEK, SystemLimits, reap, set_limit};
use crate::unix::pipe::{Pipe, wait_a_tick_for_output};
use crate::usage::{Ended, Usage};

/// Measuring a folder costs more than a look at the processes does.
const BETWEEN_LOOKS_AT_THE_DISK: Duration = Duration::from_millis(50);

/// Processes may multiply faster than the judge gets to look. So the kernel itself refuses more once
/// the user has this many times the bound, besides all that were on the machine. It exempts root.
const KERNELS_FACTOR: u64 = 8;

pub struct ProcessTree {
    head: Pid,
    /// This becomes ready when the head exits. Before Linux 5.3 there is none.
    exit: Option<OwnedFd>,
    mark: u64,
    isolated: Option<Isolated>,
    supervisor: Option<Supervisor>,
    /// Whether it has waited for the supervisor since the last look. That is not sleep.
    has_asked: bool,
}

struct Isolated {
    bounds: Bounds,
    folder: PathBuf,
    last_look_at_the_disk: Instant,
}

impl Processes for ProcessTree {
    fn new_file() -> io::Result<File> {
        Ok(rustix::fs::memfd_create("input", MemfdFlags::CLOEXEC)?.into())
    }

    fn start(launch: &Launch<'_>, streams: Streams<'_>) -> Result<Self, SandboxError> {
        let mark = new_mark();
        let isolation = launch.confinement.map(Isolation::new).transpose()?;
        let bounded = launch.confinement.filter(Confinement::is_isolated);
        let most_of_the_user = bounded.and_then(|confinement| {
            Some(
                procfs::threads_on_the_machine()?
                    + KERNELS_FACTOR * confinement.bounds.threads as u64,
            )
        });
        let prepare_child = || {
            child::prepare(SystemLimits::of(launch))?;
            process::set_child_subreaper(Some(process::getpid()))?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            set_limit(Resource::Locks, mark);
            if let Some(most) = most_of_the_user {
                set_limit(Resource::Nproc, most);
            }
            isolation.as_ref().map_or(Ok(()), Isolation::enter)
        };
        child::keep_childrens_statuses();
        process::set_child_subreaper(Some(process::getpid())).map_err(io::Error::from)?;
        // SAFETY: `prepare_child` only makes system calls: it takes no lock and allocates nothing.
        let head = unsafe { spawn(launch.command, streams, &prepare_child) };
        let head = head.map_err(|cause| launch.cannot_start(cause))?;
        let isolated = bounded.map(|confinement| Isolated {
            bounds: confinement.bounds,
            folder: confinement.scratch.into(),
            last_look_at_the_disk: Instant::now(),
        });
        let exit = process::pidfd_open(head, PidfdFlags::empty()).ok();
        let mut tree = Self { head, exit, mark, isolated, supervisor: None, has_asked: false };
        if let Some(isolation) = isolation {
            tree.supervisor = isolation.into_supervisor(head).inspect_err(|_| drop(tree.end()))?;
        }
        Ok(tree)
    }

    fn wait_a_tick(&mut self, pipes: [&Pipe; 2]) -> io::Result<bool> {
        let calls = self.supervisor.iter().filter_map(|it| it.listener.source());
        let others: Vec<_> = self.exit.iter().map(AsFd::as_fd).chain(calls).collect();
        wait_a_tick_for_output(pipes, &others)?;
        self.has_asked |= self.supervisor.as_mut().is_some_and(Supervisor::answer_next);
        child::has_exited(self.head)
    }

    fn usage(&mut self) -> Usage {
        let most_threads = self.isolated.as_ref().map_or(usize::MAX, |it| it.bounds.threads);
        let mut survey = procfs::survey(self.head, most_threads);
        survey.usage.wants_a_core |= std::mem::take(&mut self.has_asked);
        if survey.threads > most_threads {
            survey.usage.exceeded_bound = Some(Ending::ThreadLimit(most_threads));
        } else if let Some(isolated) = &mut self.isolated
            && isolated.last_look_at_the_disk.elapsed() > BETWEEN_LOOKS_AT_THE_DISK
        {
            survey.usage.exceeded_bound = isolated.look_at_the_disk(&survey.members);
        }
        survey.usage
    }

    fn end(&mut self) -> io::Result<Ended> {
        let ended = child::end_group(self.head, procfs::is_within_own_peak);
        self.end_orphans();
        let mut ended = ended?;
        if let Some(isolated) = &mut self.isolated {
            ended.usage.exceeded_bound = isolated.look_at_the_disk(&[]);
        }
        Ok(ended)
    }

    fn denials(&self) -> Vec<Denial> {
        self.supervisor.as_ref().map(|it| it.denials.list.clone()).unwrap_or_default()
    }

    fn missing_file(&self) -> Option<String> {
        self.supervisor.as_ref()?.files.last_missing.clone()
    }
}

impl Isolated {
    fn look_at_the_disk(&mut self, members: &[Pid]) -> Option<Ending> {
        let is_exceeded = disk::exceeds(self.bounds.disk, &self.folder, members);
        self.last_look_at_the_disk = Instant::now();
        is_exceeded.then_some(Ending::DiskLimit(self.bounds.disk))
    }
}

impl ProcessTree {
    /// Kills the members that have become the judge's children. Their own children then become the
    /// judge's in turn, so it goes on in rounds until a round finds none.
    fn end_orphans(&self) {
        // A list of children can skip one while another thread reaps from it.
        static REAPING: Mutex<()> = Mutex::new(());
        let _alone = REAPING.lock();
        while has_children() {
            let mut killed = Vec::new();
            for child in procfs::children(process::getpid()) {
                let is_member = procfs::limit_on_locks(child) == Some(self.mark);
                if is_member && process::kill_process(child, Signal::KILL).is_ok() {
                    killed.push(child);
                }
            }
            let mut has_reaped = false;
            for child in killed {
                has_reaped |= reap(child).is_ok();
            }
            if !has_reaped {
                return;
            }
        }
    }
}

/// A number that no other tree has, of this judge or of another, if the hard limit leaves room.
fn new_mark() -> u64 {
    static TREES: AtomicU64 = AtomicU64::new(0);
    let judge = u64::from(std::process::id());
    let mark = (judge << 32) + TREES.fetch_add(1, Relaxed);
    let hard_limit = process::getrlimit(Resource::Locks).maximum.unwrap_or(u64::MAX);
    mark % hard_limit.max(1)
}

fn has_children() -> bool {
    !matches!(process::waitid(WaitId::All, PEEK), Err(Errno::CHILD))
}
