//! The command line of GCC or Clang.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{source, visual_studio};
use crate::error::Error;
use crate::language::build::Builder;
use crate::language::pattern::pattern;
use crate::language::source::{SourceFile, Sources};
use crate::process::Cancel;

/// What differs between C and C++.
pub struct Dialect {
    pub name: &'static str,
    pub compilers: &'static [&'static str],
    pub standards: &'static [&'static str],
    /// The extensions of the files that are compiled, as against included.
    units: &'static [&'static str],
    /// For what was a warning when the problem was set, and is an error to today's compilers.
    leniency: &'static [&'static str],
}

pub const AS_C: Dialect = Dialect {
    name: "C",
    compilers: &["gcc", "cc", "clang"],
    standards: &["-std=gnu11", "-std=gnu2x"],
    units: &["c"],
    leniency: &[
        "-fcommon",
        "-Wno-implicit-function-declaration",
        "-Wno-implicit-int",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-return-mismatch",
        "-Wno-declaration-missing-parameter-type",
    ],
};

pub const AS_CPP: Dialect = Dialect {
    name: "C++",
    compilers: &["g++", "c++", "clang++"],
    standards: &["-std=gnu++17", "-std=gnu++11", "-std=gnu++98", "-std=gnu++2b"],
    units: &["cpp", "cc", "cxx", "c++", "c"],
    leniency: &["-fpermissive", "-Wno-narrowing"],
};

/// Ubuntu and others turn these on by default. The first and the last make a crash of a small
/// overflow that does no harm elsewhere, and the second makes all of a large local array resident.
const WITHOUT_HARDENING: [&str; 3] =
    ["-U_FORTIFY_SOURCE", "-fno-stack-clash-protection", "-fno-stack-protector"];

/// Clang refuses these, where GCC only warns.
const CLANGS_LENIENCY: [&str; 4] = [
    "-Wno-error=return-type",
    "-Wno-error=return-mismatch",
    "-Wno-reserved-user-defined-literal",
    "-Wno-unknown-warning-option",
];

pub struct Compiler {
    pub path: PathBuf,
    pub dialect: &'static Dialect,
    /// `None` for GCC. The name does not tell, as `gcc` and `cc` may be Clang.
    pub clang_version: Option<u32>,
}

impl Compiler {
    pub fn at(
        path: PathBuf,
        dialect: &'static Dialect,
        builder: &Builder,
        cancel: Cancel<'_>,
    ) -> Result<Self, Error> {
        let answer = builder.ask(&path, &["--version"], cancel)?;
        let words = String::from_utf8_lossy(&answer.stdout);
        let version = pattern!(r"clang version (\d+)").captures(&words);
        let clang_version = version.and_then(|found| found[1].parse().ok());
        Ok(Self { path, dialect, clang_version })
    }

    /// `of_source` are the flags that the source needs, and `of_build` those of this kind of build.
    /// The user's come last, so that they prevail and may name libraries.
    pub fn command(
        &self,
        builder: &Builder,
        of_source: &[OsString],
        of_build: &[&str],
        output: &Path,
    ) -> Command {
        let Builder { sources, include, .. } = builder;
        let mut command = Command::new(&self.path);
        // GCC then quotes names in ASCII.
        command.env("LC_ALL", "C");
        command.args(WITHOUT_HARDENING).args(self.dialect.leniency).args(of_build);
        let units = self.other_units(sources);
        // Clang refuses a standard of C++ for a C file, so it builds such a mixture in its defaults.
        let takes_no_standard = self.clang_version.is_some() && units.iter().any(|unit| is_c(unit));
        let is_refused =
            |flag: &OsString| takes_no_standard && flag.to_string_lossy().starts_with("-std=gnu++");
        command.args(of_source.iter().filter(|flag| !is_refused(flag)));
        if self.clang_version.is_some() {
            command.args(CLANGS_LENIENCY);
        }
        command.args(["-DONLINE_JUDGE", "-D__int64=long long", "-pthread"]);
        for folder in include {
            command.arg("-I").arg(folder);
        }
        for folder in header_folders(sources) {
            // With `<>` they come after the system's, or a program named `queue` would be included.
            command.arg("-iquote").arg(folder).arg("-idirafter").arg(folder);
        }
        visual_studio::add_flags(builder, &mut command);
        command.arg(&sources.entry().copy);
        for unit in units {
            command.args(["-x", if is_c(unit) { "c" } else { "c++" }]);
            command.arg(&unit.copy).args(["-x", "none"]);
        }
        command.arg("-o").arg(output).arg("-lm").args(&builder.flags);
        command
    }

    /// Those that are neither another program nor included by one.
    fn other_units<'a>(&self, sources: &'a Sources) -> Vec<&'a SourceFile> {
        let included: Vec<_> =
            source::all_code(sources).flat_map(|code| source::included(&code)).collect();
        let is_included = |file: &SourceFile| {
            included.iter().any(|name| file.path.file_name() == Path::new(name).file_name())
        };
        let units = sources.files[1..].iter().filter(|file| file.has_extension(self.dialect.units));
        units.filter(|file| !source::has_main(file) && !is_included(file)).collect()
    }
}

/// `.C` is C++.
fn is_c(file: &SourceFile) -> bool {
    file.path.extension().is_some_and(|extension| extension == "c")
}

/// Each that has a header or is above one, as for `#include "folder/header.h"`.
fn header_folders(sources: &Sources) -> BTreeSet<&Path> {
    let above = sources.with(source::HEADERS).flat_map(|header| header.copy.ancestors().skip(1));
    let own = above.filter(|folder| folder.starts_with(&sources.folder));
    own.chain(sources.beside.as_deref()).collect()
}
