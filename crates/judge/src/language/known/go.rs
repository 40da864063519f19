//! Go.

use crate::Error;
use crate::language::definition::{Language, Runtime};
use crate::language::source;
use crate::language::workshop::{CommandLine, Compiler, Workshop};

pub const GO: Language = Language {
    extensions: &["go"],
    build,
    runtime: Runtime { footprint: 16, out_of_memory: &["runtime: out of memory"], ..Runtime::NONE },
};

fn build(workshop: &Workshop<'_>) -> Result<CommandLine, Error> {
    // To Go, the end of the user's name for it could choose a platform.
    let file = workshop.write("main.go".into(), source::text(&workshop.source))?;
    workshop.compile(&Compiler("Go", &["go"]), |command| {
        if ["GOCACHE", "HOME"].iter().all(|name| std::env::var_os(name).is_none()) {
            command.env("GOCACHE", workshop.folder.path().join("cache"));
        }
        command.args(["build", "-buildmode=exe", "-o", "program", &file])
    })?;
    Ok(workshop.program())
}
