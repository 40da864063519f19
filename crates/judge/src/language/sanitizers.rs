//! AddressSanitizer, UndefinedBehaviorSanitizer and the C++ library's assertions: building with
//! them, and reading their reports.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::definition::{Checked, Trace};
use super::finding::{Array, Fault, NotChecked, Reach};
use super::remarks::Place;
use super::runner::CommandLine;
use super::source::{Sources, pattern};
use super::workshop::{COMPILE_TIME, Workshop};
use crate::process::Ending;
use crate::{Cancel, Error};

const FLAGS: &[&str] = &[
    "-O0",
    // Some versions of `addr2line` name the wrong file under DWARF 5.
    "-gdwarf-4",
    "-g1",
    "-w",
    "-fsanitize=address,undefined",
    "-fno-sanitize=vptr",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    // Common variables are not guarded, but old code may define one in every file.
    "-fno-common",
    "-Wl,--allow-multiple-definition",
    // At a random address, older sanitizers sometimes cannot start on newer kernels.
    "-no-pie",
    // Checking the sanitizers' own libraries would take two thirds of the linker's time.
    "-Wl,--unresolved-symbols=ignore-in-shared-libs",
    // See `sanitizers.h`.
    "-Wl,--wrap=gets,--wrap=_ZSt17__istream_extractRSiPcl",
];

const OPTIONS: &str = "detect_leaks=0:detect_odr_violation=0:allocator_may_return_null=1:\
    handle_abort=1:handle_sigill=1:print_legend=0:print_summary=0:print_stacktrace=1:\
    max_malloc_fill_size=1048576:symbolize=0";

/// `compiler` gives the command for some flags and an output. The two builds are made at once.
pub fn build(
    workshop: &Workshop,
    compiler: &(dyn Fn(&[&str], &Path) -> Command + Sync),
    cancel: Cancel<'_>,
) -> Result<Checked, NotChecked> {
    let why = |error| match error {
        Error::Interrupted => NotChecked::Interrupted,
        _ => NotChecked::NotInstalled,
    };
    std::fs::write(workshop.path("sanitizers.h"), include_str!("sanitizers.h"))
        .map_err(|_| NotChecked::NotInstalled)?;
    let build = |name: &str, fill_flag: &[&str], fill_byte: u8| {
        let mut command = compiler(&[FLAGS, fill_flag].concat(), &workshop.path(name));
        command.arg("-include").arg(workshop.path("sanitizers.h"));
        if workshop.execute(command, COMPILE_TIME, cancel).map_err(why)?.ending != Ending::Exited(0)
        {
            return Err(NotChecked::NotInstalled);
        }
        let options = format!("{OPTIONS}:malloc_fill_byte={fill_byte}");
        let variables =
            ["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name, options.clone().into())).into();
        Ok(CommandLine { variables, ..CommandLine::of(workshop.path(name)) })
    };
    let (zeroed, patterned) = std::thread::scope(|scope| {
        let zeroed = scope.spawn(|| build("zeroed", &["-ftrivial-auto-var-init=zero"], 0));
        let patterned = build("patterned", &["-ftrivial-auto-var-init=pattern"], 0xfe);
        (zeroed.join().unwrap_or(Err(NotChecked::NotInstalled)), patterned)
    });
    let (zeroed, patterned) = match zeroed {
        Err(NotChecked::NotInstalled) => (build("unfilled", &[], 0)?, None),
        zeroed => (zeroed?, Some(patterned?)),
    };
    let probe = zeroed.command(|command| _ = command.arg("probe"));
    match workshop.execute(probe, Duration::from_secs(5), cancel).map(|done| done.ending) {
        Ok(Ending::Exited(42)) => Ok(Checked { zeroed, patterned, locate }),
        Err(Error::Interrupted) => Err(NotChecked::Interrupted),
        _ => Err(NotChecked::CannotStart),
    }
}

/// The sanitizers could do this, but in ten times as long, and only by executing the input again.
fn locate(workshop: &Workshop, build: &CommandLine, addresses: &[String]) -> Option<Place> {
    let mut command = Command::new("addr2line");
    command.arg("-ie").arg(&build.executable).args(addresses);
    let lines = workshop.execute(command, Duration::from_secs(5), &|| false).ok()?.stdout;
    let frame = pattern!(r"(?m)^(?<file>.+):(?<line>\d+)");
    workshop.sources.first_place(frame.captures_iter(&String::from_utf8_lossy(&lines)))
}

pub fn read_report(stderr: &str, sources: &Sources) -> Option<Trace> {
    let start = pattern!(r"(?m)^.*(:\d+:\d+: runtime error: |==ERROR: AddressSanitizer)");
    let (before, report) = stderr.split_at(start.find(stderr)?.start());
    // Later stacks are of where the memory came from.
    let stack = report.split("\n\n").next()?;
    let own_frames = pattern!(r"/(?:zeroed|patterned|unfilled)\+(0x\w+)").captures_iter(stack);
    let mut addresses: Vec<_> = own_frames.map(|found| found[1].to_owned()).collect();
    // The depth of a recursion makes no difference to the line.
    addresses.dedup();
    addresses.truncate(32);
    let mut place = None;
    let undefined =
        pattern!(r"^(?<file>.+?):(?<line>\d+):(?<column>\d+): runtime error: (?<what>.*)");
    let fault = match undefined.captures(report) {
        Some(found) => {
            place = sources.place(&found["file"], &found["line"]);
            let name = || {
                indexed_at(
                    &sources.copied_line(&found["file"], &found["line"])?,
                    found["column"].parse().ok()?,
                )
            };
            let fault = undefined_behaviour(&found["what"], name());
            Some(fault)
        }
        None => bad_address(report, before),
    };
    let is_stack_overflow = stack.contains("AddressSanitizer: stack-overflow");
    Some(Trace { fault, is_stack_overflow, place, addresses, ..Trace::default() })
}

fn undefined_behaviour(what: &str, name: Option<String>) -> Fault {
    if let Some(found) =
        pattern!(r"^index (-?\d+) out of bounds for type '[^\[]*\[(\d*)").captures(what)
    {
        let reach = found[1].parse().map_or(Reach::Unknown, Reach::Index);
        return Fault::OutOfBounds(reach, Array { name, size: found[2].parse().ok() });
    }
    match what {
        _ if what.contains("without returning a value") => Fault::MissingReturn,
        _ if what.contains("null pointer") => Fault::NullPointer,
        "division by zero" => Fault::DivisionByZero,
        _ => match pattern!(r"^signed integer overflow: (.*) cannot be").captures(what) {
            Some(found) => Fault::Overflow(found[1].to_owned()),
            // An address would differ from one execution to the next.
            None => Fault::Other(pattern!(r" 0x\w+").replace_all(what, "").into()),
        },
    }
}

/// Reads a report of AddressSanitizer's, and the assertion `before` it if there was one.
fn bad_address(report: &str, before: &str) -> Option<Fault> {
    let kind = &pattern!(r"AddressSanitizer: ([\w-]+)").captures(report)?[1];
    let unnamed = |reach| Fault::OutOfBounds(reach, Array::default());
    Some(match kind {
        "ABRT" => {
            let assertion = pattern!(r"/c\+\+/.*Assertion '(.*)' failed").captures(before)?;
            match &assertion[1] {
                failed if failed.contains("empty()") => unnamed(Reach::Empty),
                failed if failed.contains("size()") || failed.contains("_Nm") => {
                    unnamed(Reach::Unknown)
                }
                failed => Fault::Other(format!("the library's assertion `{failed}` fails")),
            }
        }
        "stack-overflow" | "ILL" => return None,
        "FPE" => Fault::DivisionByZero,
        "SEGV" if report.contains("points to the zero page") => Fault::NullPointer,
        "SEGV" | "BUS" | "unknown-crash" => Fault::InvalidAccess,
        "attempting" | "alloc-dealloc-mismatch" | "new-delete-type-mismatch" => Fault::BadFree,
        _ if kind.contains("use-after") => Fault::Dangling,
        _ if kind.ends_with("flow") => overflow(report).unwrap_or(unnamed(Reach::Unknown)),
        _ => Fault::Other(kind.replace('-', " ")),
    })
}

/// The report names the first bad byte, and the variables or the allocation on either side of it.
fn overflow(report: &str) -> Option<Fault> {
    let access = pattern!(r"(READ|WRITE) of size (\d+) at 0x(\w+)").captures(report)?;
    let (is_write, length) = (&access[1] == "WRITE", access[2].parse::<u64>().ok()?);
    let number = |text: &str, radix| u64::from_str_radix(text, radix).ok();
    let mut bad = number(&access[3], 16)?;
    let global = pattern!(r"global variable '([^']*)' defined in .* \(0x(\w+)\) of size (\d+)");
    let heap = pattern!(r"(\d+)-byte region \[0x(\w+),");
    let local = pattern!(r"\[(\d+), (\d+)\) '([^']*)'");
    // Each with its name, where it starts, and its size.
    let mut objects = Vec::new();
    for found in global.captures_iter(report) {
        objects.push((found[1].to_owned(), number(&found[2], 16)?, number(&found[3], 10)?));
    }
    if let Some(found) = heap.captures(report) {
        objects.push((String::new(), number(&found[2], 16)?, number(&found[1], 10)?));
    }
    if let Some(offset) = pattern!(r"at offset (\d+) in frame").captures(report) {
        bad = number(&offset[1], 10)?;
        for found in local.captures_iter(report) {
            let (start, end) = (number(&found[1], 10)?, number(&found[2], 10)?);
            objects.push((found[3].to_owned(), start, end.checked_sub(start)?));
        }
    }
    let gap = |start: u64, size: u64| {
        if bad < start { start - bad } else { bad.saturating_sub(start + size) }
    };
    // Between two objects, it more likely left the first, unless it is right before the second.
    let unlikeliness = |&(_, start, size): &(String, u64, u64)| match gap(start, size) {
        bytes if bad >= start => 2 * bytes,
        bytes => {
            if bytes <= length {
                1
            } else {
                u64::MAX
            }
        }
    };
    let (name, start, size) = objects.into_iter().min_by_key(unlikeliness)?;
    // A library call is reported with its whole length, and so not with how far it went.
    let is_exact = pattern!(r"#0 0x\w+ .*/(zeroed|patterned|unfilled)\+").is_match(report);
    let reach = match gap(start, size) {
        bytes if bad < start => Reach::Before { bytes, is_write },
        bytes if is_exact => Reach::Past { bytes: bytes + length, is_write, is_exact },
        bytes => {
            Reach::Past { bytes: length.saturating_sub(size).max(bytes + 1), is_write, is_exact }
        }
    };
    let name = Some(name).filter(|name| pattern!(r"^[\w:]+$").is_match(name));
    Some(Fault::OutOfBounds(reach, Array { name, size: Some(size) }))
}

/// The name before the brackets that a column, counted from 1, opens or closes.
fn indexed_at(line: &[u8], column: usize) -> Option<String> {
    let mut before = match line.get(column.checked_sub(1)?)? {
        b'[' => &line[..column - 1],
        b']' => &line[..column],
        _ => return None,
    };
    let mut depth = 0;
    while let [rest @ .., last] = before
        && (depth > 0 || b"] \t".contains(last))
    {
        depth += i32::from(*last == b']') - i32::from(*last == b'[');
        before = rest;
    }
    Some(pattern!(r"\w+$").find(&String::from_utf8_lossy(before))?.as_str().to_owned())
}
