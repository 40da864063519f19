//! Pascal, with Free Pascal.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use firenet_program::execute::Cancel;
use firenet_program::execution::Ending;
use firenet_sandbox::execute::STACK_IS_LINKED;
use firenet_text::regex;

use super::build::{Builder, Built, COMPILE_TIME, CommandLine, CompiledIn, NotBuilt};
use super::checking::{CheckingBuilds, HazardKind, NotChecked, Trace};
use super::definition::{Language, Runtime};
use super::installation::find_executable;
use super::remarks::{Hint, Place, Warning};
use super::source::{Code, Comment, Quote, SourceFile, Sources, Syntax, TokenKind, TokenShape};

pub const PASCAL: Language = Language {
    extensions: EXTENSIONS,
    syntax: &SYNTAX,
    is_entry: |file, _| !is_unit(file),
    known_right: "begin writeln(1) end.\n",
    adapt: |sources| sources.adapt(EXTENSIONS, |file| file.encoded(file.text())),
    build,
    build_checking,
    read_crash,
    runtime: Runtime { out_of_memory: &["Runtime error 203 at", "EOutOfMemory"], ..Runtime::NONE },
    ..Language::DEFAULTS
};

const EXTENSIONS: &[&str] = &["pas", "pp", "dpr", "lpr"];

const PROGRAM: &str = if cfg!(windows) { "program.exe" } else { "program" };

/// The largest stack, in bytes, that every version of the compiler can be asked for.
const MOST_STACK: u64 = 67_107_839;

const SYNTAX: Syntax = Syntax {
    block_comments: &[
        Comment { open: "{", close: "}", nests: false },
        Comment { open: "(*", close: "*)", nests: false },
    ],
    quotes: &[Quote { mark: "'", has_escapes: false, spans_lines: false }],
    // This begins a directive to the compiler, rather than a comment.
    own_token: |text| {
        text.starts_with("{$").then_some(TokenShape { kind: TokenKind::Symbol, length: 2 })
    },
    ..Syntax::LIKE_C
};

/// The first is the default, in which an `integer` has 16 bits.
const MODES: [&str; 4] = ["-Mfpc", "-Mobjfpc", "-Mdelphi", "-Mtp"];

/// Delphi's source may compile in the default mode, and then find its integers and strings too small.
const MODES_FOR_DELPHI: [&str; 4] = ["-Mdelphi", "-Mobjfpc", "-Mfpc", "-Mtp"];

fn is_unit(file: &SourceFile) -> bool {
    let code = file.code(&SYNTAX).outside("{$", "}");
    let first_word = code.tokens.iter().find(|token| token.kind == TokenKind::Word);
    first_word.is_some_and(|word| word.text.eq_ignore_ascii_case("unit"))
}

/// Pascal's words are the same in any case.
fn word_after<'a>(code: &Code<'a>, first: &str) -> impl Iterator<Item = &'a str> {
    let pairs = code.tokens.windows(2).filter(move |pair| pair[0].text.eq_ignore_ascii_case(first));
    pairs.map(|pair| pair[1].text)
}

fn is_for_delphi(file: &SourceFile) -> bool {
    file.has_extension(&["dpr"])
        || word_after(&file.code(&SYNTAX), "{$").any(|name| name.eq_ignore_ascii_case("apptype"))
}

fn build(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Built, NotBuilt> {
    let compiler = builder.tool("Pascal", &["fpc"])?;
    builder.ask(&compiler, &["-iV"], cancel)?;
    builder.make_folder(&builder.path("optimised"))?;
    let modes = if is_for_delphi(builder.sources.entry()) { MODES_FOR_DELPHI } else { MODES };
    let optimised =
        |builder: &Builder, mode: &str| command(builder, &compiler, &[mode, "-O2"], "optimised");
    let CompiledIn { dialect: mode, compiled } =
        builder.compile_in_any(&modes, optimised, cancel)?;
    if !compiled.has_succeeded() {
        let errors = regex!(r"(?m)^.*\) Warning: .*\n").replace_all(&compiled.output, "");
        let hint = errors.contains("Can't find unit").then_some(Hint::MissingSource);
        return Err(NotBuilt::refused(errors.as_bytes(), hint));
    }
    Ok(Built {
        warnings: warnings(&compiled.output, &builder.sources),
        dialect_flags: vec![mode.into()],
        ..Built::of(CommandLine::of(builder.path("optimised").join(PROGRAM)))
    })
}

fn build_checking(
    builder: &Builder,
    built: &Built,
    cancel: Cancel<'_>,
) -> Result<CheckingBuilds, NotChecked> {
    let compiler = find_executable("fpc").ok_or(NotChecked::NotInstalled)?;
    let mode = built.dialect_flags[0].to_string_lossy();
    let build = |folder: &str, fill: &str| {
        std::fs::create_dir(builder.path(folder)).map_err(|_| NotChecked::NotInstalled)?;
        let command = command(builder, &compiler, &[&mode, "-O-", "-Cr", fill], folder);
        match builder.execute(command, COMPILE_TIME, cancel)?.ending {
            Ending::Exited(0) => Ok(CommandLine::of(builder.path(folder).join(PROGRAM))),
            _ => Err(NotChecked::NotInstalled),
        }
    };
    // Each further `t` chooses the next fill for local variables, and the fourth is zero.
    let zeroed = build("zeroed", "-gtttt")?;
    let patterned = build("patterned", "-gt")?;
    Ok(CheckingBuilds { zeroed, patterned: Some(patterned), locate: |_, _, _| None })
}

fn command(builder: &Builder, compiler: &Path, flags: &[&str], folder: &str) -> Command {
    let joined = |flag: &str, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
    let mut command = Command::new(compiler);
    command.args(flags);
    // Allow `goto`, `inline` and C's operators, and give a crash its lines.
    command.args(["-Sgic", "-gl", "-dONLINE_JUDGE"]);
    // Print no banner, and only errors and warnings, with whole paths.
    command.args(["-l-", "-v0ewb"]);
    let own = builder.sources.with(EXTENSIONS).filter_map(|file| file.copy.parent());
    for folder in own.chain(builder.include.iter().map(AsRef::as_ref)) {
        command.args([joined("-Fu", folder), joined("-Fi", folder)]);
    }
    command.args([joined("-FE", &builder.path(folder)), joined("-o", PROGRAM.as_ref())]);
    if STACK_IS_LINKED {
        command.arg(format!("-Cs{MOST_STACK}"));
    }
    command.args(&builder.flags).arg(&builder.sources.entry().copy);
    command
}

/// Warnings about global variables are left out, since those start as zero.
fn warnings(output: &str, sources: &Sources) -> Vec<Warning> {
    let bug = regex!(concat!(
        r"(?m)^(?<file>.+)\((?<line>\d+),\d+\) Warning: ",
        r#"(?<message>Local variable "\w+" does not seem.*|Function result does not seem.*)"#,
    ));
    let warning = |found: regex_lite::Captures<'_>| {
        let Place { file, line, text } = sources.place(&found["file"], &found["line"])?;
        let message = found["message"].to_owned();
        let function = word_after(&Code::new(&text, &SYNTAX), "function").next().map(str::to_owned);
        let function_missing_return = function.filter(|_| message.starts_with("Function"));
        Some(Warning { file, line, message, function_missing_return })
    };
    bug.captures_iter(output).filter_map(warning).collect()
}

/// With the unit `SysUtils`, an error has a name in place of its number.
fn read_crash(stderr: &str, sources: &Sources) -> Option<Trace> {
    let error =
        regex!(r"Runtime error (?<number>\d+) at|unhandled exception occurred at .*\n(?<name>\w+)");
    let error = error.captures(stderr)?;
    let name = error.name("number").or(error.name("name"))?.as_str();
    let hazard = match name {
        "201" | "ERangeError" => Some(HazardKind::OutOfRange),
        "200" | "EDivByZero" => Some(HazardKind::DivisionByZero),
        "216" | "EAccessViolation" => Some(HazardKind::InvalidAccess),
        _ => None,
    };
    let frames = regex!(r"(?m)\sline (?<line>\d+) of (?<file>.+)$").captures_iter(stderr);
    let is_stack_overflow = ["202", "EStackOverflow"].contains(&name);
    Some(Trace {
        hazard,
        is_stack_overflow,
        place: sources.first_place(frames),
        ..Trace::default()
    })
}
