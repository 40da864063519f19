//! A file for each language, and the list of them.

mod c;
mod go;
mod java;
mod pascal;
mod python;
mod rust;

use std::path::Path;

use super::definition::{Language, Runtime};
use super::typed::start_of;

pub const ALL: &[Language] =
    &[c::C, c::CPP, go::GO, java::JAVA, pascal::PASCAL, python::PYTHON, rust::RUST];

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

pub fn language_of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?;
    let with = |extension| ALL.iter().find(|language| language.extensions.contains(&extension));
    with(extension).or(with(&extension.to_ascii_lowercase()))
}

pub fn extensions() -> Vec<&'static str> {
    ALL.iter().flat_map(|language| language.extensions).copied().collect()
}

/// Goes by the executable's name, or by the line `#!` of a script.
pub fn runtime_of(executable: &Path) -> &'static Runtime {
    let start = start_of(executable);
    let interpreter = start.strip_prefix("#!").and_then(|rest| rest.lines().next());
    let words = interpreter.unwrap_or_default().split_whitespace().map(Path::new);
    let named = |word: &Path| {
        let name =
            word.file_name()?.to_str()?.trim_end_matches(|last| "0123456789.".contains(last));
        let mut runtimes = ALL.iter().map(|language| &language.runtime).chain(OTHERS);
        runtimes.find(|runtime| runtime.commands.contains(&name))
    };
    // Any executable may have been written in Rust.
    words.chain([executable]).find_map(named).unwrap_or(&rust::RUST.runtime)
}
