//! `cargo xtask playground`.

mod server;

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use xshell::{Shell, cmd};

use crate::project;

const TARGET: &str = "wasm32-unknown-unknown";

#[derive(Args)]
pub struct Arguments {
    /// Only write the site, to this new or empty folder
    #[arg(long, value_name = "DIR", conflicts_with = "check")]
    out: Option<PathBuf>,
    /// Lint the scripts and test the page in a browser, which needs Node and npm
    #[arg(long, value_name = "BROWSER", value_parser = ["chromium", "firefox"])]
    #[arg(num_args = 0..=1, default_missing_value = "chromium")]
    check: Option<String>,
    /// Serve on this port of localhost
    #[arg(long, default_value_t = 8045, conflicts_with_all = ["out", "check"])]
    port: u16,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(out) = &arguments.out {
        let is_empty = out.read_dir().map_or(!out.exists(), |mut entries| entries.next().is_none());
        ensure!(is_empty, "{} is not an empty folder; remove it or name another", out.display());
    }
    let shell = project::shell()?;
    shell.change_dir("crates/playground");
    build(&shell)?;
    let site = shell.current_dir().join("site");
    if let Some(out) = &arguments.out {
        return copy_site(&shell, &site, &std::path::absolute(out)?);
    }
    // Port 0 is any that is free.
    let port = if arguments.check.is_some() { 0 } else { arguments.port };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot use port {port}; choose another with --port"))?;
    let address = format!("http://{}/", listener.local_addr()?);
    if let Some(browser) = &arguments.check {
        std::thread::spawn(move || server::serve(&listener, &site));
        return check(&shell, &address, browser);
    }
    println!("Open {address} in a browser. Ctrl-C stops the server.");
    server::serve(&listener, &site);
    Ok(())
}

/// Writes `site/wasm`, which git ignores.
fn build(shell: &Shell) -> Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {TARGET}").read()?;
    if !Path::new(&libraries).exists() {
        cmd!(shell, "rustup target add {TARGET}").run()?;
    }
    cmd!(shell, "cargo build --locked --release --target {TARGET} --target-dir target").run()?;
    let module = format!("target/{TARGET}/release/firenet_playground.wasm");
    cmd!(shell, "cargo run --locked --package bindgen --target-dir target -- {module}").run()?;
    Ok(())
}

fn copy_site(shell: &Shell, from: &Path, to: &Path) -> Result<()> {
    shell.create_dir(to)?;
    for path in shell.read_dir(from)? {
        if path.is_dir() {
            copy_site(shell, &path, &to.join(path.strip_prefix(from)?))?;
        } else if path.extension().is_some_and(|extension| extension != "ts") {
            shell.copy_file(&path, to)?;
        }
    }
    Ok(())
}

fn check(shell: &Shell, address: &str, browser: &str) -> Result<()> {
    cmd!(shell, "npm install --no-save --no-audit --no-fund").run()?;
    cmd!(shell, "npm test").env("PLAYGROUND", address).env("PLAYGROUND_BROWSER", browser).run()?;
    Ok(())
}
