//! Compiling many edited copies of a source in one go, since starting a compiler costs far more
//! than a short source does.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use firenet_program::execution::{Cancel, Ending};
use regex_lite::Regex;

use super::builder::{Builder, Built, COMPILE_TIME};
use crate::error::ToolchainError;

/// A compiler reports errors stage by stage, so it may need this many tries to refuse all it will.
const MOST_TRIES: usize = 6;

pub struct Copies<'a> {
    /// Of the submission as it was handed in.
    pub builder: &'a Builder,
    pub built: &'a Built,
    /// The text of each copy. They go by their indices, as *numbers*.
    pub texts: &'a [String],
    /// An empty folder for them.
    pub folder: &'a Path,
    pub cancel: Cancel<'a>,
    /// The compiler's own time so far.
    pub time: Duration,
}

impl Copies<'_> {
    /// Compiles the copies together, and again without those that have errors, until that succeeds.
    /// Gives the numbers of those that are left.
    ///
    /// `command` compiles the copies with some numbers. `error` finds a `number` in an error.
    pub fn compile_those_without_errors(
        &mut self,
        error: &Regex,
        command: impl Fn(&[usize]) -> Result<Command, ToolchainError>,
    ) -> Result<Vec<usize>, ToolchainError> {
        let mut numbers = Vec::from_iter(0..self.texts.len());
        for _ in 0..MOST_TRIES {
            let execution =
                self.builder.execute(&mut command(&numbers)?, COMPILE_TIME, self.cancel)?;
            self.time += execution.own_time();
            if execution.ending == Ending::Exited(0) {
                return Ok(numbers);
            }
            let output = String::from_utf8_lossy(&execution.stderr);
            let errors = error.captures_iter(&output);
            let refused: Vec<usize> = errors.filter_map(|it| it["number"].parse().ok()).collect();
            numbers.retain(|number| !refused.contains(number));
            if refused.is_empty() || numbers.is_empty() {
                break;
            }
        }
        Ok(Vec::new())
    }
}
