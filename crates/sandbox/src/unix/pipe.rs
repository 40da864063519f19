//! Collecting what a program prints, without ever waiting for it.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::OFlags;

use crate::usage::TICK;

/// The most bytes that are read at once, so that a flood cannot keep the limits from being checked.
const MOST_AT_ONCE: usize = 1 << 16;

/// The size of a usual buffer of output.
const MUCH: usize = 4096;

pub struct Pipe {
    reader: PipeReader,
    /// The program's end. It stays open here too, or its closing would wake the judge too early.
    pub writer: PipeWriter,
    /// What has come through so far.
    pub bytes: Vec<u8>,
    /// Whether the last read found so much that the pipe may be full before the next tick.
    is_busy: bool,
}

impl Pipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::fs::fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self { reader, writer, bytes: Vec::new(), is_busy: false })
    }

    /// Gives whether there may be more to read already.
    pub fn read_some(&mut self) -> io::Result<bool> {
        let before = self.bytes.len();
        let read = (&self.reader).take(MOST_AT_ONCE as u64).read_to_end(&mut self.bytes);
        self.is_busy = self.bytes.len() - before >= MUCH;
        match read {
            Ok(length) => Ok(length == MOST_AT_ONCE),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(false),
            Err(error) => Err(error),
        }
    }

    pub fn into_printed(self) -> Vec<u8> {
        self.bytes
    }
}

/// Returns early if a busy pipe has something to read, or if one of the `others` becomes ready.
/// Waking for each line of a program that flushes each would cost as much as the program does.
pub fn wait_a_tick_for_output(pipes: [&Pipe; 2], others: &[BorrowedFd<'_>]) -> io::Result<()> {
    let sources = pipes
        .iter()
        .filter(|pipe| pipe.is_busy)
        .map(|pipe| pipe.reader.as_fd())
        .chain(others.iter().copied());
    let mut sources: Vec<_> =
        sources.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN)).collect();
    let tick = Timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos().into() };
    match poll(&mut sources, Some(&tick)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
