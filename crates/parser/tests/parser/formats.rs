//! Every format, written and read back.

use firenet_board::generate::{Density, Generator, Shape};
use firenet_board::{Cell, Position};
use firenet_parser::every_way::Outcome;
use firenet_parser::{Format, Writer};

use crate::{boards, format, read, written};

#[test]
fn each_format_is_spelt_as_its_judge_has_it() {
    let check = |name, drawings: &[&str], text: &str| {
        let boards = boards(drawings);
        assert_eq!(written(name, &boards).unwrap(), text);
        assert_eq!(read(name, text), Outcome { boards, ..Outcome::default() });
    };
    check("ZOJ1002", &[".X .."], "2\n.X\n..\n0\n");
    check("uva12668", &[".X .."], "2\n.X\n..\n");
    check("boj9525", &[".X .."], "2\n.X\n..\n");
    check("zoj1654", &[".X*", "."], "2\n1 3\no#*\n1 1\no\n");
    check("hdu5093", &[".X*", "."], "2\n1 3\n*#o\n1 1\n*\n");
    check("poj2226", &[".X."], "1 3\n*.*\n");
    check("abc274g", &[".X."], "1 3\n.#.\n");
    check("p2825", &[".X*"], "1 3\n*#x\n");
    check("boj1760", &[".X*"], "1 3\n0 2 1\n");
    check("ceoi2002", &[".X*"], "1 3\n0 2 1\n");
    check("grid", &[".X*", "."], ".X*\n\n.\n");
    assert_eq!(Format::GRID.name, "grid");
}

#[test]
fn each_format_has_the_limits_of_its_statement() {
    for (name, largest_side) in [
        ("ZOJ1002", 4),
        ("uva12668", 100),
        ("boj9525", 100),
        ("zoj1654", 50),
        ("hdu5093", 50),
        ("poj2226", 50),
        ("abc274g", 300),
        ("p2825", 50),
        ("boj1760", 100),
        ("ceoi2002", 200),
        ("grid", 16_384),
    ] {
        assert_eq!(format(name).largest_side, largest_side, "{name}");
    }
    for (name, most_boards) in [("firenet", usize::MAX), ("p2825", 1), ("hdu5093", 11)] {
        assert_eq!(format(name).most_boards(), most_boards, "{name}");
    }
    for (name, expected_mib) in [("firenet", 32), ("p2825", 256), ("hdu5093", 64)] {
        let (_, mib) = format(name).limits.native;
        assert_eq!(mib, expected_mib, "{name}");
    }
}

#[test]
fn answers_and_blockhouses_are_written() {
    let placement = [Position::new(0, 2), Position::new(2, 1)];
    for (name, expected) in
        [("firenet", "2\n"), ("zoj1654", "Case :7\n2\n"), ("ceoi2002", "2\n1 3\n3 2\n")]
    {
        let mut text = Vec::new();
        format(name).write_answer(&mut text, 7, 2, &placement).unwrap();
        assert_eq!(text, expected.as_bytes());
    }
    let mut writer = Writer::new(Vec::new(), format("boj1760"), 1).unwrap();
    let board = "... ... ...".parse().unwrap();
    let outside = Position::new(1, 3);
    writer.board(&board, &[placement[0], outside, placement[1]]).unwrap();
    assert_eq!(writer.sink_mut(), b"3 3\n0 0 O\n0 0 0\n0 O 0\n");
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    for (texts, reason) in [
        (&[".."][..], "only square boards"),
        (&["*"], "no pits"),
        (&[".", "."], "one board a file"),
    ] {
        assert_eq!(
            written("boj9525", &boards(texts)).unwrap_err().to_string(),
            format!("the boj9525 format has {reason}")
        );
    }
}

#[test]
fn wide_boards_are_read_back() {
    let mut random = Generator::new(1);
    for format in Format::ALL {
        let pits = if format.cells().contains(&Cell::Pit) { 20.0 } else { 0.0 };
        let density = Density { walls: None, pits };
        // The fast path takes 32 bytes at a time, and a word holds 64 cells.
        let widths = [130, 31, 32, 33, 63, 64, 65];
        let mut boards = Vec::new();
        for cols in widths.into_iter().take(format.most_boards()) {
            let rows = if format.square { cols } else { 3 };
            boards.push(random.board(Shape::Random, rows, cols, density).unwrap());
        }
        let text = written(format.name, &boards).unwrap();
        assert_eq!(read(format.name, &text).boards, boards);
        assert_eq!(read(format.name, text.replace('\n', "\r\n")).boards, boards);
    }
}

#[test]
fn a_counted_file_has_room_for_the_boards_that_it_announces() {
    let board = ".".parse().unwrap();
    for announced in [0, 2, 12] {
        let mut writer = Writer::new(Vec::new(), format("hdu5093"), announced).unwrap();
        for _ in 0..announced {
            writer.board(&board, &[]).unwrap();
        }
        let refusal = writer.board(&board, &[]).unwrap_err();
        assert_eq!(refusal.kind(), std::io::ErrorKind::InvalidInput);
        let text = format!("{announced}\n{}", "1 1\n*\n".repeat(announced));
        assert_eq!(writer.finish().unwrap(), text.as_bytes());
    }
}
