//! C and C++, compiled as online judges do, and leniently enough for old contest code.

mod compiler;
mod gcc;
mod old_code;
mod reports;
mod sanitizers;
mod source;
mod visual_studio;

use std::ffi::OsString;
use std::path::Path;

use compiler::{AS_C, AS_CPP, Compiler, Dialect};

use super::build::{Builder, Built, COMPILE_TIME, CommandLine, Compiled, NotBuilt};
use super::checking::{CheckingBuilds, NotChecked};
use super::definition::{Language, Runtime};
use super::remarks::{Hint, Note};
use super::source::Sources;
use crate::process::Cancel;

pub const C: Language = Language {
    extensions: &["c"],
    syntax: &source::SYNTAX,
    is_entry: |file, _| source::has_main(file),
    adapt: old_code::adapt,
    build: |builder, cancel| build(builder, &AS_C, cancel),
    build_checking: |builder, built, cancel| build_checking(builder, &AS_C, built, cancel),
    read_crash: reports::read,
    hints: visual_studio::hints,
    ..Language::DEFAULTS
};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    build: |builder, cancel| build(builder, &AS_CPP, cancel),
    build_checking: |builder, built, cancel| build_checking(builder, &AS_CPP, built, cancel),
    runtime: Runtime { out_of_memory: &["std::bad_alloc"], ..Runtime::NONE },
    ..C
};

fn build(
    builder: &mut Builder,
    dialect: &'static Dialect,
    cancel: Cancel<'_>,
) -> Result<Built, NotBuilt> {
    let path = builder.tool(dialect.name, dialect.compilers)?;
    let compiler = Compiler::at(path, dialect, builder, cancel)?;
    let stood_in = visual_studio::supply(builder)?;
    let mut first_words = None;
    for flags in ways_to_compile(builder, dialect)? {
        let mut attempt = Attempt { flags, notes: Vec::from_iter(stood_in.clone()) };
        let compiled = attempt.compile_with_old_headers(builder, &compiler, cancel)?;
        if compiled.has_succeeded() {
            return Ok(Built {
                line: CommandLine::of(builder.program()),
                notes: attempt.notes,
                warnings: gcc::warnings(&compiled.words, &builder.sources),
                dialect: attempt.flags,
                suspects: gcc::suspects(&compiled.words, &builder.sources),
            });
        }
        // No other standard would find a header.
        if gcc::missing_header(&compiled.words).is_some() {
            return Err(refusal(&compiled.words, &builder.sources));
        }
        first_words.get_or_insert(compiled.words);
    }
    Err(refusal(&first_words.unwrap_or_default(), &builder.sources))
}

/// The flags to try in turn, as old code collides with what new code needs.
fn ways_to_compile(
    builder: &mut Builder,
    dialect: &Dialect,
) -> Result<Vec<Vec<OsString>>, NotBuilt> {
    let names_a_standard =
        builder.flags.iter().any(|flag| flag.to_string_lossy().starts_with("-std="));
    let standards = if names_a_standard { &dialect.standards[..1] } else { dialect.standards };
    let mut ways = Vec::new();
    for more in old_code::ways_for_main(builder)? {
        ways.extend(standards.iter().map(|standard| [&[standard.into()], &more[..]].concat()));
    }
    Ok(ways)
}

/// One way to compile a submission, and what the user is to be told of it.
struct Attempt {
    flags: Vec<OsString>,
    notes: Vec<Note>,
}

impl Attempt {
    /// Adds headers for as long as the compiler misses names that old ones supplied. If that does
    /// not help, gives what the compiler said of the source as it is.
    fn compile_with_old_headers(
        &mut self,
        builder: &mut Builder,
        compiler: &Compiler,
        cancel: Cancel<'_>,
    ) -> Result<Compiled, NotBuilt> {
        let first = self.compile(builder, compiler, cancel)?;
        let mut words = first.words.clone();
        while !first.has_succeeded() && self.include_old_headers(&words, builder, compiler)? {
            let compiled = self.compile(builder, compiler, cancel)?;
            if compiled.has_succeeded() {
                return Ok(compiled);
            }
            words = compiled.words;
        }
        Ok(first)
    }

    /// Says whether the compiler's words called for any that were not included yet.
    fn include_old_headers(
        &mut self,
        words: &str,
        builder: &mut Builder,
        compiler: &Compiler,
    ) -> Result<bool, NotBuilt> {
        let before = self.flags.len();
        for name in gcc::undeclared_names(words) {
            let Some(header) = old_code::header_of(name, compiler.dialect, &builder.sources) else {
                continue;
            };
            let flags = old_code::flags_to_include(header, builder)?;
            if !self.flags.contains(&flags[1]) {
                self.flags.extend(flags);
                self.notes.push(Note::IncludedHeader { name: name.to_owned(), header });
            }
        }
        Ok(self.flags.len() > before)
    }

    fn compile(
        &self,
        builder: &mut Builder,
        compiler: &Compiler,
        cancel: Cancel<'_>,
    ) -> Result<Compiled, NotBuilt> {
        let flags = [&["-O2"], gcc::WARNINGS].concat();
        let command = compiler.command(builder, &self.flags, &flags, &builder.program());
        let mut compiled = builder.compile(command, COMPILE_TIME, cancel)?;
        compiled.words = old_code::with_main_by_its_own_name(&compiled.words);
        Ok(compiled)
    }
}

fn refusal(words: &str, sources: &Sources) -> NotBuilt {
    let words = gcc::without_warnings(words);
    let mut hints = visual_studio::hints(sources);
    hints.retain(|hint| *hint == Hint::Getch || words.contains("system"));
    hints.extend(gcc::missing_header(&words).map(visual_studio::header_hint));
    hints.extend(words.contains("undefined reference to `main'").then_some(Hint::NoMain));
    NotBuilt::refused(words, hints)
}

fn build_checking(
    builder: &Builder,
    dialect: &'static Dialect,
    built: &Built,
    cancel: Cancel<'_>,
) -> Result<CheckingBuilds, NotChecked> {
    let path = dialect.compilers.iter().find_map(crate::process::find_executable);
    let compiler = Compiler::at(path.ok_or(NotChecked::NotInstalled)?, dialect, builder, cancel)?;
    let command =
        |flags: &[&str], output: &Path| compiler.command(builder, &built.dialect, flags, output);
    sanitizers::build(builder, &compiler, &command, cancel)
}
