//! `firenet compare`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use firenet_board::Board;
use firenet_judge::{compare, decode_output, write_proved_answer};
use firenet_parser::Format;

use crate::input::Input;
use crate::options::FormatArgument;
use crate::render::comparison;
use crate::stop::{Outcome, Stop, print_finding, refuse};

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

/// The boards are held all at once, in this much memory: two of the largest, or two million tiny.
const MOST_BOARD_BYTES: usize = 160 << 20;

/// How much longer than the right output, saved as UTF-16 with CRLF, another may be.
const SPARE_OUTPUT: usize = 16 << 20;

pub fn run(Arguments { input, output, format: FormatArgument { format } }: &Arguments) -> Outcome {
    if [input, output] == [Path::new("-"); 2] {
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
    let actual = read_output(output, 4 * expected.len() + SPARE_OUTPUT)?;
    let mismatch = compare(format, &boards, &expected, &decode_output(&actual));
    print_finding(&comparison::report(boards.len(), mismatch.as_ref()))?;
    if mismatch.is_some() { Err(Stop::WRONG) } else { Ok(()) }
}

fn read_boards(path: &Path, format: &'static Format) -> Outcome<Vec<Board>> {
    let (mut input, mut boards, mut bytes) = (Input::open(path, format)?, Vec::new(), 0);
    while let Some(more) = input.boards()? {
        for (board, _) in more {
            bytes += 64 + 2 * board.rows() * size_of_val(board.open_bits(0));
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

fn read_output(path: &Path, most_bytes: usize) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut read =
        |source: &mut dyn Read| source.take(most_bytes as u64 + 1).read_to_end(&mut bytes);
    let length = match path.to_str() {
        Some("-") => read(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| read(&mut file)),
    };
    if length.with_context(|| format!("cannot read {}", path.display()))? > most_bytes {
        print_finding(&comparison::too_long(SPARE_OUTPUT >> 20))?;
        return Err(Stop::WRONG);
    }
    Ok(bytes)
}
