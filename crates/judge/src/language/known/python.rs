//! Python 3.

use crate::Error;
use crate::language::definition::{Language, Runtime};
use crate::language::source;
use crate::language::workshop::{CommandLine, Compiler, Workshop};

pub const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    build,
    runtime: Runtime {
        commands: &["python"],
        footprint: 16,
        configure: |command, _| _ = command.env("PYTHONDONTWRITEBYTECODE", "1"),
        out_of_memory: &["\nMemoryError\n"],
        ..Runtime::NONE
    },
};

/// Prints the interpreter's own path, which spares each execution a version manager's wrapper.
const CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.write(sys.executable)";

fn build(workshop: &Workshop<'_>) -> Result<CommandLine, Error> {
    let text = source::text(&workshop.source);
    let names_its_encoding = source::pattern(r"\A(.*\n)?.*coding[:=]").is_match(&text);
    let bytes = if names_its_encoding { &workshop.source } else { text.as_bytes() };
    // Under the user's name for it, a `random.py` would import itself.
    let file = workshop.write("main.py".into(), bytes)?;
    let compiler = Compiler("Python", &["python3", "python"]);
    let interpreter = workshop.compile(&compiler, |command| command.args(["-c", CHECK, &file]))?;
    let interpreter = String::from_utf8_lossy(&interpreter).into_owned();
    Ok((interpreter.into(), vec![workshop.folder.path().join(file).into()]))
}
