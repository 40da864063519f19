//! Which limits a program has.

use std::time::Duration;

use firenet_parser::Format;
use firenet_toolchains::options::BuildOptions;
use firenet_toolchains::program::Program;

#[test]
fn limits_are_those_of_the_problem_as_named() {
    for (name, command, seconds, mib, problem) in [
        ("firenet", "true", 1, 32, Some("HDU 1045")),
        ("uva639", "java", 2, 64, Some("HDU 1045")),
        ("ZOJ1002", "true", 2, 64, Some("ZOJ 1002")),
        ("boj1760", "true", 2, 128, Some("BOJ 1760")),
        ("boj1760", "python3", 8, 288, Some("BOJ 1760")),
        ("boj1760", "java", 5, 272, Some("BOJ 1760")),
        ("ceoi2002", "java", 3, 272, Some("BOJ 7058")),
        ("boj9525", "java", 5, 528, None),
        ("ceoi2002", "pypy3", 5, 288, Some("BOJ 7058")),
        ("abc274g", "python3", 2, 1024, Some("ABC274 G")),
        ("uva12668", "true", 20, 256, Some("UVa 12668")),
        ("p2825", "java", 2, 256, None),
    ] {
        let program = Program::from_command(command.as_ref(), &[], &BuildOptions::default());
        let stated = firenet::stated_limits(&program.unwrap(), Format::named(name).unwrap(), name);
        assert_eq!(stated.time, Duration::from_secs(seconds), "{name} {command}");
        assert_eq!(stated.memory_mib, mib, "{name} {command}");
        assert_eq!(stated.source.time, problem, "{name} {command}");
    }
}
