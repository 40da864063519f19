//! A temporary folder that goes away whatever a submission did to it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Error;

/// Dropping it removes it, but only [`remove`](Self::remove) can say that this failed.
pub struct Scratch(PathBuf);

impl Scratch {
    /// Its path is absolute and has no links, so it is the one that compilers report.
    pub fn new_in(parent: &Path) -> Result<Self, Error> {
        let make = |parent| tempfile::Builder::new().prefix("firenet-").tempdir_in(parent);
        match Path::new(".").join(parent).canonicalize().and_then(make) {
            Ok(folder) => Ok(Self(folder.keep())),
            Err(cause) => Err(Error::MakeScratch { parent: parent.into(), cause }),
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn remove(mut self) -> Result<(), Error> {
        let path = std::mem::take(&mut self.0);
        remove_all(&path).map_err(|cause| Error::RemoveScratch { path, cause })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if !self.0.as_os_str().is_empty() {
            let _ = remove_all(&self.0);
        }
    }
}

fn remove_all(folder: &Path) -> std::io::Result<()> {
    // One system call for the usual, empty folder.
    fs::remove_dir(folder).or_else(|error| {
        open_up(folder);
        if error.kind() == std::io::ErrorKind::NotFound {
            Ok(())
        } else {
            fs::remove_dir_all(folder)
        }
    })
}

/// Lets the owner into every folder. A link is not followed, as it may lead to the user's own.
fn open_up(path: &Path) {
    if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        #[cfg(unix)]
        let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        path.read_dir().into_iter().flatten().flatten().for_each(|entry| open_up(&entry.path()));
    }
}
