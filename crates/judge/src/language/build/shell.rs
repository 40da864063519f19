//! What the judge did, as lines for a shell, so that a user can do it again.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use super::environment::Environment;

/// Writes words in which `$BUILD` stands for the submission's folder.
pub struct Shell<'a> {
    pub folder: &'a Path,
}

impl Shell<'_> {
    pub fn word(&self, word: impl AsRef<OsStr>) -> String {
        let word = word.as_ref().to_string_lossy();
        let quote = |piece: &str| match piece {
            "" if !word.is_empty() => String::new(),
            _ => shlex::Quoter::new().allow_nul(true).quote(piece).unwrap_or_default().into(),
        };
        let pieces: Vec<_> = word.split(&*self.folder.to_string_lossy()).map(quote).collect();
        pieces.join("\"$BUILD\"")
    }

    /// Inherited variables are named and not written out, as their values may be private.
    pub fn line(&self, command: &Command, environment: Environment) -> String {
        let mut words = Vec::new();
        if environment != Environment::Whole {
            words.push("env -i".to_owned());
            let names = environment.inherited().filter_map(|(name, _)| name.into_string().ok());
            let is_plain =
                |name: &String| name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
            words.extend(names.filter(is_plain).map(|name| format!("{name}=\"${name}\"")));
            words.extend(environment.fixed().iter().map(|(name, value)| format!("{name}={value}")));
            words.push("TMPDIR=\"$BUILD\"".to_owned());
        }
        for (name, value) in command.get_envs() {
            words.extend(value.map(|value| format!("{}={}", name.display(), self.word(value))));
        }
        words.push(self.word(command.get_program()));
        words.extend(command.get_args().map(|argument| self.word(argument)));
        match command.get_current_dir() {
            Some(folder) => format!("(cd {} && {})", self.word(folder), words.join(" ")),
            None => words.join(" "),
        }
    }
}
