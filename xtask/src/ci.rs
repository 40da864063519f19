//! `cargo xtask ci`.

use std::path::Path;

use anyhow::Result;
use clap::{Args, ValueEnum};
use xshell::{Shell, cmd};

use crate::project;

const PUBLISHED: [&str; 5] =
    ["firenet-board", "firenet-parser", "firenet-solver", "firenet-judge", "firenet"];

#[derive(Args)]
pub struct Arguments {
    /// Only these [default: all]
    stages: Vec<Stage>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Stage {
    /// Formatting, lints, documentation and the published crates
    Lint,
    /// The fixtures, two problem packages, and the tests with every language
    Test,
    /// A short run of the fuzz targets from a fixed seed
    Fuzz,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let shell = project::shell()?;
    // The tests replace the running binary's file, so its path is taken first.
    let xtask = std::env::current_exe()?;
    let stages = &arguments.stages;
    for stage in if stages.is_empty() { Stage::value_variants() } else { stages } {
        match stage {
            Stage::Lint => lint(&shell)?,
            Stage::Test => test(&shell, &xtask)?,
            Stage::Fuzz => fuzz(&shell, &xtask)?,
        }
    }
    Ok(())
}

fn lint(shell: &Shell) -> Result<()> {
    // The fuzz targets only call the properties, and linting them would compile libFuzzer again.
    cmd!(shell, "cargo fmt --check --manifest-path fuzz/Cargo.toml").run()?;
    for manifest in ["Cargo.toml", "xtask/peers/Cargo.toml"] {
        cmd!(shell, "cargo fmt --all --check --manifest-path {manifest}").run()?;
        cmd!(shell, "cargo clippy --locked --workspace --all-targets --manifest-path {manifest} -- -D warnings").run()?;
    }
    // As users build it, without the features that the tests turn on.
    cmd!(shell, "cargo clippy --locked --package firenet -- -D warnings").run()?;
    cmd!(shell, "cargo doc --locked --workspace --no-deps --document-private-items")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    let packages = PUBLISHED.into_iter().flat_map(|name| ["--package", name]);
    cmd!(shell, "cargo package --locked --allow-dirty --quiet {packages...}").run()?;
    Ok(())
}

fn test(shell: &Shell, xtask: &Path) -> Result<()> {
    cmd!(shell, "{xtask} judge").run()?;
    cmd!(shell, "{xtask} package firenet ceoi2002").run()?;
    cmd!(shell, "cargo test --locked -- --include-ignored")
        .env("FIRENET_TEST_ALL_LANGUAGES", "1")
        .run()?;
    Ok(())
}

/// The build takes far longer than so few cases, so only the crates that `fuzz/Cargo.toml` names
/// are optimised.
fn fuzz(shell: &Shell, xtask: &Path) -> Result<()> {
    cmd!(shell, "{xtask} fuzz --runs 5000 --no-sanitizer")
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .env("CARGO_PROFILE_RELEASE_LTO", "off")
        .env("RUSTFLAGS", "-C debuginfo=0")
        .env("CXXFLAGS", "-g0")
        .run()?;
    Ok(())
}
