//! What grading does outside its own files: judging, printing and catching Ctrl-C. The fuzz target
//! `term` puts a made-up world in place of the real one.

use std::io::{self, Write};
use std::sync::OnceLock;

use firenet_sandbox::error::SandboxError;
use firenet_sandbox::interrupt::Interrupt;
use firenet_toolchains::building::Submission;

use crate::report::{NotJudged, Report};
use crate::stages::{self, Settings};

pub trait World: Sync {
    /// `on_verdict` gets the report as soon as its verdict is known.
    fn judge(
        &self,
        submission: &Submission,
        settings: Settings<'_>,
        on_verdict: &dyn Fn(&Report),
    ) -> Result<Report, NotJudged>;

    fn catch_interrupts(&self) -> Result<Interrupt, SandboxError>;

    fn print(&self, text: &str) -> io::Result<()>;

    /// An error, a warning or a note.
    fn print_message(&self, text: &str);

    /// A file is about to take its place. A run that is killed leaves what is there at such a moment.
    fn before_a_write(&self) {}
}

static WORLD: OnceLock<&dyn World> = OnceLock::new();

/// A process has one world, so this does nothing once any has been used.
pub fn choose(world: &'static dyn World) {
    WORLD.get_or_init(|| world);
}

pub(crate) fn world() -> &'static dyn World {
    *WORLD.get_or_init(|| &Real)
}

struct Real;

impl World for Real {
    fn judge(
        &self,
        submission: &Submission,
        settings: Settings<'_>,
        on_verdict: &dyn Fn(&Report),
    ) -> Result<Report, NotJudged> {
        stages::judge(submission, settings, on_verdict)
    }

    fn catch_interrupts(&self) -> Result<Interrupt, SandboxError> {
        Interrupt::catch()
    }

    fn print(&self, text: &str) -> io::Result<()> {
        anstream::stdout().write_all(text.as_bytes())
    }

    fn print_message(&self, text: &str) {
        // If standard error cannot be written, there is nowhere to say so.
        let _ = anstream::stderr().write_all(text.as_bytes());
    }
}
