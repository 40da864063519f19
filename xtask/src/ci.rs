//! `cargo xtask ci`.

use std::path::Path;

use anyhow::Result;
use clap::{Args, ValueEnum};
use xshell::{Shell, cmd};

use crate::project;

/// The ignored tests of these modules take minutes, since each sweeps several programs or compiles
/// all of C++'s headers.
const SLOWEST: [&str; 3] = ["cache::", "repair::", "sweeps::"];

#[derive(Args)]
pub struct Arguments {
    /// Only these [default: lint and test]
    stages: Vec<Stage>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Stage {
    /// Formatting, lints and documentation
    Lint,
    /// The fixtures, and the tests with every language
    Test,
    /// A short run of the fuzz targets from a fixed seed
    Fuzz,
    /// The lints of the playground's scripts, and its tests in Chromium and Firefox
    Playground,
    /// The slowest tests of repair, the cache and whole sweeps, and a problem package
    Slowest,
}

impl Arguments {
    fn asks_for(&self, stage: Stage) -> bool {
        let usual = [Stage::Lint, Stage::Test];
        if self.stages.is_empty() { usual.contains(&stage) } else { self.stages.contains(&stage) }
    }
}

/// Tests often wait, so the other stages run beside them to keep every core busy.
pub fn run(arguments: &Arguments) -> Result<()> {
    // The tests replace the running binary's file, and every stage needs it.
    let scratch = tempfile::tempdir()?;
    let xtask = scratch.path().join("xtask").with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::copy(std::env::current_exe()?, &xtask)?;
    let in_turn = |stages: &[Stage]| {
        let mut wanted = stages.iter().filter(|&&stage| arguments.asks_for(stage));
        wanted.try_for_each(|&stage| run_stage(stage, &xtask))
    };
    std::thread::scope(|scope| {
        let beside = scope.spawn(|| in_turn(&[Stage::Lint, Stage::Fuzz, Stage::Playground]));
        in_turn(&[Stage::Test, Stage::Slowest])?;
        beside.join().expect("no stage panics")
    })
}

fn run_stage(stage: Stage, xtask: &Path) -> Result<()> {
    let shell = project::shell()?;
    // A missing tool then fails a test, where it would otherwise be excused.
    shell.set_var("FIRENET_TEST_ALL_LANGUAGES", "1");
    match stage {
        Stage::Lint => lint(&shell),
        Stage::Test => test(&shell, xtask),
        Stage::Fuzz => fuzz(&shell, xtask),
        Stage::Playground => playground(&shell, xtask),
        Stage::Slowest => slowest(&shell, xtask),
    }
}

fn lint(shell: &Shell) -> Result<()> {
    for manifest in ["Cargo.toml", "xtask/peers/Cargo.toml", "crates/playground/Cargo.toml"] {
        cmd!(shell, "cargo fmt --all --check --manifest-path {manifest}").run()?;
        cmd!(shell, "cargo clippy --locked --workspace --all-targets --manifest-path {manifest} -- -D warnings").run()?;
    }
    cmd!(shell, "cargo fmt --check --manifest-path fuzz/Cargo.toml").run()?;
    // Nothing is linked, so naming any library spares the compiling of libFuzzer.
    cmd!(
        shell,
        "cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings"
    )
    .env("CUSTOM_LIBFUZZER_PATH", "fuzz/libnone.a")
    .run()?;
    // As users build them, without the features that the tests turn on.
    cmd!(shell, "cargo clippy --locked -p firenet-parser -p firenet-solver -- -D warnings")
        .run()?;
    cmd!(shell, "cargo doc --locked --workspace --no-deps --document-private-items")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    Ok(())
}

fn test(shell: &Shell, xtask: &Path) -> Result<()> {
    cmd!(shell, "{xtask} judge").run()?;
    cmd!(shell, "cargo test --locked").run()?;
    let skipped = SLOWEST.into_iter().flat_map(|module| ["--skip", module]);
    cmd!(shell, "cargo test --locked --tests -- --ignored {skipped...}").run()?;
    Ok(())
}

fn playground(shell: &Shell, xtask: &Path) -> Result<()> {
    for browser in ["chromium", "firefox"] {
        cmd!(shell, "{xtask} playground --check {browser}").run()?;
    }
    Ok(())
}

/// One module at a time, since the harness of the tests of executions takes only one filter.
fn slowest(shell: &Shell, xtask: &Path) -> Result<()> {
    for module in SLOWEST {
        cmd!(shell, "cargo test --locked --tests -- --ignored {module}").run()?;
    }
    cmd!(shell, "{xtask} package firenet --spec legacy").run()?;
    Ok(())
}

/// The build takes far longer than so few cases, so it is not optimised.
fn fuzz(shell: &Shell, xtask: &Path) -> Result<()> {
    cmd!(shell, "{xtask} fuzz --runs 1000 --no-sanitizer")
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
        .env("CARGO_PROFILE_RELEASE_LTO", "off")
        .env("RUSTFLAGS", "-C debuginfo=0")
        .env("CXXFLAGS", "-g0")
        .run()?;
    Ok(())
}
