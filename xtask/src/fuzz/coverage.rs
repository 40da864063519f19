//! `cargo xtask fuzz --coverage`: the corpus is replayed in a build that counts calls.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::project;

const CRATES: [&str; 2] = ["crates/parser/src", "crates/solver/src"];

/// Where a function begins.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Start {
    file: PathBuf,
    line: usize,
}

pub fn print_unreached() -> Result<()> {
    let shell = project::shell()?;
    let corpora = project::root().join("fuzz/corpus");
    ensure!(corpora.is_dir(), "there is no corpus yet; run `cargo xtask fuzz` first");
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let tools = llvm_tools(&shell, &host)?;
    // With a target named, the flag does not reach build scripts.
    cmd!(shell, "cargo build --profile test --package firenet-properties --bin replay --target {host} --target-dir fuzz/coverage")
        .env("RUSTFLAGS", "-C instrument-coverage")
        .run()?;
    let replay = project::root().join("fuzz/coverage").join(host).join("debug/replay");

    let counts = tempfile::tempdir()?;
    for folder in [shell.read_dir(corpora)?, shell.read_dir("fuzz/regressions")?].concat() {
        let target = folder.file_name().unwrap_or_default();
        if target != super::whole_judge::NAME {
            let file = counts.path().join("%p.profraw");
            cmd!(shell, "{replay} {target} {folder}")
                .env("LLVM_PROFILE_FILE", file)
                .quiet()
                .run()?;
        }
    }
    let files = shell.read_dir(counts.path())?;
    let merged = counts.path().join("all.profdata");
    cmd!(shell, "{tools}/llvm-profdata merge {files...} -o {merged}").quiet().run()?;
    let export = cmd!(
        shell,
        "{tools}/llvm-cov export --format lcov --instr-profile {merged} {replay} {CRATES...}"
    );
    print_functions(&calls(&export.read()?))
}

/// The folder of the tools that go with this compiler.
fn llvm_tools(shell: &Shell, host: &str) -> Result<PathBuf> {
    let sysroot = cmd!(shell, "rustc --print sysroot").read()?;
    let folder = Path::new(&sysroot).join("lib/rustlib").join(host).join("bin");
    let is_installed = folder.join("llvm-cov").exists();
    ensure!(is_installed, "LLVM's tools are needed; run `rustup component add llvm-tools`");
    Ok(folder)
}

/// Reads a report in the format of `lcov`. The copies of a generic function count as one.
fn calls(report: &str) -> BTreeMap<Start, u64> {
    let mut calls = BTreeMap::new();
    let mut file = PathBuf::new();
    let mut starts = HashMap::new();
    for (key, value) in report.lines().filter_map(|line| line.split_once(':')) {
        let (number, symbol) = value.split_once(',').unwrap_or_default();
        let number: u64 = number.parse().unwrap_or(0);
        match key {
            "SF" => file = value.into(),
            "FN" => {
                drop(starts.insert(symbol, Start { file: file.clone(), line: number as usize }))
            }
            "FNDA" => *calls.entry(starts[symbol].clone()).or_default() += number,
            _ => {}
        }
    }
    calls
}

fn print_functions(calls: &BTreeMap<Start, u64>) -> Result<()> {
    let mut functions = 0;
    let mut unreached = 0;
    for (Start { file, line }, &count) in calls {
        let source = std::fs::read_to_string(file)?;
        let heading = source.lines().nth(line - 1).unwrap_or_default();
        // Closures have counts too.
        let Some((_, signature)) = heading.split_once("fn ") else { continue };
        functions += 1;
        if count == 0 {
            let name = signature.split(['(', '<']).next().unwrap_or_default();
            println!("{}:{line}: {name}", file.strip_prefix(project::root())?.display());
            unreached += 1;
        }
    }
    println!("The corpus reaches {} of {functions} functions.", functions - unreached);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copies_of_a_generic_function_are_added_up() {
        let report = "SF:a.rs\nFN:3,f1\nFN:3,f2\nFN:9,g\nFNDA:0,f1\nFNDA:5,f2\nFNDA:0,g\nDA:3,1\n";
        let start = |line| Start { file: "a.rs".into(), line };
        assert_eq!(calls(report), BTreeMap::from([(start(3), 5), (start(9), 0)]));
    }
}
