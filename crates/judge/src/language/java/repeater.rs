//! Building `Repeater.java`, which spares a program most starts of the JVM.

use super::{compiler, javac_for};
use crate::language::build::{Builder, Built, COMPILE_TIME, CommandLine};
use crate::process::{Cancel, Ending};

pub fn build(builder: &Builder, built: &Built, cancel: Cancel<'_>) -> Option<CommandLine> {
    // Classes from elsewhere would not be loaded afresh.
    if !builder.include.is_empty() {
        return None;
    }
    let [_, classes, main_class] = &built.line.arguments[..] else { return None };
    let folder = builder.path("repeater");
    let source = folder.join("Repeater.java");
    std::fs::create_dir_all(&folder).ok()?;
    std::fs::write(&source, include_str!("Repeater.java")).ok()?;
    let mut command = compiler(&javac_for(built)?, folder.as_os_str(), &folder);
    command.arg(source);
    if builder.execute(command, COMPILE_TIME, cancel).ok()?.ending != Ending::Exited(0) {
        return None;
    }
    let arguments = vec![
        // The quick compiler alone halves the processor time, as each input has classes of its own.
        "-XX:TieredStopAtLevel=1".into(),
        "-cp".into(),
        folder.into(),
        "firenet.Repeater".into(),
        classes.clone(),
        main_class.clone(),
    ];
    Some(CommandLine { arguments, ..built.line.clone() })
}
