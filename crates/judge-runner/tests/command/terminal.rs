//! What differs on a terminal, tried on a real one.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;

use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

use crate::{BINARY, firenet, stdout};

/// What the screen shows once the command has ended. Its input never ends.
fn on_a_terminal(arguments: &str, variables: &[(&str, &str)], typed: &str) -> String {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut user = File::from(openpt(flags).unwrap());
    unlockpt(&user).unwrap();
    let terminal = || ioctl_tiocgptpeer(&user, flags).unwrap();
    let mut child = Command::new(BINARY)
        .args(arguments.split_whitespace())
        .env_clear()
        .env("TERM", "xterm")
        .envs(variables.iter().copied())
        .stdin(terminal())
        .stdout(terminal())
        .stderr(terminal())
        .spawn()
        .unwrap();
    user.write_all(typed.as_bytes()).unwrap();
    let mut screen = Vec::new();
    // A terminal that has been closed gives an error where a pipe would end.
    user.read_to_end(&mut screen).unwrap_err();
    child.wait().unwrap();
    String::from_utf8(screen).unwrap()
}

#[test]
fn a_terminal_has_colour_unless_no_color_is_set() {
    for (command, typed, word) in [
        ("show", "1\n.\n0\n", "1 blockhouse"),
        ("check", "1\nO\n0\n", "largest"),
        ("solve", "1\n?\n", "not a cell"),
    ] {
        for (variables, is_coloured) in [(&[][..], true), (&[("NO_COLOR", "1")], false)] {
            let screen = on_a_terminal(command, variables, typed);
            assert!(screen.contains(word), "{screen:?}");
            assert_eq!(screen.contains('\x1b'), is_coloured, "{variables:?}: {screen:?}");
        }
    }
}

#[test]
fn a_pipe_has_colour_only_if_that_is_forced() {
    for (force, is_coloured) in [("1", true), ("", false)] {
        let mut show = firenet("show fixtures/sample.in");
        let drawn = stdout(&show.env_remove("NO_COLOR").env("CLICOLOR_FORCE", force).assert());
        assert!(drawn.contains("board 5") && drawn.contains('\x1b') == is_coloured, "{drawn:?}");
    }
}

#[test]
fn a_typed_zero_ends_the_input() {
    let screen = on_a_terminal("solve", &[], "3\n.X.\nX.X\n.X.\n0\n");
    assert!(screen.contains("5\r\n"), "{screen:?}");
}
