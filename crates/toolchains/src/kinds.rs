//! Telling what a file is: source in some language, or a program with some runtime.

use std::io::Read;
use std::path::Path;

use firenet_text::extension::has_extension;

use crate::installation::is_executable;
use crate::interpreted::INTERPRETED;
use crate::language::Language;
use crate::languages::{by_extension, runtime_named, rust};
use crate::options::BuildOptions;
use crate::runtime::Runtime;

/// What systems, archivers, editors and build tools leave.
#[rustfmt::skip]
const LITTER: [&str; 10] = [
    "__MACOSX", "__pycache__", "CMakeFiles", "Debug", "Release", "Thumbs.db", "desktop.ini",
    "node_modules", "target", "venv",
];

/// Whether a file or a folder is no part of a submission. `holds` says whether it is a folder with a
/// file of some name.
pub fn is_skipped(name: &str, holds: &dyn Fn(&str) -> bool) -> bool {
    name.starts_with('.') || LITTER.contains(&name) || holds("pyvenv.cfg")
}

pub fn language_of(path: &Path, options: &BuildOptions) -> Option<&'static Language> {
    let is_interpreted = options.run_with.iter().any(|it| it.is_for(path));
    if is_interpreted { Some(&INTERPRETED) } else { by_extension(path) }
}

/// Goes by its extension.
pub fn is_source(path: &Path, options: &BuildOptions) -> bool {
    language_of(path, options).is_some()
}

/// Whether it is source or a header, by its extension.
pub fn is_code(path: &Path, options: &BuildOptions) -> bool {
    is_source(path, options) || has_extension(path, &["h", "hh", "hpp", "hxx", "inc"])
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
        return has_extension(path, &["exe", "bat", "cmd"]);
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
