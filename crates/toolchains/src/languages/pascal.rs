//! Pascal, with Free Pascal.

use firenet_program::hazard::HazardKind;
use firenet_text::regex;

use crate::compiler::{Compiler, Messages};
use crate::crash_report::CrashReport;
use crate::language::Language;
use crate::runtime::Runtime;
use crate::source::{Comment, Quote, SourceFile, Syntax};

pub const PASCAL: Language = Language {
    extensions: EXTENSIONS,
    syntax: &SYNTAX,
    is_entry: |file, _| !is_unit(file),
    known_right: "begin writeln(1) end.\n",
    adapt: |sources| sources.adapt(EXTENSIONS, |file| file.encoded(file.text())),
    build: |builder, cancel| FPC.build(builder, cancel),
    build_checking: |builder, built, cancel| FPC.build_checking(builder, built, cancel),
    read_crash: |stderr, sources| CRASH.read(stderr, sources),
    runtime: Runtime { out_of_memory: &["Runtime error 203 at", "EOutOfMemory"], ..Runtime::NONE },
    ..Language::DEFAULTS
};

const EXTENSIONS: &[&str] = &["pas", "pp", "dpr", "lpr"];

const SYNTAX: Syntax = Syntax {
    block_comments: &[
        Comment { open: "{", close: "}", nests: false },
        Comment { open: "(*", close: "*)", nests: false },
    ],
    quotes: &[Quote { mark: "'", has_escapes: false, spans_lines: false }],
    ..Syntax::LIKE_C
};

const FPC: Compiler = Compiler {
    language: "Pascal",
    tool: "fpc",
    version: &["-iV"],
    dialects,
    // These allow `goto`, `inline` and C's operators, give a crash its lines, and print only errors
    // and warnings, with whole paths.
    flags: "-Sgic -gl -l- -v0ewb -dONLINE_JUDGE -Fu{searched} -Fi{searched} \
            -FE{folder} -o{program}",
    // This is the largest that every version takes.
    linked_stack: "-Cs67107839",
    optimised: &["-O2"],
    // Each further `t` chooses the next fill for local variables, and the fourth is zero.
    zeroed: &["-O-", "-Cr", "-gtttt"],
    patterned: &["-O-", "-Cr", "-gt"],
    messages: Messages {
        warning: r"(?m)^.*\) Warning: .*\n",
        // Warnings about global variables are left out, since those start as zero.
        bug: concat!(
            r"(?m)^(?<file>.+)\((?<line>\d+),\d+\) Warning: ",
            r#"(?<message>(Local variable "\w+"|(?<no_result>Function result)) does not seem.*)"#,
        ),
        function: r"(?i)\bfunction\s+(?<name>\w+)",
        missing_source: "Can't find unit",
    },
};

/// With the unit `SysUtils`, an error has a name in place of its number.
const CRASH: CrashReport = CrashReport {
    start: r"Runtime error \d+ at|unhandled exception occurred at",
    frame: r"(?m)\sline (?<line>\d+) of (?<file>.+)$",
    stack_overflow: "^Runtime error 202 |^.*\nEStackOverflow",
    hazards: &[
        ("^Runtime error 201 |^.*\nERangeError", HazardKind::OutOfRange),
        ("^Runtime error 200 |^.*\nEDivByZero", HazardKind::DivisionByZero),
        ("^Runtime error 216 |^.*\nEAccessViolation", HazardKind::InvalidAccess),
    ],
};

fn is_unit(file: &SourceFile) -> bool {
    file.code(&SYNTAX).tokens.first().is_some_and(|word| word.text.eq_ignore_ascii_case("unit"))
}

/// Delphi's source may compile in the default mode, and then find that an `integer` has 16 bits.
fn dialects(file: &SourceFile) -> &'static [&'static str] {
    if file.has_extension(&["dpr"]) || regex!(r"(?i)\{\$apptype").is_match(file.text()) {
        &["-Mdelphi", "-Mobjfpc", "-Mfpc", "-Mtp"]
    } else {
        &["-Mfpc", "-Mobjfpc", "-Mdelphi", "-Mtp"]
    }
}
