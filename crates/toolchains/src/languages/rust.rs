//! Rust: files for `rustc`, or a Cargo project.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use firenet_program::execution::{Cancel, Denial};
use firenet_sandbox::launch::Launch;
use firenet_text::regex;
use serde_json::Value;

use crate::build::{
    Builder, Built, COMPILE_TIME, CommandLine, NotBuilt, linkers_flags_for_the_stack,
};
use crate::crash_report::CrashReport;
use crate::error::ToolchainError;
use crate::installation::{find_executable, installed_with};
use crate::language::Language;
use crate::options::Protection;
use crate::remarks::Hint;
use crate::runtime::Runtime;
use crate::source::{Comment, Quote, SourceFile, Sources, Syntax, TokenKind, TokenShape};

pub const RUST: Language = Language {
    extensions: &["rs"],
    syntax: &SYNTAX,
    is_entry,
    known_right: "fn main() { println!(\"1\"); }\n",
    known_project,
    adapt,
    build,
    read_crash: |stderr, sources| CRASH.read(stderr, sources),
    retrace: Some(|_| ("RUST_BACKTRACE", "full".into())),
    runtime: Runtime {
        // A command keeps the user's variables. Printing a backtrace takes more memory than the
        // limit, and would hide the panic.
        variables: &[("RUST_BACKTRACE", "0")],
        out_of_memory: &["memory allocation of"],
        ..Runtime::NONE
    },
    ..Language::DEFAULTS
};

const CRASH: CrashReport = CrashReport {
    start: r"(?m)^thread '.*(panicked at|has overflowed its stack)",
    frame: r"(?m)(?:panicked at|^ +at) (?<file>.+?):(?<line>\d+):\d+",
    stack_overflow: "^.*has overflowed its stack",
    hazards: &[],
};

const CARGO_TIME: Duration = COMPILE_TIME.saturating_mul(10);

const SYNTAX: Syntax = Syntax {
    block_comments: &[Comment { open: "/*", close: "*/", nests: true }],
    quotes: &[Quote::over_lines("\""), Quote::on_one_line("'")],
    own_token: |text| raw_string(text).or_else(|| start_of_lifetime(text)),
    ..Syntax::LIKE_C
};

/// As in `r#"any text"#`.
fn raw_string(text: &str) -> Option<TokenShape> {
    let marks = ["r", "br", "cr"].iter().find_map(|start| text.strip_prefix(start))?;
    let quoted = marks.trim_start_matches('#');
    let closing = format!("\"{}", &marks[..marks.len() - quoted.len()]);
    let after = quoted.strip_prefix('"')?.split_once(&closing).map_or("", |(_, after)| after);
    Some(TokenShape { kind: TokenKind::Literal, length: text.len() - after.len() })
}

/// The apostrophe in `&'a str` starts no literal.
fn start_of_lifetime(text: &str) -> Option<TokenShape> {
    let mut after = text.strip_prefix('\'')?.chars();
    let is_character = after.next()? == '\\' || after.next()? == '\'';
    (!is_character).then_some(TokenShape { kind: TokenKind::Symbol, length: 1 })
}

fn is_entry(file: &SourceFile, _: &[SourceFile]) -> bool {
    let is_example = file.path.parent().is_some_and(|folder| folder.ends_with("examples"));
    !is_example && file.stem() != "build" && file.code(&SYNTAX).has(&["fn", "main", "("])
}

fn adapt(sources: &mut Sources) {
    sources.decode(&["rs"]);
    // Cargo would look for a workspace above the temporary folder too, and refuse to build in one
    // that does not list the project. So the project is made a workspace of its own.
    let mut manifests = sources.files.iter().filter(|file| file.copy.ends_with("Cargo.toml"));
    let has_a_workspace = manifests.any(|file| file.text().contains("workspace"));
    if !has_a_workspace && let Some(index) = manifest(sources) {
        let manifest = &mut sources.files[index];
        manifest.adapted = Some(format!("{}\n[workspace]\n", manifest.text()).into());
    }
}

/// The index of the nearest `Cargo.toml` above the entry.
fn manifest(sources: &Sources) -> Option<usize> {
    sources.nearest("Cargo.toml")
}

/// It asks for the edition and the version of Rust that the submission's does.
fn known_project(sources: &Sources) -> Option<(&'static str, String)> {
    let own = sources.files[manifest(sources)?].text();
    let mut text = "[package]\nname = 'known'\nversion = '0.1.0'\n".to_owned();
    for key in [
        regex!(r#"(?m)^edition *= *["']\d+["']"#),
        regex!(r#"(?m)^rust-version *= *["'][\d.]+["']"#),
    ] {
        text.extend(key.find(own).map(|line| format!("{}\n", line.as_str())));
    }
    Some(("Cargo.toml", text + "[[bin]]\nname = 'known'\npath = 'known.rs'\n[workspace]\n"))
}

fn build(builder: &mut Builder, cancel: Cancel<'_>) -> Result<Built, NotBuilt> {
    let wrapper = builder.tool("Rust", &["rustc"])?;
    let [sysroot] = builder.ask_for_paths(&wrapper, &["--print", "sysroot"], cancel)?;
    let rustc = find_executable(sysroot.join("bin/rustc")).unwrap_or(wrapper);
    let linker = find_executable("cc");
    for tool in linker.iter().chain([&rustc]) {
        builder.sandbox.let_read(installed_with(tool));
    }
    let program = match manifest(&builder.sources) {
        Some(index) => {
            let project = builder.sources.files[index].copy.with_file_name("");
            with_cargo(builder, &rustc, &project, cancel)?
        }
        None => with_rustc(builder, &rustc, cancel)?,
    };
    Ok(Built::of(CommandLine::of(program)))
}

/// Microsoft's linker has a flag of its own.
fn flag_for_the_stack(
    builder: &Builder,
    rustc: &Path,
    cancel: Cancel<'_>,
) -> Result<Option<String>, ToolchainError> {
    let Some(mut flag) = linkers_flags_for_the_stack() else { return Ok(None) };
    if String::from_utf8_lossy(&builder.ask(rustc, &["-vV"], cancel)?.stdout).contains("-msvc") {
        flag = format!("/STACK:{}", Launch::LEAST_STACK);
    }
    Ok(Some(format!("-Clink-arg={flag}")))
}

fn with_rustc(
    builder: &mut Builder,
    rustc: &Path,
    cancel: Cancel<'_>,
) -> Result<PathBuf, NotBuilt> {
    let names_an_edition =
        builder.flags.iter().any(|flag| flag.to_string_lossy().starts_with("--edition"));
    let editions: &[_] = if names_an_edition { &[""] } else { &["2021", "2024", "2015"] };
    let for_the_stack = flag_for_the_stack(builder, rustc, cancel)?;
    let command = |builder: &Builder, edition: &str| {
        let mut command = Command::new(rustc);
        command.args(&for_the_stack);
        if !names_an_edition {
            command.args(["--edition", edition]);
        }
        command.args(["-Copt-level=3", "-Cdebuginfo=1", "--crate-name=main"]);
        command.args(["--cfg=ONLINE_JUDGE", "-Awarnings"]).arg(&builder.sources.entry().copy);
        for folder in &builder.include {
            command.arg("-L").arg(folder);
        }
        command.arg("-o").arg(builder.program()).args(&builder.flags);
        command
    };
    let compiled = builder.compile_in_any(editions, command, cancel)?.compiled;
    if compiled.has_succeeded() {
        return Ok(builder.program());
    }
    Err(NotBuilt::refused(&*compiled.output, hint(&compiled.output)))
}

fn with_cargo(
    builder: &mut Builder,
    rustc: &Path,
    project: &Path,
    cancel: Cancel<'_>,
) -> Result<PathBuf, NotBuilt> {
    let wrapper = builder.tool("Cargo", &["cargo"])?;
    let cargo = find_executable(rustc.with_file_name("cargo")).unwrap_or(wrapper);
    builder.ask(&cargo, &["--version"], cancel)?;
    let in_the_project = || {
        let mut command = Command::new(&cargo);
        // A wrapper such as sccache needs a socket and a cache.
        command.current_dir(project).env("RUSTC", rustc).env("RUSTC_WRAPPER", "");
        command
    };
    if builder.sandbox.protection == Protection::Guard {
        // If it fails, the build will say what is missing.
        let mut download = in_the_project();
        download.arg("fetch");
        builder.execute_unconfined(download, CARGO_TIME, cancel)?;
    }
    let mut command = in_the_project();
    command.env("CARGO_PROFILE_RELEASE_DEBUG", "1");
    // It overrides any flags in the user's own configuration.
    let flags = flag_for_the_stack(builder, rustc, cancel)?.unwrap_or_default();
    command.env("CARGO_ENCODED_RUSTFLAGS", flags);
    command.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"]);
    command.arg("--target-dir").arg(builder.path("target")).args(&builder.flags);
    if builder.sandbox.is_confined() {
        command.arg("--offline");
    }
    if builder.sandbox.is_isolated() {
        command.env("CARGO_HOME", home_with_downloaded_crates(builder)?);
    }
    let compiled = builder.compile(command, CARGO_TIME, cancel)?;
    let sources = &builder.sources;
    if compiled.has_succeeded() {
        let executable = executable_from(&sources.entry().copy, &compiled.execution.stdout);
        return executable.ok_or_else(|| NotBuilt::refused("", [Hint::NoMain]));
    }
    if let Some(denial) = compiled.execution.denials.into_iter().find(may_stop_a_build) {
        return Err(ToolchainError::Denied(denial).into());
    }
    let errors = sources.in_users_names(compiled.execution.stderr);
    let errors = sources.with_users_names_from(project, &String::from_utf8_lossy(&errors));
    Err(NotBuilt::refused(&*errors, hint(&errors)))
}

/// A build script may have needed it. Cargo itself tries to write in its home and to set files'
/// attributes, and does without.
fn may_stop_a_build(denial: &Denial) -> bool {
    let home = users_home().and_then(|home| home.canonicalize().ok());
    match denial {
        Denial::Changing(path) => home.is_none_or(|home| !path.starts_with(home)),
        Denial::Network | Denial::Signalling | Denial::Moving => true,
        Denial::Opening(_) | Denial::OtherCall => false,
    }
}

fn users_home() -> Option<PathBuf> {
    let usual = || Some(std::env::home_dir()?.join(".cargo"));
    std::env::var_os("CARGO_HOME").map(PathBuf::from).or_else(usual)
}

/// Finds the executable that was built from `entry`. Each of Cargo's messages is a line of JSON.
fn executable_from(entry: &Path, messages: &[u8]) -> Option<PathBuf> {
    let lines = messages.split(|&byte| byte == b'\n');
    lines.filter_map(|line| serde_json::from_slice(line).ok()).find_map(|message: Value| {
        let is_entry = Path::new(message["target"]["src_path"].as_str()?) == entry;
        is_entry.then_some(message["executable"].as_str()?.into())
    })
}

/// A home for Cargo with the crates that the user has downloaded, and none of their credentials.
fn home_with_downloaded_crates(builder: &mut Builder) -> Result<PathBuf, ToolchainError> {
    let own = builder.path("cargo");
    std::fs::create_dir_all(own.join("registry"))?;
    if let Some(users) = users_home() {
        for part in ["registry/index", "registry/cache"] {
            #[cfg(unix)]
            std::os::unix::fs::symlink(users.join(part), own.join(part))?;
            builder.sandbox.let_read([users.join(part)]);
        }
    }
    Ok(own)
}

fn hint(errors: &str) -> Option<Hint> {
    if errors.contains("file not found for module") {
        return Some(Hint::MissingSource);
    }
    let missing = regex!(
        r"(?:crate or module|unlinked crate|missing crate|find crate for) `(?<name>[a-z_]\w*)`"
    );
    if let Some(found) = missing.captures(errors) {
        let name = &found["name"];
        // A forgotten `use std::io` gives the same error, but then the compiler suggests that line.
        if !errors.contains(&format!("use std::{name};")) {
            return Some(Hint::MissingCrate(name.to_owned()));
        }
    }
    let unfetched = regex!("no matching package|failed to (download|get) |offline");
    unfetched.is_match(errors).then_some(Hint::CratesNotFetched)
}

#[test]
fn a_missing_crate_is_named_and_a_forgotten_use_is_not() {
    let unresolved = |name| format!("use of unresolved module or unlinked crate `{name}`");
    assert_eq!(hint(&unresolved("proconio")), Some(Hint::MissingCrate("proconio".into())));
    assert_eq!(hint(&(unresolved("io") + "\n1 + use std::io;")), None);
}
