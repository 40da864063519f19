//! Where a tool is, and what was installed with it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// As a shell would find it. Links are kept, since a tool may go by the name that it is called.
pub fn find_executable(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or("/usr/bin:/bin".into());
    let mut paths = std::env::split_paths(&folders).map(|folder| folder.join(name.as_ref()));
    std::path::absolute(paths.find(|path| is_executable(path))?).ok()
}

pub fn is_executable(path: &Path) -> bool {
    #[cfg(target_os = "linux")]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    path.is_file()
}

/// What `PREFIX/bin/tool` needs to read. The whole prefix would be too much: it may be a home
/// folder, or hold a registry's credentials.
pub fn installed_with(tool: &Path) -> Vec<PathBuf> {
    let mut paths = toolchain_around(tool);
    if let Ok(target) = tool.canonicalize() {
        paths.extend(toolchain_around(&target));
    }
    paths
}

fn toolchain_around(tool: &Path) -> Vec<PathBuf> {
    let mut paths = vec![tool.to_owned()];
    if let Some(folder) = tool.parent()
        && (folder.ends_with("bin") || folder.ends_with("shims"))
        && let Some(Ok(beside)) = folder.parent().map(Path::read_dir)
    {
        let parts = beside.flatten().filter(|entry| is_part_of_a_toolchain(&entry.file_name()));
        paths.extend(parts.map(|entry| entry.path()));
    }
    paths
}

fn is_part_of_a_toolchain(name: &OsStr) -> bool {
    const USUAL: &[&str] =
        &["bin", "lib", "lib64", "libexec", "include", "conf", "jre", "pyvenv.cfg"];
    // Those of pyenv, asdf, mise and Homebrew.
    const OF_A_MANAGER: &[&str] =
        &["shims", "version", "versions", "plugins", "pyenv.d", "installs", "Cellar"];
    let name = name.to_str().unwrap_or_default();
    let is_sysroot = name.starts_with(std::env::consts::ARCH);
    USUAL.contains(&name) || OF_A_MANAGER.contains(&name) || is_sysroot
}
