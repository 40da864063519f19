//! Many edited copies of a C or C++ source, compiled as one C++ program.
//!
//! Each copy is in a namespace, so headers are compiled once for all. C that is not also C++ does
//! not compile in this way.

use std::process::Command;

use firenet_text::regex;

use super::compiler::{AS_C, CCompiler, Dialect, SIGNED_CHAR, add_definitions_and_folders};
use super::{old_code, source};
use crate::build::{CommandLine, Copies};
use crate::error::ToolchainError;
use crate::installation::find_executable;
use crate::source::Token;

pub fn build_copies(
    copies: &mut Copies<'_>,
    dialect: &'static Dialect,
) -> Result<Vec<Option<CommandLine>>, ToolchainError> {
    let Copies { builder, built, texts, folder, .. } = *copies;
    let Some(path) = dialect.compilers.iter().find_map(find_executable) else {
        return Ok(Vec::new());
    };
    let compiler = CCompiler::at(path, dialect, builder, copies.cancel)?;
    let flags = flags_of_compiler(&compiler, copies)?;
    let source = folder.join("copies.cpp");
    let program = folder.join("copies").with_extension(std::env::consts::EXE_EXTENSION);
    let start = include_str!("copies.h").to_owned() + &system_headers(copies);
    let command = |numbers: &[usize]| {
        let all: String =
            numbers.iter().map(|&number| in_a_namespace(number, &texts[number])).collect();
        std::fs::write(&source, builder.sources.entry().encoded(&format!("{start}{all}")))?;
        let mut command = Command::new(&compiler.path);
        command
            .env("LC_ALL", "C")
            .args(["-O0", "-w", "-fpermissive", "-Wno-narrowing", SIGNED_CHAR])
            .args(flags);
        if dialect.name == AS_C.name {
            // C++11 still has `gets`, and without exceptions no C++ library is needed.
            command.args(["-std=gnu++11", "-fno-exceptions"]);
        } else {
            command.args(&built.dialect_flags);
        }
        add_definitions_and_folders(builder, &mut command);
        command.arg(&source).arg("-o").arg(&program).arg("-lm").args(&builder.flags);
        Ok(command)
    };
    let error = regex!(r"(?m)^edit-(?<number>\d+):[\d:]+ +(error|required from here)");
    let compiled = copies.compile_those_without_errors(error, command)?;
    let line = |number: usize| {
        let variables = vec![("FIRENET_EDIT", number.to_string().into())];
        compiled.contains(&number).then(|| CommandLine { variables, ..CommandLine::of(&program) })
    };
    Ok((0..texts.len()).map(line).collect())
}

/// These have it report every error briefly, and let a function end without a `return`, as `main`
/// and any C function may.
fn flags_of_compiler(
    compiler: &CCompiler,
    copies: &Copies<'_>,
) -> Result<&'static [&'static str], ToolchainError> {
    if compiler.clang_version.is_some() {
        return Ok(&["-ferror-limit=0", "-fno-caret-diagnostics", "-fno-strict-return"]);
    }
    let answer = copies.builder.ask(&compiler.path, &["-dumpversion"], copies.cancel)?;
    let version = String::from_utf8_lossy(&answer.stdout);
    let major = version.trim().split('.').next().and_then(|major| major.parse().ok()).unwrap_or(0);
    Ok(if major >= 13 {
        &["-fno-diagnostics-show-caret", "-fno-unreachable-traps"]
    } else {
        &["-fno-diagnostics-show-caret"]
    })
}

/// Once these have been included at the top, including them in a namespace does nothing. One that is
/// not installed may be in a branch that is not compiled.
fn system_headers(copies: &Copies<'_>) -> String {
    let mut headers = String::new();
    for code in source::all_code(&copies.builder.sources) {
        for line in code.lines().filter(|line| Token::are(line, &["#", "include", "<"])) {
            let name: String = line[2..].iter().map(|token| token.text).collect();
            headers += &format!("#if __has_include({name})\n#include {name}\n#endif\n");
        }
    }
    headers
}

fn in_a_namespace(number: usize, text: &str) -> String {
    let text = old_code::respelled(text);
    format!(
        "namespace firenet_edit_{number} {{\n#line 1 \"edit-{number}\"\n{text}\n\n\
         static firenet_copy firenet_this_copy({number}, main);\n}}\n"
    )
}
