//! The variables that compilers and submissions get. `docs/languages.md` states them.
//!
//! They are listed by what is kept, as any other variable might change a verdict.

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

/// A name that ends in `_` stands for all that begin so.
const ALWAYS_KEPT: &[&str] = &["PATH", "LD_LIBRARY_PATH"];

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

const FIXED: &[(&str, &str)] = &[("LANG", "C.UTF-8"), ("LC_ALL", "C.UTF-8")];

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
        let is_it = |kept: &&str| name == *kept || kept.ends_with('_') && name.starts_with(kept);
        let is_in = |list: &[&str]| list.iter().any(is_it);
        match self {
            Self::Small => is_in(ALWAYS_KEPT),
            Self::WithToolchains => {
                is_in(ALWAYS_KEPT) || is_in(TO_FIND_TOOLCHAINS) || is_in(TO_FETCH_DEPENDENCIES)
            }
            Self::Whole => true,
        }
    }
}
