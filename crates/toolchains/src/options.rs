//! What the user may say about how a submission is built and given its input.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use firenet_sandbox::launch::Bounds;

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Folders of headers, modules, classes or units.
    pub include: Vec<PathBuf>,
    pub compiler_flags: Vec<OsString>,
    pub files: NamedFiles,
    /// Interpreters of the user's choice. They prevail over the languages that Firenet knows.
    pub run_with: Vec<RunWith>,
    pub protection: Protection,
    /// Whether the flags and interpreters may be another person's choice. Then they are never tried
    /// without the protection, even with a program that is known to be right.
    pub may_be_a_strangers: bool,
    /// For the program, if it is isolated.
    pub bounds: Bounds,
    /// In a folder, the file in which the program starts. It may lie in any subfolder.
    pub entry: Option<PathBuf>,
    /// The folder of files that a teacher handed out.
    pub starter: Option<PathBuf>,
    /// A folder around the submission that will not last. Reports leave it out of files' names.
    pub temporary_folder: Option<PathBuf>,
}

/// What a submission and its build are kept from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protection {
    None,
    /// From changing files, the network and other processes. It is only for what is built from
    /// source, and only where the system can confine.
    #[default]
    Guard,
    /// From reading files too, and from taking the machine down. It is for any submission.
    Isolation,
}

impl BuildOptions {
    /// A path as reports give it.
    pub(crate) fn lasting_name<'a>(&self, path: &'a Path) -> &'a Path {
        let within = self.temporary_folder.as_ref().and_then(|it| path.strip_prefix(it).ok());
        within.unwrap_or(path)
    }

    pub fn is_isolated(&self) -> bool {
        self.protection == Protection::Isolation
    }
}

/// The files that a program uses in place of standard input and output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFiles {
    pub(crate) input: Option<String>,
    pub(crate) output: Option<String>,
}

impl NamedFiles {
    /// Reads `IN:OUT`: two different names without folders, with `-` for a stream that stays.
    pub fn parse(text: &str) -> Option<Self> {
        let (input, output) = text.split_once(':')?;
        let is_plain = |name: &str| !["", ".", ".."].contains(&name) && !name.contains(['/', ':']);
        let are_distinct = input != output || input == "-";
        if !is_plain(input) || !is_plain(output) || !are_distinct {
            return None;
        }
        let file = |name: &str| (name != "-").then(|| name.to_owned());
        Some(Self { input: file(input), output: file(output) })
    }
}

impl std::fmt::Display for NamedFiles {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let input = self.input.as_deref().unwrap_or("-");
        let output = self.output.as_deref().unwrap_or("-");
        write!(out, "{input}:{output}")
    }
}

/// The command to which files with an extension are given.
#[derive(Clone, Debug)]
pub struct RunWith {
    pub(crate) extension: String,
    pub(crate) executable: OsString,
    pub(crate) arguments: Vec<OsString>,
}

impl RunWith {
    /// Reads `EXTENSION=COMMAND`. The command is parted into words as a shell would.
    pub fn parse(text: &str) -> Option<Self> {
        let (extension, command) = text.split_once('=')?;
        let extension = extension.trim_start_matches('.');
        if extension.is_empty() || extension.contains(['.', '/', '\\', ' ']) {
            return None;
        }
        // On Windows, a backslash escapes nothing.
        let command = command.replace(std::path::MAIN_SEPARATOR, "/");
        let words =
            if Path::new(&command).is_file() { vec![command] } else { shlex::split(&command)? };
        let mut words = words.into_iter().map(OsString::from);
        Some(Self {
            extension: extension.into(),
            executable: words.next()?,
            arguments: words.collect(),
        })
    }

    pub(crate) fn is_for(&self, path: &Path) -> bool {
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case(&self.extension))
    }
}
