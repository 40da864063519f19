//! Go.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use firenet_program::execution::Cancel;
use firenet_text::regex;

use crate::build::{Builder, Built, COMPILE_TIME, CommandLine, NotBuilt, first_words};
use crate::crash_report::CrashReport;
use crate::error::ToolchainError;
use crate::language::Language;
use crate::options::Protection;
use crate::remarks::Hint;
use crate::runtime::Runtime;
use crate::source::{Quote, SourceFile, Sources, Syntax};

pub const GO: Language = Language {
    extensions: &["go"],
    syntax: &SYNTAX,
    is_entry: |file, _| has_main(file),
    other_sources,
    known_right: "package main\n\nimport \"os\"\n\nfunc main() { os.Stdout.WriteString(\"1\") }\n",
    adapt: |sources| sources.decode(&["go"]),
    build,
    read_crash: |stderr, sources| CRASH.read(stderr, sources),
    retrace: Some(|memory| ("FIRENET_STACK", (memory / 4).to_string())),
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

const CRASH: CrashReport = CrashReport {
    start: r"(?m)^(panic|fatal error): ",
    frame: r"(?m)^\t(?<file>.+):(?<line>\d+)",
    stack_overflow: "^fatal error: stack overflow",
    hazards: &[],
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

/// Go may have to compile its own library first.
const GO_TIME: Duration = COMPILE_TIME.saturating_mul(3);

fn has_main(file: &SourceFile) -> bool {
    file.code(&SYNTAX).has(&["func", "main", "("])
}

fn build(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Built, NotBuilt> {
    let wrapper = builder.tool("Go", &["go"])?;
    let question = &["env", "GOROOT", "GOMODCACHE", "GOPROXY", "GOCACHE", "GOVERSION"];
    let [root, modules, proxy, cache, version] =
        builder.ask_for_paths(&wrapper, question, cancel)?;
    if !builder.sources.entry().code(&SYNTAX).has(&["package", "main"]) {
        return Err(NotBuilt::refused("", [Hint::NotPackageMain]));
    }
    let package = builder.sources.entry().copy.with_file_name("");
    let stack_limit = package.join("firenet_stack.go");
    builder.write(&stack_limit, STACK_LIMIT)?;
    builder.sandbox.let_read([root.clone(), modules.clone()]);
    // A cache that isolated submissions shared would let one read or replace another's code.
    if !builder.sandbox.is_isolated() && cache.is_absolute() && fs::create_dir_all(&cache).is_ok() {
        builder.cache = Some(cache);
    }
    let go = |arguments: &[OsString], proxy: &Path| {
        let mut command = Command::new(root.join("bin/go"));
        command.current_dir(&package).args(arguments);
        command.arg(&stack_limit).arg(&builder.sources.entry().copy).args(&builder.others);
        // Of the settings that the user has saved, only these are kept.
        command.env("GOENV", "off").env("GOMODCACHE", &modules).env("GOPROXY", proxy);
        command.env("GOCACHE", builder.cache.clone().unwrap_or(builder.path("cache")));
        // Go would look for a workspace above the temporary folder too.
        if !builder.sources.files.iter().any(|file| file.copy.ends_with("go.work")) {
            command.env("GOWORK", "off");
        }
        command
    };
    if builder.sandbox.protection == Protection::Guard && module_file(&builder.sources).is_some() {
        // This downloads what is imported. If it fails, the build will say what is missing.
        let download = go(&["list".into(), "-deps".into()], &proxy);
        builder.execute_unconfined(download, GO_TIME, cancel)?;
    }
    let mut arguments = vec!["build".into(), "-o".into(), builder.program().into()];
    arguments.extend(builder.flags.clone());
    let command =
        go(&arguments, if builder.sandbox.is_confined() { "off".as_ref() } else { &proxy });
    let compiled = builder.compile(command, GO_TIME, cancel)?;
    if compiled.has_succeeded() {
        return Ok(Built::of(CommandLine::of(builder.program())));
    }
    let errors = builder.sources.with_users_names_from(&package, &compiled.output);
    let version = version.to_string_lossy().trim_start_matches("go").to_owned();
    let has_all_files = builder.others.len() == other_sources(&builder.sources).len();
    if has_all_files
        && let Some(wanted) = wanted_version(&builder.sources)
        && numbers_in(&version) < numbers_in(&wanted)
    {
        let said = first_words(errors.as_bytes());
        return Err(ToolchainError::OldTool { tool: wrapper, version, wanted, said }.into());
    }
    let missing = regex!("no required module|is not in (GOROOT|std)|GOPROXY=off");
    let hint = missing.is_match(&errors).then_some(Hint::MissingSource);
    Err(NotBuilt::refused(errors, hint))
}

fn module_file(sources: &Sources) -> Option<&SourceFile> {
    Some(&sources.files[sources.nearest("go.mod")?])
}

fn wanted_version(sources: &Sources) -> Option<String> {
    let declared = regex!(r"(?m)^\s*go\s+([\d.]+)").captures(module_file(sources)?.text())?;
    Some(declared[1].to_owned())
}

/// Versions compare as these do.
fn numbers_in(version: &str) -> Vec<u32> {
    regex!(r"\d+").find_iter(version).flat_map(|number| number.as_str().parse()).collect()
}

/// The other files of the entry's package, but for tests and other programs.
fn other_sources(sources: &Sources) -> Vec<&SourceFile> {
    let is_wanted = |file: &&SourceFile| {
        let is_beside = file.copy.parent() == sources.entry().copy.parent();
        is_beside && !has_main(file) && !file.stem().ends_with("_test")
    };
    sources.with(&["go"]).skip(1).filter(is_wanted).collect()
}
