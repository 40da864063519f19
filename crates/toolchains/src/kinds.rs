//! Telling what a file is: source in some language, or a program with some runtime.

use std::io::Read;
use std::path::Path;

use crate::installation::is_executable;
use crate::interpreted::INTERPRETED;
use crate::language::Language;
use crate::languages::{by_extension, runtime_named, rust};
use crate::options::BuildOptions;
use crate::runtime::Runtime;

pub fn language_of(path: &Path, options: &BuildOptions) -> Option<&'static Language> {
    let is_interpreted = options.run_with.iter().any(|it| it.is_for(path));
    if is_interpreted { Some(&INTERPRETED) } else { by_extension(path) }
}

/// Goes by its extension.
pub fn is_source(path: &Path, options: &BuildOptions) -> bool {
    language_of(path, options).is_some()
}

/// Goes by the line `#!` of a script, or else by the executable's name.
pub fn runtime_of(executable: &Path) -> &'static Runtime {
    let start = start_of(executable);
    let interpreter = start.strip_prefix("#!").and_then(|rest| rest.lines().next());
    let words = interpreter.unwrap_or_default().split_whitespace().map(Path::new);
    // Any other executable may have been written in Rust, and that runtime's settings do no harm.
    words.chain([executable]).find_map(runtime_named).unwrap_or(&rust::RUST.runtime)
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
