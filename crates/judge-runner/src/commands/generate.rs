//! `firenet gen`.

use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use firenet_board::generate::{Density, Generator, Shape, every_board};
use firenet_board::{Board, Cell, MAX_SIDE};
use firenet_parser::{Format, Framing, Reader, Writer};
use firenet_problem::answers::write_proved_answer;
use firenet_problem::size::Size;
use firenet_sandbox::interrupt::Interrupt;

use crate::options::FormatArgument;
use crate::output::Output;
use crate::render::message;
use crate::render::text::counted;
use crate::stop::{Stop, refuse};
use crate::writer::{FileWriter, write_files, write_one};

#[derive(Args)]
pub struct Arguments {
    /// Which boards
    #[arg(value_parser = kind_parser())]
    kind: Kind,
    #[command(flatten)]
    format: FormatArgument,
    /// The side, or ROWSxCOLUMNS; it may exceed the format's limit [default: that limit]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Size>,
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

const MOST_FILES: usize = 100_000;

/// The percentage of pits on a random board, in a format that has them.
const USUAL_PITS: f64 = 15.0;

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    match arguments.kind {
        Kind::Suite => write_suite(arguments),
        Kind::Exhaustive => write_every_board(arguments, checked_size(arguments)?),
        Kind::Shape(shape) => write_shapes(arguments, shape, checked_size(arguments)?),
    }
}

fn default_side(kind: Kind, format: &Format) -> usize {
    match kind {
        Kind::Exhaustive if format.square => 4,
        Kind::Exhaustive => 3,
        // This format has no statement, and its limit is far too large for a default.
        _ if format.framing == Framing::BlankLines => 10,
        _ => format.largest_side,
    }
}

fn checked_size(arguments: &Arguments) -> Result<Size, Stop> {
    let format = arguments.format.format;
    let size = arguments.size.unwrap_or(Size::square(default_side(arguments.kind, format)));
    if format.square && !size.is_square() {
        refuse!(
            "the {} format has only square boards; `--format grid` has rectangles",
            format.name
        );
    }
    let side = size.shorter_side();
    if arguments.min_size.is_some_and(|least| least > side) {
        refuse!("--min-size is more than the side, {side}; raise that with --size");
    }
    if !format.cells().contains(&Cell::Pit) && arguments.pits.is_some_and(|pits| pits > 0.0) {
        refuse!("the {} format has no pits; `--format grid` has", format.name);
    }
    Ok(size)
}

fn write_suite(arguments: &Arguments) -> Result<(), Stop> {
    let Arguments { size, min_size, walls, pits, count, seed, .. } = *arguments;
    let Some(folder) = &arguments.dir else {
        refuse!("a suite is several files; name a folder for them with `--dir DIR`");
    };
    if size.is_some() || min_size.is_some() || walls.or(pits).is_some() || count.is_some() {
        message::warning("suite makes no use of --size, --min-size, --walls, --pits and --count");
    }
    let files = firenet_problem::suite::suite(arguments.format.format, seed);
    write_files(folder, &files, Output::new_file)?;
    let inputs = counted(files.len() / 2, "input");
    message::note(&format!("wrote {inputs} with their answers to {}", folder.display()));
    Ok(())
}

fn write_every_board(arguments: &Arguments, largest: Size) -> Result<(), Stop> {
    if arguments.walls.or(arguments.pits).is_some() {
        message::warning("exhaustive makes no use of --walls and --pits");
    }
    let format = arguments.format.format;
    let least = arguments.min_size.unwrap_or(1);
    let with_rows = |rows| {
        let widths = if format.square { rows..=rows } else { least..=largest.cols };
        widths.map(move |cols| Size { rows, cols })
    };
    let sizes = (least..=largest.rows).flat_map(with_rows);
    let all = number_of_boards(sizes.clone(), format).unwrap_or(usize::MAX);
    let asked = arguments.count.map_or(usize::MAX, NonZeroUsize::get);
    let boards = sizes.flat_map(|size| every_board(size.rows, size.cols, format.cells()));
    write_boards(arguments, all.min(asked), boards)
}

/// `None` if they are too many to count.
fn number_of_boards(sizes: impl Iterator<Item = Size>, format: &Format) -> Option<usize> {
    let mut all = 0_usize;
    for size in sizes {
        let of_size = format.cells().len().checked_pow(size.cells() as u32)?;
        all = all.checked_add(of_size)?;
    }
    Some(all)
}

fn write_shapes(arguments: &Arguments, shape: Shape, largest: Size) -> Result<(), Stop> {
    if arguments.walls.is_some() && shape.default_walls().is_none() {
        message::warning(&format!("{} makes no use of --walls", shape.name()));
    }
    let format = arguments.format.format;
    let wants_pits = shape == Shape::Random && format.cells().contains(&Cell::Pit);
    let pits = arguments.pits.unwrap_or(if wants_pits { USUAL_PITS } else { 0.0 });
    let density = Density { walls: arguments.walls, pits };
    let mut random = Generator::new(arguments.seed);
    let boards = std::iter::from_fn(|| {
        let mut side_up_to = |most| match arguments.min_size {
            Some(least) => random.between(least, most),
            None => most,
        };
        let rows = side_up_to(largest.rows);
        let cols = if format.square { rows } else { side_up_to(largest.cols) };
        random.board(shape, rows, cols, density).ok()
    });
    write_boards(arguments, arguments.count.map_or(1, NonZeroUsize::get), boards)
}

/// Writes the first `count` boards, to standard output or into the folder.
fn write_boards(
    arguments: &Arguments,
    count: usize,
    mut boards: impl Iterator<Item = Board>,
) -> Result<(), Stop> {
    let format = arguments.format.format;
    let most = format.most_boards();
    let Some(folder) = &arguments.dir else {
        if count > most {
            refuse!(
                "a {} file holds at most {}; lower --count, or write several files with `--dir DIR`",
                format.name,
                counted(most, "board")
            );
        }
        return write_one(&Output::Standard, |out| write_input(out, format, count, &mut boards));
    };
    let file_count = count.div_ceil(most);
    if file_count > MOST_FILES || count == usize::MAX {
        refuse!(
            "that is too many boards, or more than {MOST_FILES} files; lower --size or --count"
        );
    }
    let output = |index: usize, extension: &str| {
        Output::new_file(folder.join(format!("{}.{extension}", index + 1)))
    };
    let mut files = Vec::new();
    for index in 0..file_count {
        files.push((
            output(index, "in")?,
            arguments.answers.then(|| output(index, "ans")).transpose()?,
        ));
    }
    let interrupt = Interrupt::catch()?;
    let mut boards = boards.take_while(|_| !interrupt.has_come());
    let mut writer = FileWriter::default();
    writer.make_folder(folder)?;
    for (index, (input, answers)) in files.iter().enumerate() {
        let in_this_file = most.min(count - index * most);
        let drafted =
            writer.draft(input, |out| write_input(out, format, in_this_file, &mut boards));
        interrupt.check()?;
        drafted?;
        if let Some(answers) = answers {
            let input = writer.last_draft().expect("the input is a file").to_owned();
            writer.draft(answers, |out| write_answers(out, &input, format, &interrupt))?;
        }
    }
    interrupt.check()?;
    writer.finish()
}

fn write_input(
    out: &mut dyn Write,
    format: &'static Format,
    count: usize,
    boards: &mut impl Iterator<Item = Board>,
) -> io::Result<()> {
    let mut file = Writer::new(out, format, count)?;
    for board in boards.take(count) {
        file.board(&board, &[])?;
    }
    file.finish()?;
    Ok(())
}

/// Reads the file back, so that neither its boards nor their answers are ever held all at once.
fn write_answers(
    out: &mut dyn Write,
    input: &Path,
    format: &'static Format,
    interrupt: &Interrupt,
) -> io::Result<()> {
    let boards = Reader::new(File::open(input)?, format).take_while(|_| !interrupt.has_come());
    for (board, number) in boards.zip(1..) {
        let board = board.map_err(io::Error::other)?;
        write_proved_answer(&mut *out, format, number, &board)?;
    }
    Ok(())
}

fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    let exhaustive = PossibleValue::new("exhaustive")
        .help("Every board up to --size [default: 4 if boards are square, else 3]");
    let shapes =
        Shape::ALL.iter().map(|shape| PossibleValue::new(shape.name()).help(shape.purpose()));
    let suite = PossibleValue::new("suite")
        .help("A few files with answers that catch every known mistake; needs --dir");
    PossibleValuesParser::new([suite, exhaustive].into_iter().chain(shapes)).map(|name| {
        match Shape::ALL.iter().find(|shape| shape.name() == name) {
            Some(&shape) => Kind::Shape(shape),
            None if name == "suite" => Kind::Suite,
            None => Kind::Exhaustive,
        }
    })
}

fn side(text: &str) -> Result<usize, String> {
    let side = text.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    side.ok_or_else(|| format!("a side is a whole number from 1 to {MAX_SIDE}"))
}

fn size(text: &str) -> Result<Size, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok(Size { rows: side(rows)?, cols: side(cols)? })
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("expected a number from 0 to 100")
}
