//! Stores the case that a fuzzer's bytes stand for, and shrinks its boards while it still fails.

use std::error::Error;
use std::panic::{catch_unwind, set_hook};
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use firenet_judge::{Attempt, shrink};
use firenet_properties::{Case, Target, written};

/// A check may hang, so shrinking is simply abandoned after this long.
const PATIENCE: Duration = Duration::from_secs(10);

/// A longer input is not spelt out in the command that gives it to `firenet`.
const SHOWN_BYTES: usize = 2000;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, target, input, out] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("the arguments are a target, a fuzzer's input or a CASE.txt, and OUT".into());
    };
    let (target, bytes) = (Target::named(target), std::fs::read(input)?);
    let mut case = if input.ends_with(".txt") {
        String::from_utf8(bytes)?.parse()?
    } else {
        target.draw(&bytes)
    };
    // A check that crashes takes this process with it.
    std::fs::write(out, case.to_string())?;
    let (sender, failures) = mpsc::channel();
    let (start, deadline) = (case.clone(), Instant::now() + PATIENCE);
    set_hook(Box::new(|_| ()));
    std::thread::spawn(move || send_failures(target, start, &sender));
    let mut has_failed = false;
    while let Some(time_left) = deadline.checked_duration_since(Instant::now())
        && let Ok(failure) = failures.recv_timeout(time_left)
    {
        has_failed = true;
        if cells(&failure) <= cells(&case) {
            case = failure;
        }
    }
    std::fs::write(out, case.to_string())?;
    if !has_failed {
        println!("The case does not panic in this build.");
    }
    println!("{}", reproduction(&case, Path::new(out)));
    Ok(())
}

/// Sends the case if it fails, and then each one that fails while the judge's shrinker edits it.
fn send_failures(target: &Target, mut case: Case, failures: &Sender<Case>) {
    let fails = |case: &Case| {
        catch_unwind(|| (target.check)(case)).is_err() && failures.send(case.clone()).is_ok()
    };
    // Where there is an input, the boards are what it must give.
    if fails(&case) && !case.boards.is_empty() && case.text("input").is_empty() {
        shrink(case.format(), case.boards.clone(), None, &mut |boards| {
            case.boards = boards.to_vec();
            if fails(&case) { Attempt::Fails { suspect: None } } else { Attempt::Passes }
        });
    }
}

fn cells(case: &Case) -> usize {
    case.boards.iter().map(|board| board.rows() * board.cols()).sum()
}

/// A shell command that gives the case to `firenet`, or else where to find it.
fn reproduction(case: &Case, stored: &Path) -> String {
    let input = match case.text("input") {
        [] if !case.boards.is_empty() => written(case.format(), &case.boards),
        input => input.to_vec(),
    };
    if input.is_empty() || input.len() > SHOWN_BYTES {
        return format!("The case is in {}.", stored.display());
    }
    let mut command = String::from("printf -- '");
    for byte in input {
        match byte {
            b'\n' | b' '..=b'~' if !b"'\\%".contains(&byte) => command.push(byte.into()),
            _ => command += &format!("\\{byte:03o}"),
        }
    }
    let subcommand = String::from_utf8_lossy(case.text("command"));
    format!("{command}' | firenet {subcommand} --format {}", case.format().name)
}
