//! `firenet show`.
//!
//! Plain output is a file in the input's format, with `O` for blockhouses and everything else on
//! `//` lines, so that `check` reads it back.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use firenet_parser::{Framing, Writer};
use firenet_solver::{Solver, ways};

use crate::input::Input;
use crate::options::FormatArgument;
use crate::output::{Output, ReportKind};
use crate::render::panel::{Panel, Way};
use crate::render::picture::{self, MAX_SIDE};
use crate::render::style::is_coloured;
use crate::render::svg;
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
    /// Draw each largest placement once, in a fixed order, and say whether there are more
    #[arg(long)]
    all: bool,
    /// With --all, the most placements to draw of one board
    #[arg(long, value_name = "K", default_value = "20", requires = "all")]
    limit: NonZeroUsize,
    /// Also draw the cover, which shows why no more fit
    #[arg(long)]
    proof: bool,
    /// Write an SVG picture to this file instead; - is standard output
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

const SVG: ReportKind = ReportKind { name: "SVG picture", extension: Some("svg"), start: "<svg " };

/// The most drawings in one SVG picture.
const MAX_PANELS: usize = 30;

/// A longer draft goes to a temporary file.
const DRAFT_IN_MEMORY: usize = 1 << 22;

pub fn run(arguments: &Arguments) -> Outcome {
    let mut input = Input::open(&arguments.file, arguments.format.format)?;
    let is_counted = matches!(arguments.format.format.framing, Framing::Counted(_));
    match &arguments.svg {
        Some(path) => write_svg(arguments, &mut input, path),
        None if is_coloured() => print_coloured(arguments, &mut input),
        None if arguments.all && is_counted => print_counted_file_of_ways(arguments, &mut input),
        None => print_file(arguments, &mut input),
    }
}

/// Solves each board that was asked for, and hands its drawings over, with the number of boards.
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
            let panel = Panel { number, solution: Solver::new().solve(&board), board, way: None };
            let boards = input.reader.declared_boards().filter(|_| wanted.is_none()).unwrap_or(1);
            if arguments.all {
                each_way(&panel, arguments.limit.get(), |panel| take(panel, boards))?;
            } else {
                take(panel, boards)?;
            }
            if wanted.is_some() {
                return Ok(());
            }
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

fn each_way(panel: &Panel, limit: usize, mut take: impl FnMut(Panel) -> Outcome) -> Outcome {
    let placements = ways::placements(&panel.board);
    let mut placements = placements.with_context(|| format!("board {}", panel.number))?.peekable();
    for number in 1..=limit {
        let Some(placement) = placements.next() else { break };
        let has_next = placements.peek().is_some();
        let way = Way { number, has_next, is_last_drawn: number == limit || !has_next };
        let mut panel = Panel { way: Some(way), ..panel.clone() };
        panel.solution.placement = placement;
        take(panel)?;
    }
    Ok(())
}

fn write_svg(arguments: &Arguments, input: &mut Input, path: &Path) -> Outcome {
    let output = Output::report(path, SVG, std::slice::from_ref(&arguments.file))?;
    let mut panels = Vec::new();
    each_panel(arguments, input, |panel, _| {
        if panels.len() == MAX_PANELS {
            let or_fewer = if arguments.all { ", or lower `--limit`" } else { "" };
            refuse!(
                "a picture holds at most {MAX_PANELS} drawings; \
                 choose one board with `--board K`{or_fewer}"
            );
        }
        panels.push(panel);
        Ok(())
    })?;
    output.write(|out| svg::draw(out, &panels, arguments.proof))
}

fn print_coloured(arguments: &Arguments, input: &mut Input) -> Outcome {
    let format = arguments.format.format;
    each_panel(arguments, input, |panel, _| {
        let (caption, picture) = (panel.caption(), panel.picture(format, ""));
        let remarks = panel.remarks(format, arguments.proof, "");
        Ok(writeln!(anstream::stdout(), "board {caption}\n{picture}{remarks}")?)
    })
}

fn print_file(arguments: &Arguments, input: &mut Input) -> Outcome {
    let (is_prompt, mut file) = (input.may_block(), None);
    let outcome = each_panel(arguments, input, |panel, boards| {
        let file = match &mut file {
            Some(file) => file,
            None => file.insert(Writer::new(stdout(), arguments.format.format, boards)?),
        };
        add_to_file(arguments, file, &panel)?;
        Ok(if is_prompt { file.sink_mut().flush() } else { Ok(()) }?)
    });
    if let Some(file) = file {
        file.finish()?.flush()?;
    }
    outcome
}

/// The first line counts the drawings, so they wait in a draft until their number is known.
fn print_counted_file_of_ways(arguments: &Arguments, input: &mut Input) -> Outcome {
    let (format, mut drawings) = (arguments.format.format, 0);
    let mut draft = Writer::new(tempfile::spooled_tempfile(DRAFT_IN_MEMORY), format, usize::MAX)?;
    let outcome = each_panel(arguments, input, |panel, _| {
        add_to_file(arguments, &mut draft, &panel)?;
        drawings += 1;
        Ok(())
    });
    if drawings > 0 {
        let mut draft = BufReader::new(draft.finish()?);
        draft.rewind()?;
        draft.skip_until(b'\n')?;
        let mut file = Writer::new(stdout(), format, drawings)?;
        io::copy(&mut draft, file.sink_mut())?;
        file.finish()?.flush()?;
    }
    outcome
}

fn add_to_file(arguments: &Arguments, file: &mut Writer<impl Write>, panel: &Panel) -> Outcome {
    let format = arguments.format.format;
    if format.framing == Framing::Single && !panel.is_first_of_board() {
        write!(file.sink_mut(), "{}", panel.picture(format, "// "))?;
    } else {
        file.board(&panel.board, &panel.solution.placement)?;
    }
    let remarks = panel.remarks(format, arguments.proof, "// ");
    Ok(write!(file.sink_mut(), "// board {}\n{remarks}", panel.caption())?)
}

fn stdout() -> impl Write {
    BufWriter::new(anstream::stdout())
}
