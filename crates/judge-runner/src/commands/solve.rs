//! `firenet solve`. Each read of the input completes some boards, and those are one job for
//! [`Solver::stream`], which answers jobs on several threads and prints them in order.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use firenet_board::SmallBoard;
use firenet_parser::Chunk;
use firenet_solver::Solver;

use crate::answering::{Answerer, Engine, Job, Piece, Wanted, boards_in};
use crate::input::{Input, or_standard_input};
use crate::options::{FormatArgument, cores, thread_count};
use crate::render::message;
use crate::render::progress::Spinner;
use crate::render::text::counted;
use crate::stop::Stop;

#[derive(Args)]
pub struct Arguments {
    /// Files of boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatArgument,
    /// How to solve
    #[arg(long, value_enum, default_value_t = Engine::Auto)]
    engine: Engine,
    /// Use at most this many threads; the output is the same for any number [default: the cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<NonZeroUsize>,
    /// Print a line of JSON a board, with a largest placement and the cover that proves it
    #[arg(long)]
    json: bool,
    /// Hold each answer's placement and cover against the independent checks before printing it
    #[arg(long)]
    verify: bool,
    /// Also count the largest placements, on boards whose shorter side is at most 16
    #[arg(long)]
    ways: bool,
}

/// A file of fewer bytes gets one thread. Counting the cores would add a tenth to its time.
const SHORT_FILE: u64 = 4096;

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let answered =
        or_standard_input(&arguments.files).try_for_each(|path| answer_file(arguments, path));
    if answered.is_ok() {
        return answered;
    }
    if let Some(word) = stray_word(&arguments.files) {
        message::warning(&format!(
            "if `{word}` was meant as a command, it must be one of those in `firenet --help`, and \
             come first"
        ));
    }
    if let Some(source) = arguments
        .files
        .iter()
        .find(|path| firenet_toolchains::kinds::is_source(path, &Default::default()))
    {
        let source = source.display();
        message::note(&format!(
            "if {source} is a solution, judge it with `firenet judge {source}`"
        ));
    }
    answered
}

/// The first file, if it is a bare word that names no file.
fn stray_word(files: &[PathBuf]) -> Option<&str> {
    let first = files.first().filter(|path| !path.exists())?;
    first.to_str().filter(|word| word.chars().all(char::is_alphabetic))
}

fn answer_file(arguments: &Arguments, path: &Path) -> Result<(), Stop> {
    let Arguments { engine, json, verify, ways, .. } = *arguments;
    let format = arguments.format.format;
    let mut input = Input::open(path, format)?;
    let file = input.name.clone();
    let names_the_file = arguments.files.len() > 1;
    let wanted = Wanted { format, engine, json, verify, ways, file: &file, names_the_file };
    let threads = match arguments.threads {
        Some(threads) => threads,
        None if input.is_shorter_than(SHORT_FILE) => NonZeroUsize::MIN,
        None => cores(),
    };
    // Someone may be waiting for each answer before sending the next board.
    let is_interactive = input.may_block() || io::stdout().is_terminal();

    let spinner = Spinner::new();
    let mut boards_read = 0;
    let mut fault = None;
    let jobs = std::iter::from_fn(|| {
        let chunks = match input.chunks(wanted.packing()) {
            Ok(chunks) => chunks?,
            Err(error) => {
                fault = Some(error);
                return None;
            }
        };
        if !is_interactive {
            spinner.say(|| format!("{} read", counted(boards_read as usize, "board")));
        }
        let first_number = boards_read + 1;
        boards_read += chunks.iter().map(boards_in).sum::<u64>();
        let cells = chunks.iter().map(cells_to_match).sum();
        Some((Job { first_number, chunks }, cells))
    });
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let print = |pieces: Vec<Piece<'_>>| -> Result<(), Stop> {
        for piece in pieces {
            match piece {
                Piece::Text(text) => out.write_all(&text)?,
                Piece::Json(line) => line.write(&mut out)?,
                Piece::Error(error) => return Err(error.into()),
            }
        }
        if is_interactive {
            out.flush()?;
        }
        Ok(())
    };
    let answer = |solver: Solver<'_>, job| Answerer::new(wanted, solver).answer(job);
    let printed = Solver::new().threads(threads).stream(jobs, answer, print);

    drop(spinner);
    // The answers before an error are still due.
    out.flush()?;
    printed?;
    match fault {
        Some(fault) => Err(input.report(fault)),
        None => input.finish(),
    }
}

/// How much work a chunk is. A tiny board is only looked up, and a small one is taken to have a
/// quarter of the cells that it could.
fn cells_to_match(chunk: &Chunk) -> usize {
    match chunk {
        Chunk::Tiny(_) => 0,
        Chunk::Small(boards) => boards.len() * SmallBoard::SIDE * SmallBoard::SIDE / 4,
        Chunk::Board(board, _) => board.rows() * board.cols(),
    }
}
