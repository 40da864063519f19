//! `--run-with`: source that is given to an interpreter of the user's choice.

use firenet_program::execution::Cancel;

use crate::build::{Builder, Built, Environment, NotBuilt};
use crate::command::command_line;
use crate::error::ToolchainError;
use crate::installation::{find_executable, installed_with};
use crate::language::Language;
use crate::languages::{by_extension, runtime_named};
use crate::options::RunWith;
use crate::runtime::Runtime;
use crate::source::{SourceFile, Sources};

/// If the extension is that of a known language, as with PyPy, the source is read as that.
pub const INTERPRETED: Language = Language {
    is_entry,
    build,
    read_crash: |stderr, sources| (usual_language(sources)?.read_crash)(stderr, sources),
    adapt: |sources| {
        let extension = sources.entry().path.extension().unwrap_or_default().to_owned();
        sources.adapt(&[&extension.to_string_lossy()], SourceFile::bytes);
    },
    ..Language::DEFAULTS
};

/// Nothing is known of its needs, so it is allowed as much as the largest runtime that is known.
const UNKNOWN_RUNTIME: Runtime = Runtime { footprint: 128, ..Runtime::NONE };

fn usual_language(sources: &Sources) -> Option<&'static Language> {
    by_extension(&sources.entry().path)
}

fn is_entry(file: &SourceFile, all: &[SourceFile]) -> bool {
    by_extension(&file.path).is_none_or(|language| (language.is_entry)(file, all))
}

fn build(builder: &mut Builder, _: Cancel<'_>) -> Result<Built, NotBuilt> {
    let entry = builder.sources.entry();
    let chosen = builder.run_with.iter().rfind(|it| it.is_for(&entry.path));
    let RunWith { executable, arguments, .. } = chosen.expect("it is why this language was taken");
    let mut line = command_line(executable, arguments, &mut builder.sandbox);
    let Some(interpreter) = find_executable(&line.executable) else {
        return Err(ToolchainError::MissingInterpreter(executable.into()).into());
    };
    builder.sandbox.let_read(installed_with(&interpreter));
    builder.tool.clone_from(&interpreter);
    line.executable = interpreter.into();
    line.arguments.push(entry.copy.clone().into());
    line.environment = Environment::Whole;
    let runtime = runtime_named(executable.as_ref()).unwrap_or(&UNKNOWN_RUNTIME);
    Ok(Built { runtime: Some(runtime), ..Built::of(line) })
}
