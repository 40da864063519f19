//! Boards written as people write them, and spoilt as people spoil them.

use arbitrary::{Result, Unstructured};
use firenet_board::generate::Generator;
use firenet_parser::{Format, Framing};

use crate::parser::{read_every_way, written};
use crate::{Case, boards, reproduction};

pub fn check(choices: &mut Unstructured<'_>) -> Result<()> {
    let format = boards::format(choices)?;
    let noise = Noise::choose(choices)?;
    let (cut, harm, place): (u8, u8, u16) = choices.arbitrary()?;
    let (most_boards, most_side) = *choices.choose(&[(30, 4), (4, 17), (2, 70)])?;
    let boards = boards::file(choices, format, most_boards, most_side)?;
    let text = String::from_utf8(written(format, &boards)).expect("files are ASCII");
    let mut lines: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();

    // Which lines are rows, and of which board.
    let headerless = format.framing == Framing::BlankLines;
    let mut next =
        usize::from(matches!(format.framing, Framing::Counted(_))) + usize::from(!headerless);
    let mut rows = Vec::new();
    for (index, board) in boards.iter().enumerate() {
        rows.extend((next..next + board.rows()).map(|line| (line, index)));
        next += board.rows() + 1;
    }
    let read = |lines: &[Vec<char>]| {
        let is_row = |line| rows.binary_search_by_key(&line, |row| row.0).is_ok();
        let input = noise.apply(format, lines, is_row);
        let case = Case::new(reproduction(&input, &format!("--format {}", format.name)));
        (read_every_way(&input, format, "solve", cut), case)
    };
    let (outcome, case) = read(&lines);
    assert_eq!((&outcome.boards, &outcome.fault), (&boards, &None), "harmless noise was not");
    assert!(outcome.notes.iter().all(|note| note.code == "one-row-boards"), "{:?}", outcome.notes);
    drop(case);

    let (line, board) = rows[usize::from(place) % rows.len()];
    // With no size line, a grid of one row or one column is still a grid after such an edit.
    if headerless && boards[board].rows().min(boards[board].cols()) == 1 {
        return Ok(());
    }
    let row = &mut lines[line];
    let at = usize::from(harm / 3) % boards[board].cols() * if format.spaced { 2 } else { 1 };
    match harm % 3 {
        // A row that vanishes shifts the lines up, and in a file of digits they may read as others.
        0 if boards[board].cols() > 1 => drop(row.remove(at)),
        1 => row.insert(at, row[at]),
        _ => row[at] = ['?', '7', '-', '\x01', 'é', '/', '\u{fffd}'][usize::from(place / 64) % 7],
    }
    let (outcome, _case) = read(&lines);
    assert!(outcome.fault.is_some(), "a harmful edit to line {} went unnoticed", line + 1);
    assert_eq!(outcome.boards, boards[..board], "the boards before the fault did not come back");
    Ok(())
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
    fn choose(choices: &mut Unstructured<'_>) -> Result<Self> {
        let line_end = choices.choose(&["\n", "\r\n", "\r", "\r\r\n", "\u{2028}"])?;
        let rarity = *choices.choose(&[0, 300, 30, 3])?;
        let (seed, encoding, has_mark, ending) = choices.arbitrary()?;
        Ok(Self { line_end, rarity, seed, encoding, has_mark, ending })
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
            text += &self
                .line_end
                .repeat(1 + usize::from(format.framing != Framing::BlankLines && happens()));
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
