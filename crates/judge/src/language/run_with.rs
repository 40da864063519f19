//! `--run-with`: source that is given to an interpreter of the user's choice.

use std::ffi::OsString;
use std::path::Path;

use firenet_program::execute::Cancel;

use super::build::{Builder, Built, Environment, NotBuilt};
use super::definition::{Language, Runtime};
use super::installation::{find_executable, installed_with};
use super::source::{SourceFile, Sources};
use super::{command, known};
use crate::error::ToolchainError;

/// If the extension is that of a known language, as with PyPy, the source is read as that.
pub const INTERPRETED: Language = Language {
    is_entry,
    build,
    read_crash: |stderr, sources| (usual_language(sources)?.read_crash)(stderr, sources),
    adapt: |sources| {
        let extension = sources.entry().path.extension().unwrap_or_default().to_owned();
        sources.without_windows_marks(&[&extension.to_string_lossy()]);
    },
    ..Language::DEFAULTS
};

/// Nothing is known of its needs, so it is allowed as much as the largest runtime that is known.
const UNKNOWN_RUNTIME: Runtime = Runtime { footprint: 128, ..Runtime::NONE };

/// The command to which files with an extension are given.
#[derive(Clone, Debug)]
pub struct RunWith {
    pub(super) extension: String,
    executable: OsString,
    arguments: Vec<OsString>,
}

impl RunWith {
    /// Reads `EXTENSION=COMMAND`. The command is parted into words as a shell would.
    pub fn parse(text: &str) -> Option<Self> {
        let (extension, command) = text.split_once('=')?;
        let extension = extension.trim_start_matches('.');
        if extension.is_empty() || extension.contains(['.', '/', '\\', ' ']) {
            return None;
        }
        // On Windows, a backslash escapes nothing.
        let command = command.replace(std::path::MAIN_SEPARATOR, "/");
        let words =
            if Path::new(&command).is_file() { vec![command] } else { shlex::split(&command)? };
        let mut words = words.into_iter().map(OsString::from);
        Some(Self {
            extension: extension.into(),
            executable: words.next()?,
            arguments: words.collect(),
        })
    }

    pub(super) fn is_for(&self, path: &Path) -> bool {
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case(&self.extension))
    }
}

fn usual_language(sources: &Sources) -> Option<&'static Language> {
    known::by_extension(&sources.entry().path)
}

fn is_entry(file: &SourceFile, all: &[SourceFile]) -> bool {
    known::by_extension(&file.path).is_none_or(|language| (language.is_entry)(file, all))
}

fn build(builder: &mut Builder, _: Cancel<'_>) -> Result<Built, NotBuilt> {
    let entry = builder.sources.entry();
    let chosen = builder.run_with.iter().rfind(|it| it.is_for(&entry.path));
    let RunWith { executable, arguments, .. } = chosen.expect("it is why this language was taken");
    let mut line = command::command_line(executable, arguments, &mut builder.runner);
    let Some(interpreter) = find_executable(&line.executable) else {
        return Err(ToolchainError::MissingInterpreter(executable.into()).into());
    };
    builder.runner.let_read(installed_with(&interpreter));
    builder.tool.clone_from(&interpreter);
    line.executable = interpreter.into();
    line.arguments.push(entry.copy.clone().into());
    line.environment = Environment::Whole;
    let runtime = known::runtime_named(executable.as_ref()).unwrap_or(&UNKNOWN_RUNTIME);
    Ok(Built { runtime: Some(runtime), ..Built::of(line) })
}
