//! A submission that is ready to run.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use firenet_parser::Format;

use super::build::{BuildOptions, Builder, Built, Environment, NotBuilt, Request, Runner};
use super::checking::{Checker, CheckingBuilds, Findings, NotChecked, Trace};
use super::definition::{Language, Runtime};
use super::remarks::{Crash, Hint, NamedFiles, Note, Refusal, Warning};
use super::source::{Code, Sources, files_named_in};
use super::{command, excuses, known, submission};
use crate::error::Error;
use crate::process::{self, Cancel, Ending, Execution, Launch, Limits};

#[derive(Clone, Debug)]
pub enum Submission {
    /// Source, a folder of it, or an executable.
    Path(PathBuf),
    /// As it would be typed in the current directory.
    Command { executable: OsString, arguments: Vec<OsString> },
}

pub enum Build {
    Ready(Box<Program>),
    Refused(Refusal),
}

pub fn build(
    submission: &Submission,
    options: &BuildOptions,
    cancel: Cancel<'_>,
) -> Result<Build, Error> {
    let program = match submission {
        Submission::Command { executable, arguments } => {
            Program::from_command(executable, arguments, options)?
        }
        Submission::Path(path) if known::is_a_program(path) => {
            let executable = std::path::absolute(path)?;
            let mut program = Program::from_command(executable.as_os_str(), &[], options)?;
            program.built.line.environment = Environment::WithToolchains;
            program
        }
        Submission::Path(path) => match Program::from_source(path, options, cancel) {
            Ok(program) => program,
            Err(NotBuilt::Refused(refusal)) => return Ok(Build::Refused(refusal)),
            Err(NotBuilt::Failed(error)) => return Err(error),
        },
    };
    Ok(Build::Ready(Box::new(program)))
}

/// Where limits come from. `None` stands for Firenet's defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whose {
    /// A problem, such as `HDU 1045`.
    pub time: Option<&'static str>,
    pub memory: Option<&'static str>,
    /// The language, if that judge gives it more than others.
    pub language: Option<&'static str>,
}

/// A command, and whatever was compiled for it.
pub struct Program {
    language: &'static Language,
    runtime: &'static Runtime,
    builder: Builder,
    built: Built,
    checking: OnceLock<Result<CheckingBuilds, NotChecked>>,
    findings: Findings,
}

impl Program {
    fn from_source(
        path: &Path,
        options: &BuildOptions,
        cancel: Cancel<'_>,
    ) -> Result<Self, NotBuilt> {
        let runner = Runner::new(options)?;
        let read = submission::read(path, runner.folder.path().join("source"), options.isolate)?;
        let mut builder = Builder::new(runner, read.sources, options)?;
        let mut built = (read.language.build)(&mut builder, cancel)?;
        built.notes.extend(read.note);
        Ok(Self::new(read.language, &read.language.runtime, builder, built))
    }

    /// Takes a command as it would be typed in the current directory.
    pub fn from_command(
        executable: &OsStr,
        arguments: &[OsString],
        options: &BuildOptions,
    ) -> Result<Self, Error> {
        let mut runner = Runner::new(options)?;
        let runtime = known::runtime_of(Path::new(executable));
        let mut line = command::command_line(executable, arguments, &mut runner);
        line.environment = Environment::Whole;
        if let Some(name) = runtime.search_path {
            let here = std::env::current_dir()?.into();
            line.variables.push((name, std::env::var_os(name).unwrap_or(here)));
        }
        let builder = Builder::new(runner, Sources::default(), options)?;
        Ok(Self::new(&Language::DEFAULTS, runtime, builder, Built::of(line)))
    }

    fn new(
        language: &'static Language,
        runtime: &'static Runtime,
        builder: Builder,
        built: Built,
    ) -> Self {
        let checking = OnceLock::new();
        Self { language, runtime, builder, built, checking, findings: Findings::default() }
    }

    /// What the problem that goes by `name`, a name or an alias of the format, allows this program.
    pub fn limits(&self, format: &Format, name: &str) -> (Limits, Whose) {
        let stated = format.limits_as(name);
        let (time, mib) = (self.runtime.limits)(&stated);
        let language = ((time, mib) != stated.native).then_some(self.runtime.name);
        let whose = Whose { time: stated.time_from, memory: stated.memory_from, language };
        (Limits::new(time, mib), whose)
    }

    /// Runs it once, in a new scratch folder. Its runtime's footprint is allowed on top of the
    /// memory limit.
    pub fn execute(
        &self,
        input: &[u8],
        limits: Limits,
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        self.carry_out(self.request(input, limits), cancel)
    }

    /// The same, with no other program or compiler of the judge's running meanwhile.
    pub fn execute_alone(
        &self,
        input: &[u8],
        limits: Limits,
        cancel: Cancel<'_>,
    ) -> Result<Execution, Error> {
        self.carry_out(Request { is_alone: true, ..self.request(input, limits) }, cancel)
    }

    fn request<'a>(&self, input: &'a [u8], limits: Limits) -> Request<'a> {
        let line = &self.built.line;
        let command = line.command(|command| (self.runtime.configure)(command, limits.memory));
        let memory = limits.memory.saturating_add(self.runtime.footprint << 20);
        let limits = Limits { memory, ..limits };
        Request { environment: line.environment, ..Request::new(command, input, limits) }
    }

    fn carry_out(&self, request: Request<'_>, cancel: Cancel<'_>) -> Result<Execution, Error> {
        let mut done = self.builder.runner.execute(request, cancel)?;
        done.stderr = self.builder.sources.in_users_names(done.stderr);
        if done.has_died() {
            // A command may start any of the runtimes.
            let mut refusals = known::ALL.iter().flat_map(|known| known.runtime.out_of_memory);
            let stderr = String::from_utf8_lossy(&done.stderr);
            if refusals.any(|words| stderr.contains(words)) {
                done.ending = Ending::MemoryLimit;
            }
        }
        Ok(done)
    }

    /// Looks at a failed execution for a cause that lies in no board. Python finds some compile
    /// errors only when it gets to them, and those give a refusal. A cause that is not the
    /// submission's own, such as a missing module, is an error.
    pub fn late_refusal(
        &self,
        failed: &Execution,
        has_passed_a_file: bool,
    ) -> Result<Option<Refusal>, Error> {
        if self.builder.runner.is_isolated() {
            excuses::check_permissions(failed)?;
            excuses::check_for_shared_folders(failed, &self.code_for_the_judge())?;
        }
        if self.builder.sources.files.is_empty() && !has_passed_a_file {
            excuses::check_launcher(failed)?;
        }
        match (self.runtime.cannot_run)(&failed.stderr).filter(|_| failed.has_died()) {
            Some(NotBuilt::Refused(refusal)) => Ok(Some(refusal)),
            Some(NotBuilt::Failed(error)) => Err(error),
            None => Ok(None),
        }
    }

    /// An error if the execution may have died only because this shell caps the stack.
    pub fn check_stack(
        &self,
        input: &[u8],
        failed: &Execution,
        cancel: Cancel<'_>,
    ) -> Result<(), Error> {
        let Some(cap) = process::cap_on_stacks().filter(|&cap| cap < Launch::LEAST_STACK) else {
            return Ok(());
        };
        let may_be_the_cap = matches!(failed.ending, Ending::Signalled(_))
            && self.crash(input, failed, cancel).is_none_or(|crash| crash.is_stack_overflow);
        if may_be_the_cap { Err(Error::StackCapped { kib: cap >> 10 }) } else { Ok(()) }
    }

    fn code_for_the_judge(&self) -> Vec<Code<'_>> {
        let files = self.builder.sources.with(self.language.extensions);
        files.map(|file| file.code(self.language.syntax).for_the_judge()).collect()
    }

    pub fn notes(&self) -> &[Note] {
        &self.built.notes
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.built.warnings
    }

    /// What may explain an execution that failed.
    pub fn hints(&self, failed: &Execution) -> Vec<Hint> {
        let mut hints = (self.language.hints)(&self.builder.sources);
        let given = &self.builder.runner.files;
        let named = files_named_in(&self.code_for_the_judge());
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
        // A status alone is no crash, unless the runtime has reported one.
        let has_crashed = matches!(done.ending, Ending::Signalled(_)) || first.is_some();
        let first = first.unwrap_or_default();
        let mut crash = Crash {
            is_stack_overflow: first.is_stack_overflow || done.filled_its_stack,
            is_recursion_limit: first.is_recursion_limit,
            place: first.place,
        };
        if crash.place.is_none() && (has_crashed || done.ending == Ending::MemoryLimit) {
            let second = self.retrace(input, done, cancel).unwrap_or_default();
            // Any other crash there is not what ran the first execution out of memory.
            if has_crashed || second.is_stack_overflow {
                crash.is_stack_overflow |= second.is_stack_overflow;
                crash.place = second.place;
            }
        }
        Some(crash).filter(|crash| *crash != Crash::default())
    }

    fn read_crash(&self, done: &Execution) -> Option<Trace> {
        let stderr = String::from_utf8_lossy(&done.stderr);
        (self.language.read_crash)(&stderr, &self.builder.sources)
    }

    fn retrace(&self, input: &[u8], done: &Execution, cancel: Cancel<'_>) -> Option<Trace> {
        let time = 4 * done.cpu + Duration::from_secs(2);
        let used_mib = done.memory >> 20;
        let Some(retrace) = self.language.retrace else {
            // Room for the whole stack, or for the freed memory that the sanitizer holds back.
            let limits = Limits::new(time, 512 + 4 * used_mib);
            return self.checker(cancel).ok()?.trace(input, limits, cancel).ok();
        };
        // No right program recurses through more, and a runaway would take seconds to get there.
        let memory = done.memory.clamp(32 << 20, 256 << 20);
        let command = self.built.line.command(|command| retrace(command, memory));
        let request = Request::new(command, input, Limits::new(time, 256 + 2 * used_mib));
        self.read_crash(&self.builder.runner.execute(request, cancel).ok()?)
    }

    /// The checking builds are made on the first call, for which other callers wait.
    pub fn checker(&self, cancel: Cancel<'_>) -> Result<Checker<'_>, NotChecked> {
        let Self { language, builder, built, findings, .. } = self;
        match self.checking.get_or_init(|| (language.build_checking)(builder, built, cancel)) {
            Ok(builds) => {
                Ok(Checker { builder, built, builds, read_crash: language.read_crash, findings })
            }
            Err(reason) => Err(*reason),
        }
    }

    /// Lines for a shell that build it in `./build`, and run it on the file `input` with the memory
    /// that these limits give its runtime.
    pub fn commands(&self, input: &str, limits: Limits) -> Vec<String> {
        let Builder { runner, recipe, .. } = &self.builder;
        let shell = runner.shell();
        let input = shell.word(input);
        let request = self.request(b"", limits);
        let run = shell.line(&request.command, runner.allowed(request.environment));
        let stack_kib = Launch::LEAST_STACK >> 10;

        let mut lines = vec!["BUILD=\"$PWD/build\"".to_owned(), "mkdir -p \"$BUILD\"".to_owned()];
        lines.extend(recipe.iter().cloned());
        if let Some(name) = &runner.files.input {
            lines.push(format!("cp {input} {}", shell.word(self.builder.path(name))));
        }
        lines.push(format!("(cd \"$BUILD\" && ulimit -s {stack_kib}; {run}) < {input}"));
        if let Some(name) = &runner.files.output {
            lines.push(format!("cat {}", shell.word(self.builder.path(name))));
        }
        lines
    }

    /// Deletes what was compiled. Dropping it does too, but cannot say that it failed.
    pub fn close(self) -> Result<(), Error> {
        self.builder.runner.folder.remove()
    }
}
