//! Submissions that need no compiling: executables, and commands as they are typed.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path};

use super::build::{CommandLine, Runner};
use super::known;
use crate::process;

const CLASS_PATH_FLAGS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

/// After one of these or a class path, an interpreter knows what to run, and what follows is for
/// the program.
const CODE_FLAGS: [&str; 3] = ["-c", "-e", "-m"];

/// It runs in another directory, so an argument that names a file here is made absolute, and so is
/// one that [may name a folder](may_name_a_folder). Isolation lets it read what it names.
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
        let may_be_folder = may_name_a_folder(word, executable, &arguments[..index]);
        line.arguments.push(anchored(word, may_be_folder));
    }
    // A submission that is an executable has nothing installed with it, wherever it lies.
    if !is_path || !arguments.is_empty() {
        let tool = process::find_executable(&line.executable);
        runner.let_read(tool.iter().flat_map(|tool| process::installed_with(tool)));
    }
    line
}

/// A word such as `src/net` does. A bare one, or one of dots and slashes, is more often a value
/// that happens to match, as in `--open .`. It is a folder only where an interpreter looks for
/// code: `java -cp .` and `node .`.
fn may_name_a_folder(word: &OsStr, executable: &OsStr, earlier: &[OsString]) -> bool {
    let has_a_name = Path::new(word).components().any(|part| matches!(part, Component::Normal(_)));
    let has_a_dot_or_slash = word.to_string_lossy().contains(['.', '/']);
    let previous = earlier.last().map(|word| word.to_string_lossy()).unwrap_or_default();
    let is_code = !previous.starts_with("--") && awaits_its_code(executable, earlier);
    CLASS_PATH_FLAGS.contains(&&*previous) || has_a_dot_or_slash && (has_a_name || is_code)
}

/// Whether an interpreter has been named, and nothing yet for it to run.
fn awaits_its_code(executable: &OsStr, earlier: &[OsString]) -> bool {
    let is_interpreter =
        |word: &OsStr| word == "go" || known::runtime_named(word.as_ref()).is_some();
    let is_code = |word: &OsStr| {
        let mut flags = CODE_FLAGS.iter().chain(&CLASS_PATH_FLAGS);
        flags.any(|flag| word == *flag) || Path::new(word).is_file()
    };
    let words = [executable].into_iter().chain(earlier.iter().map(OsString::as_os_str));
    let mut from_interpreter = words.skip_while(|word| !is_interpreter(word));
    from_interpreter.next().is_some() && !from_interpreter.any(is_code)
}
