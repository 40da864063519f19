//! Rust: files for `rustc`, or a Cargo project.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::language::definition::{Built, Language, Runtime, Trace};
use crate::language::remarks::Hint;
use crate::language::runner::CommandLine;
use crate::language::source::{SourceFile, Sources, pattern};
use crate::language::workshop::{COMPILE_TIME, Workshop, refusal};
use crate::process::installed_with;
use crate::{Cancel, Error};

pub const RUST: Language = Language {
    extensions: &["rs"],
    is_entry,
    adapt: |sources| sources.adapt(&["rs"], |file| file.text()),
    build,
    read_crash,
    retrace: Some(|command, _| _ = command.env("RUST_BACKTRACE", "full")),
    runtime: Runtime {
        // Printing a backtrace takes more memory than the limit, and would hide the panic.
        configure: |command, _| _ = command.env_remove("RUST_BACKTRACE"),
        out_of_memory: &["memory allocation of"],
        ..Runtime::NONE
    },
    ..Language::DEFAULTS
};

fn is_entry(file: &SourceFile, _: &[SourceFile]) -> bool {
    let is_example = file.path.parent().is_some_and(|folder| folder.ends_with("examples"));
    !is_example
        && file.stem() != "build"
        && pattern!(r"(?m)^[^/\n]*\bfn\s+main\s*\(").is_match(&file.text())
}

fn build(workshop: &mut Workshop, cancel: Cancel<'_>) -> Result<Built, Error> {
    let wrapper = workshop.tool("Rust", &["rustc"])?;
    let sysroot = workshop.ask(&wrapper, &["--print", "sysroot"], cancel)?.swap_remove(0);
    let rustc = Some(sysroot.join("bin/rustc")).filter(|rustc| rustc.exists()).unwrap_or(wrapper);
    let linker = crate::process::find_executable("cc");
    workshop
        .runner
        .let_read([&rustc].into_iter().chain(&linker).flat_map(|tool| installed_with(tool)));
    let Sources { files, folder, .. } = &workshop.sources;
    let above = files[0].copy.ancestors().take_while(|above| above.starts_with(folder));
    let program = match above.map(|above| above.join("Cargo.toml")).find(|it| it.exists()) {
        Some(manifest) => with_cargo(workshop, &rustc, &manifest, cancel)?,
        None => with_rustc(workshop, &rustc, cancel)?,
    };
    Ok(Built { line: CommandLine::of(program), ..Built::default() })
}

fn with_rustc(workshop: &mut Workshop, rustc: &Path, cancel: Cancel<'_>) -> Result<PathBuf, Error> {
    let names_an_edition =
        workshop.flags.iter().any(|it| it.to_string_lossy().starts_with("--edition"));
    let editions: &[_] = if names_an_edition {
        &["-O"]
    } else {
        &["--edition=2021", "--edition=2024", "--edition=2015"]
    };
    let command = |workshop: &Workshop, edition: &str| {
        let mut command = Command::new(rustc);
        command.args([edition, "-Copt-level=3", "-Cdebuginfo=1", "--crate-name=main"]);
        command.args(["--cfg=ONLINE_JUDGE", "-Awarnings"]).arg(&workshop.sources.entry().copy);
        for folder in &workshop.include {
            command.arg("-L").arg(folder);
        }
        command.arg("-o").arg(workshop.program()).args(&workshop.flags);
        command
    };
    match workshop.compile_in_any(editions, command, |_| false, cancel)? {
        Ok(_) => Ok(workshop.program()),
        Err(words) => Err(refusal(words.clone(), hint(&words))),
    }
}

fn with_cargo(
    workshop: &mut Workshop,
    rustc: &Path,
    manifest: &Path,
    cancel: Cancel<'_>,
) -> Result<PathBuf, Error> {
    let cargo = workshop.tool("A Cargo project", &["cargo"])?;
    let mut command =
        Command::new(Some(rustc.with_file_name("cargo")).filter(|it| it.exists()).unwrap_or(cargo));
    let project = manifest.with_file_name("");
    command.current_dir(&project).env("RUSTC", rustc).env("CARGO_PROFILE_RELEASE_DEBUG", "1");
    command.args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"]);
    command.arg("--target-dir").arg(workshop.path("target")).args(&workshop.flags);
    if workshop.runner.is_isolated() {
        command.arg("--offline").env("CARGO_HOME", home_with_downloaded_crates(workshop)?);
    }
    let said = workshop.compile(command, 10 * COMPILE_TIME, cancel)?;
    let words = said.as_ref().unwrap_or_else(|words| words);
    let artifact = pattern!(r#""src_path":"([^"]*)".*"executable":"([^"]*)""#);
    let entry = workshop.sources.entry();
    let is_entry = |path: &str| [&entry.copy, &entry.path].iter().any(|it| *it == Path::new(path));
    match artifact.captures_iter(words).find(|found| is_entry(&found[1])) {
        Some(found) if said.is_ok() => Ok(found[2].into()),
        _ => {
            let words = pattern!(r#"(?m)^\{"reason".*\n"#).replace_all(words, "");
            let words = workshop.sources.with_users_names_from(&project, &words);
            let hint = if said.is_ok() { Some(Hint::NoMain) } else { hint(&words) };
            Err(refusal(words, hint))
        }
    }
}

/// A home for Cargo with the crates that the user has downloaded, and none of their credentials.
fn home_with_downloaded_crates(workshop: &mut Workshop) -> Result<PathBuf, Error> {
    let (own, home) =
        (workshop.path("cargo"), std::env::home_dir().map(|home| home.join(".cargo")));
    std::fs::create_dir_all(own.join("registry"))?;
    for home in std::env::var_os("CARGO_HOME").map(PathBuf::from).or(home).iter() {
        for part in ["registry/index", "registry/cache"] {
            #[cfg(unix)]
            std::os::unix::fs::symlink(home.join(part), own.join(part))?;
            workshop.runner.let_read([home.join(part)]);
        }
    }
    Ok(own)
}

fn hint(words: &str) -> Option<Hint> {
    let unfetched = pattern!("no matching package|failed to (download|get) |offline");
    let missing =
        pattern!(r"(?:crate or module|unlinked crate|missing crate|find crate for) `([a-z_]\w*)`");
    match missing.captures(words) {
        _ if words.contains("file not found for module") => Some(Hint::MissingSource),
        // A forgotten `use std::io` reads the same, but there the compiler knows better.
        Some(found) if !words.contains(&format!("use std::{};", &found[1])) => {
            Some(Hint::MissingCrate(found[1].to_owned()))
        }
        _ => unfetched.is_match(words).then_some(Hint::CratesNotFetched),
    }
}

fn read_crash(stderr: &str, sources: &Sources) -> Option<Trace> {
    let start = pattern!(r"(?m)^thread '.*(panicked at|has overflowed its stack)").find(stderr)?;
    let frame = pattern!(r"(?m)(?:panicked at|^ +at) (?<file>.+?):(?<line>\d+):\d+");
    let place = sources.first_place(frame.captures_iter(&stderr[start.start()..]));
    Some(Trace { is_stack_overflow: start.as_str().ends_with("stack"), place, ..Trace::default() })
}
