//! Submissions that need no compiling: executables, and commands as they are typed.

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::path::Path;

use super::runner::{CommandLine, Runner};
use crate::process;

/// It runs in another directory, so an argument that names a file here is made absolute. So is a
/// folder, if it is written as a path or is a class path: a bare word is more often a value that
/// happens to match. Isolation lets it read what it names.
pub fn command_line(
    executable: &OsStr,
    arguments: &[OsString],
    runner: &mut Runner,
) -> CommandLine {
    let mut anchored = |word: &OsStr, may_be_folder: bool| match std::path::absolute(word) {
        Ok(path) if path.is_file() || may_be_folder && path.is_dir() => {
            runner.let_read([path.clone()]);
            path.into_os_string()
        }
        _ => word.to_owned(),
    };
    let is_path = Path::new(executable).components().count() > 1;
    let mut line =
        CommandLine::of(if is_path { anchored(executable, false) } else { executable.into() });
    for (index, word) in arguments.iter().enumerate() {
        let is_class_path =
            arguments[..index].last().is_some_and(|flag| flag == "-cp" || flag == "-classpath");
        let may_be_folder = is_class_path || word.to_string_lossy().contains(['.', '/']);
        line.arguments.push(anchored(word, may_be_folder));
    }
    // A submission that is an executable has nothing installed with it, wherever it lies.
    if !is_path || !arguments.is_empty() {
        let tool = process::find_executable(&line.executable);
        runner.let_read(tool.iter().flat_map(|tool| process::installed_with(tool)));
    }
    line
}

/// The mode is not enough: from a Windows disk or archive, an essay has it too.
pub fn is_a_program(path: &Path) -> bool {
    let starts_as_one =
        || ["\x7fELF", "#!", "MZ"].iter().any(|sign| start_of(path).starts_with(sign));
    process::is_executable(path)
        && (path.extension().is_none_or(|it| it.to_string_lossy().ends_with("sh"))
            || starts_as_one())
}

/// The first bytes of a file, or none if it is not one.
pub fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = std::fs::File::open(path).and_then(|file| file.take(128).read_to_end(&mut start));
    }
    String::from_utf8_lossy(&start).into()
}
