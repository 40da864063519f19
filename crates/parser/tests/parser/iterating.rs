//! The reader as an iterator, with no call of `finish`.

use std::io::{self, Read};

use firenet_parser::{Format, Framing, ReadError, Reader, Writer};

use crate::format;

/// Stands for a terminal at which nothing more is typed.
struct Waits;

impl Read for Waits {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::WouldBlock.into())
    }
}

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
fn finish_still_reports_the_row_to_one_who_passed_over_errors() {
    let mut reader = Reader::new("1\n.\n.\n".as_bytes(), format("boj9525"));
    assert_eq!(reader.by_ref().flatten().count(), 1);
    assert_eq!(
        reader.finish().unwrap_err().to_string(),
        "line 3, column 1: board 1 has a row too many"
    );
}

#[test]
fn nothing_is_asked_for_after_a_zero_or_before_a_board_is_given() {
    let items = |name, text: &str| -> Vec<bool> {
        Reader::new(text.as_bytes().chain(Waits), format(name)).map(|item| item.is_ok()).collect()
    };
    assert_eq!(items("firenet", "1\n.\n0\n"), [true]);
    assert_eq!(items("zoj1654", "0\n"), [true; 0]);
    assert_eq!(items("boj9525", "1\n.\n"), [true, false]);
}
