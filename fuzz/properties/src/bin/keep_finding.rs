//! Stores the case that a fuzzer's bytes stand for, and shrinks its boards while it still fails.

use std::error::Error;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use firenet_board::Board;
use firenet_judge::shrink::{Finding, shrink};
use firenet_parser::Format;
use firenet_properties::{Case, Input, Target};

/// A check may hang, so shrinking is simply abandoned after this long.
const SHRINKING_TIME: Duration = Duration::from_secs(10);

/// A longer input is written to a file, and not spelt out in the command for `firenet`.
const MOST_SHOWN_BYTES: usize = 2000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [name, source, out] = arguments.as_slice() else {
        return Err("the arguments are a target, a fuzzer's input or a CASE.json, and OUT".into());
    };
    let target = Target::named(name).ok_or(format!("there is no target `{name}`"))?;
    let mut case = target.case_in(Path::new(source))?;
    // The case is stored before it is checked, as a check that crashes ends this process.
    let json = case.to_json();
    fs::write(out, &json)?;

    let copy = (target.from_json)(&json)?;
    match smallest_failure(copy) {
        Some(smallest) => {
            replace_boards(case.as_mut(), smallest);
            fs::write(out, case.to_json())?;
        }
        None => println!("The case does not panic in this build."),
    }
    if let Some(input) = case.input() {
        println!("{}", shell_command(&input, &Path::new(out).with_extension("in"))?);
    }
    Ok(())
}

/// The fewest cells on which the case was seen to fail in [`SHRINKING_TIME`], or `None` if it was
/// not seen to fail. The list is empty for a case whose boards cannot be shrunk.
fn smallest_failure(case: Box<dyn Case>) -> Option<Vec<Board>> {
    let deadline = Instant::now() + SHRINKING_TIME;
    // Each failing attempt panics, and the messages would bury the result.
    panic::set_hook(Box::new(|_| ()));
    let (sender, failures) = mpsc::channel();
    std::thread::spawn(move || send_failures(case, &sender));
    let mut smallest: Option<Vec<Board>> = None;
    while let Some(time_left) = deadline.checked_duration_since(Instant::now())
        && let Ok(boards) = failures.recv_timeout(time_left)
    {
        if smallest.as_ref().is_none_or(|smallest| cells(&boards) <= cells(smallest)) {
            smallest = Some(boards);
        }
    }
    smallest
}

/// Sends the case's boards if it fails, and then each edit of them by the judge's shrinker that
/// fails too.
fn send_failures(mut case: Box<dyn Case>, failures: &Sender<Vec<Board>>) {
    let format = case.input().map_or(Format::GRID, |input| input.format);
    let original = case.shrinkable_boards().cloned().unwrap_or_default();
    let mut attempt = |boards: &[Board]| {
        replace_boards(case.as_mut(), boards.to_vec());
        let checked = panic::catch_unwind(AssertUnwindSafe(|| case.check()));
        if checked.is_ok() {
            return Finding::Passes;
        }
        match failures.send(boards.to_vec()) {
            Ok(()) => Finding::Fails { suspect: None },
            Err(_) => Finding::Stop,
        }
    };
    let first_attempt = attempt(&original);
    if first_attempt != Finding::Passes && !original.is_empty() {
        shrink(format, original, None, &mut attempt);
    }
}

fn replace_boards(case: &mut dyn Case, boards: Vec<Board>) {
    if let Some(own) = case.shrinkable_boards() {
        *own = boards;
    }
}

fn cells(boards: &[Board]) -> usize {
    boards.iter().map(|board| board.rows() * board.cols()).sum()
}

/// A command that gives the input to `firenet`. A long input is first written to `file`.
fn shell_command(input: &Input, file: &Path) -> std::io::Result<String> {
    let firenet = format!("firenet {} --format {}", input.command.name(), input.format.name);
    if input.bytes.len() > MOST_SHOWN_BYTES {
        fs::write(file, &input.bytes)?;
        return Ok(format!("{firenet} {}", file.display()));
    }
    let text: String = input.bytes.iter().map(|&byte| for_printf(byte)).collect();
    Ok(format!("printf -- '{text}' | {firenet}"))
}

/// A byte as it is written in the format of `printf`, between single quotes.
fn for_printf(byte: u8) -> String {
    let is_printable = matches!(byte, b'\n' | b' '..=b'~');
    let is_special = matches!(byte, b'\'' | b'\\' | b'%');
    if is_printable && !is_special { char::from(byte).into() } else { format!("\\{byte:03o}") }
}
