//! `cargo xtask ci`.

use anyhow::Result;
use xshell::cmd;

use crate::project;

const MANIFESTS: [&str; 3] = ["Cargo.toml", "fuzz/Cargo.toml", "xtask/peers/Cargo.toml"];

const PUBLISHED: [&str; 5] =
    ["firenet-board", "firenet-parser", "firenet-solver", "firenet-judge", "firenet"];

pub fn run() -> Result<()> {
    let shell = project::shell()?;
    // The tests replace the running binary's file, so its path is taken first.
    let xtask = std::env::current_exe()?;
    for manifest in MANIFESTS {
        cmd!(shell, "cargo fmt --all --check --manifest-path {manifest}").run()?;
        cmd!(shell, "cargo clippy --locked --workspace --all-targets --manifest-path {manifest} -- -D warnings").run()?;
    }
    // As users build it, without the features that the tests turn on.
    cmd!(shell, "cargo clippy --locked --package firenet -- -D warnings").run()?;
    cmd!(shell, "cargo doc --locked --workspace --no-deps --document-private-items")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    cmd!(shell, "cargo test").env("FIRENET_TEST_ALL_LANGUAGES", "1").run()?;
    let packages = PUBLISHED.into_iter().flat_map(|name| ["--package", name]);
    cmd!(shell, "cargo package --locked --allow-dirty --quiet {packages...}").run()?;
    cmd!(shell, "{xtask} fuzz --runs 5000 --no-sanitizer").run()?;
    cmd!(shell, "{xtask} judge").run()?;
    Ok(())
}
