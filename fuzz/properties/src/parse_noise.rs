//! Boards written as people write them, and spoilt as people spoil them.

use firenet_board::Board;
use firenet_board::generate::Generator;
use firenet_parser::{Format, Framing};

use crate::boards;
use crate::case::Case;
use crate::choices::Choices;
use crate::reading;

/// The case's boards are those that its `input` must give. With `spoilt_line`, a fault must follow.
pub fn draw(choices: &mut Choices<'_>) -> Case {
    let (mut case, format, noise) =
        (Case::default(), boards::format(choices), Noise::choose(choices));
    case.set_text("format", format.name);
    reading::draw_way(choices, &mut case);
    let (is_spoilt, harm, place) = (choices.one_in(2), choices.below(256), choices.below(1 << 16));
    let cells = choices.allowance(32, 10_000);
    let each = choices.pick(&[16, 16, 289, 4900]).min(cells);
    case.boards = boards::file(choices, format, (cells / each).min(30), each);

    let text = String::from_utf8(boards::written(format, &case.boards)).expect("files are ASCII");
    let mut lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    let rows = rows(format, &case.boards);
    let (line, index) = rows[place % rows.len()];
    let board = &case.boards[index];
    // With no size line, a grid of one row or one column is still a grid after an edit.
    if is_spoilt && (format.framing != Framing::BlankLines || board.rows().min(board.cols()) > 1) {
        let (row, at) =
            (&mut lines[line], harm / 3 % board.cols() * (1 + usize::from(format.spaced)));
        match harm % 3 {
            // A row that vanishes shifts the lines up, and in a file of digits they may read as others.
            0 if board.cols() > 1 => drop(row.remove(at)),
            1 => row.insert(at, row[at]),
            _ => row[at] = ['?', '7', '-', '\x01', 'é', '/', '\u{fffd}'][place / 64 % 7],
        }
        case.set_number("spoilt_line", line + 1);
        case.boards.truncate(index);
    }
    let is_row = |line| rows.binary_search_by_key(&line, |row| row.0).is_ok();
    case.set_text("input", noise.apply(format, &lines, is_row));
    case
}

pub fn check(case: &Case) {
    let outcome = reading::read(case);
    assert_eq!(outcome.boards, case.boards, "the boards did not come back");
    if let Some(line) = case.number("spoilt_line") {
        assert!(outcome.fault.is_some(), "a harmful edit to line {line} went unnoticed");
    } else {
        assert_eq!(outcome.fault, None, "harmless noise was refused");
        assert!(outcome.notes.iter().all(|note| note.code == "one-row-boards"), "{outcome:?}");
    }
}

/// Which lines of a file are rows, and of which board.
fn rows(format: &Format, boards: &[Board]) -> Vec<(usize, usize)> {
    let mut next = match format.framing {
        Framing::BlankLines => 0,
        Framing::Counted(_) => 2,
        _ => 1,
    };
    let mut rows = Vec::new();
    for (index, board) in boards.iter().enumerate() {
        rows.extend((next..next + board.rows()).map(|line| (line, index)));
        next += board.rows() + 1;
    }
    rows
}

struct Noise {
    line_end: &'static str,
    /// One in how many chances is taken; 0 for none, so that the fast paths are reached.
    rarity: usize,
    seed: u8,
    encoding: u8,
    has_mark: bool,
    ending: u8,
}

impl Noise {
    fn choose(choices: &mut Choices<'_>) -> Self {
        let line_end = choices.pick(&["\n", "\r\n", "\r", "\r\r\n", "\u{2028}"]);
        let rarity = choices.pick(&[0, 300, 30, 3]);
        let [seed, encoding, ending] = [(); 3].map(|()| choices.byte());
        Self { line_end, rarity, seed, encoding, has_mark: choices.one_in(2), ending }
    }

    fn apply(
        &self,
        format: &Format,
        lines: &[Vec<char>],
        is_row: impl Fn(usize) -> bool,
    ) -> Vec<u8> {
        let mut random = Generator::new(self.seed.into());
        let mut happens = || self.rarity > 0 && random.between(1, self.rarity) == 1;
        let mut blanks = [' ', '\t', '\u{a0}', '\u{3000}', '\u{200b}']
            .into_iter()
            .cycle()
            .skip(self.seed.into());
        let mut text = String::new();
        for (index, line) in lines.iter().enumerate() {
            text.extend(happens().then(|| blanks.next()).flatten());
            let start = text.len();
            for &symbol in line {
                text.push(match symbol {
                    'a'..='z' | 'A'..='Z' if happens() => char::from(symbol as u8 ^ 0x20),
                    '!'..='~' if happens() => {
                        char::from_u32(u32::from(symbol) + 0xfee0).unwrap_or(symbol)
                    }
                    _ => symbol,
                });
                text.extend((is_row(index) && happens()).then(|| blanks.next()).flatten());
            }
            if happens() {
                let line = text.split_off(start).replace("...", "…");
                text += &line;
                text.extend(blanks.next());
            }
            text += self.line_end;
            if format.framing != Framing::BlankLines && happens() {
                text += self.line_end;
            }
        }
        match self.ending % 4 {
            1 => text.truncate(text.len() - self.line_end.len()),
            2 => text.push('\x1a'),
            _ => {}
        }
        // Without a mark, a wide encoding is told by its first character being ASCII.
        let is_wide = self.encoding % 8 >= 4;
        if self.has_mark || is_wide && !text.starts_with(|first: char| first.is_ascii()) {
            text.insert(0, '\u{feff}');
        }
        match self.encoding % 8 {
            4 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            5 => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            6 => text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            7 => text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}
