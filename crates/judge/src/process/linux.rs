//! One execution: start it, drain its pipes, watch what it uses, and collect it.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Access, MemfdFlags, OFlags};
use rustix::process::{self, PidfdFlags, Resource, Rlimit, Signal};

use super::execution::{Allowance, Ending, Execution};
use super::family::{Family, Usage};
use crate::{Cancel, Error};

/// How often usage is looked at. A program can touch about 10 MiB in this time.
const TICK: Duration = Duration::from_millis(4);

const KEPT_STDERR: usize = 1 << 16;

/// The largest file that a program may write.
const MAX_FILE: u64 = 256 << 20;

pub fn is_executable(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, Access::EXEC_OK).is_ok()
}

/// When this returns, with an error too, none of the program's processes is left.
pub fn execute(
    mut command: Command,
    input: &[u8],
    limits: Allowance,
    cancel: Cancel<'_>,
) -> Result<Execution, Error> {
    // A file, as on online judges. Unlike a pipe, it cannot block anyone by going unread.
    let mut stdin = File::from(
        rustix::fs::memfd_create("input", MemfdFlags::CLOEXEC).map_err(io::Error::from)?,
    );
    stdin.write_all(input)?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    // SAFETY: `prepare` only makes system calls: it takes no lock and allocates nothing.
    unsafe { command.pre_exec(move || prepare(limits)) };

    let started = Instant::now();
    let (mut family, mut child) = Family::spawn(&mut command)
        .map_err(|cause| Error::Start { program: command.get_program().into(), cause })?;
    let mut stdout = Pipe::new(child.stdout.take().map(OwnedFd::from))?;
    let mut stderr = Pipe::new(child.stderr.take().map(OwnedFd::from))?;
    // Without it, on kernels before 5.3, the end is noticed at the next tick.
    let exit = process::pidfd_open(family.head(), PidfdFlags::empty()).ok();
    let (mut seen, mut next_look) = (Usage::default(), TICK);
    let stopped_for = loop {
        if cancel() {
            return Err(Error::Interrupted);
        }
        wait_for_any([
            stdout.file.as_ref().map(File::as_fd),
            stderr.file.as_ref().map(File::as_fd),
            exit.as_ref().map(OwnedFd::as_fd),
        ])?;
        stdout.read_some()?;
        stderr.read_some()?;
        stderr.keep_last(KEPT_STDERR);
        if family.head_has_exited()? {
            break None;
        }
        let elapsed = started.elapsed();
        if elapsed >= next_look {
            (seen, next_look) = (seen.max(family.usage()), elapsed + TICK);
        }
        let passed = limit_passed(limits, seen, &stdout.bytes);
        if let Some(ending) = passed.or((elapsed > limits.wall()).then_some(Ending::WallLimit)) {
            break Some(ending);
        }
    };
    let wall = started.elapsed();
    let (status, reported) = family.end()?;
    while stdout.bytes.len() <= limits.output && stdout.read_some()? {}
    while stderr.read_some()? {
        stderr.keep_last(KEPT_STDERR);
    }
    // The kernel's peak includes the copy of the judge that the program replaced. Above the size
    // of that copy it is the program's own and exact; below, only the samples can be believed.
    let memory = if reported.memory > family.inherited() { reported.memory } else { 0 };
    let used = seen.max(Usage { memory, ..reported });
    let ending =
        stopped_for.or(limit_passed(limits, used, &stdout.bytes)).unwrap_or(ending_of(status));
    Ok(Execution {
        ending,
        stdout: stdout.bytes,
        stderr: stderr.bytes,
        cpu: used.cpu,
        wall,
        memory: used.memory,
    })
}

/// Runs in the child, before the program.
fn prepare(limits: Allowance) -> io::Result<()> {
    let lower = |resource, wanted: u64| {
        let hard = process::getrlimit(resource).maximum;
        let limit = Some(hard.map_or(wanted, |hard| hard.min(wanted)));
        process::setrlimit(resource, Rlimit { current: limit, maximum: hard })
    };
    // Too small for a core file. Unlike 0, it also keeps a piped handler from starting: core(5).
    lower(Resource::Core, 1)?;
    lower(Resource::Fsize, MAX_FILE)?;
    // Only for a descendant that outlives a judge killed outright.
    lower(Resource::Cpu, limits.cpu.as_secs().saturating_add(5))?;
    let stack = process::getrlimit(Resource::Stack).maximum;
    Ok(process::setrlimit(Resource::Stack, Rlimit { current: stack, maximum: stack })?)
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
    /// `None` once the other end is closed.
    file: Option<File>,
    bytes: Vec<u8>,
}

impl Pipe {
    fn new(end: Option<OwnedFd>) -> io::Result<Self> {
        end.iter().try_for_each(|end| rustix::fs::fcntl_setfl(end, OFlags::NONBLOCK))?;
        Ok(Self { file: end.map(File::from), bytes: Vec::new() })
    }

    /// Reads a bounded amount, so that a flood cannot keep the limits from being checked. Returns
    /// whether there may be more.
    fn read_some(&mut self) -> io::Result<bool> {
        const MOST: usize = 1 << 16;
        let Some(file) = &self.file else { return Ok(false) };
        match file.take(MOST as u64).read_to_end(&mut self.bytes) {
            Ok(MOST) => return Ok(true),
            Ok(_) => self.file = None,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        Ok(false)
    }

    fn keep_last(&mut self, length: usize) {
        self.bytes.drain(..self.bytes.len().saturating_sub(length));
    }
}
