//! `cargo xtask bench`. The method is described in `docs/performance.md`.

mod chart;
mod command_line;
mod measure;
mod peer;
mod sections;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use crate::project;
use measure::Bench;
use peer::Harness;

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

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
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
    /// The wait for a verdict on source
    Waiting,
    /// Grading a class again. The first grading of 440 submissions takes about 25 minutes
    Regrading,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let bench = Bench::new(arguments.seed, arguments.baseline.clone())?;
    for &section in Section::value_variants() {
        let is_wanted = arguments.sections.is_empty() || arguments.sections.contains(&section);
        if !is_wanted {
            continue;
        }
        let markdown = measure_section(section, &bench, arguments)?;
        println!("\n{markdown}");
        if arguments.docs {
            update_page(section, &markdown)?;
        }
    }
    Ok(())
}

/// Gives the section's results as Markdown. The section on peers also saves its chart.
fn measure_section(section: Section, bench: &Bench, arguments: &Arguments) -> Result<String> {
    let build_harness = || Harness::build(&arguments.python, Duration::from_secs(arguments.cap));
    Ok(match section {
        Section::Reading => sections::reading::measure(bench)?.to_string(),
        Section::Peers => {
            let results = sections::peers::measure(bench, &build_harness()?)?;
            let folder = if arguments.docs { "docs" } else { "target" };
            let path = project::root().join(folder).join("performance.svg");
            project::shell()?.write_file(path, chart::draw(&results.bars))?;
            results.to_string()
        }
        Section::Cliffs => sections::cliffs::measure(bench, &build_harness()?)?.to_string(),
        Section::Scale => sections::scale::measure(bench)?.to_string(),
        Section::Commands => sections::commands::measure(bench)?.to_string(),
        Section::Regrading => sections::regrading::measure(bench)?.to_string(),
        Section::Waiting => sections::waiting::measure(bench)?.to_string(),
    })
}

fn update_page(section: Section, markdown: &str) -> Result<()> {
    let path = project::root().join("docs/performance.md");
    let page = std::fs::read_to_string(&path)?;
    std::fs::write(&path, replace_section(&page, section, markdown)?)?;
    Ok(())
}

/// On the page, a section's results stand between two comments such as `<!-- Scale -->`.
fn replace_section(page: &str, section: Section, markdown: &str) -> Result<String> {
    let marker = format!("<!-- {section:?} -->\n");
    let complaint = || format!("the page lacks a pair of {marker}");
    let (before, rest) = page.split_once(&marker).with_context(complaint)?;
    let (_old_results, after) = rest.split_once(&marker).with_context(complaint)?;
    Ok(format!("{before}{marker}\n{markdown}\n{marker}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_text_between_the_markers_is_replaced() {
        let page = "before\n<!-- Scale -->\n\nold\n\n<!-- Scale -->\nafter\n";
        let replaced = replace_section(page, Section::Scale, "new\n").unwrap();
        assert_eq!(replaced, page.replace("old", "new"));
        assert!(replace_section(page, Section::Peers, "new\n").is_err());
    }

    #[test]
    fn the_page_has_markers_for_every_section() {
        let page = include_str!("../../../docs/performance.md");
        for &section in Section::value_variants() {
            assert!(replace_section(page, section, "").is_ok(), "{section:?}");
        }
    }
}
