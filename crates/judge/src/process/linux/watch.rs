//! One execution: start it, drain its pipes, watch what it uses, and collect it.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, OFlags};
use rustix::process::{self, Pid, PidfdFlags};

use super::family::Family;
use super::procfs::{self, Usage};
use crate::error::Error;
use crate::process::execution::{Cancel, Ending, Execution, Limits};
use crate::process::launch::Launch;

/// How often usage is looked at. A program can touch about 10 MiB in this time.
const TICK: Duration = Duration::from_millis(4);

/// Two looks say little about a longer gap between them, as when the judge was itself suspended.
const LONGEST_GAP: Duration = Duration::from_millis(100);

const KEPT_STDERR: usize = 1 << 16;

pub fn execute(launch: &Launch<'_>, cancel: Cancel<'_>) -> Result<Execution, Error> {
    let limits = launch.limits;
    let mut stdin = input_file(launch.input)?;
    let (mut stdout, its_stdout) = Pipe::new()?;
    let (mut stderr, its_stderr) = Pipe::new()?;
    // Held to the end, or the closing of each pipe would wake the judge before the exit does.
    let streams = [stdin.try_clone()?.into(), its_stdout, its_stderr];

    let started = Instant::now();
    let mut family = Family::start(launch, &streams)?;
    // Without it, on kernels before 5.3, the end is noticed at the next tick.
    let exit = process::pidfd_open(family.head(), PidfdFlags::empty()).ok();
    let mut meter = Meter::new();
    let stopped_for = loop {
        if cancel() {
            return Err(Error::Interrupted);
        }
        wait_for_any([
            Some(stdout.end.as_fd()),
            Some(stderr.end.as_fd()),
            exit.as_ref().map(OwnedFd::as_fd),
        ])?;
        stdout.read_some()?;
        stderr.read_some()?;
        stderr.keep_last(KEPT_STDERR);
        if family.head_has_exited()? {
            break None;
        }
        meter.look_if_due(family.head());
        if let Some(ending) = limit_exceeded(limits, meter.seen, &stdout.bytes) {
            break Some(ending);
        }
        if meter.slept + meter.seen.cpu > limits.wall {
            break Some(Ending::WallLimit);
        }
    };
    let wall = started.elapsed();
    let (status, reported) = family.end()?;
    while stdout.bytes.len() <= limits.output && stdout.read_some()? {}
    while stderr.read_some()? {
        stderr.keep_last(KEPT_STDERR);
    }
    let used = meter.seen.max(reported);
    let exceeded = stopped_for.or(limit_exceeded(limits, used, &stdout.bytes));
    let ending = exceeded.unwrap_or(ending_of(status));
    // On a busy machine, a recursion can reach the end of its stack between two looks.
    let left_its_stack = status.signal() == Some(libc::SIGSEGV) && used.memory >= launch.stack;
    let is_mostly_stack = used.stack > used.memory / 2 || left_its_stack;
    Ok(Execution {
        limits,
        ending,
        stdout: stdout.bytes,
        stderr: stderr.bytes,
        cpu: used.cpu,
        slept: meter.slept,
        wall,
        memory: used.memory,
        filled_its_stack: ending == Ending::MemoryLimit && is_mostly_stack,
        has_read_input: stdin.stream_position()? > 0,
    })
}

/// A file, as on online judges. Unlike a pipe, it cannot block anyone by going unread.
fn input_file(input: &[u8]) -> io::Result<File> {
    let file = File::from(rustix::fs::memfd_create("input", MemfdFlags::CLOEXEC)?);
    file.write_all_at(input, 0)?;
    Ok(file)
}

/// What the looks at a running program have shown.
struct Meter {
    seen: Usage,
    slept: Duration,
    last_look: Instant,
}

impl Meter {
    fn new() -> Self {
        let seen = Usage { wants_a_core: true, ..Usage::default() };
        Self { seen, slept: Duration::ZERO, last_look: Instant::now() }
    }

    /// The time between two looks is sleep only if the program was asleep at both. One look alone
    /// may catch it as it ends, after a long wait for a core.
    fn look_if_due(&mut self, head: Pid) {
        let gap = self.last_look.elapsed();
        if gap < TICK {
            return;
        }
        self.last_look = Instant::now();
        let now = procfs::usage_below(head);
        if !self.seen.wants_a_core && !now.wants_a_core {
            self.slept += gap.min(LONGEST_GAP);
        }
        self.seen = self.seen.max(now);
    }
}

fn limit_exceeded(limits: Limits, used: Usage, stdout: &[u8]) -> Option<Ending> {
    if used.memory > limits.memory {
        Some(Ending::MemoryLimit)
    } else if stdout.len() > limits.output {
        Some(Ending::OutputLimit)
    } else {
        (used.cpu > limits.cpu).then_some(Ending::CpuLimit)
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        None => Ending::Exited(status.code().unwrap_or(0)),
        Some(libc::SIGXFSZ) => Ending::OutputLimit,
        Some(number) => Ending::Signalled(number),
    }
}

fn wait_for_any(sources: [Option<BorrowedFd<'_>>; 3]) -> io::Result<()> {
    let mut sources: Vec<_> =
        sources.iter().flatten().map(|source| PollFd::new(source, PollFlags::IN)).collect();
    match poll(&mut sources, Some(&Timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos().into() })) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Our end of a pipe, which never blocks, and what has come through it.
struct Pipe {
    end: io::PipeReader,
    bytes: Vec<u8>,
}

impl Pipe {
    /// With the other end.
    fn new() -> io::Result<(Self, OwnedFd)> {
        let (ours, theirs) = io::pipe()?;
        rustix::fs::fcntl_setfl(&ours, OFlags::NONBLOCK)?;
        Ok((Self { end: ours, bytes: Vec::new() }, theirs.into()))
    }

    /// Reads a bounded amount, so that a flood cannot keep the limits from being checked. Returns
    /// whether there may be more.
    fn read_some(&mut self) -> io::Result<bool> {
        const MOST: usize = 1 << 16;
        match (&self.end).take(MOST as u64).read_to_end(&mut self.bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(false),
            read => Ok(read? == MOST),
        }
    }

    fn keep_last(&mut self, length: usize) {
        self.bytes.drain(..self.bytes.len().saturating_sub(length));
    }
}
