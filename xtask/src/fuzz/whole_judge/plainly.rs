//! Building and running a program as its author would, with none of the judge's code.

use std::fs;

use anyhow::Result;
use firenet_problem::test::Test;
use tempfile::TempDir;
use xshell::{Shell, cmd};

use super::programs::Program;
use crate::plain_commands::PlainCommands;

/// In seconds of processor time. It is the most that the judge allows a contest file.
pub const TIME_FOR_A_FILE: u32 = 2;
pub const TIME_FOR_EVERY_BOARD: u32 = 30;

/// The shell's status for a program that a signal ended is this and the signal's number.
const SIGNALLED: i32 = 128;
const SIGKILL: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen {
    Right,
    Wrong,
    Crash,
    /// Its time ran out, and what it had printed was right.
    RightUntilStopped,
    WrongUntilStopped,
}

pub struct PlainProgram {
    folder: TempDir,
    /// For a shell in that folder.
    command: &'static str,
}

impl PlainProgram {
    /// `None` if it does not compile.
    pub fn build(program: &Program) -> Result<Option<Self>> {
        let extension = program.extension();
        let commands = PlainCommands::of(extension)?;
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("Main").with_extension(extension), &program.saved)?;
        let plain = Self { folder, command: commands.run };
        Ok((plain.status_of(commands.build)? == 0).then_some(plain))
    }

    pub fn try_for(&self, seconds: u32, test: &Test) -> Result<Seen> {
        fs::write(self.folder.path().join("input"), &test.input)?;
        let limits = format!("ulimit -t {seconds} -f 40000 -s 262144 -d 2000000 -c 0");
        let status = self.status_of(&format!("{limits}; {} <input >output; exit", self.command))?;
        let output = fs::read(self.folder.path().join("output"))?;
        Ok(match status {
            0 if output.trim_ascii_end() == test.expected.trim_ascii_end() => Seen::Right,
            0 => Seen::Wrong,
            _ if status != SIGNALLED + SIGKILL => Seen::Crash,
            _ if test.expected.starts_with(&output) => Seen::RightUntilStopped,
            _ => Seen::WrongUntilStopped,
        })
    }

    fn status_of(&self, script: &str) -> Result<i32> {
        let shell = Shell::new()?;
        shell.change_dir(self.folder.path());
        let output = cmd!(shell, "bash -c {script}").ignore_status().output()?;
        Ok(output.status.code().unwrap_or(SIGNALLED))
    }
}
