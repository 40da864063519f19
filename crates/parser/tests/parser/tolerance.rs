//! Files as people bring them.

use std::io::Read;

use firenet_board::Position;
use firenet_parser::{Format, Reader};

use crate::{Outcome, boards, format, read, read_in, summary};

const TEXT: &str = "3\n.X.\n...\nXX.\n1\nX\n2\n..\nX.\n0\n";

fn expected() -> Outcome {
    Outcome { boards: boards(&[".X. ... XX.", "X", ".. X."]), ..Outcome::default() }
}

#[test]
fn harmless_spellings_give_the_same_boards_and_no_warning() {
    let line_ends = [
        "\r", "\r\n", "\r\r\n", "\r\r", "\n\r", "\n\n", "\x0b", "\x0c", "\u{85}", "\u{2028}",
        "\u{2029}",
    ];
    let blanks = [" \n", "\n\t", "\u{a0}\n", "\n\u{3000}", "\u{200b}\n", "\n\u{feff}", "\x1a\n"];
    let edits = [
        ("X", "x"),
        ("X", "×"),
        ("X", "Ｘ"),
        ("X", " ｘ\t"),
        (".", "．"),
        (".", "。"),
        ("...", "…"),
        ("..", "‥"),
    ];
    let sizes = [
        ("3", "３"),
        ("3", "003"),
        ("3", "+3"),
        ("0\n", "0"),
        ("\n0\n", ""),
        ("0\n", ""),
        ("0\n", "0\x1a"),
        ("0\n", "0\n\n \n"),
    ];
    let ends = line_ends.into_iter().chain(blanks).map(|end| ("\n", end));
    for (from, to) in ends.chain(edits).chain(sizes) {
        assert_eq!(read("firenet", TEXT.replace(from, to)), expected(), "{from:?} as {to:?}");
    }
    assert_eq!(read("firenet", "0"), Outcome::default());
}

#[test]
fn every_unicode_encoding_reads_with_and_without_its_mark() {
    for text in [TEXT.replace('X', "Ｘ"), format!("\u{feff}{TEXT}")] {
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let utf32 =
            |bytes: fn(u32) -> [u8; 4]| text.chars().map(u32::from).flat_map(bytes).collect();
        for bytes in [
            text.clone().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            utf32(u32::to_le_bytes),
            utf32(u32::to_be_bytes),
        ] {
            assert_eq!(read("firenet", &bytes), expected(), "{bytes:?}");
        }
    }
    assert_eq!(
        read("firenet", b"3\xa0\n.X.\n\x85\nXX.\n1\nX\n2\n..\nX.\n0\n"),
        expected(),
        "Windows-1252"
    );
}

#[test]
fn a_title_and_text_after_the_end_earn_one_warning_each() {
    let outcome =
        read("firenet", format!("\n 1045 Fire Net\n---\n\n样例\nA\nB\n{TEXT}\n  4\nmore\n"));
    assert_eq!((outcome.boards, outcome.fault), (expected().boards, None));
    assert_eq!(
        outcome.notes.iter().map(summary).collect::<Vec<_>>(),
        [
            "title 1 2:2 skipped 5 lines of title before board 1; not part of a board; -",
            "text-after-end 3 19:3 the text after the closing `0` was not read; ignored from here on; if these are two files joined, give them as two arguments",
        ]
    );
    let codes = |name, text: &str| {
        let outcome = read(name, text);
        outcome.notes.iter().chain(&outcome.fault).map(|note| note.code).collect::<Vec<_>>()
    };
    assert_eq!(codes("firenet", &format!("{}{TEXT}", "A\n".repeat(6))), ["title", "bad-size"]);
    assert_eq!(codes("firenet", &format!("{TEXT}..")), ["text-after-end"]);
    assert_eq!(codes("firenet", &format!("{TEXT}{}", "?".repeat(300_000))), ["text-after-end"]);
    assert_eq!(codes("firenet", "1\n.\nTitle\n"), ["bad-size"]);
    assert_eq!(codes("firenet", "--\n1\n."), ["bad-size"]);
    assert_eq!(codes("boj1760", "1 2\n0 0\n2\n"), ["text-after-end"]);
    assert_eq!(codes("boj9525", "1\n.\n1\n.\n"), ["text-after-end"]);
    assert_eq!(
        read("zoj1654", "0\n1").notes[0].message,
        "the text after the last board was not read"
    );
    for title in ["My city", "ab.", "abcd.."] {
        assert_eq!(codes("grid", &format!("{title}\n..\n")), ["title"]);
    }
    for mistyped in ["ab..", "ab", "abc...."] {
        assert_eq!(codes("grid", &format!("{mistyped}\n..\n")), ["unknown-cell"]);
    }
}

#[test]
fn blank_lines_part_grids_and_double_spacing_is_questioned() {
    for end in ["\n", "\r", "\r\n", "\r\r\n"] {
        let outcome = read("grid", "\n.X\n*.\n\n \n...".replace('\n', end));
        assert_eq!(outcome, Outcome { boards: boards(&[".X *.", "..."]), ..Outcome::default() });
    }
    assert_eq!(
        read("grid", "..\n\nX.\n").notes.iter().map(summary).collect::<Vec<_>>(),
        [
            "one-row-boards 2 3:1 every board has just one row; read as a whole board; a blank line ends a board; if this is one board, delete the blank lines"
        ]
    );
    for (name, text) in
        [("grid", "..\n"), ("grid", ".\n\nX\n"), ("zoj1654", "2\n1 2\noo\n1 2\noo\n")]
    {
        assert_eq!(read(name, text).notes, []);
    }
}

#[test]
fn drawings_have_blockhouses_and_comments() {
    for (name, text) in [
        ("firenet", "// a\n2\n.O\n // b\noX\n0\n// c\n"),
        ("firenet", ".O\nOX"),
        ("hdu5093", "1\n2 2\n*O\nO#\n"),
    ] {
        let blockhouses = vec![Position::new(0, 1), Position::new(1, 0)];
        let expected = Outcome { boards: boards(&[".. .X"]), blockhouses, ..Outcome::default() };
        assert_eq!(read_in(|reader| reader.with_blockhouses(), name, text), expected);
    }
    let drawn = |name, text| read_in(|reader| reader.with_blockhouses(), name, text);
    assert_eq!(drawn("hdu5093", "1\n1 2\noO\n").boards, boards(&["*."]));
    assert_eq!(drawn("uva12668", "O.\n..\n").fault.unwrap().code, "size-missing");
    assert_eq!(drawn("firenet", "O.?\n...\n").fault.unwrap().code, "unknown-cell");
}

#[test]
fn nothing_is_asked_of_the_source_while_a_board_is_ready() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("it would wait here"))
        }
    }
    for text in ["1\n.\n", "1\0\n\0.\0\n\0", "1\r.\r", "2\r\n..\r\n..\r", "3\n…\n...\n…\n"] {
        let mut reader = Reader::new(text.as_bytes().chain(Silent), Format::FIRENET);
        assert!(reader.next().unwrap().is_ok());
        assert_eq!(reader.next().unwrap().unwrap_err().to_string(), "it would wait here");
    }
    for end in ["0\n", "0\0\n\0"] {
        assert!(Reader::new(end.as_bytes().chain(Silent), Format::FIRENET).next().is_none());
    }
    let mut reader = Reader::new("4\n.\n".as_bytes().chain(Silent), Format::FIRENET);
    assert!(reader.next().unwrap().unwrap_err().to_string().starts_with("line 2, column 2: row 1"));
    let mut reader = Reader::new("2\n1 1\no\n".as_bytes().chain(Silent), format("zoj1654"));
    assert_eq!(
        (reader.declared_boards(), reader.next().is_some(), reader.declared_boards()),
        (None, true, Some(2))
    );
}
