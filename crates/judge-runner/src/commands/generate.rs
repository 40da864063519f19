//! `firenet gen`.

use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell, MAX_SIDE};
use firenet_judge::write_proved_answer;
use firenet_parser::{Format, Framing, Reader, Writer};

use crate::options::FormatArgument;
use crate::output::{Output, write_new_files};
use crate::render::message;
use crate::render::text::counted;
use crate::stop::{Outcome, refuse};

#[derive(Args)]
pub struct Arguments {
    /// Which boards
    #[arg(value_parser = kind_parser())]
    kind: Kind,
    #[command(flatten)]
    format: FormatArgument,
    /// The side, or ROWSxCOLUMNS; it may pass the format's limit [default: that limit]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Vary the sides, from this up to --size
    #[arg(long, value_name = "N", value_parser = side)]
    min_size: Option<usize>,
    /// The share of walls, for random [default: 25] and blocks [default: 20]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    walls: Option<f64>,
    /// The share of other cells that are pits [default: 15 for random if the format has pits, else 0]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    pits: Option<f64>,
    /// How many boards [default: 1, or all for exhaustive]
    #[arg(long, value_name = "K")]
    count: Option<NonZeroUsize>,
    /// The same seed gives the same bytes on every platform
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Write 1.in, 2.in and so on in this folder, with as many boards each as the format allows
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Write the proved answers too, as 1.ans, 2.ans and so on
    #[arg(long, requires = "dir")]
    answers: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Suite,
    Exhaustive,
    Shape(Shape),
}

const MAX_FILES: usize = 100_000;

pub fn run(arguments: &Arguments) -> Outcome {
    match arguments.kind {
        Kind::Suite => write_suite(arguments),
        Kind::Exhaustive => write_every_board(arguments, checked_size(arguments)?),
        Kind::Shape(shape) => write_shapes(arguments, shape, checked_size(arguments)?),
    }
}

fn checked_size(arguments: &Arguments) -> Outcome<(usize, usize)> {
    let format = arguments.format.format;
    let (rows, cols) = arguments.size.unwrap_or_else(|| {
        let side = match (arguments.kind, format.framing) {
            (Kind::Exhaustive, _) => 3 + usize::from(format.square),
            (_, Framing::BlankLines) => 10,
            _ => format.largest_side,
        };
        (side, side)
    });
    if format.square && rows != cols {
        refuse!(
            "the {} format has only square boards; `--format grid` has rectangles",
            format.name
        );
    }
    if arguments.min_size.is_some_and(|least| least > rows.min(cols)) {
        refuse!("--min-size is more than the side, {}; raise that with --size", rows.min(cols));
    }
    if !format.cells().contains(&Cell::Pit) && arguments.pits.is_some_and(|pits| pits > 0.0) {
        refuse!("the {} format has no pits; `--format grid` has", format.name);
    }
    Ok((rows, cols))
}

fn write_suite(arguments: &Arguments) -> Outcome {
    let Arguments { size, min_size, walls, pits, count, seed, .. } = *arguments;
    let Some(folder) = &arguments.dir else {
        refuse!("a suite is several files; name a folder for them with `--dir DIR`");
    };
    if size.is_some() || min_size.is_some() || walls.or(pits).is_some() || count.is_some() {
        message::warning("suite makes no use of --size, --min-size, --walls, --pits and --count");
    }
    let files = firenet_judge::suite(arguments.format.format, seed);
    write_new_files(folder, &files)?;
    let inputs = counted(files.len() / 2, "input");
    message::note(&format!("wrote {inputs} with their answers to {}", folder.display()));
    Ok(())
}

fn write_every_board(arguments: &Arguments, (rows, cols): (usize, usize)) -> Outcome {
    if arguments.walls.or(arguments.pits).is_some() {
        message::warning("exhaustive makes no use of --walls and --pits");
    }
    let (format, least) = (arguments.format.format, arguments.min_size.unwrap_or(1));
    let widths = move |height: usize| if format.square { height..=height } else { least..=cols };
    let sizes = (least..=rows).flat_map(move |rows| widths(rows).map(move |cols| (rows, cols)));
    let of_size = |(rows, cols)| format.cells().len().checked_pow((rows * cols) as u32);
    let all = sizes.clone().try_fold(0_usize, |all, size| all.checked_add(of_size(size)?));
    let asked = arguments.count.map_or(usize::MAX, NonZeroUsize::get);
    let boards = sizes.flat_map(|(rows, cols)| every_board(rows, cols, format.cells()));
    write_files(arguments, all.unwrap_or(usize::MAX).min(asked), boards)
}

fn write_shapes(arguments: &Arguments, shape: Shape, (rows, cols): (usize, usize)) -> Outcome {
    if arguments.walls.is_some() && shape.default_walls().is_none() {
        message::warning(&format!("{} makes no use of --walls", shape.name()));
    }
    let format = arguments.format.format;
    let wants_pits = shape == Shape::Random && format.cells().contains(&Cell::Pit);
    let pits = arguments.pits.unwrap_or(if wants_pits { 15.0 } else { 0.0 });
    let mut random = Generator::new(arguments.seed);
    let boards = std::iter::from_fn(|| {
        let mut vary = |most| arguments.min_size.map_or(most, |least| random.between(least, most));
        let rows = vary(rows);
        let cols = if format.square { rows } else { vary(cols) };
        random.board(shape, rows, cols, Density { walls: arguments.walls, pits }).ok()
    });
    write_files(arguments, arguments.count.map_or(1, NonZeroUsize::get), boards)
}

fn write_files(
    arguments: &Arguments,
    count: usize,
    mut boards: impl Iterator<Item = Board>,
) -> Outcome {
    let format = arguments.format.format;
    let most = format.most_boards();
    let mut write = |output: &Output, count: usize| {
        output.write(|out| {
            let mut file = Writer::new(out, format, count)?;
            boards.by_ref().take(count).try_for_each(|board| file.board(&board, &[]))?;
            file.finish().map(drop)
        })
    };
    let Some(folder) = &arguments.dir else {
        if count > most {
            refuse!(
                "a {} file holds at most {}; lower --count, or write several files with `--dir DIR`",
                format.name,
                counted(most, "board")
            );
        }
        return write(&Output::Standard, count);
    };
    if count.div_ceil(most) > MAX_FILES || count == usize::MAX {
        refuse!("that is too many boards, or more than {MAX_FILES} files; lower --size or --count");
    }
    let mut files = Vec::new();
    for number in 1..=count.div_ceil(most) {
        let path = folder.join(format!("{number}.in"));
        let answers = arguments.answers.then(|| Output::new_file(&path.with_extension("ans")));
        files.push((Output::new_file(&path)?, answers.transpose()?, path));
    }
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot write {}", folder.display()))?;
    for (index, (input, answers, path)) in files.iter().enumerate() {
        write(input, most.min(count - index * most))?;
        if let Some(answers) = answers {
            answers.write(|out| write_answers(out, path, format))?;
        }
    }
    Ok(())
}

/// Reads the file back, so that neither its boards nor their answers are ever held all at once.
fn write_answers(out: &mut dyn Write, input: &Path, format: &'static Format) -> io::Result<()> {
    Reader::new(File::open(input)?, format).zip(1..).try_for_each(|(board, number)| {
        write_proved_answer(&mut *out, format, number, &board.map_err(io::Error::other)?)
    })
}

fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    let exhaustive = PossibleValue::new("exhaustive")
        .help("Every board up to --size [default: 4 if boards are square, else 3]");
    let shapes =
        Shape::ALL.iter().map(|shape| PossibleValue::new(shape.name()).help(shape.purpose()));
    let suite = PossibleValue::new("suite")
        .help("A few files with answers that catch every known mistake; needs --dir");
    PossibleValuesParser::new([suite, exhaustive].into_iter().chain(shapes)).map(|name| {
        let other = if name == "suite" { Kind::Suite } else { Kind::Exhaustive };
        Shape::ALL.iter().find(|shape| shape.name() == name).map_or(other, |&it| Kind::Shape(it))
    })
}

fn side(text: &str) -> Result<usize, String> {
    let side = text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    side.ok_or_else(|| format!("a side is a whole number from 1 to {MAX_SIDE}"))
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok((side(rows)?, side(cols)?))
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("expected a number from 0 to 100")
}
