//! One line of text, and what its characters stand for.

use std::ops::Range;

/// The most characters in a line. The widest row, spaced and indented, needs far fewer.
pub const MAX_LINE: usize = 1 << 18;

const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\x1a';
const SOFT_HYPHEN: char = '\u{ad}';
const WORD_JOINER: char = '\u{2060}';

/// How far a full-width character is from its ASCII form.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

/// One line, without its end.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// From 1.
    pub number: u64,
    pub text: Vec<char>,
}

impl Line {
    /// Its *symbols*: the characters that are not blank, in ASCII where they have such a form.
    pub fn symbols(&self) -> impl Iterator<Item = char> {
        self.symbol_indices().map(|(_, symbol)| symbol)
    }

    /// Its symbols, each after the index of the character that spelt it.
    pub fn symbol_indices(&self) -> impl Iterator<Item = (usize, char)> {
        let characters = self.text.iter().copied().enumerate();
        characters.filter(|&(_, character)| !is_blank(character)).flat_map(|(index, character)| {
            let AsciiForm { symbol, times } = AsciiForm::of(character);
            std::iter::repeat_n((index, symbol), times)
        })
    }

    /// The index ranges of the stretches between blanks.
    pub fn words(&self) -> impl Iterator<Item = Range<usize>> {
        let mut searched = 0;
        std::iter::from_fn(move || {
            let length = self.text.len();
            let start = (searched..length).find(|&index| !is_blank(self.text[index]))?;
            let end = (start..length).find(|&index| is_blank(self.text[index])).unwrap_or(length);
            searched = end;
            Some(start..end)
        })
    }

    /// The value of a word that is a whole number. One that is too large gives `usize::MAX`.
    pub fn number_in(&self, word: Range<usize>) -> Option<usize> {
        let digits = match &self.text[word] {
            ['+', digits @ ..] if !digits.is_empty() => digits,
            digits => digits,
        };
        let mut value: usize = 0;
        for &digit in digits {
            let digit = AsciiForm::of(digit).symbol.to_digit(10)?;
            value = value.saturating_mul(10).saturating_add(digit as usize);
        }
        Some(value)
    }

    pub fn is_blank(&self) -> bool {
        self.start().is_none()
    }

    /// Where its first symbol is, or `None` if it is blank.
    pub fn start(&self) -> Option<usize> {
        self.text.iter().position(|&character| !is_blank(character))
    }

    /// Just past its last symbol.
    pub fn end(&self) -> usize {
        self.text.iter().rposition(|&character| !is_blank(character)).map_or(0, |last| last + 1)
    }
}

/// Whether a character is white space, or cannot be seen at all.
pub fn is_blank(character: char) -> bool {
    match character {
        DOS_END_OF_FILE | SOFT_HYPHEN | WORD_JOINER | BYTE_ORDER_MARK => true,
        // The zero-width space, the two joiners and the two marks of direction.
        '\u{200b}'..='\u{200f}' => true,
        _ => character.is_whitespace(),
    }
}

/// What a character stands for.
struct AsciiForm {
    symbol: char,
    /// More than 1 for an ellipsis.
    times: usize,
}

impl AsciiForm {
    /// Undoes what input methods and blog engines do to the characters of a board.
    fn of(character: char) -> Self {
        let once = |symbol| Self { symbol, times: 1 };
        match character {
            _ if character.is_ascii() => once(character),
            '…' => Self { symbol: '.', times: 3 },
            '‥' => Self { symbol: '.', times: 2 },
            '。' | '｡' => once('.'),
            '×' => once('X'),
            '！'..='～' => once(char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8)),
            _ => once(character),
        }
    }
}
