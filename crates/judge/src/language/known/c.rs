//! C and C++, compiled as online judges do, and leniently enough for old contest code.

use crate::Error;
use crate::language::definition::{Language, Runtime};
use crate::language::source;
use crate::language::workshop::{CommandLine, Compiler, Workshop};

pub const C: Language = Language {
    extensions: &["c"],
    build: |workshop| {
        let compiler = Compiler("C", &["gcc", "cc", "clang"]);
        build(workshop, &compiler, "c", &["gnu11", "gnu2x"], &OLD_C)
    },
    runtime: Runtime::NONE,
};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    build: |workshop| {
        let compiler = Compiler("C++", &["g++", "c++", "clang++"]);
        let standards = ["gnu++17", "gnu++11", "gnu++98", "gnu++2b"];
        build(workshop, &compiler, "cpp", &standards, &["-fpermissive"])
    },
    runtime: Runtime { out_of_memory: &["std::bad_alloc"], ..Runtime::NONE },
};

const FLAGS: [&str; 5] = ["-O2", "-w", "-DONLINE_JUDGE", "-D__int64=long long", "-pthread"];

/// What was a warning when the problem was set, and is an error to today's compilers.
const OLD_C: [&str; 6] = [
    "-fcommon",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
];

fn build(
    workshop: &Workshop<'_>,
    compiler: &Compiler,
    extension: &str,
    standards: &[&str],
    leniency: &[&str],
) -> Result<CommandLine, Error> {
    // `%I64d` is Visual C++'s way to print an `__int64`.
    let text = without_void_main(&source::text(&workshop.source)).replace("%I64", "%ll");
    let file = workshop.write(workshop.plain_name(extension), text)?;
    let mut first_refusal = None;
    // Old code collides with newer standards' names, and new code needs them.
    for standard in standards {
        match workshop.compile(compiler, |command| {
            command.arg(format!("-std={standard}")).args(leniency).args(FLAGS).arg("-iquote");
            command.args(workshop.original.parent()).args([&file, "-o", "program", "-lm"])
        }) {
            Err(Error::Compile(words)) => first_refusal.get_or_insert(words),
            outcome => return outcome.map(|_| workshop.program()),
        };
    }
    Err(Error::Compile(first_refusal.unwrap_or_default()))
}

/// Visual C++ allowed `void main`. Elsewhere it is an error, or leaves the exit status to chance.
fn without_void_main(text: &str) -> String {
    source::pattern(r"\bvoid(\s+main\s*\()").replace_all(text, "int $1").into()
}
