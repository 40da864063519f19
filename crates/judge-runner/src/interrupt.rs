//! Ctrl-C, for the commands that must clean up after programs, or after half-written files.

use anyhow::Context;
use firenet_sandbox::signal::Signal;

use crate::stop::Stop;

pub struct Interrupt {
    signal: Signal,
}

impl Interrupt {
    pub fn catch() -> Result<Self, Stop> {
        Ok(Self { signal: Signal::catch().context("cannot catch Ctrl-C")? })
    }

    pub fn has_come(&self) -> bool {
        self.signal.caught().is_some()
    }

    /// Once the user has asked to stop, fails with the status that a shell would give.
    pub fn check(&self) -> Result<(), Stop> {
        match self.signal.caught() {
            Some(number) => Err(Stop::Status(128 + number)),
            None => Ok(()),
        }
    }
}
