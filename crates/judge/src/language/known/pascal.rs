//! Pascal, with Free Pascal.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use crate::language::definition::{Built, Checked, Language, Runtime, Trace};
use crate::language::finding::{Fault, NotChecked};
use crate::language::remarks::{Hint, Warning};
use crate::language::runner::CommandLine;
use crate::language::source::{Sources, pattern};
use crate::language::workshop::{COMPILE_TIME, Workshop, refusal};
use crate::process::{Ending, find_executable};
use crate::{Cancel, Error};

pub const PASCAL: Language = Language {
    extensions: EXTENSIONS,
    is_entry: |file, _| !pattern!(r"(?im)^\s*unit\s+[\w.]+\s*;").is_match(&file.text()),
    adapt: |sources| sources.adapt(EXTENSIONS, |file| file.text()),
    build,
    build_checked,
    read_crash,
    runtime: Runtime { out_of_memory: &["Runtime error 203 at", "EOutOfMemory"], ..Runtime::NONE },
    ..Language::DEFAULTS
};

const EXTENSIONS: &[&str] = &["pas", "pp", "dpr", "lpr"];

/// The first is the default, in which an `integer` has 16 bits.
const MODES: [&str; 4] = ["-Mfpc", "-Mobjfpc", "-Mdelphi", "-Mtp"];

fn build(workshop: &mut Workshop, cancel: Cancel<'_>) -> Result<Built, Error> {
    let compiler = workshop.tool("Pascal", &["fpc"])?;
    workshop.runner.let_read(std::env::home_dir().map(|home| home.join(".fpc.cfg")));
    workshop.make_folder(&workshop.path("optimised"))?;
    let (entry, mut modes) = (workshop.sources.entry(), MODES);
    // It may compile as it is, and then find its integers and strings too small.
    if entry.has_extension(&["dpr"]) || pattern!(r"(?i)\{\$apptype").is_match(&entry.text()) {
        modes.swap(0, 2);
    }
    let optimised =
        |workshop: &Workshop, mode: &str| command(workshop, &compiler, &[mode, "-O2"], "optimised");
    match workshop.compile_in_any(&modes, optimised, |_| false, cancel)? {
        Ok((mode, words)) => Ok(Built {
            line: CommandLine::of(workshop.path("optimised/program")),
            warnings: warnings(&words, &workshop.sources),
            dialect: mode,
            ..Built::default()
        }),
        Err(words) => {
            let hint = words.contains("Can't find unit").then_some(Hint::MissingSource);
            Err(refusal(
                pattern!(r"(?m)^.*\) Warning: .*\n").replace_all(&words, "").as_bytes(),
                hint,
            ))
        }
    }
}

fn build_checked(
    workshop: &Workshop,
    built: &Built,
    cancel: Cancel<'_>,
) -> Result<Checked, NotChecked> {
    let compiler = find_executable("fpc").ok_or(NotChecked::NotInstalled)?;
    let build = |folder: &str, fill: &str| {
        std::fs::create_dir(workshop.path(folder)).map_err(|_| NotChecked::NotInstalled)?;
        let command = command(workshop, &compiler, &[built.dialect, "-O-", "-Cr", fill], folder);
        match workshop.execute(command, COMPILE_TIME, cancel).map(|done| done.ending) {
            Ok(Ending::Exited(0)) => Ok(CommandLine::of(workshop.path(folder).join("program"))),
            Err(Error::Interrupted) => Err(NotChecked::Interrupted),
            _ => Err(NotChecked::NotInstalled),
        }
    };
    // Each further `t` chooses the next fill for local variables, and the fourth is zero.
    let (zeroed, patterned) = (build("zeroed", "-gtttt")?, Some(build("patterned", "-gt")?));
    Ok(Checked { zeroed, patterned, locate: |_, _, _| None })
}

fn command(workshop: &Workshop, compiler: &Path, flags: &[&str], folder: &str) -> Command {
    let joined = |flag: &str, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
    let mut command = Command::new(compiler);
    command.args(flags).args(["-Sgic", "-gl", "-dONLINE_JUDGE", "-l-", "-v0ewb"]);
    let own = workshop.sources.with(EXTENSIONS).filter_map(|file| file.copy.parent());
    for folder in own.chain(workshop.include.iter().map(AsRef::as_ref)) {
        command.args([joined("-Fu", folder), joined("-Fi", folder)]);
    }
    command.args([joined("-FE", &workshop.path(folder)), "-oprogram".into()]);
    command.args(&workshop.flags).arg(&workshop.sources.entry().copy);
    command
}

/// Not those about global variables, which start as zero.
fn warnings(words: &str, sources: &Sources) -> Vec<Warning> {
    let bug = pattern!(concat!(
        r"(?m)^(?<file>.+)\((?<line>\d+),\d+\) Warning: ",
        r#"(?<message>Local variable "\w+" does not seem.*|Function result does not seem.*)"#,
    ));
    let warning = |found: regex_lite::Captures<'_>| {
        let place = sources.place(&found["file"], &found["line"])?;
        let mut message = found["message"].to_owned();
        if let Some(function) = pattern!(r"(?i)\bfunction\s+(\w+)").captures(&place.text)
            && message.starts_with("Function")
        {
            message += &format!(" in '{}'", &function[1]);
        }
        Some(Warning { file: place.file, line: place.line, message })
    };
    bug.captures_iter(words).filter_map(warning).collect()
}

/// With the unit `SysUtils`, an error has a name in place of its number.
fn read_crash(stderr: &str, sources: &Sources) -> Option<Trace> {
    let error = pattern!(r"Runtime error (\d+) at|unhandled exception occurred at .*\n(\w+)")
        .captures(stderr)?;
    let name = error.get(1).or(error.get(2))?.as_str();
    let fault = match name {
        "201" | "ERangeError" => Some(Fault::OutOfRange),
        "200" | "EDivByZero" => Some(Fault::DivisionByZero),
        "216" | "EAccessViolation" => Some(Fault::InvalidAccess),
        _ => None,
    };
    let frames = pattern!(r"(?m)\sline (?<line>\d+) of (?<file>.+)$").captures_iter(stderr);
    let is_stack_overflow = ["202", "EStackOverflow"].contains(&name);
    Some(Trace { fault, is_stack_overflow, place: sources.first_place(frames), ..Trace::default() })
}
