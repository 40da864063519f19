//! JavaScript, with Node.

use std::process::Command;

use firenet_program::execution::Cancel;
use firenet_program::place::Place;
use firenet_sandbox::execute::STACK_IS_LINKED;
use firenet_text::regex;

use crate::build::{Builder, Built, COMPILE_TIME, CommandLine, NotBuilt};
use crate::crash_report::Trace;
use crate::error::ToolchainError;
use crate::installation::installed_with;
use crate::language::Language;
use crate::runtime::Runtime;
use crate::source::{Quote, SourceFile, Sources, Syntax, Token};

pub const JAVASCRIPT: Language = Language {
    extensions: EXTENSIONS,
    syntax: &SYNTAX,
    is_entry: |file, _| reads_input(file),
    known_right: "console.log('1');\n",
    adapt,
    build,
    read_crash,
    runtime: Runtime {
        footprint: 128,
        flags,
        out_of_memory: &["JavaScript heap out of memory"],
        lacks,
        ..Runtime::NONE
    },
    ..Language::DEFAULTS
};

const EXTENSIONS: &[&str] = &["js", "mjs", "cjs"];

const SYNTAX: Syntax = Syntax {
    quotes: &[Quote::on_one_line("\""), Quote::on_one_line("'"), Quote::over_lines("`")],
    ..Syntax::LIKE_C
};

/// A web page's scripts, as in generated documentation, are no programs.
fn reads_input(file: &SourceFile) -> bool {
    let about_input = regex!("stdin|readFileSync|readline");
    file.code(&SYNTAX).tokens.iter().any(|token| about_input.is_match(token.text))
}

/// Node takes the kind of a file from its extension, and only its latest versions from its text.
fn adapt(sources: &mut Sources) {
    sources.decode(EXTENSIONS);
    let entry = &mut sources.files[0];
    if entry.has_extension(&["mjs"]) || has_import_statements(entry) {
        entry.copy.set_extension("mjs");
    } else if entry.has_extension(&["cjs"]) {
        entry.copy.set_extension("cjs");
    }
}

/// `import(` is a call, which any file may make.
fn has_import_statements(file: &SourceFile) -> bool {
    let is_one =
        |line: &[Token<'_>]| line[0].text == "import" && !Token::are(line, &["import", "("]);
    file.code(&SYNTAX).lines().any(is_one)
}

fn build(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Built, NotBuilt> {
    let wrapper = builder.tool("JavaScript", &["node", "nodejs"])?;
    let [node] = builder.ask_for_paths(&wrapper, &["--print", "process.execPath"], cancel)?;
    builder.sandbox.let_read(installed_with(&node));
    // Node would look for a package's settings above the temporary folder too.
    builder.write(&builder.path("package.json"), "{}")?;
    let entry = builder.sources.entry().copy.clone();
    let mut check = Command::new(&node);
    check.arg("--check").arg(&entry);
    let compiled = builder.compile(check, COMPILE_TIME, cancel)?;
    if !compiled.has_succeeded() {
        let nodes_own_lines = regex!(r"(?m)^(    at .*|Node\.js v.*)\n");
        let errors = nodes_own_lines.replace_all(&compiled.output, "");
        return Err(NotBuilt::refused(errors.trim_end(), []));
    }
    let mut line = CommandLine { arguments: vec![entry.into()], ..CommandLine::of(node) };
    let modules = std::env::join_paths(&builder.include).map_err(std::io::Error::other)?;
    line.variables.push(("NODE_PATH", modules));
    Ok(Built::of(line))
}

/// Left alone, Node sizes its heap by the machine, and allows a recursion under 1 MiB.
fn flags(memory: u64) -> Vec<String> {
    let mut flags = vec![format!("--max-old-space-size={}", (memory >> 20).max(16))];
    if !STACK_IS_LINKED {
        flags.push("--stack-size=65536".into());
    }
    flags
}

/// Sees whether a program died of something that this machine lacks.
fn lacks(stderr: &str) -> Option<ToolchainError> {
    if cfg!(windows) && regex!(r"ENOENT.*dev.stdin").is_match(stderr) {
        return Some(ToolchainError::NoDevStdin);
    }
    let missing = regex!(r"(?m)^Error.*: Cannot find (?:module|package) '(?<name>.+?)'");
    let name = missing.captures(stderr)?["name"].to_owned();
    Some(ToolchainError::MissingModule { language: "JavaScript", name })
}

/// Node reports an uncaught error with the line that threw it, its stack, and then its own version.
fn read_crash(stderr: &str, sources: &Sources) -> Option<Trace> {
    let start = regex!(r"(?m)^.+:\d+\n.*\n.*\^\n").find_iter(stderr).last()?;
    let report = &stderr[start.start()..];
    Some(Trace {
        is_stack_overflow: report.contains("RangeError: Maximum call stack size exceeded"),
        place: report.lines().find_map(|line| place_in(line, sources)),
        ..Trace::default()
    })
}

/// The line is `FILE:7`, `at FILE:7:3` or `at solve (FILE:7:3)`. A module's FILE is a URL.
fn place_in(line: &str, sources: &Sources) -> Option<Place> {
    let found = regex!(r"^(?<start>.+?):(?<line>\d+)(:\d+\)?)?( \{)?$").captures(line)?;
    let start = &found["start"];
    let is_named = |file: &&SourceFile| {
        let before_the_name = start.strip_suffix(&*file.path.to_string_lossy());
        let is_by_name =
            before_the_name.is_some_and(|it| regex!(r"(^|at |\(|file://)$").is_match(it));
        let copy = file.copy.file_name().unwrap_or_default().to_string_lossy();
        is_by_name || (start.contains("file://") && start.ends_with(&format!("/{copy}")))
    };
    sources.with(EXTENSIONS).find(is_named)?.place(found["line"].parse().ok()?)
}

#[test]
fn a_missing_module_is_named() {
    let missing = lacks("Error: Cannot find module 'lodash'\nRequire stack:\n");
    assert!(
        matches!(missing, Some(ToolchainError::MissingModule { name, .. }) if name == "lodash")
    );
    assert!(lacks("TypeError: Cannot read properties of undefined").is_none());
}
