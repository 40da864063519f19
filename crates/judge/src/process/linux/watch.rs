//! One execution: start it, drain its pipes, watch what it uses, and collect it.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, OFlags};
use rustix::process::{self, PidfdFlags, Signal};

use super::family::Family;
use super::procfs::{self, Usage};
use crate::process::execution::{Allowance, Ending, Execution};
use crate::process::launch::Launch;
use crate::{Cancel, Error};

/// How often usage is looked at. A program can touch about 10 MiB in this time.
const TICK: Duration = Duration::from_millis(4);

const KEPT_STDERR: usize = 1 << 16;

/// When this returns, with an error too, none of the program's processes is left.
pub fn execute(launch: &Launch<'_>, cancel: Cancel<'_>) -> Result<Execution, Error> {
    let limits = launch.allowance;
    // A file, as on online judges. Unlike a pipe, it cannot block anyone by going unread.
    let stdin = rustix::fs::memfd_create("input", MemfdFlags::CLOEXEC).map_err(io::Error::from)?;
    let stdin = File::from(stdin);
    stdin.write_all_at(launch.input, 0)?;
    let ((mut stdout, its_stdout), (mut stderr, its_stderr)) = (Pipe::new()?, Pipe::new()?);
    // Held to the end, or the closing of each pipe would wake the judge before the exit does.
    let streams = [stdin.into(), its_stdout, its_stderr];

    let started = Instant::now();
    let mut family = Family::start(launch, &streams)?;
    // Without it, on kernels before 5.3, the end is noticed at the next tick.
    let exit = process::pidfd_open(family.head(), PidfdFlags::empty()).ok();
    let (mut seen, mut last_look, mut slept) = (Usage::default(), started, Duration::ZERO);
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
        if last_look.elapsed() >= TICK {
            let now = procfs::usage_below(family.head());
            if !now.wants_a_core {
                // One look says little about a long gap, as when the judge was itself suspended.
                slept += last_look.elapsed().min(25 * TICK);
            }
            (seen, last_look) = (seen.max(now), Instant::now());
        }
        let has_overslept = slept + seen.cpu > limits.wall();
        let passed = limit_passed(limits, seen, &stdout.bytes);
        if let Some(ending) = passed.or(has_overslept.then_some(Ending::WallLimit)) {
            break Some(ending);
        }
    };
    let wall = started.elapsed();
    let (status, reported) = family.end()?;
    while stdout.bytes.len() <= limits.output && stdout.read_some()? {}
    while stderr.read_some()? {
        stderr.keep_last(KEPT_STDERR);
    }
    let used = seen.max(reported);
    let ending =
        stopped_for.or(limit_passed(limits, used, &stdout.bytes)).unwrap_or(ending_of(status));
    Ok(Execution {
        ending,
        stdout: stdout.bytes,
        stderr: stderr.bytes,
        cpu: used.cpu,
        wall,
        memory: used.memory,
        filled_its_stack: ending == Ending::MemoryLimit && used.stack > used.memory / 2,
    })
}

fn limit_passed(limits: Allowance, used: Usage, stdout: &[u8]) -> Option<Ending> {
    if used.memory > limits.memory {
        Some(Ending::MemoryLimit)
    } else if stdout.len() > limits.output {
        Some(Ending::OutputLimit)
    } else {
        (used.cpu > limits.cpu).then_some(Ending::CpuLimit)
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    let Some(number) = status.signal() else { return Ending::Exited(status.code().unwrap_or(0)) };
    let name = match Signal::from_named_raw(number) {
        Some(Signal::XFSZ) => return Ending::OutputLimit,
        Some(Signal::SEGV) => Some("SIGSEGV (an invalid memory access)"),
        Some(Signal::BUS) => Some("SIGBUS (an invalid memory access)"),
        Some(Signal::ABORT) => {
            Some("SIGABRT (an abort, a failed assertion or an uncaught exception)")
        }
        Some(Signal::FPE) => Some("SIGFPE (a division by zero)"),
        Some(Signal::ILL) => Some("SIGILL (an illegal instruction, often from a missing return)"),
        Some(Signal::TRAP) => Some("SIGTRAP"),
        Some(Signal::KILL) => Some("SIGKILL"),
        Some(Signal::TERM) => Some("SIGTERM"),
        _ => None,
    };
    Ending::Signalled(number, name)
}

fn wait_for_any(sources: [Option<std::os::fd::BorrowedFd<'_>>; 3]) -> io::Result<()> {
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
