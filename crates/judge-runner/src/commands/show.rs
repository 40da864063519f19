//! `firenet show`.
//!
//! Plain output is a file in the input's format, with `O` for blockhouses and everything else on
//! `//` lines, so that `check` reads it back.

use std::io::{BufWriter, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use firenet_board::Board;
use firenet_parser::{Framing, Writer};
use firenet_solver::{Solver, ways};

use crate::input::{DrawnBoard, Input};
use crate::options::FormatArgument;
use crate::output::Output;
use crate::render::panel::{Panel, Way};
use crate::render::picture::{self, MAX_SIDE};
use crate::render::style::is_coloured;
use crate::render::svg;
use crate::render::text::counted;
use crate::stop::{Stop, refuse};
use crate::writer::write_one;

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

/// The most drawings in one SVG picture.
const MOST_PANELS: usize = 30;

/// Up to this many placements of a board, listing them is a quick way to count them.
const QUICKLY_LISTED: usize = 1000;

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let mut input = Input::open(&arguments.file, arguments.format.format)?;
    let is_counted = matches!(arguments.format.format.framing, Framing::Counted(_));
    match &arguments.svg {
        Some(path) => write_svg(arguments, &mut input, path),
        None if is_coloured() => print_coloured(arguments, &mut input),
        None if arguments.all && is_counted => print_counted_file_of_ways(arguments, &mut input),
        None => print_file(arguments, &mut input),
    }
}

/// Solves each board that was asked for, and hands its drawings to `take`.
fn each_panel(
    arguments: &Arguments,
    input: &mut Input,
    mut take: impl FnMut(Panel) -> Result<(), Stop>,
) -> Result<(), Stop> {
    each_board(arguments, input, |panel, _| each_drawing(arguments, panel, &mut take))
}

/// `take` also gets the number of boards to be shown in all, if the format begins with that.
fn each_board(
    arguments: &Arguments,
    input: &mut Input,
    mut take: impl FnMut(Panel, usize) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let wanted = arguments.board.map(NonZeroU64::get);
    let mut number = 0;
    while let Some(boards) = input.boards()? {
        for DrawnBoard { board, .. } in boards {
            number += 1;
            if wanted.is_some_and(|wanted| wanted != number) {
                continue;
            }
            let declared = input.reader.declared_boards().unwrap_or(1);
            let boards_shown = if wanted.is_some() { 1 } else { declared };
            take(solved(board, number)?, boards_shown)?;
            if wanted.is_some() {
                return Ok(());
            }
        }
    }
    if wanted.is_some() || number == 0 {
        let has = counted(number as usize, "board");
        refuse!("there is no board {}: {} has {has}", wanted.unwrap_or(1), input.name);
    }
    Ok(())
}

fn solved(board: Board, number: u64) -> Result<Panel, Stop> {
    if !picture::is_drawable(&board) {
        refuse!(
            "board {number} is {} × {}, too large to draw (the most is {MAX_SIDE} a side); \
             `firenet solve --json` prints its placement and its cover",
            board.rows(),
            board.cols()
        );
    }
    let solution = Solver::new().solve(&board);
    Ok(Panel { number, board, solution, way: None })
}

fn each_drawing(
    arguments: &Arguments,
    panel: Panel,
    mut take: impl FnMut(Panel) -> Result<(), Stop>,
) -> Result<(), Stop> {
    if !arguments.all {
        return take(panel);
    }
    let limit = arguments.limit.get();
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

fn write_svg(arguments: &Arguments, input: &mut Input, path: &Path) -> Result<(), Stop> {
    let output = Output::report(path, svg::SVG, std::slice::from_ref(&arguments.file))?;
    let mut panels = Vec::new();
    each_panel(arguments, input, |panel| {
        if panels.len() == MOST_PANELS {
            let or_fewer = if arguments.all { ", or lower `--limit`" } else { "" };
            refuse!(
                "a picture holds at most {MOST_PANELS} drawings; \
                 choose one board with `--board K`{or_fewer}"
            );
        }
        panels.push(panel);
        Ok(())
    })?;
    write_one(&output, |out| svg::draw(out, &panels, arguments.proof))
}

fn print_coloured(arguments: &Arguments, input: &mut Input) -> Result<(), Stop> {
    let format = arguments.format.format;
    each_panel(arguments, input, |panel| {
        let caption = panel.caption();
        let picture = panel.picture(format, "");
        let remarks = panel.remarks(format, arguments.proof, "");
        Ok(writeln!(anstream::stdout(), "board {caption}\n{picture}{remarks}")?)
    })
}

fn print_file(arguments: &Arguments, input: &mut Input) -> Result<(), Stop> {
    let format = arguments.format.format;
    let is_interactive = input.may_block();
    // The file cannot begin until the input has said how many boards it has.
    let mut file = None;
    // Where a file holds one board, its further drawings can only be comments.
    let as_boards = if format.framing == Framing::Single { 1 } else { usize::MAX };
    let outcome = each_board(arguments, input, |panel, boards_shown| {
        let file = match &mut file {
            Some(file) => file,
            None => file.insert(Writer::new(stdout(), format, boards_shown)?),
        };
        each_drawing(arguments, panel, |panel| add_to_file(arguments, file, &panel, as_boards))?;
        if is_interactive {
            file.sink_mut().flush()?;
        }
        Ok(())
    });
    if let Some(file) = file {
        file.finish()?.flush()?;
    }
    outcome
}

/// The first line counts the drawings, so every board is read and its placements are counted first.
fn print_counted_file_of_ways(arguments: &Arguments, input: &mut Input) -> Result<(), Stop> {
    let mut boards = Vec::new();
    let mut total: usize = 0;
    let outcome = each_board(arguments, input, |panel, _| {
        let counted = drawings_counted(&panel, arguments.limit.get())?;
        total = total.saturating_add(counted);
        boards.push((panel, counted));
        Ok(())
    });
    if total > 0 {
        let mut file = Writer::new(stdout(), arguments.format.format, total)?;
        for (panel, counted) in boards {
            each_drawing(arguments, panel, |it| add_to_file(arguments, &mut file, &it, counted))?;
        }
        file.finish()?.flush()?;
    }
    outcome
}

/// How many drawings a board gets or, if it is too large to count on, the fewest that it may get.
fn drawings_counted(panel: &Panel, limit: usize) -> Result<usize, Stop> {
    let placements =
        ways::placements(&panel.board).with_context(|| format!("board {}", panel.number))?;
    let listed = placements.take(limit.min(QUICKLY_LISTED)).count();
    if listed < QUICKLY_LISTED {
        return Ok(listed);
    }
    Ok(match ways::count(&panel.board) {
        Ok(all) => usize::try_from(all).map_or(limit, |all| all.min(limit)),
        Err(_) => listed,
    })
}

/// Only the first `as_boards` drawings of a board are boards of the file. The rest are comments.
fn add_to_file(
    arguments: &Arguments,
    file: &mut Writer<impl Write>,
    panel: &Panel,
    as_boards: usize,
) -> Result<(), Stop> {
    let format = arguments.format.format;
    if panel.drawing() > as_boards {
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
