//! `firenet compare`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use firenet_board::Board;
use firenet_parser::Format;
use firenet_problem::answers::write_proved_answer;
use firenet_problem::compare::compare;
use firenet_problem::user_tests::decode_output;

use crate::input::{DrawnBoard, Input, is_standard_stream};
use crate::options::FormatArgument;
use crate::render::comparison;
use crate::stop::{Stop, print_result, refuse};

#[derive(Args)]
pub struct Arguments {
    /// The boards; - is standard input
    input: PathBuf,
    /// The answers to check; - is standard input
    #[arg(default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    format: FormatArgument,
}

/// The boards are held all at once, in this much memory. That is room for two of the largest
/// boards, or for two million tiny ones.
const MOST_BOARD_BYTES: usize = 160 << 20;

/// Saved as UTF-16 with CRLF, an output is at most this many times as long.
const MOST_GROWTH_BY_SAVING: usize = 4;

/// An output that is this much longer than even that is not read to its end.
const SPARE_OUTPUT: usize = 16 << 20;

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let Arguments { input, output, .. } = arguments;
    let format = arguments.format.format;
    if is_standard_stream(input) && is_standard_stream(output) {
        refuse!("INPUT and OUTPUT cannot both be standard input");
    }
    // The output is the thing examined, so a malformed input is a job that cannot be done.
    let boards = read_boards(input, format).map_err(|stop| match stop {
        Stop::Status(_) => Stop::NOT_DONE,
        other => other,
    })?;
    let mut expected = Vec::new();
    for (board, number) in boards.iter().zip(1..) {
        write_proved_answer(&mut expected, format, number, board)?;
    }
    let actual = read_output(output, MOST_GROWTH_BY_SAVING * expected.len() + SPARE_OUTPUT)?;
    let mismatch = compare(format, &boards, &expected, &decode_output(&actual));
    print_result(&comparison::report(boards.len(), mismatch.as_ref()))?;
    if mismatch.is_some() { Err(Stop::WRONG) } else { Ok(()) }
}

fn read_boards(path: &Path, format: &'static Format) -> Result<Vec<Board>, Stop> {
    let mut input = Input::open(path, format)?;
    let mut boards = Vec::new();
    let mut bytes = 0;
    while let Some(more) = input.boards()? {
        for DrawnBoard { board, .. } in more {
            bytes += bytes_held_by(&board);
            boards.push(board);
        }
        if bytes > MOST_BOARD_BYTES {
            refuse!(
                "the boards of {} take more than {} MiB; compare with `firenet solve` and `diff`",
                input.name,
                MOST_BOARD_BYTES >> 20
            );
        }
    }
    Ok(boards)
}

/// About: a board has two bits for each cell, and each row is rounded up to whole words.
fn bytes_held_by(board: &Board) -> usize {
    const OVERHEAD: usize = 64;
    OVERHEAD + 2 * board.rows() * size_of_val(board.open_bits(0))
}

fn read_output(path: &Path, most_bytes: usize) -> Result<Vec<u8>, Stop> {
    let cannot_read = || format!("cannot read {}", path.display());
    let source: Box<dyn Read> = if is_standard_stream(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(cannot_read)?)
    };
    let mut bytes = Vec::new();
    source.take(most_bytes as u64 + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    if bytes.len() > most_bytes {
        print_result(&comparison::too_long(SPARE_OUTPUT >> 20))?;
        return Err(Stop::WRONG);
    }
    Ok(bytes)
}
