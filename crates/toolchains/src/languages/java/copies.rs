//! Many edited copies of a Java source, compiled at once. Each is in a package of its own.

use std::path::{Path, PathBuf};

use firenet_text::regex;

use super::javac::javac_command;
use super::source::SYNTAX;
use crate::build::{Built, CommandLine, Copies};
use crate::error::ToolchainError;
use crate::installation::find_executable;
use crate::source::Token;

pub fn build_copies(copies: &mut Copies<'_>) -> Result<Vec<Option<CommandLine>>, ToolchainError> {
    let Copies { builder, built, texts, folder, .. } = *copies;
    let [_, class_path, main_class] = &built.line.arguments[..] else { return Ok(Vec::new()) };
    let Some(javac) = javac_for(built) else { return Ok(Vec::new()) };
    let file_name = builder.sources.entry().copy.file_name().unwrap_or_default();
    let source = |number: usize| Path::new(&format!("edit_{number}")).join(file_name);
    for (number, text) in texts.iter().enumerate() {
        std::fs::create_dir(folder.join(format!("edit_{number}")))?;
        let text = format!("package edit_{number}; {}", without_package(text));
        std::fs::write(folder.join(source(number)), text)?;
    }
    let command = |numbers: &[usize]| {
        let mut command = javac_command(&javac, class_path, folder);
        // This has the errors of every stage reported at once.
        command.args(["-Xmaxerrs", "9999", "-XDshould-stop.ifError=FLOW"]);
        command.current_dir(folder).args(&builder.flags);
        command.args(numbers.iter().map(|&number| source(number)));
        Ok(command)
    };
    let error = regex!(r"(?m)^edit_(?<number>\d+)[/\\].*:\d+: ");
    let compiled = copies.compile_those_without_errors(error, command)?;

    let mut with_folder = folder.as_os_str().to_owned();
    with_folder.push(if cfg!(windows) { ";" } else { ":" });
    with_folder.push(class_path);
    let main_class = main_class.to_string_lossy();
    let class = main_class.rsplit('.').next().unwrap_or_default();
    let line = |number: usize| {
        let main_class = format!("edit_{number}.{class}");
        let arguments = vec![
            "-XX:TieredStopAtLevel=1".into(),
            "-cp".into(),
            with_folder.clone(),
            main_class.into(),
        ];
        compiled.contains(&number).then(|| CommandLine { arguments, ..built.line.clone() })
    };
    Ok((0..texts.len()).map(line).collect())
}

/// The compiler of the kit that a program was built with.
fn javac_for(built: &Built) -> Option<PathBuf> {
    let beside_java = Path::new(&built.line.executable).with_file_name("javac");
    find_executable(beside_java).or_else(|| find_executable("javac"))
}

fn without_package(text: &str) -> &str {
    let tokens = SYNTAX.tokens(text);
    match tokens.iter().find(|token| token.text == ";") {
        Some(semicolon) if Token::are(&tokens, &["package"]) => &text[semicolon.start + 1..],
        _ => text,
    }
}
