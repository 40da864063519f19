//! The variables that compilers and submissions get.
//!
//! The lists name the variables that are kept. Any other is dropped, as it might change a verdict.

use std::ffi::OsString;

/// How much of the user's environment an execution inherits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Environment {
    /// For what was built from source, and for all that is isolated.
    Small,
    /// For compilers, and for executables, which may be scripts that start an interpreter.
    WithToolchains,
    /// For a command that the user typed.
    Whole,
}

// In these lists, a name that ends in `_` stands for all the names that begin with it.
const ALWAYS_KEPT: &[&str] = if cfg!(windows) {
    &["PATH", "PATHEXT", "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC"]
} else {
    &["PATH", "LD_LIBRARY_PATH"]
};

const TO_FIND_TOOLCHAINS: &[&str] = &[
    "HOME",
    "XDG_",
    "ASDF_",
    "MISE_",
    "NIX_",
    "RUSTUP_",
    "CARGO_HOME",
    "PYENV_",
    "PYTHONPATH",
    "PYTHONUSERBASE",
    "JENV_",
    "JAVA_HOME",
    "CLASSPATH",
    "GOROOT",
    "GOPATH",
    "GOCACHE",
    "GOMODCACHE",
    "NVM_",
    "VOLTA_",
    // On macOS.
    "DEVELOPER_DIR",
    "SDKROOT",
    // On Windows.
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
    "PROGRAMDATA",
    "PROGRAMFILES",
    "PROGRAMFILES(X86)",
];

const TO_FETCH_DEPENDENCIES: &[&str] = &[
    "http_proxy",
    "https_proxy",
    "no_proxy",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
    "SSL_CERT_",
    "CARGO_HTTP_",
    "CARGO_REGISTRIES_",
    "GOPROXY",
];

const FIXED: &[(&str, &str)] = if cfg!(windows) {
    &[("PYTHONUTF8", "1")]
} else if cfg!(target_os = "macos") {
    &[("LANG", "en_US.UTF-8"), ("LC_ALL", "en_US.UTF-8")]
} else {
    &[("LANG", "C.UTF-8"), ("LC_ALL", "C.UTF-8")]
};

impl Environment {
    /// Those of the user's variables that it keeps.
    pub fn inherited(self) -> impl Iterator<Item = (OsString, OsString)> {
        std::env::vars_os().filter(move |(name, _)| self.keeps(&name.to_string_lossy()))
    }

    /// Those that it sets whatever the user's are.
    pub fn fixed(self) -> &'static [(&'static str, &'static str)] {
        if self == Self::Whole { &[] } else { FIXED }
    }

    fn keeps(self, name: &str) -> bool {
        let name = if cfg!(windows) { &name.to_ascii_uppercase() } else { name };
        let stands_for_it =
            |kept: &&str| if kept.ends_with('_') { name.starts_with(kept) } else { name == *kept };
        let is_in = |list: &[&str]| list.iter().any(stands_for_it);
        match self {
            Self::Small => is_in(ALWAYS_KEPT),
            Self::WithToolchains => {
                is_in(ALWAYS_KEPT) || is_in(TO_FIND_TOOLCHAINS) || is_in(TO_FETCH_DEPENDENCIES)
            }
            Self::Whole => true,
        }
    }
}
