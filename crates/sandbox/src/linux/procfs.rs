//! What `/proc` says. A process may end at any moment, so a file that is missing counts as nothing.
//!
//! The `procfs` crate parses every field of a file, which costs too much to do on every tick.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rustix::process::{Pid, Resource, getrlimit, setrlimit};

use crate::usage::Usage;

/// A flag of a process that has not yet replaced its parent's memory with a program.
const FORKED_WITHOUT_EXEC: u64 = 0x40;

/// What the judge needs of the file `stat` of a process or a thread.
struct Stat {
    is_running: bool,
    parent: u64,
    flags: u64,
    /// Its processor time, with that of the children that it has waited for.
    ticks: u64,
}

impl Stat {
    fn read(folder: &Path) -> Self {
        let text = read(folder.join("stat"));
        // The name may hold spaces and brackets, so fields are counted from its end.
        let after_name = text.rsplit(')').next().unwrap_or_default();
        let fields: Vec<_> = after_name.split_ascii_whitespace().collect();
        let number = |index: usize| fields.get(index).and_then(|it| it.parse().ok()).unwrap_or(0);
        Self {
            is_running: fields.first() == Some(&"R"),
            parent: number(1),
            flags: number(6),
            ticks: (11..15).map(number).sum(),
        }
    }
}

/// A process and its descendants, as far as they were looked at.
pub struct Survey {
    pub members: Vec<Pid>,
    pub threads: usize,
    pub usage: Usage,
}

/// Stops once it has seen more than `most_threads`, as they may be multiplying.
///
/// The memory is the largest peak of any one process, or the sum of their private memory if that is
/// more: shared pages must not count twice.
pub fn survey(head: Pid, most_threads: usize) -> Survey {
    let mut usage = Usage::default();
    let mut ticks = 0;
    let mut private_memory = 0;
    let mut members = Vec::new();
    let mut thread_count = 0;
    let mut waiting = vec![head];
    while thread_count + waiting.len() <= most_threads
        && let Some(pid) = waiting.pop()
    {
        let stat = Stat::read(&folder(pid));
        if pid == head && stat.flags & FORKED_WITHOUT_EXEC != 0 {
            return Survey { members, threads: 0, usage: Usage::starting() };
        }
        ticks += stat.ticks;
        usage.wants_a_core = usage.wants_a_core
            || stat.is_running
            || threads(pid).any(|thread| Stat::read(&thread).is_running);

        let status = read(folder(pid).join("status"));
        let private = bytes_after("RssAnon:", &status);
        private_memory += private;
        usage.memory = usage.memory.max(bytes_after("VmHWM:", &status));
        // Private memory that does not fit in the data segments must be stack.
        usage.stack = usage.stack.max(private.saturating_sub(bytes_after("VmData:", &status)));

        thread_count += number_after("Threads:", &status).unwrap_or(0) as usize;
        members.push(pid);
        waiting.extend(children(pid));
    }
    usage.cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    usage.memory = usage.memory.max(private_memory);
    Survey { members, threads: thread_count + waiting.len(), usage }
}

/// Sandboxes such as gVisor lack parts of Linux that `linux` needs, and `unix` serves them.
/// Setting `FIRENET_PORTABLE` has that module tried on any Linux.
pub fn is_usable() -> bool {
    static IS_USABLE: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("FIRENET_PORTABLE").is_none()
            && own_peak() > 0
            && setrlimit(Resource::Locks, getrlimit(Resource::Locks)).is_ok()
    });
    *IS_USABLE
}

/// The most resident bytes that the judge has had, or 0 if the kernel does not tell.
fn own_peak() -> u64 {
    bytes_after("VmHWM:", &read("/proc/self/status"))
}

/// Whether the judge has ever been about this large.
pub fn is_within_own_peak(bytes: u64) -> bool {
    /// Covers the kernel's rounding of its counters.
    const MARGIN: u64 = 1 << 20;
    static KNOWN_PEAK: AtomicU64 = AtomicU64::new(0);
    if bytes > KNOWN_PEAK.load(Relaxed) {
        KNOWN_PEAK.fetch_max(own_peak() + MARGIN, Relaxed);
    }
    bytes <= KNOWN_PEAK.load(Relaxed)
}

/// Of all users. It follows the slash in a line such as `0.20 0.18 0.12 1/80 11206`.
pub fn threads_on_the_machine() -> Option<u64> {
    read("/proc/loadavg").split(['/', ' ']).nth(4)?.parse().ok()
}

/// Without its standard input, which is the judge's file.
pub fn open_files(pid: Pid) -> impl Iterator<Item = fs::Metadata> {
    let entries = folder(pid).join("fd").read_dir().into_iter().flatten().flatten();
    let is_input =
        |path: &Path| path.read_link().is_ok_and(|it| it.ends_with("memfd:input (deleted)"));
    let paths = entries.map(|entry| entry.path());
    paths.filter(move |path| !is_input(path)).filter_map(|path| path.metadata().ok())
}

/// Whether a process or a thread is `head` or is below it. `None` if there is none of that number.
pub fn descends_from(pid: Pid, head: Pid) -> Option<bool> {
    let mut status = read(folder(pid).join("status"));
    while number_after("Tgid:", &status)? != head.as_raw_pid() as u64 {
        let Some(parent) = Pid::from_raw(number_after("PPid:", &status)? as i32) else {
            return Some(false);
        };
        status = read(folder(parent).join("status"));
    }
    Some(true)
}

pub fn limit_on_locks(pid: Pid) -> Option<u64> {
    number_after("Max file locks", &read(folder(pid).join("limits")))
}

pub fn children(pid: Pid) -> Vec<Pid> {
    // A kernel can be built without its lists of children.
    static ARE_LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *ARE_LISTED { listed_children(pid) } else { children_among_all(pid) }
}

fn listed_children(pid: Pid) -> Vec<Pid> {
    let lists: String = threads(pid).map(|thread| read(thread.join("children"))).collect();
    lists.split_ascii_whitespace().filter_map(parse_pid).collect()
}

fn children_among_all(parent: Pid) -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = entries.filter_map(|entry| parse_pid(entry.file_name().to_str()?));
    all.filter(|&pid| Stat::read(&folder(pid)).parent == parent.as_raw_pid() as u64).collect()
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{pid}").into()
}

/// The folder of each thread.
fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = folder(pid).join("task").read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

fn read(path: impl AsRef<Path>) -> String {
    // These files claim to be empty, so `fs::read` would take them 32 bytes at a time.
    let mut bytes = Vec::with_capacity(4096);
    let _ = fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into()
}

/// The first number on the line that begins with `key`.
fn number_after(key: &str, text: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_ascii_whitespace().next()?.parse().ok()
}

/// The same for a number of KiB.
fn bytes_after(key: &str, text: &str) -> u64 {
    number_after(key, text).unwrap_or(0) * 1024
}

#[test]
fn children_are_found_without_the_kernels_lists() {
    let mut child = std::process::Command::new("sleep").arg("100").spawn().unwrap();
    let pid = Pid::from_child(&child);
    let ours = children_among_all(rustix::process::getpid());
    let its = children_among_all(pid);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(ours.contains(&pid), "{ours:?}");
    assert_eq!(its, []);
}
