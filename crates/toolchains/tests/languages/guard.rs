//! What confinement lets a harmless program do, and what it sees of another.

use firenet_program::execution::{Denial, Ending, Request};
use firenet_sandbox::launch::Bounds;
use firenet_toolchains::error::ToolchainError;
use firenet_toolchains::options::{BuildOptions, Protection};

use super::{Files, execute, if_installed, output, under};

/// The guard and isolation, with the oldest Landlock and the newest. None if the system lacks them.
fn confinements() -> Vec<BuildOptions> {
    let mut all = Vec::new();
    for protection in [Protection::Guard, Protection::Isolation] {
        for landlock in [1, 6] {
            let bounds = Bounds { landlock, ..Bounds::default() };
            all.push(BuildOptions { bounds, ..under(protection) });
        }
    }
    if_installed(firenet_sandbox::execute::check_isolation()).map_or(Vec::new(), |()| all)
}

#[test]
fn temporary_files_semaphores_and_its_own_modes_and_children_are_a_programs_own() {
    let source = r#"#include <assert.h>
        #include <fcntl.h>
        #include <semaphore.h>
        #include <signal.h>
        #include <stdio.h>
        #include <sys/stat.h>
        #include <unistd.h>
        int main() {
            char name[99];
            scanf("%s", name);
            FILE *nameless = tmpfile(), *named = fopen(name, "w");
            fputc('a', nameless), rewind(nameless), putchar(fgetc(nameless));
            fputc('b', named), fclose(named), putchar(fgetc(fopen(name, "r")));
            assert(sem_open("/firenet-test", O_CREAT | O_EXCL, 0600, 1) != SEM_FAILED);
            assert(!sem_wait(sem_open("/firenet-test", 0)) && !sem_unlink("/firenet-test"));
            struct stat own;
            assert(!fchmod(creat("own", 0600), 0640) && !truncate("own", 5));
            assert(!utimensat(AT_FDCWD, "own", (struct timespec[]){{1, 0}, {7, 0}}, 0));
            stat("own", &own), printf(" %o %d %d", own.st_mode & 0777, (int)own.st_size, (int)own.st_mtime);
            int child = fork();
            if (!child) pause();
            return kill(child, SIGKILL);
        }"#;
    let name = format!("/tmp/firenet-test-{}", std::process::id());
    let files = Files::new(&[("a.c", source)]);
    for options in confinements() {
        assert_eq!(output(&files.build("a.c", &options).unwrap(), &name), "ab 640 5 7");
        assert!(!std::fs::exists(&name).unwrap());
    }
}

#[test]
fn a_guarded_program_may_write_beside_the_copy_of_its_source() {
    let source = r#"#include <stdio.h>
        int main() { printf("%d", !!fopen(__FILE__ ".log", "w")); }"#;
    let files = Files::new(&[("a.c", source)]);
    assert_eq!(output(&files.build("a.c", &under(Protection::Guard)).unwrap(), ""), "1");
    assert!(!files.path("a.c.log").exists());
}

#[test]
fn what_a_program_is_kept_from_is_seen() {
    let source = r#"#include <arpa/inet.h>
        #include <signal.h>
        #include <stdio.h>
        #include <sys/stat.h>
        #include <unistd.h>
        int main() {
            char act = getchar(), path[999];
            struct sockaddr_in here = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
            scanf("%[^\n]", path);
            if (act == 'w') return !fopen(path, "w");
            if (act == 'd') return remove(path);
            if (act == 'm') return rename(path, "mine");
            if (act == 'c') return chmod(path, 0);
            if (act == 'l') return symlink(path, "link") || !fopen("link", "w");
            if (act == 'n') return bind(socket(AF_INET, SOCK_STREAM, 0), &here, sizeof here);
            if (act == 's') return kill(getppid(), SIGCONT);
        }"#;
    // One is right in a shared folder, where a program's own new files are kept apart.
    let shared = tempfile::NamedTempFile::new_in("/tmp").unwrap();
    std::fs::write(&shared, "marks").unwrap();
    let files = Files::new(&[("a.c", source), ("marks", "marks")]);
    for options in confinements() {
        let program = files.build("a.c", &options).unwrap();
        let check = |input: &str, denial: Denial| {
            let execution = execute(&program, input);
            assert_ne!(execution.ending, Ending::Exited(0), "{input}");
            assert_eq!(execution.denials.last(), Some(&denial), "{input}");
        };
        for path in [shared.path(), &files.path("marks")] {
            let path = path.canonicalize().unwrap();
            for act in ["w", "d", "m", "c", "l"] {
                check(&format!("{act}{}", path.display()), Denial::Changing(path.clone()));
            }
            assert_eq!(std::fs::read(path).unwrap(), b"marks");
        }
        check("n", Denial::Network);
        check("s", Denial::Signalling);
    }
}

#[test]
#[ignore = "slow, so left to CI"]
fn pythons_multiprocessing_works_however_it_starts_its_processes() {
    let source = "import multiprocessing
if __name__ == '__main__':
    multiprocessing.set_start_method(input())
    with multiprocessing.Pool(1) as pool: print(pool.apply(abs, [-7]))";
    let files = Files::new(&[("a.py", source)]);
    let limits = firenet_program::execution::Limits::new(super::PATIENCE, 256);
    for options in confinements() {
        let Some(program) = if_installed(files.build("a.py", &options)) else { return };
        for method in ["fork", "spawn", "forkserver"] {
            let done = program.execute(Request::new(method.as_bytes(), limits)).unwrap();
            assert_eq!(
                (done.ending, &done.stdout[..]),
                (Ending::Exited(0), &b"7\n"[..]),
                "{done:?}"
            );
        }
    }
}

#[test]
#[ignore = "slow, so left to CI"]
fn a_build_script_changes_no_file_and_a_compile_error_is_still_one() {
    let Some(()) = if_installed(firenet_sandbox::execute::check_isolation()) else { return };
    let manifest = "[package]\nname = 'net'\nversion = '0.1.0'\n[dependencies]\nitoa = '1'";
    let files = Files::new(&[
        ("marks", "marks"),
        ("script/Cargo.toml", manifest),
        ("script/src/main.rs", "fn main() {}"),
        ("broken/Cargo.toml", manifest),
        ("broken/src/main.rs", "fn main() { undeclared }"),
    ]);
    let marks = files.path("marks").canonicalize().unwrap();
    let script = format!("fn main() {{ std::fs::write({marks:?}, \"\").unwrap() }}");
    std::fs::write(files.path("script/build.rs"), script).unwrap();
    for options in [Protection::Guard, Protection::Isolation].map(under) {
        let built = files.try_build("script", &options);
        assert!(
            matches!(built, Err(ToolchainError::Denied(Denial::Changing(path))) if path == marks)
        );
        assert_eq!(std::fs::read(&marks).unwrap(), b"marks");
        assert!(files.refused("broken", &options).unwrap().output.contains("undeclared"));
    }
}
