//! What an execution is given, and what is held against it.

use firenet_program::execution::{Ending, Limits, Manner, Request};
use firenet_sandbox::error::SandboxError;
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::program::Program;

use super::{Files, build, output, script, try_execute, unconfined};

#[test]
fn a_thread_has_a_stack_of_more_than_2_mib() {
    let source = "#include <pthread.h>
        int down(int n) { volatile char pad[1024]; pad[0] = 0; return (n ? down(n - 1) : 7) + pad[0]; }
        void *start(void *_) { printf(\"%d\", down(7000)); }
        int main() { pthread_t thread; pthread_create(&thread, 0, start, 0); pthread_join(thread, 0); }";
    assert_eq!(output(&build("a.c", source).unwrap(), ""), "7");
}

/// The crowd is another execution, which spins on the same core.
#[test]
#[ignore = "slow, so left to CI"]
fn waiting_for_a_core_is_not_sleeping() {
    let source = "#define _GNU_SOURCE
        #include <pthread.h>
        #include <sched.h>
        #include <stdio.h>
        #include <time.h>
        void *wait_for_a_turn(void *_) {
            struct timespec start, now;
            clock_gettime(CLOCK_MONOTONIC, &start);
            do sched_yield(), clock_gettime(CLOCK_MONOTONIC, &now);
            while ((now.tv_sec - start.tv_sec) * 1e9 + now.tv_nsec - start.tv_nsec < 1e9);
        }
        int main() {
            int is_crowd = getchar() == 'c';
            cpu_set_t cores;
            sched_getaffinity(0, sizeof cores, &cores);
            for (int core = 0, kept = 0; core < CPU_SETSIZE; core++)
                if (CPU_ISSET(core, &cores) && kept++) CPU_CLR(core, &cores);
            sched_setaffinity(0, sizeof cores, &cores);
            while (is_crowd) {}
            FILE *session = fopen(\"/proc/self/autogroup\", \"w\");
            if (session) fputs(\"19\", session), fclose(session);
            nice(19);
            pthread_t thread;
            pthread_create(&thread, 0, wait_for_a_turn, 0);
            return pthread_join(thread, 0);
        }";
    let program = Files::new(&[("a.c", source)]).build("a.c", &unconfined()).unwrap();
    let is_over = std::sync::atomic::AtomicBool::new(false);
    let limits = Limits::new(super::PATIENCE, 32);
    let done = std::thread::scope(|scope| {
        let is_over_now = || is_over.load(std::sync::atomic::Ordering::Relaxed);
        let program = &program;
        scope.spawn(move || {
            let crowd = Request::new(b"crowd", Limits::new(super::PATIENCE, 32));
            program.execute(Request { cancel: &is_over_now, ..crowd })
        });
        let done = program.execute(Request::new(b"", limits));
        is_over.store(true, std::sync::atomic::Ordering::Relaxed);
        done.unwrap()
    });
    // It has at most half of its core, and never sleeps. The rest of the time is waiting.
    assert_eq!(done.ending, Ending::Exited(0));
    let not_computing = done.wall - done.cpu;
    assert!(not_computing > done.wall / 4 && done.slept < not_computing / 4, "{done:?}");
}

#[test]
fn a_child_starts_as_from_a_shell() {
    let options = BuildOptions::default();
    // With SIGPIPE ignored, `yes` would complain.
    let program = script("{ yes | head -1; } 2>&1; cat; [ \"$TMPDIR\" = \"$PWD\" ]", &options);
    assert_eq!(output(&program.unwrap(), "input"), "y\ninput");
    let missing = Program::from_command("no-such-program".as_ref(), &[], &options).unwrap();
    assert!(matches!(
        try_execute(&missing, ""),
        Err(ToolchainError::Sandbox(SandboxError::Start { .. }))
    ));
}

#[test]
fn what_a_compiled_program_printed_before_a_crash_can_be_had() {
    let program = build("a.c", "int main() { puts(\"7\"); abort(); }").unwrap();
    let usual = Request::new(b"", Limits::new(super::PATIENCE, 32));
    assert_eq!(program.execute(usual).unwrap().stdout, b"");
    let unbuffered = Request { manner: Manner::Unbuffered, ..usual };
    assert_eq!(program.execute(unbuffered).unwrap().stdout, b"7\n");
    assert!(script("echo", &unconfined()).unwrap().execute(unbuffered).is_err());
}
