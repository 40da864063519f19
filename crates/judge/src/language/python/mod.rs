//! Python 3.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::build::{Builder, Built, COMPILE_TIME, CommandLine, NotBuilt};
use super::checking::Trace;
use super::definition::{Language, Runtime};
use super::pattern::pattern;
use super::remarks::Hint;
use super::source::{Code, Kind, Quote, SourceFile, Sources, Syntax, Token};
use crate::error::Error;
use crate::process::{Cancel, installed_with};

pub const PYTHON: Language = Language {
    extensions: EXTENSIONS,
    syntax: &SYNTAX,
    is_entry,
    adapt,
    build,
    read_crash,
    retrace: Some(|command, memory| {
        command.env("FIRENET_DEPTH", (memory / BYTES_A_CALL).to_string());
    }),
    runtime: Runtime {
        name: "Python",
        commands: &["python"],
        limits: |limits| limits.python,
        footprint: 16,
        configure: |command, _| {
            // A command keeps the user's variables, and colours would hide the name of an error.
            command.env("PYTHONDONTWRITEBYTECODE", "1").env("PYTHON_COLORS", "0");
        },
        out_of_memory: &["\nMemoryError\n"],
        cannot_run,
        ..Runtime::NONE
    },
    ..Language::DEFAULTS
};

const EXTENSIONS: &[&str] = &["py", "py3"];

const SYNTAX: Syntax = Syntax {
    line_comment: "#",
    block_comments: &[],
    quotes: &[
        Quote::over_lines("\"\"\""),
        Quote::over_lines("'''"),
        Quote::on_one_line("\""),
        Quote::on_one_line("'"),
    ],
    ..Syntax::LIKE_C
};

/// More than a call takes, so that a recursion held to a depth by this fits in the memory.
const BYTES_A_CALL: u64 = 512;

/// The interpreter's own path spares each execution a version manager's wrapper.
const WHERE: &str = "import site, sys
print(sys.executable, site.getuserbase(), site.getusersitepackages(), sep='\\n')";

const CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// One that no other imports, or that is meant to be run even so.
fn is_entry(file: &SourceFile, all: &[SourceFile]) -> bool {
    // A test imports the program, and is none itself.
    let is_test = |it: &SourceFile| it.stem().starts_with("test_") || it.stem().ends_with("_test");
    if file.stem() == "__init__" || is_test(file) {
        return false;
    }
    let has_guard = file.code(&SYNTAX).tokens.iter().any(|it| it.quoted() == Some("__main__"));
    let others = all.iter().filter(|it| it.path != file.path && it.has_extension(EXTENSIONS));
    let mut importers = others.filter(|other| !is_test(other) && imports(other, file.stem()));
    file.stem() == "main" || has_guard || importers.next().is_none()
}

fn imports(file: &SourceFile, module: &str) -> bool {
    let is_such_an_import = |line: &[Token<'_>]| {
        ["import", "from"].contains(&line[0].text) && line.iter().any(|it| it.text == module)
    };
    // Most files do not have the word at all, and a folder may have thousands.
    file.text().contains(module) && file.code(&SYNTAX).lines().any(is_such_an_import)
}

fn adapt(sources: &mut Sources) {
    for file in sources.files.iter_mut().filter(|file| file.has_extension(EXTENSIONS)) {
        let mut first_lines = file.text().lines().take(2);
        let names_its_encoding =
            first_lines.any(|line| line.contains("coding:") || line.contains("coding="));
        file.adapted = Some(if names_its_encoding { file.bytes() } else { file.text().into() });
    }
}

fn build(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Built, NotBuilt> {
    let wrapper = builder.tool("Python", &["python3", "python"])?;
    let [python, users_base, users_modules] =
        builder.ask_for_paths(&wrapper, &["-c", WHERE], cancel)?;
    builder.runner.let_read(installed_with(&python).into_iter().chain([users_modules]));
    check_syntax(builder, &python, cancel)?;
    // A submission has a home folder of its own, so Python is told where the user's modules are.
    let variables = vec![
        ("PYTHONUSERBASE", users_base.into()),
        // So a set of strings has the same order in each execution.
        ("PYTHONHASHSEED", "0".into()),
        ("PYTHONPATH", module_path(builder)?),
    ];
    let arguments = arguments(&builder.sources);
    Ok(Built::of(CommandLine { arguments, variables, ..CommandLine::of(python) }))
}

fn check_syntax(builder: &mut Builder, python: &Path, cancel: Cancel<'_>) -> Result<(), NotBuilt> {
    let mut check = Command::new(python);
    check.args(["-c", CHECK]).arg(&builder.sources.entry().copy);
    let compiled = builder.compile(check, COMPILE_TIME, cancel)?;
    if compiled.has_succeeded() {
        // It made nothing that running the program again would need.
        builder.recipe.pop();
        return Ok(());
    }
    let is_old = compiled.words.contains("call to 'print'")
        || is_python_2(&builder.sources.entry().code(&SYNTAX));
    Err(NotBuilt::refused(compiled.words, is_old.then_some(Hint::Python2)))
}

fn is_python_2(code: &Code<'_>) -> bool {
    let is_old = |tokens: &[Token<'_>]| match tokens {
        [print, next, ..] if print.text == "print" && !next.starts_line => {
            next.kind != Kind::Symbol || next.text == ">"
        }
        [except, _, comma] => except.text == "except" && comma.text == ",",
        _ => false,
    };
    code.has(&["<", ">"]) || code.tokens.windows(3).any(is_old)
}

fn module_path(builder: &mut Builder) -> Result<OsString, Error> {
    let startup = builder.path("startup");
    builder.write(&startup.join("sitecustomize.py"), include_str!("sitecustomize.py"))?;
    // A colon in the temporary folder's name would part it in two.
    let mut folders = Vec::from_iter(std::env::join_paths([&startup]).is_ok().then_some(startup));
    folders.extend(builder.include.clone());
    if !builder.sources.is_one_file() {
        // For `from package import module` in a script that is itself in the package.
        let above = builder.sources.entry().copy.ancestors().skip(1);
        folders.extend(above.take_while(|it| it.starts_with(builder.path(""))).map(PathBuf::from));
    }
    if let Some(users) = std::env::var_os("PYTHONPATH").filter(|_| !builder.runner.is_isolated()) {
        folders.extend(std::env::split_paths(&users));
    }
    Ok(std::env::join_paths(folders).map_err(std::io::Error::other)?)
}

/// A script cannot import relative to itself, but a module can.
fn arguments(sources: &Sources) -> Vec<OsString> {
    let entry = sources.entry();
    let is_relative = entry.code(&SYNTAX).lines().any(|line| Token::are(line, &["from", "."]));
    match entry.copy.with_extension("").strip_prefix(sources.folder.with_file_name("")) {
        Ok(module) if is_relative => {
            vec!["-m".into(), module.to_string_lossy().replace('/', ".").into()]
        }
        _ => vec![entry.copy.clone().into()],
    }
}

fn cannot_run(stderr: &[u8]) -> Option<NotBuilt> {
    let text = String::from_utf8_lossy(stderr);
    let last_line = text.trim_end().lines().last()?;
    let old = pattern!(concat!(
        "^NameError: name '(raw_input|xrange|unichr|basestring)' is not defined",
        "|^ModuleNotFoundError: No module named '(Queue|StringIO|cStringIO|cPickle|sets)'",
        "|^SyntaxError: Missing parentheses in call to 'print'",
    ));
    if old.is_match(last_line) {
        return Some(NotBuilt::refused(stderr, [Hint::Python2]));
    }
    // That of another file of the submission, and not of a string given to `eval`.
    if pattern!(r#"File "[^<].*, line \d+\n( .*\n){0,2}(Syntax|Indentation|Tab)Error.*\n\z"#)
        .is_match(&text)
    {
        return Some(NotBuilt::refused(stderr, []));
    }
    let missing =
        pattern!(r"^ModuleNotFoundError: No module named '([\w.]+)'").captures(last_line)?;
    Some(Error::MissingModule(missing[1].to_owned()).into())
}

fn read_crash(stderr: &str, sources: &Sources) -> Option<Trace> {
    let report = &stderr[stderr.rfind("Traceback (most recent call last)").unwrap_or(0)..];
    let frame = pattern!(r#"(?m)^  File "(?<file>.+)", line (?<line>\d+)"#);
    let frames: Vec<_> = frame.captures_iter(report).collect();
    let is_stack_overflow = report.contains("\nRecursionError: ");
    Some(Trace {
        is_stack_overflow,
        is_recursion_limit: is_stack_overflow,
        place: sources.first_place(frames.into_iter().rev()),
        ..Trace::default()
    })
}
