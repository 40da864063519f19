//! `cargo xtask bench`. The method is described in `docs/performance.md`.

mod chart;
mod cliffs;
mod commands;
mod measure;
mod peers;
mod scale;
mod sections;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::project;
use measure::Bench;

#[derive(Args)]
pub struct Arguments {
    /// Only these sections [default: all]
    sections: Vec<Section>,
    /// A Python that has igraph and scipy
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// The seed of the boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The seconds after which a peer is stopped
    #[arg(long, value_name = "SECONDS", default_value_t = 5)]
    cap: u64,
    /// An earlier firenet, to time side by side
    #[arg(long, value_name = "BINARY")]
    baseline: Option<PathBuf>,
    /// Put the tables and the chart into docs/performance.md
    #[arg(long)]
    docs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Section {
    /// Small boards, against reading the file
    Reading,
    /// Larger boards, against matching libraries
    Peers,
    /// The slowest known kinds of board
    Cliffs,
    /// Boards up to the largest
    Scale,
    /// The other commands
    Commands,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let bench = Bench::new(arguments.seed, arguments.baseline.clone())?;
    let peers = || peers::Peers::new(&arguments.python, arguments.cap);
    let docs = project::root().join("docs");
    for &section in <Section as clap::ValueEnum>::value_variants() {
        if !arguments.sections.is_empty() && !arguments.sections.contains(&section) {
            continue;
        }
        let table = match section {
            Section::Reading => sections::reading(&bench)?,
            Section::Scale => scale::table(&bench)?,
            Section::Cliffs => cliffs::table(&bench, &peers()?)?,
            Section::Commands => commands::table(&bench)?,
            Section::Peers => {
                let (table, ratios) = sections::peers(&bench, &peers()?)?;
                let folder = if arguments.docs { &docs } else { &project::root().join("target") };
                project::shell()?
                    .write_file(folder.join("performance.svg"), chart::draw(&ratios))?;
                table
            }
        };
        println!("\n{table}");
        if arguments.docs {
            let (path, marker) = (docs.join("performance.md"), format!("<!-- {section:?} -->\n"));
            let page = std::fs::read_to_string(&path)?;
            let parts = page
                .split_once(&marker)
                .and_then(|(before, rest)| Some((before, rest.split_once(&marker)?.1)));
            let (before, after) =
                parts.with_context(|| format!("the page lacks a pair of {marker}"))?;
            std::fs::write(&path, format!("{before}{marker}\n{table}\n{marker}{after}"))?;
        }
    }
    Ok(true)
}
