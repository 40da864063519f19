//! The one way to write a file: whole or not at all, and never over a user's own.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use same_file::Handle;

use crate::stop::{Outcome, refuse};

/// How an earlier report of some kind is known: by its extension, or by how it begins.
#[derive(Clone, Copy)]
pub struct ReportKind {
    pub name: &'static str,
    pub extension: Option<&'static str>,
    pub start: &'static str,
}

/// A place that may be written. Make one before the work, so that a refusal comes at once.
pub enum Output {
    Standard,
    /// A device or a pipe.
    Stream(PathBuf),
    /// With the permissions of the file that it may replace, if there is one.
    File(PathBuf, Option<fs::Permissions>),
}

impl Output {
    /// A file that must not exist yet.
    pub fn new_file(path: &Path) -> Outcome<Self> {
        if path.symlink_metadata().is_ok() {
            refuse!("will not overwrite {}, which exists already", path.display());
        }
        Ok(Self::File(path.into(), None))
    }

    /// A report, which may replace an empty file or an earlier report, but none of `inputs`. Here
    /// `-` is standard output, and among the inputs standard input.
    pub fn report(path: &Path, kind: ReportKind, inputs: &[PathBuf]) -> Outcome<Self> {
        let name = path.display();
        let metadata = match fs::metadata(path) {
            _ if path == Path::new("-") => return Ok(Self::Standard),
            Ok(metadata) if metadata.is_file() => metadata,
            Ok(metadata) if metadata.is_dir() => refuse!("{name} is a folder"),
            Ok(_) => return Ok(Self::Stream(path.into())),
            Err(_) => {
                let target = path.read_link().map_or(path.into(), |link| beside(path, &link));
                return Self::new_file(&target);
            }
        };
        let own = Handle::from_path(path).with_context(|| cannot_write(path))?;
        let is_it = |other: io::Result<Handle>| other.is_ok_and(|other| other == own);
        let is_input = |input: &PathBuf| match input.to_str() {
            Some("-") => is_it(Handle::stdin()),
            _ => input.is_file() && is_it(Handle::from_path(input)),
        };
        if inputs.iter().any(is_input) {
            refuse!("will not overwrite {name}, which is one of the inputs");
        } else if is_it(Handle::stdout()) {
            return Ok(Self::Standard);
        }
        let (target, mut start) =
            (path.canonicalize().with_context(|| cannot_write(path))?, Vec::new());
        let _ = own.as_file().take(kind.start.len() as u64).read_to_end(&mut start);
        // Within a folder that is an input, a name such as `pom.xml` says nothing.
        let is_within =
            |input: &PathBuf| input.canonicalize().is_ok_and(|it| target.starts_with(it));
        let extensions = target.extension().zip(kind.extension);
        let is_named_so = extensions.is_some_and(|(its, due)| its.eq_ignore_ascii_case(due))
            && !inputs.iter().any(is_within);
        if metadata.permissions().readonly() {
            refuse!("will not overwrite {name}, which is read-only");
        } else if !(is_named_so || metadata.len() == 0 || start == kind.start.as_bytes()) {
            refuse!(
                "will not overwrite {name}, which is not an earlier {}; give the output a name of its own",
                kind.name
            );
        }
        Ok(Self::File(target, Some(metadata.permissions())))
    }

    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
        let fill = |sink: &mut dyn Write| {
            let mut sink = BufWriter::with_capacity(1 << 16, sink);
            contents(&mut sink).and_then(|()| sink.flush())
        };
        let (path, written) = match self {
            Self::Standard => return Ok(fill(&mut io::stdout().lock())?),
            Self::Stream(path) => (path, File::create(path).and_then(|mut sink| fill(&mut sink))),
            Self::File(path, replaced) => (path, by_renaming(path, replaced.as_ref(), fill)),
        };
        Ok(written.with_context(|| cannot_write(path))?)
    }
}

/// `replaced` is the permissions of the file that may be replaced.
fn by_renaming(
    path: &Path,
    replaced: Option<&fs::Permissions>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let folder = beside(path, Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    fill(draft.as_file_mut())?;
    match replaced {
        Some(permissions) => {
            draft.as_file().set_permissions(permissions.clone())?;
            draft.persist(path)?
        }
        None => draft.persist_noclobber(path)?,
    };
    Ok(())
}

fn beside(path: &Path, other: &Path) -> PathBuf {
    path.parent().unwrap_or(path).join(other)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes files by their paths within a folder, or none of them if one exists already.
pub fn write_new_files(folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> Outcome {
    let outputs = files.iter().map(|(path, _)| Output::new_file(&folder.join(path)));
    for (output, (path, bytes)) in outputs.collect::<Outcome<Vec<_>>>()?.iter().zip(files) {
        let parent = beside(&folder.join(path), Path::new(""));
        fs::create_dir_all(&parent).with_context(|| cannot_write(&parent))?;
        output.write(|out| out.write_all(bytes))?;
    }
    Ok(())
}
