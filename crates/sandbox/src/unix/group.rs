//! A program as a process group. A descendant that leaves the group is neither measured nor ended.

#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::CommandExt;
use std::time::Duration;

use rustix::process::Pid;

use super::child::{self, SystemLimits};
use super::pipe::{Pipe, wait_a_tick_for_output};
use super::ps;
use crate::error::SandboxError;
use crate::launch::Launch;
use crate::processes::{Processes, Streams};
use crate::usage::{Ended, Usage};

/// A child may touch this much more than the judge ever has, before it becomes the program.
const MARGIN_OF_MEMORY: u64 = 1 << 20;

pub struct ProcessGroup {
    head: Pid,
}

impl Processes for ProcessGroup {
    /// Each look starts `ps`. Most executions are over before the first.
    const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

    fn start(launch: &Launch<'_>, streams: Streams<'_>) -> Result<Self, SandboxError> {
        let mut command = streams.given_to(launch.command)?;
        let limits = SystemLimits::of(launch);
        // SAFETY: `prepare` only makes system calls: it takes no lock and allocates nothing.
        unsafe { command.pre_exec(move || child::prepare(limits)) };
        child::keep_childrens_statuses();
        let head = command.spawn().map_err(|cause| launch.cannot_start(cause))?;
        Ok(Self { head: Pid::from_child(&head) })
    }

    fn wait_a_tick(&mut self, pipes: [&Pipe; 2]) -> io::Result<bool> {
        wait_a_tick_for_output(pipes, &[])?;
        child::has_exited(self.head)
    }

    fn usage(&mut self) -> Usage {
        ps::usage_of_group(self.head)
    }

    fn end(&mut self) -> io::Result<Ended> {
        child::end_group(self.head, |peak| {
            peak <= child::judges_own_usage().memory + MARGIN_OF_MEMORY
        })
    }
}
