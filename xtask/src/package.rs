//! `cargo xtask package`.

use anyhow::{Context, Result};
use clap::Args;
use firenet_parser::Format;
use xshell::cmd;

use crate::project;

#[derive(Args)]
pub struct Arguments {
    /// Only these [default: every format that has a statement]
    #[arg(value_name = "FORMAT")]
    formats: Vec<String>,
}

pub fn run(Arguments { formats }: &Arguments) -> Result<bool> {
    let shell = project::shell()?;
    cmd!(shell, "verifyproblem --version")
        .read()
        .context("`verifyproblem` is needed; `pipx install problemtools` installs it")?;
    let (firenet, scratch) = (project::quickly_built_binary()?, shell.create_temp_dir()?);
    let all = Format::ALL.iter().filter(|&format| format != Format::GRID).map(|it| it.name.into());
    let mut failed = Vec::new();
    for name in if formats.is_empty() { all.collect() } else { formats.clone() } {
        let folder = scratch.path().join(name.to_lowercase());
        cmd!(shell, "{firenet} package --format {name} {folder}").run()?;
        let verify = cmd!(shell, "verifyproblem {folder} -p config data validators submissions");
        failed.extend(verify.run().is_err().then_some(name));
    }
    if !failed.is_empty() {
        eprintln!("verifyproblem rejects the package for {}", failed.join(", "));
    }
    Ok(failed.is_empty())
}
