//! The ways in which a command ends other than with success.

use std::io;

use firenet_classroom::error::DownloadError;
use firenet_problem::error::TestsError;
use firenet_sandbox::error::SandboxError;
use firenet_sandbox::interrupt::Interrupted;

use crate::render::message;
use crate::world::world;

#[derive(Debug)]
pub enum Stop {
    /// Exit with this status. The reason has been given.
    Status(u8),
    /// The job could not be done.
    Failed(anyhow::Error),
    /// Whoever was reading the output has had enough.
    ClosedPipe,
}

impl Stop {
    /// The thing examined is wrong.
    pub const WRONG: Self = Self::Status(1);

    /// The job, or part of it, could not be done.
    pub const NOT_DONE: Self = Self::Status(2);

    /// Prints the reason, if it has not been given yet, and gives the exit status.
    pub fn report(self) -> u8 {
        match self {
            Self::Status(status) => status,
            Self::ClosedPipe => 0,
            Self::Failed(error) => {
                message::error(&format!("{error:#}"));
                Self::NOT_DONE.report()
            }
        }
    }
}

/// Lets `?` end a command with any of these errors.
macro_rules! failed_by {
    ($($error:ty),*) => {$(
        impl From<$error> for Stop {
            fn from(error: $error) -> Self {
                Self::Failed(error.into())
            }
        }
    )*};
}

failed_by!(anyhow::Error, DownloadError, SandboxError, TestsError);

/// It gives the status that a shell would.
impl From<Interrupted> for Stop {
    fn from(Interrupted { signal }: Interrupted) -> Self {
        Self::Status(128 + signal)
    }
}

/// For writes to standard output. Any other file's error is given its name first.
impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(anyhow::Error::new(error).context("cannot write the output")),
        }
    }
}

/// Prints what the exit status will also say. A closed pipe is no error here, so that the result
/// still decides the status.
pub fn print_result(text: &str) -> Result<(), Stop> {
    ignoring_a_closed_pipe(print(text))
}

pub fn print(text: &str) -> Result<(), Stop> {
    Ok(world().print(text)?)
}

pub fn ignoring_a_closed_pipe(written: Result<(), Stop>) -> Result<(), Stop> {
    match written {
        Err(Stop::ClosedPipe) => Ok(()),
        other => other,
    }
}

/// Returns from a command with a message and exit status 2.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err(anyhow::anyhow!($($message)*).into())
    };
}
pub(crate) use refuse;
