//! `cargo xtask fuzz --coverage`: how much of the parser and the solver the corpus reaches.
//!
//! No target reaches `fast/layout.rs` and `limits.rs`, which fill tables while compiling, or `stream.rs`
//! and `cores.rs`, which share out jobs without looking at a board.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::project;

const CRATES: [&str; 2] = ["crates/parser/src", "crates/solver/src"];

/// Prints LLVM's table for those of the targets that have a corpus.
pub fn print_report(shell: &Shell, mut targets: Vec<String>) -> Result<()> {
    targets.retain(|target| project::root().join("fuzz/corpus").join(target).is_dir());
    ensure!(!targets.is_empty(), "there is no corpus yet; run `cargo xtask fuzz` first");
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    let sysroot = cmd!(shell, "rustc --print sysroot").read()?;
    let tools = format!("{sysroot}/lib/rustlib/{host}/bin");
    ensure!(
        shell.path_exists(format!("{tools}/llvm-cov")),
        "LLVM's tools are needed; run `rustup component add llvm-tools`"
    );

    let mut counts = Vec::new();
    let mut binaries = Vec::new();
    for target in &targets {
        cmd!(shell, "cargo fuzz coverage --dev --sanitizer none --target {host} --target-dir fuzz/target/coverage {target}").run()?;
        counts.push(format!("fuzz/coverage/{target}/coverage.profdata"));
        binaries.push(format!("--object=fuzz/target/coverage/{host}/debug/{target}"));
    }
    cmd!(shell, "{tools}/llvm-profdata merge {counts...} -o fuzz/coverage/all.profdata").run()?;
    cmd!(shell, "{tools}/llvm-cov report --instr-profile fuzz/coverage/all.profdata {binaries...} --sources {CRATES...}").run()?;
    Ok(())
}
