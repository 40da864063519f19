//! What the user may say about how a submission is built and given its input.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Folders of headers, modules, classes or units.
    pub include: Vec<PathBuf>,
    pub compiler_flags: Vec<OsString>,
    pub files: NamedFiles,
    pub isolate: bool,
}

/// The files that a program uses in place of standard input and output. It is written `IN:OUT`,
/// with `-` for a stream that stays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFiles {
    pub(super) input: Option<String>,
    pub(super) output: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("expected IN:OUT, two different file names without folders; either may be `-`")]
pub struct BadFileNames;

impl FromStr for NamedFiles {
    type Err = BadFileNames;

    fn from_str(text: &str) -> Result<Self, BadFileNames> {
        let (input, output) = text.split_once(':').ok_or(BadFileNames)?;
        let name = |name: &str| match name {
            "-" => Ok(None),
            "" | "." | ".." => Err(BadFileNames),
            _ if name.contains(['/', ':']) || input == output => Err(BadFileNames),
            _ => Ok(Some(name.to_owned())),
        };
        Ok(Self { input: name(input)?, output: name(output)? })
    }
}

impl fmt::Display for NamedFiles {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [input, output] =
            [&self.input, &self.output].map(|name| name.as_deref().unwrap_or("-"));
        write!(out, "{input}:{output}")
    }
}
