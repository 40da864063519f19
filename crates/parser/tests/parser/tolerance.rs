//! Files as people bring them.

use firenet_board::Position;
use firenet_parser::every_way::{Mode, Outcome};

use crate::{boards, read, read_in, summary};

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
    let cells = [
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
    for (from, to) in ends.chain(cells).chain(sizes) {
        assert_eq!(read("firenet", TEXT.replace(from, to)), expected(), "{from:?} as {to:?}");
    }
    assert_eq!(read("firenet", "0"), Outcome::default());
}

#[test]
fn utf8_reads_with_and_without_its_mark_and_utf16_with_it() {
    let plain = TEXT.replace('X', "Ｘ");
    let marked = format!("\u{feff}{plain}");
    let little_endian = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [Vec::from(plain), Vec::from(marked), little_endian, big_endian] {
        assert_eq!(read("firenet", &bytes), expected(), "{bytes:?}");
    }
}

#[test]
fn a_title_and_text_after_the_end_earn_one_warning_each() {
    let outcome =
        read("firenet", format!("\n 1045 Fire Net\n---\n\n样例\nA\nB\n{TEXT}\n  4\nmore\n"));
    assert_eq!(outcome.boards, expected().boards);
    assert_eq!(outcome.fault, None);
    assert_eq!(
        outcome.notes.iter().map(summary).collect::<Vec<_>>(),
        [
            "title 1 2:2 skipped 5 lines of title before board 1; not part of a board; -",
            "text-after-end 3 19:3 the text after the closing `0` was not read; ignored from here on; if these are two files joined, give them one at a time",
        ]
    );
}

/// The codes of the warnings and of the error.
fn codes(name: &str, text: &str) -> Vec<&'static str> {
    read(name, text).diagnostics().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn text_that_cannot_be_part_of_the_last_board_is_ignored() {
    assert_eq!(codes("firenet", &format!("{TEXT}..")), ["text-after-end"]);
    assert_eq!(codes("firenet", &format!("{TEXT}{}", "?".repeat(300_000))), ["text-after-end"]);
    assert_eq!(codes("boj1760", "1 2\n0 0\n2\n"), ["text-after-end"]);
    assert_eq!(codes("boj9525", "1\n.\n1\n.\n"), ["text-after-end"]);
    assert_eq!(
        read("zoj1654", "0\n1").notes[0].message,
        "the text after the last board was not read"
    );
}

#[test]
fn a_title_is_short_comes_first_and_is_unlike_a_board() {
    assert_eq!(codes("firenet", &format!("{}{TEXT}", "A\n".repeat(6))), ["title", "bad-size"]);
    assert_eq!(codes("firenet", "1\n.\nTitle\n"), ["bad-size"]);
    assert_eq!(codes("firenet", "--\n1\n."), ["bad-size"]);
    for title in ["My city", "ab.", "abcd.."] {
        assert_eq!(codes("grid", &format!("{title}\n..\n")), ["title"]);
    }
    for mistyped in ["ab..", "ab", "abc...."] {
        assert_eq!(codes("grid", &format!("{mistyped}\n..\n")), ["unknown-cell"]);
    }
}

#[test]
fn blank_lines_part_grids_and_double_spacing_earns_a_warning() {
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
        assert_eq!(read_in(Mode::WithBlockhouses, name, text), expected);
    }
    let drawn = |name, text| read_in(Mode::WithBlockhouses, name, text);
    assert_eq!(drawn("hdu5093", "1\n1 2\noO\n").boards, boards(&["*."]));
    assert_eq!(drawn("uva12668", "O.\n..\n").fault.unwrap().code, "size-missing");
    assert_eq!(drawn("firenet", "O.?\n...\n").fault.unwrap().code, "unknown-cell");
}
