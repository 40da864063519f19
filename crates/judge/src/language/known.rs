//! The list of languages, and how to tell which of them a file or a command belongs to.

use std::io::Read;
use std::path::Path;

use super::build::BuildOptions;
use super::definition::{Language, Runtime};
use super::installation::is_executable;
use super::{c, go, java, javascript, pascal, python, run_with, rust};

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

pub fn language_of(path: &Path, options: &BuildOptions) -> Option<&'static Language> {
    let is_interpreted = options.run_with.iter().any(|it| it.is_for(path));
    if is_interpreted { Some(&run_with::INTERPRETED) } else { by_extension(path) }
}

/// Among the languages that Firenet knows by itself.
pub fn by_extension(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?;
    let with = |extension| ALL.iter().find(|language| language.extensions.contains(&extension));
    with(extension).or(with(&extension.to_ascii_lowercase()))
}

/// Goes by its extension.
pub fn is_source(path: &Path, options: &BuildOptions) -> bool {
    language_of(path, options).is_some()
}

pub fn extensions() -> Vec<&'static str> {
    ALL.iter().flat_map(|language| language.extensions).copied().collect()
}

/// Goes by the line `#!` of a script, or else by the executable's name.
pub fn runtime_of(executable: &Path) -> &'static Runtime {
    let start = start_of(executable);
    let interpreter = start.strip_prefix("#!").and_then(|rest| rest.lines().next());
    let words = interpreter.unwrap_or_default().split_whitespace().map(Path::new);
    // Any other executable may have been written in Rust, and that runtime's settings do no harm.
    words.chain([executable]).find_map(runtime_named).unwrap_or(&rust::RUST.runtime)
}

/// The runtime that a command such as `python3.11` starts.
pub fn runtime_named(command: &Path) -> Option<&'static Runtime> {
    let name = command.file_name()?.to_str()?;
    let name = name.trim_end_matches(".exe").trim_end_matches(|last| "0123456789.".contains(last));
    let mut runtimes = ALL.iter().map(|language| &language.runtime).chain(OTHERS);
    runtimes.find(|runtime| runtime.commands.contains(&name))
}

/// Being executable is not enough: from a Windows disk or archive, even an essay has that mode.
pub fn is_a_program(path: &Path, options: &BuildOptions) -> bool {
    if is_source(path, options) || !is_executable(path) {
        return false;
    }
    if cfg!(windows) {
        let extension = path.extension().unwrap_or_default();
        return ["exe", "bat", "cmd"].iter().any(|it| extension.eq_ignore_ascii_case(it));
    }
    let is_named_as_one =
        path.extension().is_none_or(|extension| extension.to_string_lossy().ends_with("sh"));
    let start = start_of(path);
    is_named_as_one || ["\x7fELF", "#!", "MZ"].iter().any(|sign| start.starts_with(sign))
}

/// The first bytes of a file, or none if it is not one.
fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = std::fs::File::open(path).and_then(|file| file.take(128).read_to_end(&mut start));
    }
    String::from_utf8_lossy(&start).into()
}
