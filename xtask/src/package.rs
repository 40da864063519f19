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
    /// Only this version of the package format [default: both]
    #[arg(long, value_name = "VERSION", value_parser = SPECS)]
    spec: Option<String>,
}

const SPECS: [&str; 2] = ["legacy", "2025-09"];

/// What the manual tells a setter to add to `problem.yaml`.
const LICENCE: &str = "license: cc by-sa\nrights_owner: Your Name\n";

/// Gives whether every package is accepted with no warning: version `legacy` by `verifyproblem`,
/// and the current one by `bt`.
pub fn run(Arguments { formats, spec }: &Arguments) -> Result<bool> {
    let shell = project::shell()?;
    let specs = spec.as_deref().map_or(SPECS.into(), |spec| vec![spec]);
    if specs.contains(&"legacy") {
        let advice = "`verifyproblem` is needed; `pipx install problemtools` installs it";
        cmd!(shell, "verifyproblem --version").read().context(advice)?;
    }
    if specs.contains(&"2025-09") {
        let advice = "`bt` and `pypy3` are needed: `pipx install bapctools`, `apt install pypy3`";
        cmd!(shell, "bt run --help").read().context(advice)?;
        cmd!(shell, "pypy3 --version").read().context(advice)?;
    }
    let firenet = project::quickly_built_binary()?;
    let scratch = shell.create_temp_dir()?;
    let names = if formats.is_empty() { formats_with_a_statement() } else { formats.clone() };

    let mut rejected = Vec::new();
    for name in names {
        for &spec in &specs {
            let folder = scratch.path().join(spec).join(name.to_lowercase());
            cmd!(shell, "{firenet} package --format {name} --spec {spec} {folder}").run()?;
            let settings = folder.join("problem.yaml");
            shell.write_file(&settings, shell.read_file(&settings)? + LICENCE)?;
            let _inside = shell.push_dir(&folder);
            let checks = if spec == "legacy" {
                vec![cmd!(
                    shell,
                    "verifyproblem {folder} --werror -p config data validators submissions"
                )]
            } else {
                vec![
                    cmd!(shell, "bt validate --input --answer --no-bar"),
                    cmd!(shell, "bt run --no-generate --no-bar"),
                ]
            };
            if checks.iter().any(|check| check.run().is_err()) {
                rejected.push(format!("{name} as {spec}"));
            }
        }
    }
    if !rejected.is_empty() {
        eprintln!("the tools reject the package for {}", rejected.join(", "));
    }
    Ok(rejected.is_empty())
}

fn formats_with_a_statement() -> Vec<String> {
    let formats = Format::ALL.iter().filter(|&format| format != Format::GRID);
    formats.map(|format| format.name.to_owned()).collect()
}
