//! Changes to a file that the reader must tolerate without a word.

use firenet_board::generate::Generator;
use firenet_parser::{Format, Framing};

use crate::Choices;

/// A space, a tab, and the no-break, ideographic and zero-width spaces.
const BLANKS: [char; 5] = [' ', '\t', '\u{a0}', '\u{3000}', '\u{200b}'];
const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\x1a';

/// How far a full-width character is from its ASCII form.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

/// A line of a file, without its end.
pub struct Line {
    pub text: Vec<char>,
    /// Blanks may go between the cells of a row, but not between the digits of a number.
    pub is_row: bool,
}

pub struct Noise {
    line_end: &'static str,
    /// One in so many chances of a change is taken. `None` takes none, so that the fast paths are
    /// reached.
    rarity: Option<usize>,
    seed: u8,
    encoding: Encoding,
    ending: Ending,
    has_byte_order_mark: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

#[derive(Clone, Copy)]
enum Ending {
    Usual,
    NoLineEnd,
    DosMark,
}

impl Noise {
    pub fn draw(choices: &mut Choices<'_>) -> Self {
        use Encoding::{Utf8, Utf16Be, Utf16Le};
        use Ending::{DosMark, NoLineEnd, Usual};
        Self {
            line_end: choices.pick(&["\n", "\r\n", "\r", "\r\r\n", "\u{2028}"]),
            rarity: choices.pick_or_none(&[300, 30, 3]),
            seed: choices.byte(),
            encoding: choices.pick(&[Utf8, Utf8, Utf8, Utf8, Utf16Le, Utf16Be]),
            ending: choices.pick(&[Usual, NoLineEnd, DosMark, Usual]),
            has_byte_order_mark: choices.one_in(2),
        }
    }

    /// The file with these lines, and with noise.
    pub fn apply(&self, format: &Format, lines: &[Line]) -> Vec<u8> {
        let mut changes = Changes {
            random: Generator::new(self.seed.into()),
            rarity: self.rarity,
            next_blank: self.seed.into(),
        };
        let allows_blank_lines = format.framing != Framing::BlankLines;
        let mut text = String::new();
        for line in lines {
            text += &changes.noisy_line(line);
            text += self.line_end;
            if allows_blank_lines && changes.take_chance() {
                text += self.line_end;
            }
        }
        match self.ending {
            Ending::Usual => {}
            Ending::NoLineEnd => text.truncate(text.len() - self.line_end.len()),
            Ending::DosMark => text.push(DOS_END_OF_FILE),
        }
        self.encode(text)
    }

    fn encode(&self, mut text: String) -> Vec<u8> {
        let needs_mark = self.encoding != Encoding::Utf8;
        if self.has_byte_order_mark || needs_mark {
            text.insert(0, BYTE_ORDER_MARK);
        }
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Makes the small changes within lines, at random.
struct Changes {
    random: Generator,
    rarity: Option<usize>,
    /// The [`BLANKS`] are used in turn.
    next_blank: usize,
}

impl Changes {
    /// Draws whether to make a change here.
    fn take_chance(&mut self) -> bool {
        self.rarity.is_some_and(|rarity| self.random.between(1, rarity) == 1)
    }

    fn add_blank(&mut self, text: &mut String) {
        text.push(BLANKS[self.next_blank % BLANKS.len()]);
        self.next_blank += 1;
    }

    fn noisy_line(&mut self, line: &Line) -> String {
        let mut text = String::new();
        if self.take_chance() {
            self.add_blank(&mut text);
        }
        for &symbol in &line.text {
            text.push(self.noisy_symbol(symbol));
            if line.is_row && self.take_chance() {
                self.add_blank(&mut text);
            }
        }
        if self.take_chance() {
            text = text.replace("...", "…");
            self.add_blank(&mut text);
        }
        text
    }

    /// The symbol as it is, in the other case, or in its full-width form.
    fn noisy_symbol(&mut self, symbol: char) -> char {
        match symbol {
            'a'..='z' if self.take_chance() => symbol.to_ascii_uppercase(),
            'A'..='Z' if self.take_chance() => symbol.to_ascii_lowercase(),
            '!'..='~' if self.take_chance() => {
                char::from_u32(u32::from(symbol) + FULL_WIDTH_OFFSET)
                    .expect("each of these has a full-width form")
            }
            _ => symbol,
        }
    }
}
