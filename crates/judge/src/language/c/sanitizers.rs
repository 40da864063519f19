//! The checking builds of C and C++: AddressSanitizer, UndefinedBehaviorSanitizer and the C++
//! library's assertions.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::compiler::Compiler;
use crate::language::build::{Builder, COMPILE_TIME, CommandLine};
use crate::language::checking::{CheckingBuilds, NotChecked};
use crate::language::pattern::pattern;
use crate::language::remarks::Place;
use crate::process::{Cancel, Ending};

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

/// Before version 16, Clang fills with zeros only if it is told this too.
const CLANGS_CONSENT: &str =
    "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang";

/// The status with which `sanitizers.h` says that the sanitizers have started.
const HAS_STARTED: Ending = Ending::Exited(42);

/// For starting a build, and for finding its lines.
const SHORT_TIME: Duration = Duration::from_secs(5);

/// `command` gives the compiler's for some flags and an output. The two builds are made at once.
pub fn build(
    builder: &Builder,
    compiler: &Compiler,
    command: &(dyn Fn(&[&str], &Path) -> Command + Sync),
    cancel: Cancel<'_>,
) -> Result<CheckingBuilds, NotChecked> {
    let header = builder.path("sanitizers.h");
    std::fs::write(&header, include_str!("sanitizers.h")).map_err(|_| NotChecked::NotInstalled)?;
    let for_clang = flags_for_clang(builder, compiler, cancel)?;
    let build = |name: &str, fill_flag: &[&str], fill_byte: u8| {
        let mut command = command(&[FLAGS, fill_flag].concat(), &builder.path(name));
        command.args(&for_clang).arg("-include").arg(&header);
        if builder.execute(command, COMPILE_TIME, cancel)?.ending != Ending::Exited(0) {
            return Err(NotChecked::NotInstalled);
        }
        let options = format!("{OPTIONS}:malloc_fill_byte={fill_byte}");
        let variables =
            ["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(|name| (name, options.clone().into())).into();
        Ok(CommandLine { variables, ..CommandLine::of(builder.path(name)) })
    };
    let (zeroed, patterned) = std::thread::scope(|scope| {
        let zeroed = scope.spawn(|| build("zeroed", &["-ftrivial-auto-var-init=zero"], 0));
        let patterned = build("patterned", &["-ftrivial-auto-var-init=pattern"], 0xfe);
        (zeroed.join().unwrap_or(Err(NotChecked::NotInstalled)), patterned)
    });
    let builds = match zeroed {
        Err(NotChecked::NotInstalled) => {
            CheckingBuilds { zeroed: build("unfilled", &[], 0)?, patterned: None, locate }
        }
        zeroed => CheckingBuilds { zeroed: zeroed?, patterned: Some(patterned?), locate },
    };
    let mut probe = builds.zeroed.command(|_| {});
    probe.arg("probe");
    let ending = builder.execute(probe, SHORT_TIME, cancel)?.ending;
    if ending == HAS_STARTED { Ok(builds) } else { Err(NotChecked::CannotStart) }
}

/// Clang would link the sanitizers into the program. As a library, as GCC has them, their frames
/// in a report can be told from the submission's.
fn flags_for_clang(
    builder: &Builder,
    compiler: &Compiler,
    cancel: Cancel<'_>,
) -> Result<Vec<String>, NotChecked> {
    let Some(version) = compiler.clang_version else { return Ok(Vec::new()) };
    let [libraries] = builder.ask_for_paths(&compiler.path, &["-print-runtime-dir"], cancel)?;
    let mut flags = vec!["-shared-libsan".into(), format!("-Wl,-rpath,{}", libraries.display())];
    if version < 16 {
        flags.push(CLANGS_CONSENT.into());
    }
    Ok(flags)
}

/// The sanitizers could do this, but in ten times as long, and only by executing the input again.
fn locate(builder: &Builder, build: &CommandLine, addresses: &[String]) -> Option<Place> {
    let mut command = Command::new("addr2line");
    command.arg("-ie").arg(&build.executable).args(addresses);
    let lines = builder.execute(command, SHORT_TIME, &|| false).ok()?.stdout;
    let frame = pattern!(r"(?m)^(?<file>.+):(?<line>\d+)");
    builder.sources.first_place(frame.captures_iter(&String::from_utf8_lossy(&lines)))
}
