//! C and C++, compiled as online judges do, and leniently enough for old contest code.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use crate::language::definition::{Built, Checked, Language, Runtime};
use crate::language::finding::NotChecked;
use crate::language::remarks::Hint;
use crate::language::runner::CommandLine;
use crate::language::source::{SourceFile, Sources, pattern};
use crate::language::workshop::{Workshop, refusal};
use crate::language::{gcc, sanitizers, visual_studio};
use crate::{Cancel, Error};

pub const C: Language = Language {
    extensions: &["c"],
    is_entry: |file, _| pattern!(r"\b(_t)?main\s*\(").is_match(&file.code()),
    adapt,
    build: |workshop, cancel| build(workshop, &AS_C, cancel),
    build_checked: |workshop, built, cancel| build_checked(workshop, &AS_C, built, cancel),
    read_crash: sanitizers::read_report,
    hints,
    ..Language::DEFAULTS
};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    build: |workshop, cancel| build(workshop, &AS_CPP, cancel),
    build_checked: |workshop, built, cancel| build_checked(workshop, &AS_CPP, built, cancel),
    runtime: Runtime { out_of_memory: &["std::bad_alloc"], ..Runtime::NONE },
    ..C
};

struct Dialect {
    name: &'static str,
    compilers: &'static [&'static str],
    /// Of the files that are compiled, as against included.
    units: &'static [&'static str],
    standards: &'static [&'static str],
    /// For what was a warning when the problem was set, and is an error to today's compilers.
    leniency: &'static [&'static str],
}

const AS_C: Dialect = Dialect {
    name: "C",
    compilers: &["gcc", "cc", "clang"],
    units: &["c"],
    standards: &["-std=gnu11", "-std=gnu2x"],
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

const AS_CPP: Dialect = Dialect {
    name: "C++",
    compilers: &["g++", "c++", "clang++"],
    units: &["cpp", "cc", "cxx", "c++", "c"],
    standards: &["-std=gnu++17", "-std=gnu++11", "-std=gnu++98", "-std=gnu++2b"],
    leniency: &["-fpermissive", "-Wno-narrowing"],
};

const HEADERS: [&str; 6] = ["h", "hpp", "hh", "hxx", "inl", "inc"];

fn adapt(sources: &mut Sources) {
    sources.adapt(&[AS_CPP.units, &HEADERS].concat(), |file| {
        // `%I64d` prints an `__int64`. Elsewhere than in Visual C++, `void main` is an error, or
        // leaves the exit status to chance.
        let text = file.text().replace("%I64", "%ll");
        let text = with_status_from_main(&text);
        let text = pattern!(r"\bvoid(\s+(_t)?main\s*\()").replace_all(&text, "int $1");
        // It is a macro here, as `unsigned __int64` needs, so the user's own must take another name.
        let own_int64 = pattern!(r"(\btypedef\b[\w\s:]*\s)__int64(\s*;)|(\busing\s+)__int64\b");
        own_int64.replace_all(&text, "${1}${3}int64__${2}").into()
    });
}

/// Makes each bare `return` in the body of a `void main` give the status 0.
fn with_status_from_main(text: &str) -> String {
    let Some(head) = pattern!(r"\bvoid\s+(_t)?main\s*\([^;{]*\{").find(text) else {
        return text.into();
    };
    let ((before, rest), mut depth) = (text.split_at(head.end()), 1);
    let is_last_brace = |letter: char| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    };
    let (body, after) = rest.split_at(rest.find(is_last_brace).unwrap_or(rest.len()));
    format!("{before}{}{after}", pattern!(r"\breturn(\s*;)").replace_all(body, "return 0$1"))
}

fn build(workshop: &mut Workshop, dialect: &Dialect, cancel: Cancel<'_>) -> Result<Built, Error> {
    let compiler = workshop.tool(dialect.name, dialect.compilers)?;
    let note = visual_studio::supply(workshop, &[AS_CPP.units, &HEADERS].concat())?;
    let names_a_standard =
        workshop.flags.iter().any(|flag| flag.to_string_lossy().starts_with("-std="));
    let standards = if names_a_standard { &dialect.standards[..1] } else { dialect.standards };
    let optimised = |workshop: &Workshop, standard: &str| {
        let flags = [&[standard, "-O2"], gcc::WARNINGS].concat();
        command(workshop, dialect, &compiler, &flags, &workshop.program())
    };
    let is_hopeless = |words: &str| gcc::missing_header(words).is_some();
    match workshop.compile_in_any(standards, optimised, is_hopeless, cancel)? {
        Ok((standard, words)) => Ok(Built {
            line: CommandLine::of(workshop.program()),
            notes: Vec::from_iter(note),
            warnings: gcc::warnings(&words, &workshop.sources),
            dialect: standard,
            suspects: gcc::suspects(&words, &workshop.sources),
        }),
        Err(words) => {
            let words = gcc::without_warnings(&words);
            let mut hints = hints(&workshop.sources);
            hints.retain(|hint| *hint == Hint::Getch || words.contains("system"));
            hints.extend(gcc::missing_header(&words).map(header_hint));
            hints.extend(words.contains("undefined reference to `main'").then_some(Hint::NoMain));
            Err(refusal(words, hints))
        }
    }
}

fn build_checked(
    workshop: &Workshop,
    dialect: &Dialect,
    built: &Built,
    cancel: Cancel<'_>,
) -> Result<Checked, NotChecked> {
    let compiler = dialect.compilers.iter().find_map(crate::process::find_executable);
    let compiler = compiler.ok_or(NotChecked::NotInstalled)?;
    let with = |flags: &[&str], output: &Path| {
        command(workshop, dialect, &compiler, &[&[built.dialect], flags].concat(), output)
    };
    sanitizers::build(workshop, &with, cancel)
}

/// The user's flags come last, so that they prevail and may name libraries.
fn command(
    workshop: &Workshop,
    dialect: &Dialect,
    compiler: &Path,
    flags: &[&str],
    output: &Path,
) -> Command {
    let Workshop { sources, include, .. } = workshop;
    let mut command = Command::new(compiler);
    command.env("LC_ALL", "C").args(dialect.leniency).args(flags);
    command.args(["-DONLINE_JUDGE", "-D__int64=long long", "-pthread"]);
    for folder in include {
        command.arg("-I").arg(folder);
    }
    for folder in header_folders(sources) {
        // With `<>` they come after the system's, or a program named `queue` would be included.
        command.arg("-iquote").arg(folder).arg("-idirafter").arg(folder);
    }
    visual_studio::add_flags(workshop, &mut command);
    command.arg(&sources.entry().copy);
    for unit in other_units(sources, dialect) {
        let is_c = unit.path.extension().is_some_and(|extension| extension == "c");
        command.args(["-x", if is_c { "c" } else { "c++" }]).arg(&unit.copy).args(["-x", "none"]);
    }
    command.arg("-o").arg(output).arg("-lm").args(&workshop.flags);
    command
}

/// Each that has a header or is above one, as for `#include "folder/header.h"`.
fn header_folders(sources: &Sources) -> BTreeSet<&Path> {
    let above = sources.with(&HEADERS).flat_map(|header| header.copy.ancestors().skip(1));
    let own = above.filter(|folder| folder.starts_with(&sources.folder));
    own.chain(sources.beside.as_deref()).collect()
}

/// Those that are neither another program nor included by one.
fn other_units<'a>(sources: &'a Sources, dialect: &Dialect) -> Vec<&'a SourceFile> {
    let texts = sources
        .with(&[AS_CPP.units, &HEADERS].concat())
        .map(|file| file.code_and_literals() + "\n")
        .collect::<String>();
    let included = gcc::included(&texts);
    let is_included = |file: &SourceFile| {
        included.iter().any(|name| file.path.file_name() == Path::new(name).file_name())
    };
    let units = sources.files[1..].iter().filter(|file| file.has_extension(dialect.units));
    units.filter(|file| !(C.is_entry)(file, &[]) && !is_included(file)).collect()
}

fn header_hint(header: &str) -> Hint {
    const ONLY_ON_WINDOWS: [&str; 7] =
        ["windows.h", "conio.h", "io.h", "process.h", "direct.h", "intrin.h", "crtdbg.h"];
    match ONLY_ON_WINDOWS.contains(&&*header.to_lowercase()) {
        true => Hint::WindowsHeader(header.to_owned()),
        false => Hint::MissingHeader(header.to_owned()),
    }
}

fn hints(sources: &Sources) -> Vec<Hint> {
    let code: String = sources.with(AS_CPP.units).map(SourceFile::code_for_the_judge).collect();
    let pause = pattern!(r#"(?i)\bsystem\s*\(\s*"\s*pause"#).is_match(&code).then_some(Hint::Pause);
    // Many a fast reader has a `getch` of its own.
    let is_own = pattern!(r"\b(define|char|int)\s+_?getche?\b").is_match(&code);
    let getch = !is_own && pattern!(r"\b_?getche?\s*\(\s*\)").is_match(&code);
    pause.into_iter().chain(getch.then_some(Hint::Getch)).collect()
}
