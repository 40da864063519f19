//! Failures that may be the machine's or the confinement's, and not the submission's. They get no
//! verdict, so each check here gives an error.

use firenet_program::execution::{Ending, Execution, Request};
use firenet_sandbox::execute::cap_on_stacks;
use firenet_sandbox::launch::Launch;

use crate::build::first_words;
use crate::error::ToolchainError;
use crate::known_right::KnownRight;
use crate::program::Program;

/// What shells and version managers exit with when they cannot execute a program, or find it.
const LAUNCHERS_STATUSES: [i32; 2] = [126, 127];

impl Program {
    /// Gives an error if something is not installed or does not work, if the user's shell caps the
    /// stack, or if the program was denied something that a right one in its language is not.
    /// `request` is the one that it failed on.
    pub fn rule_out_the_machine(
        &self,
        request: Request<'_>,
        failed: &Execution,
        has_passed_a_file: bool,
    ) -> Result<(), ToolchainError> {
        let Request { input, limits, cancel, .. } = request;
        if let Some(cap) = cap_on_stacks().filter(|&cap| cap < Launch::LEAST_STACK)
            && matches!(failed.ending, Ending::Signalled(_))
            && self.crash(input, failed, cancel).is_none_or(|crash| crash.is_stack_overflow)
        {
            return Err(ToolchainError::StackCapped { kib: cap >> 10 });
        }
        if failed.ending == Ending::MISSING_DLL {
            return Err(ToolchainError::MissingDll);
        }
        let sources = &self.builder.sources;
        let is_source = !sources.files.is_empty();
        let is_a_command = self.built.runtime.is_some();
        if is_a_command && !has_passed_a_file {
            check_launcher(failed)?;
        }
        let mut denials = failed.denials.clone();
        denials.retain(|denial| failed.has_given_up() || !denial.is_of_opening());
        let may_not_have_started = !has_passed_a_file && failed.has_given_up();
        if is_source && (may_not_have_started || !denials.is_empty()) {
            let (language, options) = (self.language, &self.options);
            let memory_mib = limits.memory >> 20;
            let usual = KnownRight { language, sources, options, memory_mib, cancel }.check()?;
            denials.retain(|denial| !usual.contains(denial));
        }
        if let Some(denial) = denials.into_iter().min_by_key(|denial| denial.is_of_opening()) {
            return Err(ToolchainError::Denied(denial));
        }
        match (self.runtime.lacks)(&String::from_utf8_lossy(&failed.stderr)) {
            Some(error) if failed.has_died() => Err(error),
            _ => Ok(()),
        }
    }
}

/// For a command that the user typed, which may be a launcher with no program behind it.
fn check_launcher(failed: &Execution) -> Result<(), ToolchainError> {
    let has_started = failed.has_read_input || !failed.stdout.is_empty();
    match failed.ending {
        Ending::Exited(status) if LAUNCHERS_STATUSES.contains(&status) && !has_started => {
            Err(ToolchainError::NeverStarted { status, said: first_words(&failed.stderr) })
        }
        _ => Ok(()),
    }
}
