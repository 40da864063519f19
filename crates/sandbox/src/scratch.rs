//! A temporary folder that goes away whatever a submission did to it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::error::SandboxError;

/// Dropping it removes it, but only [`remove`](Self::remove) can say that this failed.
pub struct Scratch {
    path: PathBuf,
}

impl Scratch {
    /// Its path is absolute and has no links, so it is the one that compilers report.
    pub fn new_in(parent: &Path) -> Result<Self, SandboxError> {
        let failed = |cause| SandboxError::MakeScratch { parent: parent.into(), cause };
        // An empty TMPDIR means the current folder.
        let absolute = dunce::canonicalize(Path::new(".").join(parent)).map_err(failed)?;
        let folder = tempfile::Builder::new().prefix("firenet-").tempdir_in(absolute);
        Ok(Self { path: folder.map_err(failed)?.keep() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is on a file system that was mounted with `noexec`.
    pub fn forbids_programs(&self) -> bool {
        #[cfg(target_os = "linux")]
        if let Ok(mount) = rustix::fs::statvfs(&self.path) {
            return mount.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC);
        }
        false
    }

    pub fn remove(self) -> Result<(), SandboxError> {
        remove_all(&self.path)
            .map_err(|cause| SandboxError::RemoveScratch { path: self.path.clone(), cause })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove_all(&self.path);
    }
}

fn remove_all(folder: &Path) -> io::Result<()> {
    // The folder is usually empty, and then one system call is enough.
    match fs::remove_dir(folder) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(_) => {
            open_up(folder);
            fs::remove_dir_all(folder)
        }
    }
}

/// Lets the owner into every folder. A link is not followed, as it may lead to the user's own.
fn open_up(path: &Path) {
    if !path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
        return;
    }
    #[cfg(unix)]
    let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    for entry in path.read_dir().into_iter().flatten().flatten() {
        open_up(&entry.path());
    }
}
