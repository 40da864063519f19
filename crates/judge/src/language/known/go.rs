//! Go.

use std::process::Command;

use crate::language::definition::{Built, Language, Runtime, Trace};
use crate::language::remarks::Hint;
use crate::language::runner::CommandLine;
use crate::language::source::{Sources, pattern};
use crate::language::workshop::{COMPILE_TIME, Workshop, refusal};
use crate::{Cancel, Error};

pub const GO: Language = Language {
    extensions: &["go"],
    is_entry: |file, _| pattern!(r"\bfunc\s+main\s*\(").is_match(&file.code()),
    adapt: |sources| sources.adapt(&["go"], |file| file.text()),
    build,
    read_crash,
    retrace: Some(|command, memory| _ = command.env("FIRENET_STACK", (memory / 4).to_string())),
    runtime: Runtime { footprint: 16, out_of_memory: &["runtime: out of memory"], ..Runtime::NONE },
    ..Language::DEFAULTS
};

/// A stack may grow to 1 GB, so the memory limit comes first. This lets a second execution show it.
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

fn build(workshop: &mut Workshop, cancel: Cancel<'_>) -> Result<Built, Error> {
    let wrapper = workshop.tool("Go", &["go"])?;
    let found = workshop.ask(&wrapper, &["env", "GOROOT", "GOMODCACHE"], cancel)?;
    let entry = workshop.sources.entry();
    let (package, is_main) =
        (entry.copy.with_file_name(""), pattern!(r"\bpackage\s+main\b").is_match(&entry.code()));
    if !is_main {
        return Err(refusal("the package is not `main`\n", [Hint::NoMain]));
    }
    let stack_limit = package.join("firenet_stack.go");
    workshop.write(&stack_limit, STACK_LIMIT)?;
    let mut command = Command::new(found[0].join("bin/go"));
    command.current_dir(&package).args(["build", "-o"]).arg(workshop.program());
    command.args(&workshop.flags).arg(stack_limit);
    let sources = &workshop.sources;
    for (index, file) in
        sources.files.iter().enumerate().filter(|(_, it)| it.has_extension(&["go"]))
    {
        let is_other = index > 0 && ((GO.is_entry)(file, &[]) || file.stem().ends_with("_test"));
        if !is_other && file.copy.parent() == Some(&package) {
            command.arg(&file.copy);
        }
    }
    // A cache that isolated submissions shared would let one read or replace another's code.
    if workshop.runner.is_isolated()
        || ["GOCACHE", "HOME"].iter().all(|it| std::env::var_os(it).is_none())
    {
        command.env("GOCACHE", workshop.path("cache"));
    }
    if workshop.runner.is_isolated() {
        command.env("GOPROXY", "off").envs(found.get(1).map(|modules| ("GOMODCACHE", modules)));
    }
    workshop.runner.let_read(found);
    match workshop.compile(command, 3 * COMPILE_TIME, cancel)? {
        Ok(_) => Ok(Built { line: CommandLine::of(workshop.program()), ..Built::default() }),
        Err(words) => {
            let is_missing = pattern!("no required module|is not in (GOROOT|std)").is_match(&words);
            let words = workshop.sources.with_users_names_from(&package, &words);
            Err(refusal(words, is_missing.then_some(Hint::MissingSource)))
        }
    }
}

fn read_crash(stderr: &str, sources: &Sources) -> Option<Trace> {
    let report = &stderr[pattern!(r"(?m)^(panic|fatal error): ").find(stderr)?.start()..];
    let frames = pattern!(r"(?m)^\t(?<file>.+):(?<line>\d+)").captures_iter(report);
    let is_stack_overflow = report.starts_with("fatal error: stack overflow");
    Some(Trace { is_stack_overflow, place: sources.first_place(frames), ..Trace::default() })
}
