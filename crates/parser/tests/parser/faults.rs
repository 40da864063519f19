//! Malformed input: its place, its cause, and the boards before it.

use std::io::Read;

use firenet_parser::{Format, Reader, formats_that_read};

use crate::{read, summary};

/// Reading must end in a fault whose [`summary`] begins with `expected`.
fn check(name: &str, input: impl AsRef<[u8]>, expected: &str) {
    let outcome = read(name, input);
    let fault = outcome.fault.expect(expected);
    let actual = summary(&fault);
    assert!(actual.starts_with(expected), "expected: {expected}\n  actual: {actual}");
    // An extra row is found only after its board has been given.
    let boards_given = if fault.code == "row-extra" { fault.board } else { fault.board - 1 };
    assert_eq!(outcome.boards.len() as u64, boards_given);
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
}

/// A file in UTF-16 with a board of side 1, whose row is these units.
fn utf16_board(row: &[u16]) -> Vec<u8> {
    let units = "\u{feff}1\n".encode_utf16().chain(row.iter().copied());
    units.flat_map(u16::to_le_bytes).collect()
}

#[test]
fn broken_encodings_are_faults() {
    let line_feed = u16::from(b'\n');
    let invalid_utf8 = b"1\n\xff\n".to_vec();
    let cut_off_utf8 = b"1\n\xe2\x80".to_vec();
    let lone_high_surrogate = utf16_board(&[0xd800, line_feed]);
    let lone_low_surrogate = utf16_board(&[0xdc00]);
    let half_a_unit = [utf16_board(&[]), vec![b'.']].concat();
    let windows_1252 = b"1\n\x85\n".to_vec();
    for bytes in [
        invalid_utf8,
        cut_off_utf8,
        lone_high_surrogate,
        lone_low_surrogate,
        half_a_unit,
        windows_1252,
    ] {
        check("firenet", bytes, "encoding 1 2:1 the encoding is neither UTF-8 nor UTF-16");
    }
}

#[test]
fn utf32_and_unmarked_utf16_are_refused_for_their_encoding() {
    check("firenet", b"1\0\n\0.\0\n\0", "encoding 1 1:2 the encoding is neither");
    check("firenet", b"\x001\0\n\0.\0\n", "encoding 1 1:1 the encoding is neither");
    check("firenet", b"\xff\xfe\0\x001\0\0\0\n\0\0\0", "encoding 1 1:1 the encoding is neither");
    check("firenet", b"\0\0\xfe\xff\0\0\x001\0\0\0\n", "encoding 1 1:1 the encoding is neither");
}

#[test]
fn a_character_of_four_bytes_is_named_whole() {
    let in_utf16 = utf16_board(&[0xd83d, 0xde00, u16::from(b'\n')]);
    check("firenet", in_utf16, "unknown-cell 1 2:1 row 1 of board 1 has the character U+1F600");
    check("firenet", "1\n😀", "unknown-cell 1 2:1 row 1 of board 1 has the character U+1F600");
}

#[test]
fn limits_hold_for_endless_input() {
    let endless_row = "1\n".as_bytes().chain(std::io::repeat(b'.'));
    let fault = Reader::new(endless_row, Format::FIRENET).next();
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
    for (each_side, gap) in [(36, ""), (37, "...")] {
        let line = format!("{}?{}", "X".repeat(each_side), "*".repeat(each_side - 1));
        let fault = read("grid", line).fault.unwrap();
        assert_eq!(fault.excerpt.before, format!("{gap}{}", "X".repeat(36)));
        assert_eq!(fault.excerpt.after, format!("?{}{gap}", "*".repeat(35)));
    }
}

fn names(formats: Vec<&Format>) -> Vec<&str> {
    formats.iter().map(|format| format.name).collect()
}

#[test]
fn other_formats_are_suggested_only_if_they_read_it_all() {
    let is_whole = true;
    let with_blockhouses = false;
    let suggested =
        |text: &str| names(formats_that_read(text.as_bytes(), is_whole, with_blockhouses));
    assert_eq!(suggested("2 3\n*.*\n***\n"), ["poj2226"]);
    assert_eq!(suggested("1\n1 2\no*\n"), ["zoj1654", "hdu5093"]);
    assert_eq!(suggested("1\n.\n1\n.\n"), ["firenet", "uva12668"]);
    for text in ["2 2\n.#\n", "0\n", "O.\n"] {
        assert!(suggested(text).is_empty(), "{text:?}");
    }
}

#[test]
fn the_start_of_an_input_may_end_inside_a_board() {
    let is_whole = false;
    let with_blockhouses = false;
    assert_eq!(names(formats_that_read(b"2 2\n.#\n", is_whole, with_blockhouses)), ["abc274g"]);
}

#[test]
fn a_drawing_with_no_size_line_is_suggested_only_as_a_grid() {
    let is_whole = true;
    let with_blockhouses = true;
    assert_eq!(names(formats_that_read(b"O.\n", is_whole, with_blockhouses)), ["grid"]);
}
