//! Reading the reports of AddressSanitizer, UndefinedBehaviorSanitizer and the C++ library.

use firenet_program::hazard::{Array, HazardKind, Reach};
use firenet_text::regex;
use regex_lite::Captures;

use super::source::SYNTAX;
use crate::crash_report::{Neighbour, Trace};
use crate::source::{Code, Sources, TokenKind};

/// The most frames of a stack whose lines are looked up.
const MOST_FRAMES: usize = 32;

pub fn read(stderr: &str, sources: &Sources) -> Option<Trace> {
    let start = regex!(r"(?m)^.*(:\d+:\d+: runtime error: |==ERROR: AddressSanitizer)");
    let (before, report) = stderr.split_at(start.find(stderr)?.start());
    // Any later stack shows where the memory came from.
    let stack = report.split("\n\n").next()?;
    let mut trace = Trace {
        is_stack_overflow: stack.contains("AddressSanitizer: stack-overflow"),
        addresses: own_addresses(stack),
        ..Trace::default()
    };
    let undefined =
        regex!(r"^(?<file>.+?):(?<line>\d+):(?<column>\d+): runtime error: (?<what>.*)");
    if let Some(found) = undefined.captures(report) {
        let line = sources.copied_line(&found["file"], &found["line"]).unwrap_or_default();
        let array = found["column"].parse().ok().and_then(|column| indexed_at(&line, column));
        trace.place = sources.place(&found["file"], &found["line"]);
        trace.hazard = Some(undefined_behaviour(&found["what"], array));
    } else {
        trace.hazard = bad_address(report, before);
        trace.neighbours = neighbours(report);
    }
    Some(trace)
}

/// The addresses of the frames that are in a checking build, rather than in a library.
fn own_addresses(stack: &str) -> Vec<String> {
    let frames = regex!(r"/(?:zeroed|patterned|unfilled)\+(?<address>0x\w+)").captures_iter(stack);
    let mut addresses: Vec<_> = frames.map(|found| found["address"].to_owned()).collect();
    // The depth of a recursion makes no difference to the line.
    addresses.dedup();
    addresses.truncate(MOST_FRAMES);
    addresses
}

/// Reads a message of UndefinedBehaviorSanitizer's. `name` is the array at its place, if any is.
fn undefined_behaviour(what: &str, name: Option<String>) -> HazardKind {
    let bad_index = regex!(r"^index (?<index>-?\d+) out of bounds for type '[^\[]*\[(?<size>\d*)");
    let signed_overflow = regex!(r"^signed integer overflow: (?<sum>.*) cannot be");
    if let Some(found) = bad_index.captures(what) {
        let reach = found["index"].parse().map_or(Reach::Unknown, Reach::Index);
        HazardKind::OutOfBounds(reach, Array { name, size: found["size"].parse().ok() })
    } else if what.contains("without returning a value") {
        HazardKind::MissingReturn
    } else if what.contains("null pointer") {
        HazardKind::NullPointer
    } else if what == "division by zero" {
        HazardKind::DivisionByZero
    } else if let Some(found) = signed_overflow.captures(what) {
        HazardKind::Overflow(found["sum"].to_owned())
    } else {
        // An address would differ from one execution to the next.
        HazardKind::Other(regex!(r" 0x\w+").replace_all(what, "").into())
    }
}

/// Reads a report of AddressSanitizer's, and the assertion `before` it if there was one.
fn bad_address(report: &str, before: &str) -> Option<HazardKind> {
    let kind = &regex!(r"AddressSanitizer: (?<kind>[\w-]+)").captures(report)?["kind"];
    Some(match kind {
        "ABRT" => failed_assertion(before)?,
        "stack-overflow" | "ILL" => return None,
        "FPE" => HazardKind::DivisionByZero,
        "SEGV" if report.contains("points to the zero page") => HazardKind::NullPointer,
        "SEGV" | "BUS" | "unknown-crash" => HazardKind::InvalidAccess,
        "attempting" | "alloc-dealloc-mismatch" | "new-delete-type-mismatch" => HazardKind::BadFree,
        _ if kind.contains("use-after") => HazardKind::Dangling,
        _ if kind.ends_with("flow") => {
            out_of_unknown(Reach::Outside { is_write: report.contains("\nWRITE of size") })
        }
        _ => HazardKind::Other(kind.replace('-', " ")),
    })
}

/// Only the C++ library's assertions count. The program's own are well defined.
fn failed_assertion(stderr: &str) -> Option<HazardKind> {
    let found = regex!(r"/c\+\+/.*Assertion '(?<condition>.*)' failed").captures(stderr)?;
    let condition = &found["condition"];
    // `_Nm` is the size of a `std::array`.
    Some(if condition.contains("empty()") {
        out_of_unknown(Reach::Empty)
    } else if condition.contains("size()") || condition.contains("_Nm") {
        out_of_unknown(Reach::Unknown)
    } else {
        HazardKind::LibraryAssertion(condition.to_owned())
    })
}

/// An access outside an array of which nothing is known.
fn out_of_unknown(reach: Reach) -> HazardKind {
    HazardKind::OutOfBounds(reach, Array::default())
}

/// The variables that a report names beside a bad address.
fn neighbours(report: &str) -> Vec<Neighbour> {
    let global = regex!(concat!(
        r"bytes (?:(?<past>after|to the right of)|before|to the left of) ",
        r"global variable '(?<name>[\w:]+)'.* of size (?<size>\d+)",
    ));
    let local = regex!(
        r"\[(?<start>\d+), (?<end>\d+)\) '(?<name>\w+)'.* <== .* (?:(?<past>over)|under)flows"
    );
    let neighbour = |found: Captures<'_>| {
        let number = |group| found.name(group)?.as_str().parse::<u64>().ok();
        let size = number("size").or_else(|| number("end")?.checked_sub(number("start")?));
        let array = Array { name: Some(found["name"].to_owned()), size };
        Neighbour { array, is_passed: found.name("past").is_some() }
    };
    global.captures_iter(report).chain(local.captures_iter(report)).map(neighbour).collect()
}

/// The array that is indexed at a column, counted from 1. GCC points at a bracket, and Clang at
/// the array's name.
fn indexed_at(line: &str, column: usize) -> Option<String> {
    let tokens = Code::new(line, &SYNTAX).tokens;
    let index = tokens.iter().position(|token| token.start + 1 == column)?;
    let before = match tokens[index].text {
        "[" => &tokens[..index],
        "]" => &tokens[..=index],
        _ if tokens.get(index + 1)?.text == "[" => &tokens[..=index],
        _ => return None,
    };
    // The name is the last token before all the pairs of brackets.
    let mut depth = 0;
    for token in before.iter().rev() {
        match token.text {
            "]" => depth += 1,
            "[" if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            name => return (token.kind == TokenKind::Word).then(|| name.to_owned()),
        }
    }
    None
}
