//! What the judge did, as lines for a shell, so that a user can do it again.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use firenet_text::regex;

use super::environment::Environment;

/// Writes words in which `$BUILD` stands for the submission's folder.
pub struct Shell<'a> {
    pub folder: &'a Path,
}

impl Shell<'_> {
    /// The word, quoted for a shell.
    pub fn word(&self, word: impl AsRef<OsStr>) -> String {
        let word = word.as_ref().to_string_lossy();
        if word.is_empty() {
            return quoted("");
        }
        let folder = self.folder.to_string_lossy();
        let quoted_unless_empty =
            |piece: &str| if piece.is_empty() { String::new() } else { quoted(piece) };
        let pieces: Vec<_> = word.split(&*folder).map(quoted_unless_empty).collect();
        pieces.join("\"$BUILD\"")
    }

    /// A command that writes just these bytes, when a path is put after it.
    pub fn printing(&self, bytes: &[u8]) -> String {
        let mut escaped = String::new();
        for chunk in bytes.utf8_chunks() {
            escaped += &chunk.valid().replace('\\', r"\\");
            escaped.extend(chunk.invalid().iter().map(|byte| format!(r"\0{byte:03o}")));
        }
        format!("printf %b {} >", self.word(escaped))
    }

    /// The lines that begin a script: they name the folder, and make it.
    pub fn start(&self) -> Vec<String> {
        // On Windows, `-W` gives the path as other programs know it.
        let here = if cfg!(windows) { "$(pwd -W)" } else { "$PWD" };
        vec![format!("BUILD=\"{here}/build\""), "mkdir -p \"$BUILD\"".to_owned()]
    }

    /// A line that repeats a command which was executed in this environment. Inherited variables are
    /// named and not written out, as their values may be private.
    pub fn line(&self, command: &Command, environment: Environment) -> String {
        // The shell that comes with Git for Windows renames some of the variables that programs need.
        let keeps_all = environment == Environment::Whole || cfg!(windows);
        let inherited: HashMap<_, _> = environment.inherited().collect();
        let mut words = if keeps_all { Vec::new() } else { vec!["env -i".to_owned()] };
        for (name, value) in command.get_envs().filter_map(|(name, value)| Some((name, value?))) {
            let is_inherited = inherited.get(name).is_some_and(|own| own == value);
            let name = name.to_string_lossy();
            if !is_inherited {
                words.push(format!("{name}={}", self.word(value)));
            } else if !keeps_all && regex!(r"^\w+$").is_match(&name) {
                words.push(format!("{name}=\"${name}\""));
            }
        }
        words.push(self.word(command.get_program()));
        words.extend(command.get_args().map(|argument| self.word(argument)));
        match command.get_current_dir() {
            Some(folder) => format!("(cd {} && {})", self.word(folder), words.join(" ")),
            None => words.join(" "),
        }
    }
}

fn quoted(text: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into()
}
