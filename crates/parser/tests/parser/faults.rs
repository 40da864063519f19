//! Malformed input: its place, its cause, and the boards before it.

use std::io::Read;

use firenet_parser::{Format, Reader, formats_that_read};

use crate::{read, summary};

fn check(name: &str, input: impl AsRef<[u8]>, expected: &str) {
    let outcome = read(name, input);
    let fault = outcome.fault.expect(expected);
    let (summary, is_after_last) = (summary(&fault), fault.code == "row-extra");
    assert!(summary.starts_with(expected), "expected: {expected}\n  actual: {summary}");
    assert_eq!(outcome.boards.len() as u64 + u64::from(!is_after_last), fault.board);
}

#[test]
fn faults_in_sizes() {
    check("firenet", "", "no-board 1 1:1 the input is empty");
    check("firenet", "\nHello\n", "no-board 1 2:1 the input has text but no board");
    check("firenet", " -2\n", "size-out-of-range 1 1:2 the size of board 1 is negative");
    check(
        "firenet",
        "16385\n",
        "size-out-of-range 1 1:1 the size of board 1 is too large; a side is from 1 to 16384",
    );
    check("firenet", "18446744073709551617\n.\n", "size-out-of-range 1 1:1");
    check(
        "firenet",
        "16384\n",
        "cut-off 1 1:1 the input ends inside board 1, after 0 rows; this calls for 16384 rows",
    );
    check("firenet", "1\n.\n2\n..\n", "cut-off 2 3:1 the input ends inside board 2, after 1 row;");
    check(
        "firenet",
        "2 3\n",
        "bad-size 1 1:3 the size of board 1 is followed by more text; expected one number; a board begins with its side",
    );
    check("firenet", "1.0\n", "bad-size 1 1:1 the size of board 1 is not a whole number");
    check("firenet", "+\n", "bad-size 1 1:1");
    check(
        "firenet",
        "..\n",
        "size-missing 1 1:1 expected the size of board 1, but found a row of cells; a row, not a size; a board begins",
    );
    check(
        "firenet",
        "1\n.\n.\n",
        "size-missing 2 3:1 expected the size of board 2, but found a row of cells; a row, not a size; either board 1 has",
    );
    check("uva12668", "1\n.\n0\n", "size-out-of-range 2 3:1 the size of board 2 is 0");
    check(
        "poj2226",
        "12 \n",
        "bad-size 1 1:3 the size of board 1 has only one number; expected two numbers; a board begins with its rows",
    );
    check("poj2226", "1 0\n", "size-out-of-range 1 1:3");
    check("zoj1654", "1 1\no\n", "bad-count 1 1:1");
    check(
        "zoj1654",
        "3\n1 1\no\n1 1\no\n",
        "boards-missing 3 1:1 the input ends before board 3; the input has only 2 boards",
    );
    check("zoj1654", "2\n1 1\no\n1\n.\n", "bad-size 2 4:2");
}

#[test]
fn faults_in_rows() {
    check(
        "firenet",
        "\n2\n..\n. . . .\n",
        "row-too-long 1 4:5 row 2 of board 1 has 4 cells, but the board is 2 wide; 2 cells too many; the size was given on line 2",
    );
    check(
        "firenet",
        "2\r\r\r. \r",
        "row-too-short 1 4:2 row 1 of board 1 has 1 cell, but the board is 2 wide; one cell too few",
    );
    check(
        "grid",
        "..\n...\n",
        "row-too-long 1 2:3 row 2 of board 1 has 3 cells, but the board is 2 wide; one cell too many; the first row is on line 1",
    );
    check(
        "firenet",
        "2\n1\n",
        "row-missing 1 2:1 expected row 1 of board 1, but found a number; a number, not a row; line 1 was read",
    );
    check(
        "firenet",
        "2\n..\n0\n",
        "row-missing 1 3:1 expected row 2 of board 1, but found a number; a number, not a row; a row is missing",
    );
    check(
        "boj9525",
        "1\n.\nX\n",
        "row-extra 1 3:1 board 1 has a row too many; after the last row; the size was given on line 1",
    );
    check(
        "firenet",
        "2\n..\n.*\n",
        "unknown-cell 1 3:2 row 2 of board 1 has `*`, which is not a cell; unknown cell; in the firenet format, `.` is open, `X` is a wall",
    );
    check(
        "boj1760",
        "1 2\n0 3\n",
        "unknown-cell 1 2:3 row 1 of board 1 has `3`, which is not a cell; unknown cell; in the boj1760 format, `0` is open, `2` is a wall, `1` is a pit",
    );
    check("grid", ".\n7\n", "unknown-cell 1 2:1");
    check("firenet", "1\n\x1b\n", "unknown-cell 1 2:1 row 1 of board 1 has the character U+001B");
    let has_hint =
        |text| read("firenet", text).fault.unwrap().help.unwrap().contains("firenet check");
    assert_eq!(["1\nO\n", "1\no\n"].map(has_hint), [true, false]);
}

#[test]
fn broken_encodings_are_faults() {
    let utf16 = |units: &[u16]| {
        [&[0xfeff, 49, 10], units]
            .concat()
            .into_iter()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    for bytes in [
        b"1\n\xff\n".to_vec(),
        b"1\n\xe2\x80".to_vec(),
        utf16(&[0xd800, 10]),
        utf16(&[0xdc00]),
        [utf16(&[]), vec![46]].concat(),
    ] {
        check("firenet", bytes, "unknown-cell 1 2:1 row 1 of board 1 has a byte that is not UTF-8");
    }
    check(
        "firenet",
        utf16(&[0xd83d, 0xde00, 10]),
        "unknown-cell 1 2:1 row 1 of board 1 has the character U+1F600",
    );
    check("firenet", "1\n😀", "unknown-cell 1 2:1 row 1 of board 1 has the character U+1F600");
    check(
        "firenet",
        b"\0\0\0\x31\0\0\0\n\0\0\xd8\x3d\0\0\xde\0",
        "unknown-cell 1 2:1 row 1 of board 1 has a byte",
    );
}

#[test]
fn limits_hold_for_endless_input() {
    let fault = Reader::new("1\n".as_bytes().chain(std::io::repeat(b'.')), Format::FIRENET).next();
    assert_eq!(
        fault.unwrap().unwrap_err().to_string(),
        "line 2, column 262145: a line of board 1 has more than 262144 characters"
    );
    assert_eq!(read("grid", ".\n".repeat(16_384)).fault, None);
    check("grid", ".\n".repeat(16_385), "size-out-of-range 1 16385:2");
    assert_eq!(read("grid", ".".repeat(16_384)).fault, None);
    check("grid", ".".repeat(16_385), "size-out-of-range 1 1:16385");
    check("grid", format!(".\n{}", ".".repeat(16_385)), "row-too-long 1 2:2");
}

#[test]
fn a_long_line_is_excerpted_around_the_fault() {
    for (side, gap) in [(36, ""), (37, "...")] {
        let fault =
            read("grid", format!("{}?{}", "X".repeat(side), "*".repeat(side - 1))).fault.unwrap();
        assert_eq!(fault.excerpt.before, format!("{gap}{}", "X".repeat(36)));
        assert_eq!(fault.excerpt.after, format!("?{}{gap}", "*".repeat(35)));
    }
}

#[test]
fn every_byte_of_a_board_on_a_fast_path_is_looked_at() {
    for end in ["\n", "\r\n"] {
        let four = "4\n.X..\n....\nXX..\n...X\n";
        let tiny = format!("{}1\n.\n2\n.X\nX.\n3\n..X\n...\nX..\n", four.repeat(10));
        for text in [tiny, format!("1\n.\n70\n{}", format!("{}\n", ".X".repeat(35)).repeat(2))] {
            let text = text.replace('\n', end).into_bytes();
            for index in (4..text.len()).filter(|index| index % 5 == 0 || text.len() - index < 35) {
                let mut spoilt = text.clone();
                spoilt[index] = b'/';
                let line = 1 + text[..index].iter().filter(|&&byte| byte == b'\n').count() as u64;
                assert!((line..=line + 1).contains(&read("firenet", spoilt).fault.unwrap().line));
            }
        }
    }
}

#[test]
fn other_formats_are_suggested_only_if_they_read_it_all() {
    let names = |text: &str, is_whole, drawn| {
        formats_that_read(text.as_bytes(), is_whole, drawn)
            .iter()
            .map(|format| format.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names("2 3\n*.*\n***\n", true, false), ["poj2226"]);
    assert_eq!(names("1\n1 2\no*\n", true, false), ["zoj1654", "hdu5093"]);
    assert_eq!(names("1\n.\n1\n.\n", true, false), ["firenet", "uva12668"]);
    assert_eq!(names("2 2\n.#\n", false, false), ["abc274g"]);
    assert_eq!(names("O.\n", true, true), ["grid"]);
    for nothing in ["2 2\n.#\n", "0\n", "O.\n"] {
        assert_eq!(names(nothing, true, false), [""; 0]);
    }
}
