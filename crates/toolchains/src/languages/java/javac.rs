//! Compiling Java.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use firenet_program::execution::Cancel;
use firenet_text::regex;

use super::main_class::main_class;
use crate::build::{Builder, Built, COMPILE_TIME, CommandLine, NotBuilt};
use crate::error::ToolchainError;
use crate::installation::{find_executable, installed_with};
use crate::remarks::Hint;

struct Tools {
    javac: PathBuf,
    java: PathBuf,
}

/// Both come from the JDK of the `javac` on PATH. The `java` there may be older, and refuse its
/// classes.
fn tools(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Tools, ToolchainError> {
    let wrapper = builder.tool("Java", &["javac"])?;
    let question = &["-J-XshowSettings:properties", "-J-XX:-UsePerfData", "-version"];
    let answer = builder.ask(&wrapper, question, cancel)?;
    let settings = String::from_utf8_lossy(&answer.stderr);
    let Some(home) = regex!(r"java\.home = (.+)").captures(&settings) else {
        return Ok(Tools { javac: wrapper, java: builder.tool("Java", &["java"])? });
    };
    let home = Path::new(&home[1]);
    // In JDK 8 that is a folder `jre` within the kit.
    let mut kits = home.ancestors().take(2);
    let javac = kits.find_map(|kit| find_executable(kit.join("bin/javac")));
    let javac = javac.unwrap_or(wrapper);
    let java = home.join("bin/java");
    builder.sandbox.let_read([&javac, &java].into_iter().flat_map(|it| installed_with(it)));
    Ok(Tools { javac, java })
}

pub fn build_classes(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Built, NotBuilt> {
    let Tools { javac, java } = tools(builder, cancel)?;
    let classes = builder.path("classes");
    builder.make_folder(&classes)?;
    let mut class_path = vec![classes.clone()];
    for folder in &builder.include {
        class_path.extend([folder.clone(), folder.join("*")]);
    }
    let class_path = std::env::join_paths(class_path).map_err(std::io::Error::other)?;
    let mut command = javac_command(&javac, &class_path, &classes);
    command.args(&builder.flags).arg(&builder.sources.entry().copy).args(&builder.others);
    let compiled = builder.compile(command, COMPILE_TIME, cancel)?;
    if !compiled.has_succeeded() {
        let missing = regex!(r"error: package [a-z][\w.]* does not exist");
        let hint = missing.is_match(&compiled.output).then_some(Hint::MissingSource);
        return Err(NotBuilt::refused(compiled.output, hint));
    }
    let Some(main) = main_class(&classes, &builder.sources.entry().copy) else {
        return Err(NotBuilt::refused("", [Hint::NoMainMethod]));
    };
    let arguments = vec!["-cp".into(), class_path, main.into()];
    let line = CommandLine { arguments, ..CommandLine::of(java) };
    Ok(Built::of(line))
}

pub fn javac_command(javac: &Path, class_path: &OsStr, classes: &Path) -> Command {
    let mut command = Command::new(javac);
    command.args(["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]);
    command.args(["-nowarn", "-proc:none"]);
    command.args(["-encoding", "UTF-8", "-cp"]).arg(class_path).arg("-d").arg(classes);
    command
}
