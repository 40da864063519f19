//! The reader as an iterator, with no call of `finish`.

use std::io::Read;

use firenet_parser::{Format, Framing, ReadError, Reader, Writer};

use crate::{WouldWait, format};

#[test]
fn a_row_too_many_is_an_error_in_every_format_that_gives_sizes() {
    for format in Format::ALL.iter().filter(|format| format.framing != Framing::BlankLines) {
        let mut writer = Writer::new(Vec::new(), format, 1).unwrap();
        writer.board(&"XX XX".parse().unwrap(), &[]).unwrap();
        let text = String::from_utf8(writer.sink_mut().clone()).unwrap();
        let row = format!("\n{}\n", text.lines().last().unwrap());
        let items: Vec<_> = Reader::new(text.as_bytes().chain(row.as_bytes()), format).collect();
        assert!(matches!(items[..], [Ok(_), Err(ReadError::Malformed(_))]), "{}", format.name);
    }
}

#[test]
fn finish_still_reports_the_row_to_a_caller_that_ignored_errors() {
    let mut reader = Reader::new("1\n.\n.\n".as_bytes(), format("boj9525"));
    assert_eq!(reader.by_ref().flatten().count(), 1);
    assert_eq!(
        reader.finish().unwrap_err().to_string(),
        "line 3, column 1: board 1 has a row too many"
    );
}

/// A reader of `text`, typed at a terminal that then stays open.
fn typed(name: &str, text: &'static str) -> Reader<impl Read + use<>> {
    Reader::new(text.as_bytes().chain(WouldWait), format(name))
}

#[test]
fn nothing_is_asked_of_the_source_after_a_zero() {
    let items: Vec<_> = typed("firenet", "1\n.\n0\n").collect();
    assert!(matches!(items[..], [Ok(_)]), "{items:?}");
    assert!(typed("firenet", "0\n").next().is_none());
    assert!(typed("firenet", "\u{feff}0\n").next().is_none());
    assert!(typed("zoj1654", "0\n").next().is_none());
}

#[test]
fn the_last_board_is_given_before_an_extra_row_is_looked_for() {
    let items: Vec<_> = typed("boj9525", "1\n.\n").collect();
    assert!(matches!(items[..], [Ok(_), Err(ReadError::Io(_))]), "{items:?}");
}

#[test]
fn nothing_is_asked_of_the_source_while_a_board_is_ready() {
    for text in ["1\n.\n", "\u{feff}1\n.\n", "1\r.\r", "2\r\n..\r\n..\r", "3\n…\n...\n…\n"] {
        let mut reader = typed("firenet", text);
        assert!(reader.next().unwrap().is_ok());
        assert_eq!(reader.next().unwrap().unwrap_err().to_string(), "it would wait here");
    }
}

#[test]
fn a_short_row_is_reported_without_waiting_for_more() {
    let error = typed("firenet", "4\n.\n").next().unwrap().unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 2: row 1"), "{error}");
}

#[test]
fn the_declared_count_is_known_once_a_board_is_read() {
    let mut reader = typed("zoj1654", "2\n1 1\no\n");
    assert_eq!(reader.declared_boards(), None);
    assert!(reader.next().is_some());
    assert_eq!(reader.declared_boards(), Some(2));
}
