//! Rust.

use crate::Error;
use crate::language::definition::{Language, Runtime};
use crate::language::source;
use crate::language::workshop::{CommandLine, Compiler, Workshop};

pub const RUST: Language = Language {
    extensions: &["rs"],
    build,
    runtime: Runtime {
        // Printing a backtrace takes more memory than the limit, and would hide the panic.
        configure: |command, _| _ = command.env_remove("RUST_BACKTRACE"),
        out_of_memory: &["memory allocation of"],
        ..Runtime::NONE
    },
};

fn build(workshop: &Workshop<'_>) -> Result<CommandLine, Error> {
    let file = workshop.write(workshop.plain_name("rs"), source::text(&workshop.source))?;
    workshop.compile(&Compiler("Rust", &["rustc"]), |command| {
        command.args(["-O", "--edition=2021", "--crate-name=main", "--cfg=ONLINE_JUDGE"]);
        command.args(["-Awarnings", &file, "-o", "program"])
    })?;
    Ok(workshop.program())
}
