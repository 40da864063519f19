//! One file of a download or of an archive.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Entry {
    /// Its path, with `/` between the parts. A folder that is not entered is one entry, whose name
    /// ends in `/`.
    pub name: String,
    /// Otherwise some bytes of the name are spelt as in `%94`.
    pub is_encoding_known: bool,
    /// Where its bytes are.
    pub content: Result<PathBuf, Unread>,
}

/// Why a file is not compiled. Each is a clause about the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unread {
    #[error("hidden, or left by a tool")]
    Skipped,
    #[error("an empty folder")]
    EmptyFolder,
    #[error("a link, or no ordinary file")]
    Link,
    #[error("handed in twice under one name, with different contents")]
    Twice,
    #[error("cannot be opened: {0}")]
    Damaged(String),
    #[error("too large: archives may unpack to {most_mib} MiB and {most_files} files")]
    TooLarge { most_mib: u64, most_files: u64 },
    #[error("inside more than {0} archives")]
    TooDeep(usize),
    #[error("an archive that is neither a zip nor a tarball")]
    OtherArchive,
    #[error("from an earlier attempt")]
    EarlierAttempt,
    #[error("not source, by its name")]
    NotSource,
}

impl Unread {
    /// Whether there are bytes behind it that nothing has read.
    pub(crate) fn hides_contents(&self) -> bool {
        matches!(self, Self::Twice | Self::Damaged(_) | Self::TooLarge { .. } | Self::TooDeep(_))
    }
}

impl From<std::io::Error> for Unread {
    fn from(cause: std::io::Error) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// A path as text.
pub(crate) struct Name {
    pub text: String,
    pub is_encoding_known: bool,
}

impl Name {
    /// It loses any `..` and any root. Nothing says which code page a name is in, so different bytes
    /// are kept different rather than decoded.
    pub fn of<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut is_encoding_known = true;
        let mut texts = Vec::new();
        for part in parts.filter(|part| !matches!(*part, b"" | b"." | b"..")) {
            match str::from_utf8(part) {
                Ok(text) if !text.contains('\0') => texts.push(text.to_owned()),
                _ => {
                    is_encoding_known = false;
                    texts.push(part.iter().copied().map(spelt).collect());
                }
            }
        }
        Self { text: texts.join("/"), is_encoding_known }
    }

    pub fn entry(self, content: Result<PathBuf, Unread>) -> Entry {
        Entry { name: self.text, is_encoding_known: self.is_encoding_known, content }
    }
}

fn spelt(byte: u8) -> String {
    match byte {
        0 | b'%' | b'\\' | 0x80.. => format!("%{byte:02X}"),
        _ => char::from(byte).into(),
    }
}

/// The start of the `names` for each folder that holds them all, from the outermost.
pub(crate) fn folders_around<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let first = names.first().copied().unwrap_or_default();
    let folders = first.match_indices('/').map(|(slash, _)| &first[..=slash]);
    let holds_all = |folder: &&str| {
        names.iter().all(|name| name.starts_with(folder) && name.len() > folder.len())
    };
    folders.take_while(holds_all).collect()
}
