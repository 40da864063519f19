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
    const PARTS: [&str; 7] = ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];
    const OF_A_VERSION_MANAGER: [&str; 5] = ["shims", "version", "versions", "plugins", "pyenv.d"];
    let is_sysroot = |name: &str| name.starts_with(std::env::consts::ARCH);
    let is_part = |name: &str| {
        PARTS.contains(&name) || OF_A_VERSION_MANAGER.contains(&name) || is_sysroot(name)
    };
    let mut paths = Vec::new();
    for tool in [Some(tool.to_owned()), tool.canonicalize().ok()].into_iter().flatten() {
        let folder = tool.parent().filter(|it| it.ends_with("bin") || it.ends_with("shims"));
        let beside = folder.and_then(|folder| folder.parent()?.read_dir().ok());
        let beside = beside.into_iter().flatten().flatten();
        let parts = beside.filter(|entry| entry.file_name().to_str().is_some_and(is_part));
        paths.extend(parts.map(|entry| entry.path()).chain([tool]));
    }
    paths
}
