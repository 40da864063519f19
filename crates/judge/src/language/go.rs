//! Go.

use std::process::Command;

use super::build::{Builder, Built, COMPILE_TIME, CommandLine, NotBuilt};
use super::checking::Trace;
use super::definition::{Language, Runtime};
use super::pattern::pattern;
use super::remarks::Hint;
use super::source::{Quote, SourceFile, Sources, Syntax};
use crate::process::Cancel;

pub const GO: Language = Language {
    extensions: &["go"],
    syntax: &SYNTAX,
    is_entry: |file, _| has_main(file),
    compiles_every_source: true,
    adapt: |sources| sources.decode(&["go"]),
    build,
    read_crash,
    retrace: Some(|command, memory| {
        command.env("FIRENET_STACK", (memory / 4).to_string());
    }),
    runtime: Runtime { footprint: 16, out_of_memory: &["runtime: out of memory"], ..Runtime::NONE },
    ..Language::DEFAULTS
};

const SYNTAX: Syntax = Syntax {
    quotes: &[
        Quote::on_one_line("\""),
        Quote::on_one_line("'"),
        Quote { mark: "`", has_escapes: false, spans_lines: true },
    ],
    ..Syntax::LIKE_C
};

/// Go lets a stack grow to 1 GB, so a runaway recursion exceeds the memory limit and says nothing.
/// This file lets a second execution have a smaller stack, whose overflow Go then reports.
const STACK_LIMIT: &str = r#"package main

import (
	firenetdebug "runtime/debug"
	firenetstrconv "strconv"
	firenetsyscall "syscall"
)

func init() {
	if text, isSet := firenetsyscall.Getenv("FIRENET_STACK"); isSet {
		bytes, _ := firenetstrconv.Atoi(text)
		firenetdebug.SetMaxStack(bytes)
	}
}
"#;

fn has_main(file: &SourceFile) -> bool {
    file.code(&SYNTAX).has(&["func", "main", "("])
}

fn build(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Built, NotBuilt> {
    let wrapper = builder.tool("Go", &["go"])?;
    let question = &["env", "GOROOT", "GOMODCACHE", "GOPROXY"];
    let [root, modules, proxy] = builder.ask_for_paths(&wrapper, question, cancel)?;
    if !builder.sources.entry().code(&SYNTAX).has(&["package", "main"]) {
        return Err(NotBuilt::refused("", [Hint::NotPackageMain]));
    }
    let package = builder.sources.entry().copy.with_file_name("");
    let stack_limit = package.join("firenet_stack.go");
    builder.write(&stack_limit, STACK_LIMIT)?;
    let mut command = Command::new(root.join("bin/go"));
    command.current_dir(&package).args(["build", "-o"]).arg(builder.program());
    command.args(&builder.flags).arg(stack_limit);
    command.args(units(&builder.sources).map(|file| &file.copy));
    let is_isolated = builder.runner.is_isolated();
    let has_a_cache =
        ["GOCACHE", "HOME", "LOCALAPPDATA"].iter().any(|name| std::env::var_os(name).is_some());
    // A cache that isolated submissions shared would let one read or replace another's code.
    if is_isolated || !has_a_cache {
        command.env("GOCACHE", builder.path("cache"));
    }
    // Of the settings that the user has saved, only these are kept.
    command.env("GOENV", "off").env("GOMODCACHE", &modules);
    command.env("GOPROXY", if is_isolated { "off".into() } else { proxy });
    // Go would look for a workspace above the temporary folder too.
    if !builder.sources.files.iter().any(|file| file.copy.ends_with("go.work")) {
        command.env("GOWORK", "off");
    }
    builder.runner.let_read([root, modules]);
    let compiled = builder.compile(command, 3 * COMPILE_TIME, cancel)?;
    if compiled.has_succeeded() {
        return Ok(Built::of(CommandLine::of(builder.program())));
    }
    let missing = pattern!("no required module|is not in (GOROOT|std)");
    let hint = missing.is_match(&compiled.output).then_some(Hint::MissingSource);
    Err(NotBuilt::refused(builder.sources.with_users_names_from(&package, &compiled.output), hint))
}

/// The files of the entry's package, but for tests and other programs.
fn units(sources: &Sources) -> impl Iterator<Item = &SourceFile> {
    let entry = sources.entry();
    let package = sources.with(&["go"]).filter(|file| file.copy.parent() == entry.copy.parent());
    package.filter(|file| {
        file.copy == entry.copy || !(has_main(file) || file.stem().ends_with("_test"))
    })
}

fn read_crash(stderr: &str, sources: &Sources) -> Option<Trace> {
    let report = &stderr[pattern!(r"(?m)^(panic|fatal error): ").find(stderr)?.start()..];
    let frames = pattern!(r"(?m)^\t(?<file>.+):(?<line>\d+)").captures_iter(report);
    let is_stack_overflow = report.starts_with("fatal error: stack overflow");
    Some(Trace { is_stack_overflow, place: sources.first_place(frames), ..Trace::default() })
}
