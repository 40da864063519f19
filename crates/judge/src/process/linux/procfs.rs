//! What `/proc` says. A process may end at any moment, so a file that is missing counts as nothing.
//!
//! The `procfs` crate parses every field of a file, which costs too much to do on every tick.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rustix::process::Pid;

/// A flag of a process that has not yet replaced its parent's memory with a program.
const FORKED_WITHOUT_EXEC: u64 = 0x40;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    /// At least this much of the memory is a stack.
    pub stack: u64,
    /// Whether a thread is running, or waiting only for its turn.
    pub wants_a_core: bool,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        let (cpu, stack) = (self.cpu.max(other.cpu), self.stack.max(other.stack));
        Self { cpu, memory: self.memory.max(other.memory), stack, ..other }
    }
}

/// The time of a process and its descendants, and the larger of any one's peak and their private
/// memory.
pub fn usage_below(head: Pid) -> Usage {
    let (mut usage, mut ticks, mut private) = (Usage::default(), 0, 0);
    let mut members = vec![head];
    while let Some(pid) = members.pop() {
        let stat = stat_after_name(folder(pid));
        if pid == head && numbers(&stat, 6).next().unwrap_or(0) & FORKED_WITHOUT_EXEC != 0 {
            return Usage { wants_a_core: true, ..usage };
        }
        // The state and ten other fields come before the four times.
        ticks += numbers(&stat, 11).take(4).sum::<u64>();
        let status = read(folder(pid).join("status"));
        let bytes = |key| number_after(key, &status).unwrap_or(0) * 1024;
        usage.memory = usage.memory.max(bytes("VmHWM:"));
        usage.stack = usage.stack.max(bytes("RssAnon:").saturating_sub(bytes("VmData:")));
        private += bytes("RssAnon:");
        let is_running = |stat: &str| stat.starts_with(" R");
        usage.wants_a_core = usage.wants_a_core
            || is_running(&stat)
            || threads(pid).any(|thread| is_running(&stat_after_name(thread)));
        members.extend(children(pid));
    }
    let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    Usage { cpu, memory: usage.memory.max(private), ..usage }
}

/// Whether the judge has ever been about this large.
pub fn is_within_own_peak(bytes: u64) -> bool {
    /// Covers the kernel's rounding of its counters.
    const MARGIN: u64 = 1 << 20;
    static KNOWN_PEAK: AtomicU64 = AtomicU64::new(0);
    if bytes > KNOWN_PEAK.load(Relaxed) {
        let peak = number_after("VmHWM:", &read("/proc/self/status")).unwrap_or(0) * 1024;
        KNOWN_PEAK.fetch_max(peak + MARGIN, Relaxed);
    }
    bytes <= KNOWN_PEAK.load(Relaxed)
}

pub fn limit_on_locks(pid: Pid) -> Option<u64> {
    number_after("Max file locks", &read(folder(pid).join("limits")))
}

pub fn children(pid: Pid) -> Vec<Pid> {
    // The kernel's own lists are optional.
    static ARE_LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *ARE_LISTED { listed_children(pid) } else { children_among_all(pid) }
}

fn listed_children(pid: Pid) -> Vec<Pid> {
    let lists: String = threads(pid).map(|thread| read(thread.join("children"))).collect();
    numbers(&lists, 0).filter_map(|number| Pid::from_raw(number as i32)).collect()
}

fn children_among_all(parent: Pid) -> Vec<Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let all = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    let parent = Some(parent.as_raw_pid() as u64);
    all.filter(|&pid| numbers(&stat_after_name(folder(pid)), 1).next() == parent).collect()
}

fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{pid}").into()
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    folder(pid).join("task").read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The fields of a process's or a thread's `stat`, from the state on.
fn stat_after_name(folder: PathBuf) -> String {
    read(folder.join("stat")).rsplit(')').next().unwrap_or_default().to_owned()
}

fn read(path: impl AsRef<Path>) -> String {
    // These files claim to be empty, so `fs::read` would take them 32 bytes at a time.
    let mut bytes = Vec::with_capacity(4096);
    let _ = fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into()
}

fn numbers(text: &str, skip: usize) -> impl Iterator<Item = u64> {
    text.split_ascii_whitespace().skip(skip).map_while(|field| field.parse().ok())
}

fn number_after(key: &str, text: &str) -> Option<u64> {
    numbers(text.lines().find_map(|line| line.strip_prefix(key))?, 0).next()
}

#[test]
fn children_are_found_without_the_kernels_lists() {
    let mut child = std::process::Command::new("sleep").arg("100").spawn().unwrap();
    let pid = Pid::from_child(&child);
    let found = [rustix::process::getpid(), pid].map(children_among_all);
    child.kill().and(child.wait()).unwrap();
    assert!(found[0].contains(&pid) && found[1].is_empty(), "{found:?}");
}
