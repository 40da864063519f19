//! A program that is known to be right, built and executed as a submission is. If it fails, so may
//! any submission, and the fault is the machine's.

use std::path::{Path, PathBuf};

use firenet_program::execution::{Cancel, Denial, Ending, Limits, Request};
use firenet_sandbox::error::SandboxError;

use crate::build::{Builder, COMPILE_TIME, NotBuilt, Sandbox, first_words};
use crate::error::ToolchainError;
use crate::language::Language;
use crate::languages::by_extension;
use crate::options::{BuildOptions, NamedFiles, Protection};
use crate::program::Program;
use crate::source::{SourceFile, Sources};

/// The submission whose toolchain, flags and confinement are in question.
pub struct KnownRight<'a> {
    pub language: &'static Language,
    pub sources: &'a Sources,
    pub options: &'a BuildOptions,
    pub memory_mib: u64,
    pub cancel: Cancel<'a>,
}

impl KnownRight<'_> {
    /// Gives what even the right program was denied, or an error if that program failed.
    pub fn check(&self) -> Result<Vec<Denial>, ToolchainError> {
        let (tool, said) = match self.try_under(self.options.protection) {
            Err(ToolchainError::BrokenTool { tool, said }) => (tool, said),
            other => return other,
        };
        let is_confined = self.options.protection != Protection::None;
        let BuildOptions { may_be_a_strangers, compiler_flags, run_with, .. } = self.options;
        let is_trusted = !may_be_a_strangers || (compiler_flags.is_empty() && run_with.is_empty());
        if is_confined && is_trusted && self.try_under(Protection::None).is_ok() {
            Err(ToolchainError::ToolNeedsFreedom { tool, said })
        } else if self.text().is_empty() {
            // Not every interpreter takes an empty program.
            Ok(Vec::new())
        } else {
            Err(ToolchainError::BrokenTool { tool, said })
        }
    }

    /// It is empty in a language that Firenet does not know.
    fn text(&self) -> &'static str {
        by_extension(&self.sources.entry().path).map_or("", |it| it.known_right)
    }

    fn try_under(&self, protection: Protection) -> Result<Vec<Denial>, ToolchainError> {
        let Self { language, cancel, .. } = *self;
        let files = NamedFiles::default();
        let options = BuildOptions { protection, files, ..self.options.clone() };
        let sandbox = Sandbox::new(&options)?;
        let sources = self.sources_in(sandbox.folder_of_copies());
        let mut builder = Builder::new(sandbox, sources, &options)?;
        builder.is_known_right = true;
        let built = (language.build)(&mut builder, cancel);
        let tool = builder.tool.clone();
        let failed = |output: &[u8]| ToolchainError::BrokenTool { tool, said: first_words(output) };
        let program = match built {
            Ok(built) => Program::new(language, builder, built, options, None),
            Err(NotBuilt::Refused(refusal)) => return Err(failed(&refusal.compiler_output)),
            Err(NotBuilt::Failed(error)) => return Err(error),
        };
        let limits = Limits::new(COMPILE_TIME, self.memory_mib);
        let execution = match program.execute(Request { cancel, ..Request::new(b"", limits) }) {
            Err(ToolchainError::Sandbox(SandboxError::Start { cause, .. })) => {
                return Err(failed(format!("what it built cannot be started: {cause}").as_bytes()));
            }
            other => other?,
        };
        let is_right = self.text().is_empty() || execution.stdout.trim_ascii() == b"1";
        if is_right && execution.ending == Ending::Exited(0) {
            return Ok(execution.denials);
        }
        Err(failed(&[execution.stderr, execution.stdout].concat()))
    }

    fn sources_in(&self, folder: PathBuf) -> Sources {
        let file = |name: &Path, text: &str, syntax| {
            SourceFile::new(name, text.into(), folder.join(name), syntax)
        };
        let extension = self.sources.entry().path.extension().unwrap_or_default();
        let name = Path::new("known").with_extension(extension.to_ascii_lowercase());
        let mut files = vec![file(&name, self.text(), Some(self.language.syntax))];
        if let Some((name, text)) = (self.language.known_project)(self.sources) {
            files.push(file(name.as_ref(), &text, None));
        }
        Sources { files, folder, ..Sources::default() }
    }
}
