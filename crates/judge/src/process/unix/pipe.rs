//! Collecting what a program prints, without ever waiting for it.

use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::OFlags;

use crate::process::family::TICK;

/// The most bytes that are read at once, so that a flood cannot keep the limits from being checked.
const MOST_AT_ONCE: usize = 1 << 16;

pub struct Pipe {
    reader: PipeReader,
    /// The program's end. It stays open here too, or its closing would wake the judge too early.
    pub writer: PipeWriter,
    /// What has come through so far.
    pub bytes: Vec<u8>,
}

impl Pipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        rustix::fs::fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self { reader, writer, bytes: Vec::new() })
    }

    /// Gives whether there may be more to read already.
    pub fn read_some(&mut self) -> io::Result<bool> {
        match (&self.reader).take(MOST_AT_ONCE as u64).read_to_end(&mut self.bytes) {
            Ok(length) => Ok(length == MOST_AT_ONCE),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(false),
            Err(error) => Err(error),
        }
    }

    pub fn into_printed(self) -> Vec<u8> {
        self.bytes
    }
}

/// Returns early if a pipe has something to read, or if `other` becomes ready.
pub fn wait_a_tick_for_output(pipes: [&Pipe; 2], other: Option<BorrowedFd<'_>>) -> io::Result<()> {
    let sources = pipes.iter().map(|pipe| pipe.reader.as_fd()).chain(other);
    let mut sources: Vec<_> =
        sources.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN)).collect();
    let tick = Timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos().into() };
    match poll(&mut sources, Some(&tick)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
