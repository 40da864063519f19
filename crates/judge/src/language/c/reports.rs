//! Reading the reports of AddressSanitizer, UndefinedBehaviorSanitizer and the C++ library.

use firenet_text::regex;

use super::source::SYNTAX;
use crate::language::checking::{Array, HazardKind, Neighbour, Reach, Trace};
use crate::language::source::{Code, Sources, TokenKind};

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
        trace.neighbours = neighbours(report).unwrap_or_default();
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
        _ if kind.ends_with("flow") => out_of_unknown(Reach::Unknown),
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

/// A variable or an allocation that a report names.
struct Object {
    /// Empty for an allocation.
    name: String,
    start: u64,
    size: u64,
}

/// A read or a write that a report is about.
struct Access {
    /// Of its first bad byte.
    address: u64,
    length: u64,
    is_write: bool,
    /// False for a library call, which is reported with its whole length, and so not with how far
    /// it went.
    is_exact: bool,
}

impl Access {
    fn outside(&self, object: Object) -> Neighbour {
        let Self { address, length, is_write, is_exact } = *self;
        // A program can print a report of its own, with any numbers.
        let gap = address.saturating_sub(object.start.saturating_add(object.size));
        let reach = if address < object.start {
            Reach::Before { bytes: object.start - address, is_write }
        } else if is_exact {
            Reach::Past { bytes: gap.saturating_add(length), is_write, is_exact }
        } else {
            let at_least = length.saturating_sub(object.size).max(gap.saturating_add(1));
            Reach::Past { bytes: at_least, is_write, is_exact }
        };
        let is_touched = if address < object.start {
            is_exact && object.start - address <= length
        } else {
            gap == 0
        };
        let name = Some(object.name).filter(|name| regex!(r"^[\w:]+$").is_match(name));
        Neighbour { array: Array { name, size: Some(object.size) }, reach, is_touched }
    }
}

/// The report names the first bad byte, and the objects on either side of it.
fn neighbours(report: &str) -> Option<Vec<Neighbour>> {
    let found = regex!(r"(?<verb>READ|WRITE) of size (?<length>\d+) at 0x(?<address>\w+)");
    let found = found.captures(report)?;
    let access = Access {
        // Locals are given by their offsets in the frame.
        address: match regex!(r"at offset (?<offset>\d+) in frame").captures(report) {
            Some(local) => local["offset"].parse().ok()?,
            None => address(&found["address"])?,
        },
        length: found["length"].parse().ok()?,
        is_write: &found["verb"] == "WRITE",
        is_exact: regex!(r"#0 0x\w+ .*/(zeroed|patterned|unfilled)\+").is_match(report),
    };
    Some(objects(report)?.into_iter().map(|object| access.outside(object)).collect())
}

fn objects(report: &str) -> Option<Vec<Object>> {
    let global = regex!(
        r"global variable '(?<name>[^']*)' defined in .* \(0x(?<start>\w+)\) of size (?<size>\d+)"
    );
    let allocation = regex!(r"(?<size>\d+)-byte region \[0x(?<start>\w+),");
    let local = regex!(r"\[(?<start>\d+), (?<end>\d+)\) '(?<name>[^']*)'");
    let mut objects = Vec::new();
    for found in global.captures_iter(report) {
        let size = found["size"].parse().ok()?;
        objects.push(Object { name: found["name"].into(), start: address(&found["start"])?, size });
    }
    if let Some(found) = allocation.captures(report) {
        let size = found["size"].parse().ok()?;
        objects.push(Object { name: String::new(), start: address(&found["start"])?, size });
    }
    for found in local.captures_iter(report) {
        let start = found["start"].parse().ok()?;
        let end: u64 = found["end"].parse().ok()?;
        objects.push(Object { name: found["name"].into(), start, size: end.checked_sub(start)? });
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
