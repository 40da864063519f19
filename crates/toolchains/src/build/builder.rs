//! The folder in which a submission is compiled, and the compilers' executions there.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use firenet_program::execution::{Cancel, Ending, Execution, Limits};
use firenet_program::place::Place;
use firenet_sandbox::execute::{STACK_IS_LINKED, execute};
use firenet_sandbox::launch::{Bounds, Confinement, Launch};

use super::environment::Environment;
use super::sandbox::{CommandLine, Sandbox, set_folder_and_environment};
use crate::error::ToolchainError;
use crate::options::{BuildOptions, RunWith};
use crate::remarks::{Hint, Note, Refusal, Warning};
use crate::runtime::Runtime;
use crate::source::Sources;

/// The processor time that a compiler usually has.
pub const COMPILE_TIME: Duration = Duration::from_secs(60);

pub(crate) const COMPILE_MIB: u64 = 4096;

/// The status with which GCC and `javac` say that the fault is their own.
const INTERNAL_ERROR: i32 = 4;

/// Where a program's stack is decided as it is linked, what the linker must be told so that it is
/// as large as on Linux.
pub fn linkers_flags_for_the_stack() -> Option<String> {
    let bytes = Launch::LEAST_STACK;
    let flag = if cfg!(windows) { "--stack" } else { "-stack_size" };
    STACK_IS_LINKED.then(|| format!("-Wl,{flag},{bytes:#x}"))
}

/// What a language made of a submission.
pub struct Built {
    pub line: CommandLine,
    pub notes: Vec<Note>,
    pub warnings: Vec<Warning>,
    /// The flags under which it compiled, such as a standard. Checking builds take the same.
    pub dialect_flags: Vec<OsString>,
    pub maybe_unset: Vec<MaybeUnset>,
    /// What executes it, if that is not its language's own runtime.
    pub runtime: Option<&'static Runtime>,
}

/// A variable that the compiler thinks may be used before it is set.
pub struct MaybeUnset {
    pub name: String,
    pub first_use: Place,
}

impl Built {
    pub fn of(line: CommandLine) -> Self {
        Self {
            line,
            notes: vec![],
            warnings: vec![],
            dialect_flags: vec![],
            maybe_unset: vec![],
            runtime: None,
        }
    }
}

/// Why a language's steps ended early: the source is at fault, or Firenet could not do its job.
pub enum NotBuilt {
    Refused(Refusal),
    Failed(ToolchainError),
}

impl NotBuilt {
    pub fn refused(output: impl Into<Vec<u8>>, hints: impl IntoIterator<Item = Hint>) -> Self {
        let hints = hints.into_iter().collect();
        Self::Refused(Refusal { compiler_output: output.into(), hints })
    }
}

impl<Cause: Into<ToolchainError>> From<Cause> for NotBuilt {
    fn from(cause: Cause) -> Self {
        Self::Failed(cause.into())
    }
}

/// What a compiler did.
pub struct Compiled {
    /// All that it printed, with the user's names for files.
    pub output: String,
    pub execution: Execution,
}

impl Compiled {
    pub fn has_succeeded(&self) -> bool {
        self.execution.ending == Ending::Exited(0)
    }
}

pub struct CompiledIn {
    pub dialect: &'static str,
    pub compiled: Compiled,
}

pub struct Builder {
    pub sandbox: Sandbox,
    pub sources: Sources,
    /// The copies that the compiler is given besides the entry's.
    pub others: Vec<PathBuf>,
    /// The compiler or the interpreter, once it has been found.
    pub tool: PathBuf,
    /// The compiler's own cache, in which it may write although it is confined.
    pub cache: Option<PathBuf>,
    /// Whether the source is known to compile in a language's first dialect, so that no other is tried.
    pub is_known_right: bool,
    /// Absolute, and known to be folders.
    pub include: Vec<PathBuf>,
    pub flags: Vec<OsString>,
    pub run_with: Vec<RunWith>,
    /// The files that were written here and the compilers that succeeded, as lines for a shell.
    pub recipe: Vec<String>,
    /// The own time of the compilers that have been executed for it.
    pub compile_time: Duration,
}

impl Builder {
    /// Writes the copies of the sources.
    pub fn new(
        sandbox: Sandbox,
        sources: Sources,
        options: &BuildOptions,
    ) -> Result<Self, ToolchainError> {
        let mut include = Vec::new();
        for folder in &options.include {
            folder.read_dir().map_err(ToolchainError::reading(folder))?;
            include.push(dunce::canonicalize(folder).map_err(ToolchainError::reading(folder))?);
        }
        let mut builder = Self {
            sandbox,
            sources: Sources::default(),
            others: Vec::new(),
            tool: PathBuf::new(),
            cache: None,
            is_known_right: false,
            include,
            flags: options.compiler_flags.clone(),
            run_with: options.run_with.clone(),
            recipe: Vec::new(),
            compile_time: Duration::ZERO,
        };
        builder.sandbox.let_read(builder.include.clone());
        for file in &sources.files {
            if file.copied() == file.saved && options.temporary_folder.is_none() {
                let original = builder.sandbox.shell().word(std::path::absolute(&file.path)?);
                builder.write_by(&format!("cp {original}"), &file.copy, &file.saved)?;
            } else {
                builder.write(&file.copy, file.copied())?;
            }
        }
        Ok(Self { sources, ..builder })
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.sandbox.folder.path().join(name)
    }

    /// What a compiler is told to write with `-o`.
    pub fn program(&self) -> PathBuf {
        self.path(format!("program{}", std::env::consts::EXE_SUFFIX))
    }

    /// Writes a file, and spells its text out in the recipe.
    pub fn write(&mut self, path: &Path, text: impl AsRef<[u8]>) -> Result<(), ToolchainError> {
        self.write_by(&self.sandbox.shell().printing(text.as_ref()), path, text.as_ref())
    }

    /// `shell_command` writes the same file in the recipe, once the path is put after it.
    fn write_by(
        &mut self,
        shell_command: &str,
        path: &Path,
        bytes: &[u8],
    ) -> Result<(), ToolchainError> {
        self.make_folder(path.parent().unwrap_or(path))?;
        self.recipe.push(format!("{shell_command} {}", self.sandbox.shell().word(path)));
        Ok(std::fs::write(path, bytes)?)
    }

    pub fn make_folder(&mut self, path: &Path) -> Result<(), ToolchainError> {
        if !path.exists() {
            std::fs::create_dir_all(path)?;
            self.recipe.push(format!("mkdir -p {}", self.sandbox.shell().word(path)));
        }
        Ok(())
    }

    /// Executes a compiler. If it succeeds, its command joins the recipe.
    pub fn compile(
        &mut self,
        mut command: Command,
        time: Duration,
        cancel: Cancel<'_>,
    ) -> Result<Compiled, NotBuilt> {
        let execution = self.execute(&mut command, time, cancel)?;
        self.compile_time += execution.own_time();
        let output = [&execution.stdout[..], &execution.stderr].concat();
        let output = String::from_utf8_lossy(&self.sources.in_users_names(output)).into_owned();
        match execution.ending {
            Ending::Exited(0) => {
                self.recipe.push(self.sandbox.shell().line(&command, self.environment()))
            }
            Ending::Exited(status) if status != INTERNAL_ERROR => {}
            ending => return Err(NotBuilt::refused(output, [Hint::CompilerStopped(ending)])),
        }
        Ok(Compiled { output, execution })
    }

    pub fn to_try<'a>(&self, dialects: &'a [&'static str]) -> &'a [&'static str] {
        if self.is_known_right { &dialects[..1] } else { dialects }
    }

    /// Tries each dialect until the source compiles, since no one dialect takes both old and new
    /// code. If none works, gives what happened with the first.
    pub fn compile_in_any(
        &mut self,
        dialects: &[&'static str],
        command: impl Fn(&Self, &str) -> Command,
        cancel: Cancel<'_>,
    ) -> Result<CompiledIn, NotBuilt> {
        let mut first_failure = None;
        for &dialect in self.to_try(dialects) {
            let compiled = self.compile(command(self, dialect), COMPILE_TIME, cancel)?;
            if compiled.has_succeeded() {
                return Ok(CompiledIn { dialect, compiled });
            }
            first_failure.get_or_insert(CompiledIn { dialect, compiled });
        }
        Ok(first_failure.expect("there is at least one dialect"))
    }

    /// Executes a tool in the submission's folder, confined if the submission is.
    pub fn execute(
        &self,
        command: &mut Command,
        time: Duration,
        cancel: Cancel<'_>,
    ) -> Result<Execution, ToolchainError> {
        let folder = self.sandbox.folder.path();
        set_folder_and_environment(command, folder, self.environment());
        // Where `gcc` is a link to ccache, that would fail to write in its cache.
        command.env("CCACHE_DISABLE", "1");
        let confinement = self.sandbox.confinement(folder).map(|usual| Confinement {
            also_writable: self.cache.as_deref(),
            is_a_compiler: true,
            bounds: Bounds { landlock: usual.bounds.landlock, ..Bounds::for_a_compiler() },
            ..usual
        });
        let launch = Launch {
            stack: Launch::LEAST_STACK,
            // An array with an initialiser is written out whole, and may be as large as the memory.
            largest_file: COMPILE_MIB << 20,
            confinement,
            ..Launch::new(command, b"", Limits::new(time, COMPILE_MIB))
        };
        Ok(execute(&launch, cancel)?)
    }

    fn environment(&self) -> Environment {
        self.sandbox.allowed(Environment::WithToolchains)
    }
}
