//! Every format, written and read back.

use firenet_board::generate::{Density, Generator, Shape};
use firenet_board::{Board, Cell, Position};
use firenet_parser::{Chunk, Format, Path, Reader, Writer};

use crate::{Outcome, boards, format, read};

fn written(name: &str, boards: &[Board]) -> std::io::Result<String> {
    let mut writer = Writer::new(Vec::new(), format(name), boards.len())?;
    boards.iter().try_for_each(|board| writer.board(board, &[]))?;
    Ok(String::from_utf8(writer.finish()?).unwrap())
}

#[test]
fn each_format_is_spelt_as_its_judge_has_it() {
    let (square, plain, pitted) = ([".X .."], [".X."], [".X*", "."]);
    for (name, texts, expected, largest_side) in [
        ("ZOJ1002", &square[..], "2\n.X\n..\n0\n", 4),
        ("uva12668", &square, "2\n.X\n..\n", 100),
        ("boj9525", &square, "2\n.X\n..\n", 100),
        ("zoj1654", &pitted, "2\n1 3\no#*\n1 1\no\n", 50),
        ("hdu5093", &pitted, "2\n1 3\n*#o\n1 1\n*\n", 50),
        ("poj2226", &plain, "1 3\n*.*\n", 50),
        ("abc274g", &plain, "1 3\n.#.\n", 300),
        ("p2825", &pitted[..1], "1 3\n*#x\n", 50),
        ("boj1760", &pitted[..1], "1 3\n0 2 1\n", 100),
        ("ceoi2002", &pitted[..1], "1 3\n0 2 1\n", 200),
        ("grid", &pitted, ".X*\n\n.\n", 16_384),
    ] {
        assert_eq!(written(name, &boards(texts)).unwrap(), expected);
        assert_eq!(read(name, expected), Outcome { boards: boards(texts), ..Outcome::default() });
        assert_eq!(format(name).largest_side, largest_side);
    }
    assert_eq!(Format::GRID.name, "grid");
    assert_eq!(
        ["firenet", "p2825", "hdu5093"].map(|name| format(name).most_boards()),
        [usize::MAX, 1, 11]
    );
    assert_eq!(
        ["firenet", "p2825", "hdu5093"].map(|name| format(name).limits.native.1),
        [32, 256, 64]
    );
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
    writer
        .board(&boards(&["... ... ..."])[0], &[placement[0], Position::new(1, 3), placement[1]])
        .unwrap();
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
fn wide_boards_and_long_files_come_back() {
    let mut random = Generator::new(1);
    for format in Format::ALL {
        let pits = if format.cells().contains(&Cell::Pit) { 20.0 } else { 0.0 };
        let boards: Vec<_> = [130, 31, 32, 33, 63, 64, 65]
            .into_iter()
            .take(format.most_boards())
            .map(|cols| {
                random
                    .board(
                        Shape::Random,
                        if format.square { cols } else { 3 },
                        cols,
                        Density { walls: None, pits },
                    )
                    .unwrap()
            })
            .collect();
        let text = written(format.name, &boards).unwrap();
        assert_eq!(read(format.name, &text).boards, boards);
        assert_eq!(read(format.name, text.replace('\n', "\r\n")).boards, boards);
    }
}

#[test]
fn exact_tiny_boards_take_the_fast_path() {
    for chunks in packed_chunks(4, 600) {
        assert!(matches!(&chunks[..], [Chunk::Board(..), Chunk::Tiny(rest)] if rest.len() == 599));
    }
}

#[test]
fn exact_small_boards_take_the_fast_path() {
    for chunks in packed_chunks(16, 200) {
        assert!(matches!(&chunks[..], [Chunk::Board(..), Chunk::Small(rest)] if rest.len() == 199));
    }
}

/// The first buffer of a file of boards, in each spelling and on each fast path. Every other quarter
/// of them has the largest side, and the rest are mixed.
fn packed_chunks(largest: usize, count: usize) -> Vec<Vec<Chunk>> {
    let mut random = Generator::new(2);
    let boards: Vec<_> = (0..count)
        .map(|index| {
            let side = if (4 * index / count).is_multiple_of(2) {
                largest
            } else {
                random.between(1, largest)
            };
            random.board(Shape::Random, side, side, Density::default()).unwrap()
        })
        .collect();
    let mut chunks = Vec::new();
    for end in ["\n", "\r\n"] {
        let text = written("firenet", &boards).unwrap().replace('\n', end) + "?";
        let lines = text.lines().count() as u64;
        let outcome = read("firenet", &text);
        assert_eq!(
            (&outcome.boards, outcome.notes[0].line, outcome.notes[0].board),
            (&boards, lines, count as u64)
        );
        for path in [Path::Vector, Path::Portable] {
            let mut reader = Reader::new(text.as_bytes(), Format::FIRENET).on_path(path);
            chunks.push(reader.read_some_packed().unwrap().unwrap());
        }
    }
    chunks
}

#[test]
fn one_wrong_byte_anywhere_in_a_packed_board_is_left_to_the_plain_path() {
    for (side, end) in [(3, "\n"), (5, "\n"), (10, "\r\n")] {
        let board =
            format!("{side}{end}{}", format!("X{}{end}", ".".repeat(side - 1)).repeat(side));
        for at in board.len()..2 * board.len() {
            let mut text = board.repeat(3).into_bytes();
            text[at] = b'?';
            let outcome = read("firenet", &text);
            assert!(outcome.fault.is_some() && outcome.boards.len() <= 2, "{side} at {at}");
        }
    }
}

#[test]
fn a_counted_file_has_room_for_the_boards_that_it_announces() {
    let board = ".".parse().unwrap();
    for announced in [0, 2, 12] {
        let mut writer = Writer::new(Vec::new(), format("hdu5093"), announced).unwrap();
        (0..announced).for_each(|_| writer.board(&board, &[]).unwrap());
        let refusal = writer.board(&board, &[]).unwrap_err();
        assert_eq!(refusal.kind(), std::io::ErrorKind::InvalidInput);
        let text = format!("{announced}\n{}", "1 1\n*\n".repeat(announced));
        assert_eq!(writer.finish().unwrap(), text.as_bytes());
    }
}

/// If it did, the tests that hold the paths to each other would compare one with itself.
#[test]
fn the_plain_path_packs_nothing() {
    let mut reader = Reader::new(&b"1\n.\n1\nX\n0\n"[..], Format::FIRENET).on_path(Path::Plain);
    let chunks = reader.read_some_packed().unwrap().unwrap();
    assert!(matches!(&chunks[..], [Chunk::Board(..), Chunk::Board(..)]), "{chunks:?}");
}
