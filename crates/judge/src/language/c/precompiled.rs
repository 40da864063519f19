//! `<bits/stdc++.h>`, compiled once and kept in a cache. Reading it is most of GCC's work on a
//! contest program.
//!
//! The cache only saves time: whatever does not compile with it is compiled again without it. It
//! is made from nothing of a submission's, and a confined one may only read it. If it is damaged, it
//! is made again.

use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use firenet_program::execute::Cancel;
use firenet_program::execution::Ending;
use firenet_sandbox::scratch::Scratch;

use super::compiler::{AS_CPP, Compiler};
use super::source::SYNTAX;
use crate::language::build::{Builder, COMPILE_TIME};
use crate::language::source::Token;

const INCLUDE: &str = "#include <bits/stdc++.h>\n";

/// The judged build, or the checking ones. Each kind needs a header compiled with its own flags.
pub struct HeaderKind<'a> {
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
    kind: &HeaderKind<'_>,
    cancel: Cancel<'_>,
) -> Option<Vec<OsString>> {
    let is_usual = compiler.clang_version.is_none()
        && of_source == [AS_CPP.standards[0]]
        && builder.flags.is_empty()
        && builder.include.is_empty()
        && builder.others.is_empty();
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
    kind: &HeaderKind<'_>,
    cancel: Cancel<'_>,
) -> Option<PathBuf> {
    let mut command = compiler.command_for_a_header(kind.flags);
    let version = builder.ask(&compiler.path, &["--version"], cancel).ok()?.stdout;
    let made_by = (version, format!("{command:?}"));
    let name = format!("{:x}.h", BuildHasherDefault::<DefaultHasher>::new().hash_one(made_by));
    let cache = cache()?;
    let header = cache.join(kind.name).join(&name);
    if is_whole(&header) {
        return Some(header);
    }
    fs::create_dir_all(&cache).ok()?;
    let unfinished = Scratch::new_in(&cache).ok()?;
    let source = unfinished.path().join(&name);
    fs::write(&source, INCLUDE).ok()?;
    command.arg(&source);
    if builder.execute_unconfined(command, COMPILE_TIME, cancel).ok()?.ending != Ending::Exited(0) {
        return None;
    }
    fs::write(&source, text_with_checksum(&source).ok()?).ok()?;
    // Another job may have been quicker, and be reading its own now.
    if !is_whole(&header) {
        replace_folder(header.parent()?, unfinished.path()).ok()?;
    }
    Some(header)
}

fn is_whole(header: &Path) -> bool {
    let due = text_with_checksum(header).ok();
    due.is_some() && due == fs::read_to_string(header).ok()
}

/// What a header must hold, given the compiled form beside it. GCC does not check that itself.
fn text_with_checksum(header: &Path) -> io::Result<String> {
    let mut compiled =
        BufReader::with_capacity(1 << 18, File::open(header.with_extension("h.gch"))?);
    let mut checksum = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = compiled.fill_buf()? {
        checksum.update(bytes);
        let length = bytes.len();
        compiled.consume(length);
    }
    Ok(format!("{INCLUDE}// firenet header 1: {:08x}\n", checksum.finalize()))
}

fn replace_folder(old: &Path, new: &Path) -> io::Result<()> {
    if old.exists() {
        fs::remove_dir_all(old)?;
    }
    fs::rename(new, old)
}
