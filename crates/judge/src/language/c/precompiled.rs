//! `<bits/stdc++.h>`, compiled once and kept in a cache. Reading it is most of GCC's work on a
//! contest program.
//!
//! The cache only saves time: whatever does not compile with it is compiled again without it. It
//! is made from nothing of a submission's, and an isolated one may only read it.

use std::ffi::OsString;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use super::compiler::{AS_CPP, Compiler};
use super::source::SYNTAX;
use crate::language::build::Builder;
use crate::language::source::Token;
use crate::process::{Cancel, Ending, Scratch};

/// The judged build, or the checking ones. Each kind needs a header compiled with its own flags.
pub struct Kind<'a> {
    pub name: &'a str,
    pub flags: &'a [&'a str],
}

/// It has a folder for each kind of build, and so does not grow.
pub fn cache() -> Option<PathBuf> {
    let chosen = std::env::var_os("FIRENET_CACHE").map(PathBuf::from);
    let all = chosen.or_else(|| Some(dirs::cache_dir()?.join("firenet")))?;
    Some(std::path::absolute(all).ok()?.join("precompiled"))
}

/// The flags `of_source`, and those that start the build from the cached header. It is `None`
/// unless that gives the same program as reading the header does.
pub fn flags(
    builder: &Builder,
    compiler: &Compiler,
    of_source: &[OsString],
    kind: &Kind<'_>,
    cancel: Cancel<'_>,
) -> Option<Vec<OsString>> {
    let is_usual = compiler.clang_version.is_none()
        && of_source == [AS_CPP.standards[0]]
        && builder.flags.is_empty()
        && builder.include.is_empty()
        && compiler.other_units(&builder.sources).is_empty();
    if !is_usual || !starts_with_the_header(builder) {
        return None;
    }
    let header = cached_header(builder, compiler, kind, cancel)?;
    Some([of_source, &["-include".into(), header.into()]].concat())
}

/// Anything before it, such as a macro or a pragma, could change what the header means.
fn starts_with_the_header(builder: &Builder) -> bool {
    let line = ["#", "include", "<", "bits", "/", "stdc", "+", "+", ".", "h", ">"];
    Token::are(&builder.sources.entry().code(&SYNTAX).tokens, &line)
}

/// A header that has its compiled form beside it, where GCC looks for that.
fn cached_header(
    builder: &Builder,
    compiler: &Compiler,
    kind: &Kind<'_>,
    cancel: Cancel<'_>,
) -> Option<PathBuf> {
    let mut command = compiler.command_for_a_header(kind.flags);
    let version = builder.ask(&compiler.path, &["--version"], cancel).ok()?.stdout;
    let made_by = (version, format!("{command:?}"));
    let name = format!("{:x}.h", BuildHasherDefault::<DefaultHasher>::new().hash_one(made_by));
    let cache = cache()?;
    let header = cache.join(kind.name).join(&name);
    if header.exists() {
        return Some(header);
    }
    fs::create_dir_all(&cache).ok()?;
    let unfinished = Scratch::new_in(&cache).ok()?;
    let source = unfinished.path().join(&name);
    fs::write(&source, "#include <bits/stdc++.h>\n").ok()?;
    command.arg(source);
    if builder.execute_unisolated(command, cancel).ok()?.ending != Ending::Exited(0) {
        return None;
    }
    // Another job may have been quicker, and be reading its own now.
    if !header.exists() {
        replace_folder(header.parent()?, unfinished.path()).ok()?;
    }
    Some(header)
}

fn replace_folder(old: &Path, new: &Path) -> std::io::Result<()> {
    if old.exists() {
        fs::remove_dir_all(old)?;
    }
    fs::rename(new, old)
}
