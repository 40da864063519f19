//! The list of languages. A new one is a description here, and a line in [`ALL`].

pub mod c;
mod go;
mod java;
mod javascript;
mod pascal;
mod python;
pub mod rust;

use std::path::Path;

use crate::language::Language;
use crate::runtime::Runtime;

pub const ALL: &[Language] = &[
    c::C,
    c::CPP,
    go::GO,
    java::JAVA,
    javascript::JAVASCRIPT,
    pascal::PASCAL,
    python::PYTHON,
    rust::RUST,
];

/// Runtimes that are known only as commands.
const OTHERS: &[Runtime] = &[
    Runtime { commands: &["perl", "ruby", "php", "lua"], footprint: 16, ..Runtime::NONE },
    Runtime { commands: &["pypy"], footprint: 128, ..python::PYTHON.runtime },
    Runtime {
        commands: &["node", "nodejs", "deno", "bun", "dotnet", "mono", "kotlin", "scala"],
        footprint: 128,
        ..Runtime::NONE
    },
];

/// Among the languages that Firenet knows by itself.
pub fn by_extension(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?;
    let with = |extension| ALL.iter().find(|language| language.extensions.contains(&extension));
    with(extension).or(with(&extension.to_ascii_lowercase()))
}

pub fn extensions() -> Vec<&'static str> {
    ALL.iter().flat_map(|language| language.extensions).copied().collect()
}

/// The runtime that a command such as `python3.11` starts.
pub fn runtime_named(command: &Path) -> Option<&'static Runtime> {
    let name = command.file_name()?.to_str()?;
    let name = name.trim_end_matches(".exe").trim_end_matches(|last| "0123456789.".contains(last));
    let mut runtimes = ALL.iter().map(|language| &language.runtime).chain(OTHERS);
    runtimes.find(|runtime| runtime.commands.contains(&name))
}
