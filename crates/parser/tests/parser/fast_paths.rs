//! The fast paths take what is spelt exactly, and nothing else.

use firenet_board::Board;
use firenet_board::generate::{Density, Generator, Shape};
use firenet_parser::{Chunk, Format, Path, Reader};

use crate::{read, written};

const LINE_ENDS: [&str; 2] = ["\n", "\r\n"];

#[test]
fn exact_tiny_boards_take_the_fast_path() {
    for chunks in first_chunks(&boards_up_to(4, 600)) {
        assert!(matches!(&chunks[..], [Chunk::Board(..), Chunk::Tiny(rest)] if rest.len() == 599));
    }
}

#[test]
fn exact_small_boards_take_the_fast_path() {
    for chunks in first_chunks(&boards_up_to(16, 200)) {
        assert!(matches!(&chunks[..], [Chunk::Board(..), Chunk::Small(rest)] if rest.len() == 199));
    }
}

/// The first and the third quarter of the boards have the largest side, and the rest are mixed.
fn boards_up_to(largest_side: usize, count: usize) -> Vec<Board> {
    let mut random = Generator::new(2);
    let mut boards = Vec::new();
    for index in 0..count {
        let quarter = 4 * index / count;
        let side = match quarter {
            0 | 2 => largest_side,
            _ => random.between(1, largest_side),
        };
        boards.push(random.board(Shape::Random, side, side, Density::default()).unwrap());
    }
    boards
}

/// What the first packed read of a file of these boards gives, for each line end and fast path.
fn first_chunks(boards: &[Board]) -> Vec<Vec<Chunk>> {
    let mut chunks = Vec::new();
    for line_end in LINE_ENDS {
        // The warning about the `?` shows whether lines and boards were counted rightly.
        let text = written("firenet", boards).unwrap().replace('\n', line_end) + "?";
        let outcome = read("firenet", &text);
        assert_eq!(outcome.boards, boards);
        assert_eq!(outcome.notes[0].line, text.lines().count() as u64);
        assert_eq!(outcome.notes[0].board, boards.len() as u64);
        for path in [Path::Vector, Path::Portable] {
            let mut reader = Reader::new(text.as_bytes(), Format::FIRENET).on_path(path);
            chunks.push(reader.read_some_packed().unwrap().unwrap());
        }
    }
    chunks
}

#[test]
fn one_wrong_byte_anywhere_in_a_packed_board_is_left_to_the_plain_path() {
    for (side, line_end) in [(3, "\n"), (5, "\n"), (10, "\r\n")] {
        let row = format!("X{}{line_end}", ".".repeat(side - 1));
        let board = format!("{side}{line_end}{}", row.repeat(side));
        let second_board = board.len()..2 * board.len();
        for at in second_board {
            let mut text = board.repeat(3).into_bytes();
            text[at] = b'?';
            let outcome = read("firenet", &text);
            assert!(outcome.fault.is_some() && outcome.boards.len() <= 2, "{side} at {at}");
        }
    }
}

#[test]
fn a_wrong_byte_after_exact_text_is_reported_on_its_line() {
    let four_by_four = "4\n.X..\n....\nXX..\n...X\n";
    let tiny_boards = four_by_four.repeat(10) + "1\n.\n2\n.X\nX.\n3\n..X\n...\nX..\n";
    let wide_row = ".X".repeat(35);
    let wide_rows = format!("1\n.\n70\n{wide_row}\n{wide_row}\n");
    for line_end in LINE_ENDS {
        for text in [&tiny_boards, &wide_rows] {
            let text = text.replace('\n', line_end).into_bytes();
            // The first line is spared, since a `/` would make it a title. To save time, only every
            // fifth byte is tried until the last few boards.
            let is_tried = |index: &usize| index.is_multiple_of(5) || text.len() - index < 35;
            for index in (4..text.len()).filter(is_tried) {
                check_wrong_byte_is_found(&text, index);
            }
        }
    }
}

fn check_wrong_byte_is_found(text: &[u8], index: usize) {
    let mut spoilt = text.to_vec();
    spoilt[index] = b'/';
    let line = 1 + text[..index].iter().filter(|&&byte| byte == b'\n').count() as u64;
    let fault = read("firenet", spoilt).fault.unwrap();
    // In place of the LF of a CRLF, the byte begins the next line.
    assert!((line..=line + 1).contains(&fault.line), "{fault} for byte {index}");
}

/// If it did, the tests that compare the paths would compare a fast path with itself.
#[test]
fn the_plain_path_packs_nothing() {
    let text = "1\n.\n1\nX\n0\n";
    let mut reader = Reader::new(text.as_bytes(), Format::FIRENET).on_path(Path::Plain);
    let chunks = reader.read_some_packed().unwrap().unwrap();
    assert!(matches!(&chunks[..], [Chunk::Board(..), Chunk::Board(..)]), "{chunks:?}");
}
