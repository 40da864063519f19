//! `firenet validate`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use firenet_parser::{Format, ReadError};
use firenet_problem::error::TestsError;

use crate::input::{Input, is_standard_stream, or_standard_input};
use crate::options::FormatArgument;
use crate::render::message::{self, ERROR};
use crate::render::style::{BAD, GOOD};
use crate::render::text::{counted, one_line};
use crate::stop::{Stop, print_result};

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

/// How many breaches of one kind are shown. A file saved with CRLF has one on every line.
const SHOWN_OF_A_KIND: u64 = 3;

/// The exit statuses of an ICPC input validator.
const KATTIS_VALID: u8 = 42;
const KATTIS_INVALID: u8 = 43;

/// What was found in one file.
#[derive(Default)]
struct Validated {
    name: String,
    boards: usize,
    /// How many breaches there are of each kind.
    breaches: BTreeMap<&'static str, u64>,
}

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    let mut were_all_read = true;
    let mut paths = Vec::new();
    for path in or_standard_input(&arguments.files) {
        match files_at(path) {
            Ok(files) => paths.extend(files),
            Err(error) => {
                message::error(&error.to_string());
                were_all_read = false;
            }
        }
    }
    let mut are_all_valid = true;
    for path in paths {
        match validate(&path, arguments.format.format) {
            Ok(validated) => {
                are_all_valid &= validated.breaches.is_empty();
                print_result(&validated.summary())?;
            }
            Err(stop) => {
                stop.report();
                were_all_read = false;
            }
        }
    }
    if !were_all_read {
        Err(Stop::NOT_DONE)
    } else if arguments.kattis {
        Err(Stop::Status(if are_all_valid { KATTIS_VALID } else { KATTIS_INVALID }))
    } else if are_all_valid {
        Ok(())
    } else {
        Err(Stop::WRONG)
    }
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>, TestsError> {
    let is_folder = path.is_dir() && !is_standard_stream(path);
    if is_folder { firenet_problem::test_files::input_files(path) } else { Ok(vec![path.into()]) }
}

/// Shows a file's breaches as they are found.
fn validate(path: &Path, format: &'static Format) -> Result<Validated, Stop> {
    let mut input = Input::open(path, format)?;
    input.reader = input.reader.strict();
    let mut validated = Validated { name: input.name.clone(), ..Validated::default() };
    let ending = loop {
        match input.reader.read_some() {
            Ok(Some(chunks)) => validated.boards += chunks.len(),
            Ok(None) => break input.reader.finish(),
            Err(error) => break Err(error),
        }
        validated.take_breaches(&mut input);
    };
    validated.take_breaches(&mut input);
    if let Err(error) = ending {
        let ReadError::Malformed(fault) = &error else { return Err(input.report(error)) };
        validated.breaches.insert(fault.code, 1);
        input.report(error);
    }
    Ok(validated)
}

impl Validated {
    fn take_breaches(&mut self, input: &mut Input) {
        for breach in input.reader.take_notes() {
            let count = self.breaches.entry(breach.code).or_insert(0);
            if *count < SHOWN_OF_A_KIND {
                message::diagnostic(ERROR, &self.name, &breach, None);
            }
            *count += breach.occurrences;
        }
    }

    fn summary(&self) -> String {
        let name = one_line(&self.name);
        if self.breaches.is_empty() {
            return format!("{name}: {GOOD}valid{GOOD:#}, {}\n", counted(self.boards, "board"));
        }
        let kinds: Vec<_> =
            self.breaches.iter().map(|(kind, count)| format!("{kind} ({count})")).collect();
        format!("{name}: {BAD}invalid{BAD:#}: {}\n", kinds.join(", "))
    }
}
