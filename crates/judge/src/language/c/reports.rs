//! Reading the reports of AddressSanitizer, UndefinedBehaviorSanitizer and the C++ library.

use super::source::SYNTAX;
use crate::language::checking::{Array, HazardKind, Reach, Trace};
use crate::language::pattern::pattern;
use crate::language::source::{Code, Kind, Sources};

pub fn read(stderr: &str, sources: &Sources) -> Option<Trace> {
    let start = pattern!(r"(?m)^.*(:\d+:\d+: runtime error: |==ERROR: AddressSanitizer)");
    let (before, report) = stderr.split_at(start.find(stderr)?.start());
    // Later stacks are of where the memory came from.
    let stack = report.split("\n\n").next()?;
    let own_frames = pattern!(r"/(?:zeroed|patterned|unfilled)\+(0x\w+)").captures_iter(stack);
    let mut addresses: Vec<_> = own_frames.map(|found| found[1].to_owned()).collect();
    // The depth of a recursion makes no difference to the line.
    addresses.dedup();
    addresses.truncate(32);
    let is_stack_overflow = stack.contains("AddressSanitizer: stack-overflow");
    let mut trace = Trace { is_stack_overflow, addresses, ..Trace::default() };
    let undefined =
        pattern!(r"^(?<file>.+?):(?<line>\d+):(?<column>\d+): runtime error: (?<what>.*)");
    if let Some(found) = undefined.captures(report) {
        let line = sources.copied_line(&found["file"], &found["line"]).unwrap_or_default();
        let array = found["column"].parse().ok().and_then(|column| indexed_at(&line, column));
        trace.place = sources.place(&found["file"], &found["line"]);
        trace.hazard = Some(undefined_behaviour(&found["what"], array));
    } else {
        trace.hazard = bad_address(report, before);
    }
    Some(trace)
}

fn undefined_behaviour(what: &str, name: Option<String>) -> HazardKind {
    if let Some(found) =
        pattern!(r"^index (-?\d+) out of bounds for type '[^\[]*\[(\d*)").captures(what)
    {
        let reach = found[1].parse().map_or(Reach::Unknown, Reach::Index);
        return HazardKind::OutOfBounds(reach, Array { name, size: found[2].parse().ok() });
    }
    match what {
        _ if what.contains("without returning a value") => HazardKind::MissingReturn,
        _ if what.contains("null pointer") => HazardKind::NullPointer,
        "division by zero" => HazardKind::DivisionByZero,
        _ => match pattern!(r"^signed integer overflow: (.*) cannot be").captures(what) {
            Some(found) => HazardKind::Overflow(found[1].to_owned()),
            // An address would differ from one execution to the next.
            None => HazardKind::Other(pattern!(r" 0x\w+").replace_all(what, "").into()),
        },
    }
}

/// Reads a report of AddressSanitizer's, and the assertion `before` it if there was one.
fn bad_address(report: &str, before: &str) -> Option<HazardKind> {
    let kind = &pattern!(r"AddressSanitizer: ([\w-]+)").captures(report)?[1];
    let unnamed = |reach| HazardKind::OutOfBounds(reach, Array::default());
    Some(match kind {
        "ABRT" => {
            let assertion = pattern!(r"/c\+\+/.*Assertion '(.*)' failed").captures(before)?;
            match &assertion[1] {
                failed if failed.contains("empty()") => unnamed(Reach::Empty),
                failed if failed.contains("size()") || failed.contains("_Nm") => {
                    unnamed(Reach::Unknown)
                }
                failed => HazardKind::LibraryAssertion(failed.to_owned()),
            }
        }
        "stack-overflow" | "ILL" => return None,
        "FPE" => HazardKind::DivisionByZero,
        "SEGV" if report.contains("points to the zero page") => HazardKind::NullPointer,
        "SEGV" | "BUS" | "unknown-crash" => HazardKind::InvalidAccess,
        "attempting" | "alloc-dealloc-mismatch" | "new-delete-type-mismatch" => HazardKind::BadFree,
        _ if kind.contains("use-after") => HazardKind::Dangling,
        _ if kind.ends_with("flow") => overflow(report).unwrap_or(unnamed(Reach::Unknown)),
        _ => HazardKind::Other(kind.replace('-', " ")),
    })
}

/// A variable or an allocation that a report names.
struct Object {
    /// Empty for an allocation.
    name: String,
    start: u64,
    size: u64,
}

/// The report names the first bad byte, and the objects on either side of it.
fn overflow(report: &str) -> Option<HazardKind> {
    let access = pattern!(r"(READ|WRITE) of size (\d+) at 0x(\w+)").captures(report)?;
    let is_write = &access[1] == "WRITE";
    let length: u64 = access[2].parse().ok()?;
    // Locals are given by their offsets in the frame.
    let bad = match pattern!(r"at offset (\d+) in frame").captures(report) {
        Some(offset) => offset[1].parse().ok()?,
        None => address(&access[3])?,
    };
    // Between two objects, it more likely left the first, unless it is right before the second.
    let unlikeliness = |object: &Object| match object.start.checked_sub(bad) {
        None | Some(0) => 2 * bad.saturating_sub(object.start + object.size),
        Some(gap) if gap <= length => 1,
        Some(_) => u64::MAX,
    };
    let Object { name, start, size } = objects(report)?.into_iter().min_by_key(unlikeliness)?;
    // A library call is reported with its whole length, and so not with how far it went.
    let is_exact = pattern!(r"#0 0x\w+ .*/(zeroed|patterned|unfilled)\+").is_match(report);
    let gap = bad.saturating_sub(start + size);
    let reach = if bad < start {
        Reach::Before { bytes: start - bad, is_write }
    } else if is_exact {
        Reach::Past { bytes: gap + length, is_write, is_exact }
    } else {
        Reach::Past { bytes: length.saturating_sub(size).max(gap + 1), is_write, is_exact }
    };
    let name = Some(name).filter(|name| pattern!(r"^[\w:]+$").is_match(name));
    Some(HazardKind::OutOfBounds(reach, Array { name, size: Some(size) }))
}

fn objects(report: &str) -> Option<Vec<Object>> {
    let global = pattern!(r"global variable '([^']*)' defined in .* \(0x(\w+)\) of size (\d+)");
    let allocation = pattern!(r"(\d+)-byte region \[0x(\w+),");
    let local = pattern!(r"\[(\d+), (\d+)\) '([^']*)'");
    let mut objects = Vec::new();
    for found in global.captures_iter(report) {
        let size = found[3].parse().ok()?;
        objects.push(Object { name: found[1].into(), start: address(&found[2])?, size });
    }
    if let Some(found) = allocation.captures(report) {
        let size = found[1].parse().ok()?;
        objects.push(Object { name: String::new(), start: address(&found[2])?, size });
    }
    for found in local.captures_iter(report) {
        let start = found[1].parse().ok()?;
        let end: u64 = found[2].parse().ok()?;
        objects.push(Object { name: found[3].into(), start, size: end.checked_sub(start)? });
    }
    Some(objects)
}

fn address(hexadecimal: &str) -> Option<u64> {
    u64::from_str_radix(hexadecimal, 16).ok()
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
    let mut depth = 0;
    for token in before.iter().rev() {
        match token.text {
            "]" => depth += 1,
            "[" if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            name => return (token.kind == Kind::Word).then(|| name.to_owned()),
        }
    }
    None
}
