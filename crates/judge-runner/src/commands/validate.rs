//! `firenet validate`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use firenet_parser::{Format, ReadError};

use crate::input::{Input, or_standard_input};
use crate::options::FormatArgument;
use crate::render::causes;
use crate::render::message::{self, ERROR};
use crate::render::style::{BAD, GOOD};
use crate::render::text::{counted, one_line};
use crate::stop::{Outcome, Stop, print_finding};

#[derive(Args)]
pub struct Arguments {
    /// Test files, or folders of them; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatArgument,
    /// Exit 42 if valid, as an ICPC input validator must, and 43 if not
    #[arg(long)]
    kattis: bool,
}

/// A file saved with CRLF has that breach on every line.
const SHOWN_OF_A_KIND: u64 = 3;

pub fn run(arguments: &Arguments) -> Outcome {
    let (mut all_valid, mut all_read) = (true, true);
    let mut paths = Vec::new();
    for path in or_standard_input(&arguments.files) {
        let is_folder = path.is_dir() && path != Path::new("-");
        match if is_folder { firenet_judge::input_files(path) } else { Ok(vec![path.into()]) } {
            Ok(files) => paths.extend(files),
            Err(error) => {
                message::error(&causes::error(&error));
                all_read = false;
            }
        }
    }
    for path in paths {
        match validate(&path, arguments.format.format) {
            Ok((is_valid, summary)) => {
                all_valid &= is_valid;
                print_finding(&format!("{summary}\n"))?;
            }
            Err(stop) => {
                stop.report();
                all_read = false;
            }
        }
    }
    match (all_read, all_valid, arguments.kattis) {
        (false, ..) => Err(Stop::NOT_DONE),
        (_, true, false) => Ok(()),
        (_, false, false) => Err(Stop::WRONG),
        (_, true, true) => Err(Stop::Status(42)),
        (_, false, true) => Err(Stop::Status(43)),
    }
}

/// Shows a file's breaches, and gives whether it is valid and a line that says so.
fn validate(path: &Path, format: &'static Format) -> Outcome<(bool, String)> {
    let mut input = Input::open(path, format)?;
    input.reader = input.reader.strict();
    let (mut kinds, mut boards) = (BTreeMap::new(), 0);
    let ending = loop {
        let step = match input.reader.read_some() {
            Ok(None) => input.reader.finish().map(|()| None),
            step => step,
        };
        for breach in input.reader.take_notes() {
            let count = kinds.entry(breach.code).or_insert(0);
            if *count < SHOWN_OF_A_KIND {
                message::diagnostic(ERROR, &input.name, &breach, None);
            }
            *count += breach.occurrences;
        }
        match step {
            Ok(Some(chunks)) => boards += chunks.len(),
            ended => break ended,
        }
    };
    if let Err(error) = ending {
        let ReadError::Malformed(fault) = &error else { return Err(input.report(error)) };
        kinds.insert(fault.code, 1);
        input.report(error);
    }
    let name = one_line(&input.name);
    if kinds.is_empty() {
        return Ok((true, format!("{name}: {GOOD}valid{GOOD:#}, {}", counted(boards, "board"))));
    }
    let kinds: Vec<_> = kinds.iter().map(|(kind, count)| format!("{kind} ({count})")).collect();
    Ok((false, format!("{name}: {BAD}invalid{BAD:#}: {}", kinds.join(", "))))
}
