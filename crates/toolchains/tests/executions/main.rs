//! What an execution is given and what is held against it, on every system.
//!
//! The program under test is this one: started with `act`, it does what [`acts`] says. So these
//! tests need no compiler and no shell, and can run under Wine.

mod acts;

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use firenet_program::execution::{Ending, Execution, Limits, Manner, Request};
use firenet_sandbox::error::SandboxError;
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::program::Program;
use libtest_mimic::{Arguments, Trial};

/// Long enough on a busy machine. It only keeps a hang from being for ever.
const PATIENCE: Duration = Duration::from_secs(60);

const AMPLE: Limits = Limits::new(PATIENCE, 64);

macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),*]
    };
}

fn main() {
    let words: Vec<_> = std::env::args().collect();
    if words.get(1).is_some_and(|word| word == "act") {
        return acts::act(&words[2..]);
    }
    let mut trials = trials![
        input_output_and_status_come_through,
        a_line_ends_in_a_line_feed_as_the_program_meant,
        arguments_stay_whole,
        it_starts_in_an_empty_folder_that_is_then_removed,
        a_program_that_is_missing_is_named,
        a_crash_is_no_exit,
        computing_for_ever_is_stopped,
        sleeping_for_ever_is_stopped,
        printing_for_ever_is_stopped,
        memory_counts_in_a_child_too,
        a_large_judge_does_not_make_a_small_program_large,
        no_descendant_outlives_it,
        cancelling_ends_it,
        an_execution_alone_waits_for_the_others,
    ];
    if cfg!(target_os = "linux") && std::env::var_os("FIRENET_PORTABLE").is_none() {
        trials.extend(trials![all_of_this_holds_in_the_way_of_any_unix]);
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn all_of_this_holds_in_the_way_of_any_unix() {
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let output = again.env("FIRENET_PORTABLE", "1").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

fn program(words: &[&str]) -> Program {
    let arguments: Vec<_> = ["act"].iter().chain(words).map(OsString::from).collect();
    let own = std::env::current_exe().unwrap();
    Program::from_command(own.as_os_str(), &arguments, &BuildOptions::default()).unwrap()
}

fn execute(words: &[&str], limits: Limits) -> Execution {
    program(words).execute(Request::new(b"", limits)).unwrap()
}

fn input_output_and_status_come_through() {
    let input = "0123456789\n".repeat(300_000);
    let done = program(&["echo"]).execute(Request::new(input.as_bytes(), AMPLE)).unwrap();
    assert_eq!((done.ending, done.has_read_input), (Ending::Exited(7), true));
    assert!(done.stdout == input.as_bytes());
    assert_eq!(done.stderr, b"echoed");
    let done = program(&["say"]).execute(Request::new(input.as_bytes(), AMPLE)).unwrap();
    assert_eq!((done.ending, done.has_read_input), (Ending::Exited(0), false));
}

fn a_line_ends_in_a_line_feed_as_the_program_meant() {
    let printed = program(&["echo"]).execute(Request::new(b"1\r\n2\r", AMPLE)).unwrap().stdout;
    assert_eq!(printed, if cfg!(windows) { &b"1\n2\r"[..] } else { b"1\r\n2\r" });
}

fn arguments_stay_whole() {
    let printed = execute(&["say", "a b", "\"q\" & $x", "é"], AMPLE).stdout;
    assert_eq!(String::from_utf8(printed).unwrap(), "a b\n\"q\" & $x\né\n");
}

fn it_starts_in_an_empty_folder_that_is_then_removed() {
    let program = program(&["look-around"]);
    let printed =
        String::from_utf8(program.execute(Request::new(b"", AMPLE)).unwrap().stdout).unwrap();
    let [folder, temporary, files] = printed.lines().collect::<Vec<_>>()[..] else {
        panic!("{printed}")
    };
    assert_eq!((Path::new(temporary), files), (Path::new(folder), "0"));
    assert!(!folder.starts_with(r"\\?\") && !Path::new(folder).exists(), "{folder}");
}

fn a_program_that_is_missing_is_named() {
    let missing = Program::from_command("no-such-program".as_ref(), &[], &BuildOptions::default());
    let error = missing.unwrap().execute(Request::new(b"", AMPLE)).unwrap_err();
    assert!(
        matches!(error, ToolchainError::Sandbox(SandboxError::Start { program, .. }) if program == Path::new("no-such-program"))
    );
}

fn a_crash_is_no_exit() {
    let done = execute(&["abort"], AMPLE);
    // SIGABRT, and STATUS_STACK_BUFFER_OVERRUN, with which Rust aborts on Windows.
    let expected = if cfg!(windows) { 0xC000_0409_u32.cast_signed() } else { 6 };
    assert_eq!(done.ending, Ending::Signalled(expected));
    assert!(done.has_died());
}

fn computing_for_ever_is_stopped() {
    let limit = Duration::from_millis(200);
    // Wine says that every other process has used no processor time.
    if std::env::var_os("WINEPREFIX").is_some() {
        return assert_eq!(execute(&["spin"], Limits::new(limit, 64)).ending, Ending::WallLimit);
    }
    let done = execute(&["spin"], Limits { cpu: limit, ..AMPLE });
    assert_eq!(done.ending, Ending::CpuLimit);
    assert!(done.cpu > limit, "{done:?}");
}

fn sleeping_for_ever_is_stopped() {
    let wall = Duration::from_millis(300);
    let done = execute(&["sleep"], Limits { wall, ..AMPLE });
    assert_eq!(done.ending, Ending::WallLimit);
    assert!(done.wall >= done.slept && done.own_time() > wall, "{done:?}");
}

fn printing_for_ever_is_stopped() {
    assert_eq!(
        execute(&["flood"], Limits { output: 1 << 20, ..AMPLE }).ending,
        Ending::OutputLimit
    );
}

fn memory_counts_in_a_child_too() {
    for words in [&["hold", "100"][..], &["wait-for", "hold", "100"]] {
        let done = execute(words, AMPLE);
        assert_eq!(done.ending, Ending::MemoryLimit, "{words:?}");
        assert!((64 << 20..200 << 20).contains(&done.memory), "{}", done.memory);
    }
}

fn a_large_judge_does_not_make_a_small_program_large() {
    let ballast = std::hint::black_box(vec![1_u8; 100 << 20]);
    assert_eq!(execute(&["say"], AMPLE).ending, Ending::Exited(0));
    drop(ballast);
}

/// The descendant holds a connection to the test, which closes when it dies.
fn no_descendant_outlives_it() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    assert_eq!(execute(&["abandon", "connect", &address], AMPLE).ending, Ending::Exited(0));
    let (mut connection, _) = listener.accept().unwrap();
    connection.set_read_timeout(Some(PATIENCE / 2)).unwrap();
    let read = std::io::Read::read(&mut connection, &mut [0]).map_err(|error| error.kind());
    assert!(matches!(read, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{read:?}");
}

fn cancelling_ends_it() {
    let started = Instant::now();
    let was_asked = AtomicBool::new(false);
    let done = program(&["sleep"])
        .execute(Request { cancel: &|| was_asked.swap(true, Relaxed), ..Request::new(b"", AMPLE) });
    assert!(
        matches!(done, Err(ToolchainError::Sandbox(SandboxError::Interrupted)))
            && started.elapsed() < PATIENCE
    );
}

fn an_execution_alone_waits_for_the_others() {
    let has_started = AtomicBool::new(false);
    let ticks = AtomicUsize::new(0);
    // It is asked only while the program runs, and stops that after a few ticks.
    let cancel = &|| {
        has_started.store(true, Relaxed);
        ticks.fetch_add(1, Relaxed) >= 20
    };
    std::thread::scope(|scope| {
        scope.spawn(|| program(&["sleep"]).execute(Request { cancel, ..Request::new(b"", AMPLE) }));
        while !has_started.load(Relaxed) {
            std::thread::yield_now();
        }
        let alone = Request { manner: Manner::Alone, ..Request::new(b"", AMPLE) };
        program(&["say"]).execute(alone).unwrap();
        assert_eq!(ticks.load(Relaxed), 21);
    });
}
