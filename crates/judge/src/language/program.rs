//! A submission that is ready to run.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use firenet_parser::Format;

use super::definition::{Built, Checked, Language, Runtime, Trace};
use super::finding::NotChecked;
use super::inspector::{Experience, Inspector};
use super::limits::Allowed;
use super::options::{BuildOptions, NamedFiles};
use super::remarks::{Crash, Hint, Note, Warning};
use super::runner::Runner;
use super::source::Sources;
use super::submission::Submission;
use super::workshop::Workshop;
use super::{file_names, known, typed};
use crate::process::{self, Allowance, Ending, Execution};
use crate::{Cancel, Error};

/// A command, and whatever was compiled for it.
pub struct Program {
    language: &'static Language,
    runtime: &'static Runtime,
    workshop: Workshop,
    built: Built,
    checked: OnceLock<Result<Checked, NotChecked>>,
    experience: Experience,
}

impl Program {
    /// Compiles a source file, known by its extension, or a folder. An executable is taken as it is.
    pub fn from_file(
        path: &Path,
        options: &BuildOptions,
        cancel: Cancel<'_>,
    ) -> Result<Self, Error> {
        if known::language_of(path).is_none() && typed::is_a_program(path) {
            return Self::from_command(std::path::absolute(path)?.as_os_str(), &[], options);
        }
        let runner = Runner::new(options.files.clone(), options.isolate)?;
        let Submission { language, sources, note } =
            Submission::read(path, runner.folder.path().join("source"), options.isolate)?;
        let mut workshop = Workshop::new(runner, sources, options)?;
        let mut built = (language.build)(&mut workshop, cancel)?;
        built.notes.extend(note);
        Ok(Self::new(language, &language.runtime, workshop, built))
    }

    /// Takes a command as it would be typed in the current directory.
    pub fn from_command(
        executable: &OsStr,
        arguments: &[OsString],
        options: &BuildOptions,
    ) -> Result<Self, Error> {
        let mut runner = Runner::new(options.files.clone(), options.isolate)?;
        let line = typed::command_line(executable, arguments, &mut runner);
        let runtime = known::runtime_of(Path::new(executable));
        let workshop = Workshop::new(runner, Sources::default(), options)?;
        Ok(Self::new(&Language::DEFAULTS, runtime, workshop, Built { line, ..Built::default() }))
    }

    fn new(
        language: &'static Language,
        runtime: &'static Runtime,
        workshop: Workshop,
        built: Built,
    ) -> Self {
        Self {
            language,
            runtime,
            workshop,
            built,
            checked: OnceLock::new(),
            experience: Experience::default(),
        }
    }

    /// What the problem that goes by `name`, a name or an alias of the format, allows this program.
    pub fn allowed(&self, format: &Format, name: &str) -> Allowed {
        Allowed::under(&format.limits_as(name), self.runtime.favour)
    }

    /// Runs it once, in a new scratch directory. Its runtime's footprint is allowed on top of the
    /// memory limit. A death that no input is to blame for, such as a missing module, is an error.
    pub fn execute(
        &self,
        input: &[u8],
        limits: Allowance,
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        let memory = limits.memory.saturating_add(self.runtime.footprint << 20);
        let (command, limits) = (self.command(limits.memory), Allowance { memory, ..limits });
        let mut done = self.workshop.runner.execute(command, input, (limits, None), cancel)?;
        done.stderr = self.workshop.sources.in_users_names(done.stderr);
        if matches!(done.ending, Ending::Exited(1..) | Ending::Signalled(..)) {
            (self.runtime.cannot_run)(&done.stderr).map_or(Ok(()), Err)?;
            // A command may start any of the runtimes.
            let mut refusals = known::ALL.iter().flat_map(|known| known.runtime.out_of_memory);
            let stderr = String::from_utf8_lossy(&done.stderr);
            if refusals.any(|words| stderr.contains(words)) {
                done.ending = Ending::MemoryLimit;
            }
        }
        Ok(done)
    }

    fn command(&self, memory: u64) -> Command {
        self.built.line.command(|command| (self.runtime.configure)(command, memory))
    }

    pub fn notes(&self) -> &[Note] {
        &self.built.notes
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.built.warnings
    }

    /// What may explain an execution that failed.
    pub fn hints(&self, failed: &Execution) -> Vec<Hint> {
        let Workshop { sources, runner: Runner { files: given, .. }, .. } = &self.workshop;
        let mut hints = (self.language.hints)(sources);
        let named = file_names::named_in(sources.with(self.language.extensions));
        let is_silent = failed.stdout.trim_ascii().is_empty();
        // Output on the stream shows that a file named for it went unused.
        let may_matter = named != NamedFiles::default() && (is_silent || named.output.is_none());
        if may_matter && named != *given {
            hints.push(Hint::NamedFiles(named));
        } else if is_silent && failed.ending == Ending::Exited(0) {
            hints.extend(given.output.clone().map(Hint::NothingWritten));
        }
        hints
    }

    /// What is known of the crash in an execution, if there was one. It may execute the input again.
    pub fn crash(&self, input: &[u8], done: &Execution, cancel: Cancel<'_>) -> Option<Crash> {
        let first = self.read_crash(done);
        let (is_reported, first) = (first.is_some(), first.unwrap_or_default());
        let mut crash = Crash {
            is_stack_overflow: first.is_stack_overflow || done.filled_its_stack,
            is_recursion_limit: first.is_recursion_limit,
            place: first.place,
        };
        // A status alone is no crash, unless the runtime has reported one.
        let has_died = matches!(done.ending, Ending::Signalled(..)) || is_reported;
        if crash.place.is_none() && (has_died || done.ending == Ending::MemoryLimit) {
            let second = self.retrace(input, done, cancel).unwrap_or_default();
            // Any other crash there is not what ran the first execution out of memory.
            if has_died || second.is_stack_overflow {
                crash.is_stack_overflow |= second.is_stack_overflow;
                crash.place = second.place;
            }
        }
        Some(crash).filter(|crash| *crash != Crash::default())
    }

    fn read_crash(&self, done: &Execution) -> Option<Trace> {
        let stderr = String::from_utf8_lossy(&done.stderr);
        (self.language.read_crash)(&stderr, &self.workshop.sources)
    }

    fn retrace(&self, input: &[u8], done: &Execution, cancel: Cancel<'_>) -> Option<Trace> {
        let time = 4 * done.cpu + Duration::from_secs(2);
        let Some(retrace) = self.language.retrace else {
            // Room for the whole stack, or for the freed memory that the sanitizer holds back.
            let allowance = Allowance::new(time, 512 + 4 * (done.memory >> 20));
            return self.inspector(cancel).ok()?.trace(input, allowance, cancel).ok();
        };
        // No right program recurses through more, and a runaway would take seconds to get there.
        let memory = done.memory.clamp(32 << 20, 256 << 20);
        let command = self.built.line.command(|command| retrace(command, memory));
        let limits = (Allowance::new(time, 256 + 2 * (done.memory >> 20)), None);
        self.read_crash(&self.workshop.runner.execute(command, input, limits, cancel).ok()?)
    }

    /// The checked builds are made on the first call, for which other callers wait.
    pub fn inspector(&self, cancel: Cancel<'_>) -> Result<Inspector<'_>, NotChecked> {
        let Self { language, workshop, built, experience, .. } = self;
        let checked =
            self.checked.get_or_init(|| (language.build_checked)(workshop, built, cancel));
        Ok(Inspector {
            language,
            workshop,
            built,
            checked: checked.as_ref().map_err(|why| *why)?,
            experience,
        })
    }

    /// Lines for a shell that build it in `./build` and run it on the file `input`.
    pub fn commands(&self, input: &str) -> Vec<String> {
        let Workshop { runner, recipe, .. } = &self.workshop;
        let [input, run] = [runner.quoted(input), runner.for_shell(&self.command(256 << 20))];
        let start = ["BUILD=\"$PWD/build\"", "mkdir -p \"$BUILD\""].map(String::from);
        let in_build = |name: &String| runner.quoted(self.workshop.path(name));
        let mut lines: Vec<_> = start.into_iter().chain(recipe.iter().cloned()).collect();
        lines
            .extend(runner.files.input.iter().map(|name| format!("cp {input} {}", in_build(name))));
        let stack = process::Launch::LEAST_STACK >> 10;
        lines.push(format!("(cd \"$BUILD\" && ulimit -s {stack}; {run}) < {input}"));
        lines.extend(runner.files.output.iter().map(|name| format!("cat {}", in_build(name))));
        lines
    }

    /// Deletes what was compiled. Dropping it does too, but cannot say that it failed.
    pub fn close(self) -> Result<(), Error> {
        self.workshop.runner.folder.remove()
    }
}
