//! The scratch folder in which a submission is compiled.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::process::{self, Allowance, Ending, Scratch};
use crate::{Cancel, Error};

/// An executable and its arguments.
pub type CommandLine = (OsString, Vec<OsString>);

/// A language's name, and the compilers to try for it.
pub struct Compiler(pub &'static str, pub &'static [&'static str]);

pub struct Workshop<'a> {
    pub original: &'a Path,
    /// The source's bytes, out of UTF-16 if they were in it.
    pub source: Vec<u8>,
    pub folder: &'a Scratch,
    pub cancel: Cancel<'a>,
}

impl Workshop<'_> {
    /// Writes the copy that is compiled, and gives its name.
    pub fn write(&self, name: String, text: impl AsRef<[u8]>) -> Result<String, Error> {
        std::fs::write(self.folder.path().join(&name), text)?;
        Ok(name)
    }

    /// The user's name for the file, unless a compiler could take that for an option.
    pub fn plain_name(&self, extension: &str) -> String {
        let stem = self.original.file_stem().and_then(|stem| stem.to_str()).filter(|stem| {
            stem.starts_with(char::is_alphanumeric)
                && stem.chars().all(|letter| letter.is_alphanumeric() || "-_. ".contains(letter))
        });
        format!("{}.{extension}", stem.unwrap_or("main"))
    }

    /// What a compiler made of `-o program`.
    pub fn program(&self) -> CommandLine {
        (self.folder.path().join("program").into(), Vec::new())
    }

    /// Gives the compiler's standard output.
    pub fn compile(
        &self,
        &Compiler(language, tools): &Compiler,
        configure: impl Fn(&mut Command) -> &mut Command,
    ) -> Result<Vec<u8>, Error> {
        for tool in tools {
            let mut command = self.folder.command(tool);
            configure(&mut command);
            let allowance = Allowance::new(Duration::from_secs(60), 2048);
            let done = match process::execute(command, b"", allowance, self.cancel) {
                Err(Error::Start { cause, .. }) if cause.kind() == ErrorKind::NotFound => continue,
                done => done?,
            };
            return match done.ending {
                Ending::Exited(0) => Ok(done.stdout),
                Ending::Exited(_) => Err(Error::Compile([done.stdout, done.stderr].concat())),
                ending => Err(Error::Compile(format!("`{tool}` did not finish: {ending}").into())),
            };
        }
        Err(Error::MissingTool { language, tool: tools[0] })
    }
}
