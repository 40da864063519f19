//! Python 3.

use std::path::Path;
use std::process::Command;

use crate::language::definition::{Built, Language, Runtime, Trace};
use crate::language::remarks::Hint;
use crate::language::runner::CommandLine;
use crate::language::source::{SourceFile, Sources, pattern};
use crate::language::workshop::{COMPILE_TIME, Workshop, refusal};
use crate::process::installed_with;
use crate::{Cancel, Error};

pub const PYTHON: Language = Language {
    extensions: EXTENSIONS,
    is_entry,
    adapt,
    build,
    read_crash,
    retrace: Some(|command, memory| _ = command.args(["-c", RETRACE, &(memory / 512).to_string()])),
    runtime: Runtime {
        commands: &["python"],
        footprint: 16,
        favour: Some(("Python", |limits| limits.python)),
        configure: |command, _| _ = command.env("PYTHONDONTWRITEBYTECODE", "1"),
        out_of_memory: &["\nMemoryError\n"],
        cannot_run,
    },
    ..Language::DEFAULTS
};

const EXTENSIONS: &[&str] = &["py", "py3"];

/// The interpreter's own path spares each execution a version manager's wrapper.
const WHERE: &str = "import site, sys
print(sys.executable, site.getusersitepackages(), sep='\\n')";

const CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// With its limit on recursion raised, a runaway ends at the memory limit and says nothing. This
/// holds the limit to a depth whose frames alone would take a good part of that memory.
const RETRACE: &str = "import os, runpy, sys
most, raise_limit, sys.argv = int(sys.argv[1]), sys.setrecursionlimit, sys.argv[2:]
sys.setrecursionlimit = lambda depth: raise_limit(min(depth, most))
sys.path[0] = os.path.dirname(sys.argv[0])
runpy.run_path(sys.argv[0], run_name='__main__')";

/// One that no other imports, or that is meant to be run even so.
fn is_entry(file: &SourceFile, all: &[SourceFile]) -> bool {
    let imports_it = |other: &SourceFile| {
        let text = other.text();
        let lines = text.lines().filter(|line| line.contains(file.stem()));
        let imports = lines.filter(|line| pattern!(r"^\s*(import|from)\s").is_match(line));
        imports
            .flat_map(|line| pattern!(r"\w+").find_iter(line))
            .any(|it| it.as_str() == file.stem())
    };
    // A test imports the program, and is none itself.
    let is_test = |it: &SourceFile| it.stem().starts_with("test_") || it.stem().ends_with("_test");
    let others = all.iter().filter(|it| it.path != file.path && it.has_extension(EXTENSIONS));
    let is_imported = others.filter(|other| !is_test(other)).any(imports_it);
    let is_meant = file.stem() == "main" || file.text().contains("__main__");
    file.stem() != "__init__" && !is_test(file) && (is_meant || !is_imported)
}

fn adapt(sources: &mut Sources) {
    for file in sources.files.iter_mut().filter(|file| file.has_extension(EXTENSIONS)) {
        let text = file.text();
        let names_its_encoding = pattern!(r"\A(.*\n)?.*coding[:=]").is_match(&text);
        file.adapted = Some(if names_its_encoding { file.bytes() } else { text.into() });
    }
}

fn build(workshop: &mut Workshop, cancel: Cancel<'_>) -> Result<Built, Error> {
    let wrapper = workshop.tool("Python", &["python3", "python"])?;
    let mut found = workshop.ask(&wrapper, &["-c", WHERE], cancel)?;
    let python = found.remove(0);
    workshop.runner.let_read(installed_with(&python).into_iter().chain(found.clone()));
    let entry = workshop.sources.entry().copy.clone();
    let mut check = Command::new(&python);
    check.args(["-c", CHECK]).arg(&entry);
    if let Err(words) = workshop.compile(check, COMPILE_TIME, cancel)? {
        let text = workshop.sources.entry().text();
        let old = pattern!(r#"(?m)(^|:)\s*(print[ \t]+[\w"'>\[]|print["']|except\s+[\w.]+\s*,)"#);
        let is_old =
            words.contains("call to 'print'") || words.contains("<>") || old.is_match(&text);
        return Err(refusal(words, is_old.then_some(Hint::Python2)));
    }
    workshop.recipe.pop();
    let mut line = CommandLine::of(python);
    let mut own = workshop.include.clone();
    let Sources { folder, .. } = &workshop.sources;
    if !workshop.sources.is_one_file() {
        // For `from package import module` in a script that is itself in the package.
        let above = entry.ancestors().skip(1).take_while(|it| it.starts_with(workshop.path("")));
        own.extend(above.map(Path::to_owned));
    }
    line.arguments = match entry.with_extension("").strip_prefix(folder.with_file_name("")) {
        // A script cannot import relative to itself, but a module can.
        Ok(module) if pattern!(r"(?m)^from\s+\.").is_match(&workshop.sources.entry().text()) => {
            vec!["-m".into(), module.to_string_lossy().replace('/', ".").into()]
        }
        _ => vec![entry.into()],
    };
    // Isolation hides the home folder, through which Python finds the user's own modules.
    let inherited =
        std::env::var_os("PYTHONPATH").map(|paths| std::env::split_paths(&paths).collect());
    let more = if workshop.runner.is_isolated() { found } else { inherited.unwrap_or_default() };
    let paths = std::env::join_paths(own.iter().chain(&more)).map_err(std::io::Error::other)?;
    line.variables.extend((!paths.is_empty()).then_some(("PYTHONPATH", paths)));
    Ok(Built { line, ..Built::default() })
}

fn cannot_run(stderr: &[u8]) -> Option<Error> {
    let text = String::from_utf8_lossy(stderr);
    let last_line = text.trim_end().lines().last()?;
    let old = pattern!(concat!(
        "^NameError: name '(raw_input|xrange|unichr|basestring)' is not defined",
        "|^ModuleNotFoundError: No module named '(Queue|StringIO|cStringIO|cPickle|sets)'",
        "|^SyntaxError: Missing parentheses in call to 'print'",
    ));
    if old.is_match(last_line) {
        return Some(refusal(stderr, [Hint::Python2]));
    }
    // That of another file of the submission, and not of a string given to `eval`.
    if pattern!(r#"File "[^<].*, line \d+\n( .*\n){0,2}(Syntax|Indentation|Tab)Error.*\n\z"#)
        .is_match(&text)
    {
        return Some(refusal(stderr, []));
    }
    let missing =
        pattern!(r"^ModuleNotFoundError: No module named '([\w.]+)'").captures(last_line)?;
    Some(Error::MissingModule(missing[1].to_owned()))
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
