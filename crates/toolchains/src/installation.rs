//! Where a tool is, and what was installed with it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Looks on PATH, as a shell would. A link is not resolved, because some tools, such as rustup's,
/// decide what to do by the name under which they are called.
pub fn find_executable(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

pub fn is_executable(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| which::which(path).is_ok())
}

/// The paths that a tool at `PREFIX/bin/tool` needs to read. The whole prefix would be too much:
/// it may be a home folder, or hold a registry's credentials.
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
        // Conda's Node reads this as it starts. The folder around it may hold keys.
        paths.push(folder.with_file_name("ssl").join("openssl.cnf"));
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
    // Conda keeps a compiler's libraries in a folder such as `x86_64-conda-linux-gnu`.
    let is_sysroot = name.starts_with(std::env::consts::ARCH);
    USUAL.contains(&name) || OF_A_MANAGER.contains(&name) || is_sysroot
}
