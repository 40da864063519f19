//! Breaches of the statement.

use firenet_parser::every_way::Mode;

use crate::{read_in, summary};

/// There must be a diagnostic for each of `expected`, whose [`summary`] begins with it.
fn check(name: &str, input: impl AsRef<[u8]>, expected: &[&str]) {
    let outcome = read_in(Mode::Strict, name, input);
    let found: Vec<_> = outcome.diagnostics().map(summary).collect();
    let agrees = found.len() == expected.len()
        && found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(agrees, "expected: {expected:#?}\nactual: {found:#?}");
}

#[test]
fn exact_files_have_no_breach() {
    check("firenet", "1\n.\n4\n....\nXXXX\n....\n....\n0\n", &[]);
    check("uva12668", "1\n.\n", &[]);
    check("boj1760", "1 10\n0 1 2 0 0 0 0 0 0 0\n", &[]);
    check("zoj1654", format!("11\n{}", "1 1\no\n".repeat(11)), &[]);
    check("grid", "..\n\n*X\n", &[]);
}

#[test]
fn each_breach_is_named() {
    check(
        "firenet",
        "1\r\n.\u{2028}0",
        &[
            "line-end 1 1:2 the line ends with a carriage return",
            "line-end 1 2:2 the line ends with the character U+2028",
            "no-last-line-end 2 3:2",
        ],
    );
    check(
        "firenet",
        "\u{feff}1\n\u{feff}.\n0\n",
        &[
            "encoding 1 1:1 the file begins with a byte-order mark",
            "stray-space 1 2:1 the statement does not allow the character U+FEFF",
        ],
    );
    check("boj9525", b"\xff\xfe1\0\n\0.\0\n\0", &["encoding 1 1:1 the file is UTF-16"]);
    check("firenet", "1\n.\n", &["no-terminator 2 3:1"]);
    check("boj9525", "1\n.\r\n", &["line-end 1 2:2"]);
    check("firenet", "0\n", &["board-count 1 1:1 the file has no board"]);
    check(
        "firenet",
        "1\n\n.\n0\n\t\n1\n",
        &["blank-line 1 2:1", "stray-space 1 5:1 a tab", "text-after-end 1 6:1"],
    );
    check(
        "firenet",
        " 02\n. .\nx.\n+1\nX \n０\n",
        &[
            "number 1 1:2",
            "stray-space 1 1:1 a stray space",
            "stray-space 1 2:2",
            "character 1 3:1 the statement does not allow `x`",
            "number 2 4:1",
            "stray-space 2 5:2",
            "character 3 6:1",
        ],
    );
    check(
        "firenet",
        format!("5\n{}0\n", ".....\n".repeat(5)),
        &["side-too-large 1 1:1 board 1 has a side of 5; the statement allows at most 4"],
    );
    check(
        "boj1760",
        "3  3\n0 00\n0 0 0 \n0\t0 0\n",
        &["stray-space 1 1:3", "space-missing 1 2:4", "stray-space 1 3:6", "stray-space 1 4:2"],
    );
    check(
        "hdu5093",
        "012\n",
        &[
            "number 1 1:1",
            "board-count 1 1:1 the file has too many boards; the statement allows 11 boards",
            "boards-missing",
        ],
    );
    check("grid", "..\n\n\n..\n \n..\n", &["blank-line 2 3:1", "stray-space 2 5:1"]);
}
