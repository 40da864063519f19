//! Submissions that need no compiling: executables, and commands as they are typed.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path};

use crate::build::{CommandLine, Sandbox};
use crate::installation::{find_executable, installed_with};
use crate::languages::runtime_named;

const CLASS_PATH_FLAGS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

/// After one of these or a class path, an interpreter knows what to run, and what follows is for
/// the program.
const CODE_FLAGS: [&str; 3] = ["-c", "-e", "-m"];

/// The command will be executed in another directory. So an argument that names a file here is made
/// absolute, and so is one that [may name a folder](may_name_a_folder).
pub fn command_line(
    executable: &OsStr,
    arguments: &[OsString],
    sandbox: &mut Sandbox,
) -> CommandLine {
    let is_path = Path::new(executable).components().count() > 1;
    let mut line = CommandLine::of(executable);
    if is_path && Path::new(executable).is_file() {
        line.executable = absolute_and_readable(executable, sandbox);
    }
    for (index, word) in arguments.iter().enumerate() {
        let path = Path::new(word);
        let is_folder = path.is_dir() && may_name_a_folder(word, executable, &arguments[..index]);
        if path.is_file() || is_folder {
            line.arguments.push(absolute_and_readable(word, sandbox));
        } else {
            line.arguments.push(word.clone());
        }
    }
    // A path with no arguments is the submission itself. It is no tool, even in a folder `bin`.
    let is_a_tool = !is_path || !arguments.is_empty();
    if is_a_tool && let Some(tool) = find_executable(&line.executable) {
        sandbox.let_read(installed_with(&tool));
    }
    line
}

/// Isolation lets a command read what it names.
fn absolute_and_readable(word: &OsStr, sandbox: &mut Sandbox) -> OsString {
    let Ok(path) = std::path::absolute(word) else { return word.to_owned() };
    sandbox.let_read([path.clone()]);
    path.into()
}

/// A word such as `src/net` does. A bare word, or one of only dots and slashes, is more often a
/// value that happens to match a folder, as in `--open .`. Such a word is taken for a folder only
/// where an interpreter looks for code, as in `java -cp .` and `node .`.
fn may_name_a_folder(word: &OsStr, executable: &OsStr, earlier: &[OsString]) -> bool {
    let has_a_name = Path::new(word).components().any(|part| matches!(part, Component::Normal(_)));
    let has_a_dot_or_slash = word.to_string_lossy().contains(['.', '/']);
    let previous = earlier.last().map(|word| word.to_string_lossy()).unwrap_or_default();
    let is_code = !previous.starts_with("--") && awaits_its_code(executable, earlier);
    CLASS_PATH_FLAGS.contains(&&*previous) || (has_a_dot_or_slash && (has_a_name || is_code))
}

/// Whether an interpreter has been named, and nothing yet for it to run.
fn awaits_its_code(executable: &OsStr, earlier: &[OsString]) -> bool {
    let is_interpreter = |word: &OsStr| word == "go" || runtime_named(word.as_ref()).is_some();
    let is_code = |word: &OsStr| {
        let mut flags = CODE_FLAGS.iter().chain(&CLASS_PATH_FLAGS);
        flags.any(|flag| word == *flag) || Path::new(word).is_file()
    };
    let words = [executable].into_iter().chain(earlier.iter().map(OsString::as_os_str));
    let from_interpreter: Vec<_> = words.skip_while(|word| !is_interpreter(word)).collect();
    match &from_interpreter[..] {
        [] => false,
        [_interpreter, later @ ..] => !later.iter().any(|word| is_code(word)),
    }
}
