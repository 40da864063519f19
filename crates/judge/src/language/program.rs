//! A submission that is ready to run.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use firenet_parser::Format;
use firenet_program::execute::Cancel;
use firenet_program::execution::{Ending, Execution, Limits};
use firenet_sandbox::execute::STACK_IS_LINKED;
use firenet_sandbox::launch::Launch;

use super::build::{
    BuildOptions, Builder, Built, CommandLine, Environment, NotBuilt, Protection, Request, Runner,
};
use super::checking::{Checker, CheckingBuilds, EarlierChecks, NotChecked};
use super::definition::{Language, Runtime};
use super::editing::Replacement;
use super::installation::find_executable;
use super::known_right::KnownRight;
use super::remarks::{Note, Refusal, Warning};
use super::source::{SourceFile, Sources};
use super::submission::{self, Read};
use super::{command, folder, known};
use crate::error::ToolchainError;

#[derive(Clone, Debug)]
pub enum Submission {
    /// Source, a folder of it, or an executable.
    Path(PathBuf),
    /// As it would be typed in the current directory.
    Command { executable: OsString, arguments: Vec<OsString> },
}

/// The memory in which a right program must start, before a compile error counts.
const AMPLE_MIB: u64 = 256;

pub enum Build {
    Ready(Box<Program>),
    Refused(Refusal),
}

pub fn build(
    submission: &Submission,
    options: &BuildOptions,
    cancel: Cancel<'_>,
) -> Result<Build, ToolchainError> {
    let program = match submission {
        Submission::Command { executable, arguments } => {
            Program::from_command(executable, arguments, options)?
        }
        Submission::Path(path) if known::is_a_program(path, options) => {
            let executable = std::path::absolute(path)?;
            let mut program = Program::from_command(executable.as_os_str(), &[], options)?;
            program.built.line.environment = Environment::WithToolchains;
            program
        }
        Submission::Path(path) => {
            let source = Source { path, replacement: None, options, cancel };
            return source.build_or_rule_out_the_machine();
        }
    };
    Ok(Build::Ready(Box::new(program)))
}

/// Builds a source file or a folder as if one of its files had other text.
pub fn build_edited(
    path: &Path,
    replacement: &Replacement,
    options: &BuildOptions,
    cancel: Cancel<'_>,
) -> Result<Build, ToolchainError> {
    let source = Source { path, replacement: Some(replacement), options, cancel };
    source.build(&source.read(PathBuf::new())?)
}

/// A source file or a folder that is to be built.
struct Source<'a> {
    path: &'a Path,
    replacement: Option<&'a Replacement>,
    options: &'a BuildOptions,
    cancel: Cancel<'a>,
}

impl Source<'_> {
    fn build_or_rule_out_the_machine(&self) -> Result<Build, ToolchainError> {
        let read = self.read(PathBuf::new())?;
        let mut build = self.build(&read)?;
        if let Build::Refused(refusal) = &mut build {
            let Self { options, cancel, .. } = *self;
            let Read { language, sources, .. } = &read;
            KnownRight { language, sources, options, memory_mib: AMPLE_MIB, cancel }.check()?;
            // Compilers quote the lines that they refuse.
            if !refusal.compiler_output.is_ascii() {
                refusal.hints.extend(sources.hint_on_encoding());
            }
        }
        Ok(build)
    }

    fn build(&self, read: &Read) -> Result<Build, ToolchainError> {
        folder::build_folder(read.language, &read.sources, self.cancel, &|others| {
            self.attempt(others)
        })
    }

    /// With copies that are ready to be written below `folder`.
    fn read(&self, folder: PathBuf) -> Result<Read, ToolchainError> {
        let mut read = submission::read(self.path, folder, self.options)?;
        if let Some(Replacement { path, text }) = self.replacement {
            read.sources.replace_text(path, text);
        }
        (read.language.adapt)(&mut read.sources);
        Ok(read)
    }

    /// `others` are compiled with the entry. They were read for no particular folder.
    fn attempt(&self, others: &[&SourceFile]) -> Result<Build, ToolchainError> {
        let runner = Runner::new(self.options)?;
        let Read { language, sources, note, .. } = self.read(runner.folder_of_copies())?;
        let mut builder = Builder::new(runner, sources, self.options)?;
        builder.others = others.iter().map(|it| builder.sources.folder.join(&it.copy)).collect();
        let mut left_out = (language.other_sources)(&builder.sources);
        left_out.retain(|file| !builder.others.contains(&file.copy));
        let left_out = Vec::from_iter(left_out.iter().map(|file| file.name()));
        let mut built = match (language.build)(&mut builder, self.cancel) {
            Ok(built) => built,
            Err(NotBuilt::Refused(refusal)) => return Ok(Build::Refused(refusal)),
            Err(NotBuilt::Failed(error)) => return Err(error),
        };
        built.notes.extend(note);
        if !left_out.is_empty() {
            built.notes.push(Note::LeftOut(left_out));
        }
        Ok(Build::Ready(Program::new(language, builder, built, self.options.clone()).into()))
    }
}

/// What a problem allows a program.
pub struct StatedLimits {
    pub time: Duration,
    pub memory_mib: u64,
    pub source: LimitSource,
}

/// Where limits come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitSource {
    /// A problem, such as `HDU 1045`. `None` stands for Firenet's default.
    pub time: Option<&'static str>,
    /// The same for the memory.
    pub memory: Option<&'static str>,
    /// The language, if that judge gives it more than others.
    pub language: Option<&'static str>,
}

/// A command, and whatever was compiled for it. What it can say of a failure is in `failed.rs`.
pub struct Program {
    pub(super) language: &'static Language,
    pub(super) runtime: &'static Runtime,
    pub(super) builder: Builder,
    pub(super) built: Built,
    pub(super) options: BuildOptions,
    checking: OnceLock<Result<CheckingBuilds, NotChecked>>,
    earlier_checks: EarlierChecks,
}

impl Program {
    /// Takes a command as it would be typed in the current directory.
    pub fn from_command(
        executable: &OsStr,
        arguments: &[OsString],
        options: &BuildOptions,
    ) -> Result<Self, ToolchainError> {
        // The user chose the command, and it may need anything.
        let protection =
            if options.is_isolated() { Protection::Isolation } else { Protection::None };
        let options = BuildOptions { protection, ..options.clone() };
        let mut runner = Runner::new(&options)?;
        let runtime = known::runtime_of(Path::new(executable));
        let mut line = command::command_line(executable, arguments, &mut runner);
        line.environment = Environment::Whole;
        if let Some(name) = runtime.search_path {
            let here = std::env::current_dir()?.into();
            line.variables.push((name, std::env::var_os(name).unwrap_or(here)));
        }
        let builder = Builder::new(runner, Sources::default(), &options)?;
        let built = Built { runtime: Some(runtime), ..Built::of(line) };
        Ok(Self::new(&Language::DEFAULTS, builder, built, options))
    }

    pub(super) fn new(
        language: &'static Language,
        builder: Builder,
        built: Built,
        options: BuildOptions,
    ) -> Self {
        let runtime = built.runtime.unwrap_or(&language.runtime);
        let checking = OnceLock::new();
        let earlier_checks = EarlierChecks::default();
        Self { language, runtime, builder, built, options, checking, earlier_checks }
    }

    /// `problem` is the format's name, or one of its aliases.
    pub fn stated_limits(&self, format: &Format, problem: &str) -> StatedLimits {
        let stated = format.limits_as(problem);
        let own = (self.runtime.limits)(&stated);
        let source = LimitSource {
            time: stated.time_from,
            memory: stated.memory_from,
            language: (own != stated.native).then_some(self.runtime.name),
        };
        let (time, memory_mib) = own;
        StatedLimits { time, memory_mib, source }
    }

    /// The MiB that it may use on top of the memory limit, for its runtime's own needs.
    pub fn footprint(&self) -> u64 {
        self.runtime.footprint
    }

    /// Executes it once, in a new scratch folder. Its runtime's footprint is allowed on top of the
    /// memory limit.
    pub fn execute(
        &self,
        input: &[u8],
        limits: Limits,
        cancel: Cancel<'_>,
    ) -> Result<Execution, ToolchainError> {
        self.carry_out(self.request(&self.built.line, input, limits), cancel)
    }

    /// The same, with no other program or compiler of the judge's running meanwhile.
    pub fn execute_alone(
        &self,
        input: &[u8],
        limits: Limits,
        cancel: Cancel<'_>,
    ) -> Result<Execution, ToolchainError> {
        let request = self.request(&self.built.line, input, limits);
        self.carry_out(Request { is_alone: true, ..request }, cancel)
    }

    /// Executes it so that C's library writes each line at once, and loses none if the program is
    /// killed. `None` if it is not a compiled program, or `stdbuf` is not installed.
    pub fn execute_unbuffered(
        &self,
        input: &[u8],
        limits: Limits,
        cancel: Cancel<'_>,
    ) -> Option<Execution> {
        let own = &self.built.line;
        let executable = find_executable("stdbuf").filter(|_| own.arguments.is_empty())?.into();
        let arguments = vec!["-oL".into(), own.executable.clone()];
        let line = CommandLine { executable, arguments, ..own.clone() };
        self.carry_out(self.request(&line, input, limits), cancel).ok()
    }

    /// Executes an edited copy, as confined as the program itself.
    pub fn execute_other(
        &self,
        line: &CommandLine,
        input: &[u8],
        limits: Limits,
        cancel: Cancel<'_>,
    ) -> Result<Execution, ToolchainError> {
        self.builder.runner.execute(self.request(line, input, limits), cancel)
    }

    pub(super) fn request<'a>(
        &self,
        line: &CommandLine,
        input: &'a [u8],
        limits: Limits,
    ) -> Request<'a> {
        let command = line.command(|command| (self.runtime.configure)(command, limits.memory));
        let memory = limits.memory.saturating_add(self.runtime.footprint << 20);
        let limits = Limits { memory, ..limits };
        Request { environment: line.environment, ..Request::new(command, input, limits) }
    }

    fn carry_out(
        &self,
        request: Request<'_>,
        cancel: Cancel<'_>,
    ) -> Result<Execution, ToolchainError> {
        let mut execution = self.builder.runner.execute(request, cancel)?;
        execution.stderr = self.builder.sources.in_users_names(execution.stderr);
        if execution.has_died() && says_out_of_memory(&execution.stderr) {
            execution.ending = Ending::MemoryLimit;
        }
        Ok(execution)
    }

    pub fn notes(&self) -> &[Note] {
        &self.built.notes
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.built.warnings
    }

    /// The checking builds are made on the first call, for which other callers wait.
    pub fn checker(&self, cancel: Cancel<'_>) -> Result<Checker<'_>, NotChecked> {
        let Self { language, builder, built, earlier_checks: earlier, .. } = self;
        let builds =
            self.checking.get_or_init(|| (language.build_checking)(builder, built, cancel));
        let builds = builds.as_ref().map_err(|reason| *reason)?;
        Ok(Checker { builder, built, builds, read_crash: language.read_crash, earlier })
    }

    /// Makes the checking builds during some other work, so that nobody need wait for them. If they
    /// are not ready when that ends, they are given up.
    pub fn while_making_checking_builds<T>(
        &self,
        cancel: Cancel<'_>,
        work: impl FnOnce() -> T,
    ) -> T {
        let is_over = AtomicBool::new(false);
        let stop = || is_over.load(Relaxed) || cancel();
        std::thread::scope(|scope| {
            scope.spawn(|| self.checker(&stop).is_ok());
            let result = work();
            is_over.store(true, Relaxed);
            result
        })
    }

    /// Lines for a shell that build it in `./build`, and execute it on the file `input` with the memory
    /// that these limits give its runtime.
    pub fn commands(&self, input: &str, limits: Limits) -> Vec<String> {
        let Builder { runner, recipe, .. } = &self.builder;
        let shell = runner.shell();
        let input = shell.word(input);
        let request = self.request(&self.built.line, b"", limits);
        let command = shell.line(&request.command, runner.allowed(request.environment));
        let mut prepare = "cd \"$BUILD\"".to_owned();
        if !STACK_IS_LINKED {
            prepare += &format!(" && ulimit -s {}", Launch::LEAST_STACK >> 10);
        }

        let mut lines = shell.start();
        lines.extend(recipe.iter().cloned());
        if let Some(name) = &runner.files.input {
            lines.push(format!("cp {input} {}", shell.word(self.builder.path(name))));
        }
        lines.push(format!("({prepare}; {command}) < {input}"));
        if let Some(name) = &runner.files.output {
            lines.push(format!("cat {}", shell.word(self.builder.path(name))));
        }
        lines
    }

    /// Deletes what was compiled. Dropping it does too, but cannot say that it failed.
    pub fn close(self) -> Result<(), ToolchainError> {
        Ok(self.builder.runner.folder.remove()?)
    }
}

/// The words of every runtime are looked for, since a command may start any of them.
fn says_out_of_memory(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    let mut messages = known::ALL.iter().flat_map(|language| language.runtime.out_of_memory);
    messages.any(|message| stderr.contains(message))
}
