//! The headers and functions that only Windows has: stand-ins for some, and hints for the others.

use std::process::Command;

use firenet_text::regex;

use super::source;
use crate::build::Builder;
use crate::error::ToolchainError;
use crate::remarks::{Hint, Note};
use crate::source::Code;

const FOLDER: &str = "visual-studio";

/// The headers that a new project includes. If the submission has its own, that one is used.
const STOCK_HEADERS: [&str; 6] =
    ["stdafx.h", "StdAfx.h", "pch.h", "tchar.h", "targetver.h", "SDKDDKVer.h"];

/// Each has a part of `visual_studio.h`.
const STOCK_NAMES: [&str; 11] = [
    "scanf_s",
    "sscanf_s",
    "fscanf_s",
    "gets_s",
    "printf_s",
    "fprintf_s",
    "strcpy_s",
    "fopen_s",
    "freopen_s",
    "_tmain",
    "_TCHAR",
];

const ONLY_ON_WINDOWS: [&str; 7] =
    ["windows.h", "conio.h", "io.h", "process.h", "direct.h", "intrin.h", "crtdbg.h"];

/// Writes the stand-ins that the source uses, if the compiler's `errors` show that it needs any. So
/// source that keeps them under `#ifdef _MSC_VER` gets none.
pub fn supply(errors: &str, builder: &mut Builder) -> Result<Option<Note>, ToolchainError> {
    let folder = builder.path(FOLDER);
    let all = wanted(&Vec::from_iter(source::all_code(&builder.sources)));
    // The linker misses `main`, and says nothing of `_tmain`.
    let is_missed = |name: &&str| errors.contains(name) || *name == "_tmain";
    if folder.exists() || !all.iter().any(is_missed) {
        return Ok(None);
    }
    for header in STOCK_HEADERS {
        builder.write(&folder.join(header), "#include <stdio.h>\n")?;
    }
    let names = all.iter().filter(|name| STOCK_NAMES.contains(name));
    let switches: String = names.map(|name| format!("#define FIRENET_{name}\n")).collect();
    builder.write(&folder.join("names.h"), switches + include_str!("visual_studio.h"))?;
    Ok(Some(Note::VisualStudio(all)))
}

/// Has a compiler find the stand-ins, if any were written.
pub fn add_flags(builder: &Builder, command: &mut Command) {
    let folder = builder.path(FOLDER);
    if folder.exists() {
        command.arg("-idirafter").arg(&folder).arg("-include").arg(folder.join("names.h"));
    }
}

pub fn header_hint(header: &str) -> Hint {
    if ONLY_ON_WINDOWS.contains(&&*header.to_lowercase()) {
        Hint::WindowsHeader(header.to_owned())
    } else {
        Hint::MissingHeader(header.to_owned())
    }
}

/// Reads a program's standard error, where the shell complains of `system("pause")`.
pub fn hint_on_pause(stderr: &str) -> Option<Hint> {
    regex!(r"(?i)\bpause: (command )?not found").is_match(stderr).then_some(Hint::Pause)
}

/// Reads a compiler's or a linker's errors.
pub fn hint_on_getch(errors: &str) -> Option<Hint> {
    let unknown = regex!(r"(error: |undefined reference to |undeclared identifier )['`]_?getche?'");
    unknown.is_match(errors).then_some(Hint::Getch)
}

/// The stock headers and names that the files use and do not define.
fn wanted(files: &[Code<'_>]) -> Vec<&'static str> {
    let included: Vec<_> = files.iter().flat_map(source::included).collect();
    let is_used = |name| files.iter().any(|code| code.has(&[name]));
    let headers = STOCK_HEADERS.into_iter().filter(|name| included.iter().any(|it| it == name));
    let names = STOCK_NAMES.into_iter().filter(|name| is_used(name));
    let is_lacking = |name: &&str| match *name {
        // Defining it is the way to use it, but beside a `main` it is a function like any other.
        "_tmain" => files.iter().any(|code| code.has(&["_tmain"]) && !code.has(&["main", "("])),
        _ => !is_defined(name, files),
    };
    headers.chain(names.filter(is_lacking)).collect()
}

fn is_defined(name: &str, files: &[Code<'_>]) -> bool {
    let is_defined_in = |code: &Code<'_>| {
        ["define", "int", "void", "bool", "char"].iter().any(|before| code.has(&[before, name]))
            || code.has(&["char", "*", name])
    };
    files.iter().any(is_defined_in)
}
