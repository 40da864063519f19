//! `firenet show`.
//!
//! Plain output is a file in the input's format, with `O` for blockhouses and everything else on
//! `//` lines, so that `check` reads it back.

use std::io::{BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use clap::Args;
use firenet_parser::{Format, Writer};
use firenet_solver::Solver;

use crate::input::Input;
use crate::options::FormatArgument;
use crate::output::{Output, ReportKind};
use crate::render::canvas::Canvas;
use crate::render::picture::{self, MAX_SIDE};
use crate::render::style::is_coloured;
use crate::render::svg::{self, Panel};
use crate::render::text::counted;
use crate::stop::{Outcome, refuse};

#[derive(Args)]
pub struct Arguments {
    /// A file of boards; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    format: FormatArgument,
    /// Draw only this board, counted from 1
    #[arg(long, value_name = "K")]
    board: Option<NonZeroU64>,
    /// Also draw the cover, which shows why no more fit
    #[arg(long)]
    proof: bool,
    /// Write an SVG picture to this file instead; - is standard output
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

const SVG: ReportKind = ReportKind { extension: "svg", start: "<svg " };

/// The most boards in one SVG picture.
const MAX_PANELS: usize = 30;

/// The most runs of a cover that are also listed in words.
const MAX_LISTED_RUNS: usize = 16;

pub fn run(arguments: &Arguments) -> Outcome {
    let mut input = Input::open(&arguments.file, arguments.format.format)?;
    match &arguments.svg {
        Some(path) => write_svg(arguments, &mut input, path),
        None => print_text(arguments, &mut input),
    }
}

/// Solves each board that was asked for, and hands it over with the number of boards to expect.
fn each_panel(
    arguments: &Arguments,
    input: &mut Input,
    mut take: impl FnMut(Panel, usize) -> Outcome,
) -> Outcome {
    let (wanted, mut number) = (arguments.board.map(NonZeroU64::get), 0);
    while let Some(boards) = input.boards()? {
        for (board, _) in boards {
            number += 1;
            if wanted.is_some_and(|wanted| wanted != number) {
                continue;
            }
            if !picture::is_drawable(&board) {
                refuse!(
                    "board {number} is {} × {}, too large to draw (the most is {MAX_SIDE} a side); \
                     `firenet solve --json` prints its placement and its cover",
                    board.rows(),
                    board.cols()
                );
            }
            let panel = Panel { number, solution: Solver::new().solve(&board), board };
            if wanted.is_some() {
                return take(panel, 1);
            }
            take(panel, input.reader.declared_boards().unwrap_or(1))?;
        }
    }
    if wanted.is_some() || number == 0 {
        refuse!(
            "there is no board {}: {} has {}",
            wanted.unwrap_or(1),
            input.name,
            counted(number as usize, "board")
        );
    }
    Ok(())
}

fn write_svg(arguments: &Arguments, input: &mut Input, path: &Path) -> Outcome {
    let output = Output::report(path, SVG, &[&arguments.file])?;
    let mut panels = Vec::new();
    each_panel(arguments, input, |panel, _| {
        if panels.len() == MAX_PANELS {
            refuse!("a picture holds at most {MAX_PANELS} boards; choose one with `--board K`");
        }
        panels.push(panel);
        Ok(())
    })?;
    output.write(|out| svg::draw(out, &panels, arguments.proof))
}

fn print_text(arguments: &Arguments, input: &mut Input) -> Outcome {
    let (format, is_prompt) = (arguments.format.format, input.may_block());
    let stdout = || BufWriter::new(anstream::stdout());
    if is_coloured() {
        return each_panel(arguments, input, |panel, _| {
            let picture = Canvas::new(&panel.board, format)
                .with_blockhouses(&panel.solution.placement)
                .lines("  ");
            let proof = if arguments.proof { proof(&panel, format, "") } else { String::new() };
            Ok(writeln!(anstream::stdout(), "{}\n{picture}{proof}", caption(&panel))?)
        });
    }
    let mut file = None;
    let outcome = each_panel(arguments, input, |panel, boards| {
        let file = match &mut file {
            Some(file) => file,
            None => file.insert(Writer::new(stdout(), format, boards)?),
        };
        file.board(&panel.board, &panel.solution.placement)?;
        writeln!(file.sink_mut(), "// {}", caption(&panel))?;
        if arguments.proof {
            write!(file.sink_mut(), "{}", proof(&panel, format, "// "))?;
        }
        Ok(if is_prompt { file.sink_mut().flush() } else { Ok(()) }?)
    });
    if let Some(file) = file {
        file.finish()?.flush()?;
    }
    outcome
}

fn caption(panel: &Panel) -> String {
    format!("board {}: {}", panel.number, counted(panel.solution.placement.len(), "blockhouse"))
}

fn proof(panel: &Panel, format: &Format, margin: &str) -> String {
    let cover = &panel.solution.cover;
    let mut text = format!("{margin}{}\n", picture::proof_sentence(cover.len()));
    text += &Canvas::new(&panel.board, format).with_cover(cover).lines(&format!("{margin}  "));
    if cover.len() <= MAX_LISTED_RUNS {
        text.extend(cover.iter().map(|run| format!("{margin}{run}\n")));
    }
    text
}
