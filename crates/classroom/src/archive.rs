//! Unpacking a zip file, which may be damaged or may lie about its sizes.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use crate::error::DownloadError;

type Archive = ZipArchive<BufReader<File>>;

/// The most that an archive may hold.
#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    pub mib: u64,
    pub files: usize,
}

/// A file that could not be unpacked.
#[derive(Clone)]
pub(crate) struct Damage {
    /// Where it was to go.
    pub path: PathBuf,
    pub cause: String,
}

impl Damage {
    pub fn error(&self) -> DownloadError {
        let name = self.path.file_name().unwrap_or_default().into();
        DownloadError::CannotUnpack { name, cause: self.cause.clone() }
    }
}

/// Goes by its extension.
pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Unpacks all that it can. Nothing is written outside `folder`: a name loses any `..` and any
/// root, and no link is made.
pub(crate) fn unpack(
    path: &Path,
    folder: &Path,
    most: Capacity,
) -> Result<Vec<Damage>, DownloadError> {
    let name = Path::new(path.file_name().unwrap_or_default());
    let unreadable = |cause: zip::result::ZipError| DownloadError::CannotUnpack {
        name: name.into(),
        cause: cause.to_string(),
    };
    let file = File::open(path).map_err(DownloadError::reading(path))?;
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
    let too_large = || DownloadError::TooLarge {
        name: name.into(),
        most_mib: most.mib,
        most_files: most.files,
    };
    if archive.len() > most.files {
        return Err(too_large());
    }
    let mut targets = Vec::new();
    let mut bytes: u64 = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(unreadable)?;
        bytes = bytes.saturating_add(entry.size());
        targets.push(folder.join(entry.mangled_name().map_err(unreadable)?));
    }
    if bytes > most.mib << 20 {
        return Err(too_large());
    }
    fs::create_dir_all(folder)?;
    let mut damage = Vec::new();
    for (index, path) in targets.into_iter().enumerate() {
        if let Err(cause) = unpack_entry(&mut archive, index, &path) {
            damage.push(Damage { path, cause: cause.to_string() });
        }
    }
    Ok(damage)
}

fn unpack_entry(archive: &mut Archive, index: usize, target: &Path) -> io::Result<()> {
    let entry = archive.by_index(index)?;
    if entry.is_dir() {
        return fs::create_dir_all(target);
    }
    fs::create_dir_all(target.parent().unwrap_or(target))?;
    if entry.is_symlink() {
        return Ok(());
    }
    // The checksum is compared only when a read finds the end, so one byte more is asked for.
    let stated = entry.size();
    let written = io::copy(&mut entry.take(stated + 1), &mut File::create(target)?)?;
    if written > stated {
        return Err(io::Error::other("it is longer than the archive says"));
    }
    Ok(())
}

/// A place to unpack into, which is removed when it is dropped.
pub(crate) fn temporary_folder() -> io::Result<TempDir> {
    TempDir::with_prefix("firenet-")
}
