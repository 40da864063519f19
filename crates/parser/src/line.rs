//! Characters to lines, and what the characters of a line stand for.

/// The most characters in a line. The widest row, spaced and indented, needs far fewer.
pub const MAX_LINE: usize = 1 << 18;

/// One line, without its end.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// From 1.
    pub number: u64,
    pub text: Vec<char>,
}

impl Line {
    /// The characters that mean something, in plain ASCII where they have such a form, each with
    /// its index in the line.
    pub fn symbols(&self) -> impl Iterator<Item = (usize, char)> + Clone {
        let characters = self.text.iter().copied().enumerate();
        characters.filter(|&(_, character)| !is_blank(character)).flat_map(|(index, character)| {
            let (symbol, times) = plain_form(character);
            std::iter::repeat_n((index, symbol), times)
        })
    }

    /// The index ranges of the stretches between spaces.
    pub fn words(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let mut end = 0;
        let stretches = self.text.chunk_by(|&left, &right| is_blank(left) == is_blank(right));
        stretches.filter_map(move |stretch| {
            end += stretch.len();
            (!is_blank(stretch[0])).then_some(end - stretch.len()..end)
        })
    }

    /// The value of a word that is a whole number. It saturates.
    pub fn number_in(&self, word: std::ops::Range<usize>) -> Option<usize> {
        let word = &self.text[word];
        let digits = word.strip_prefix(&['+']).filter(|rest| !rest.is_empty()).unwrap_or(word);
        digits.iter().try_fold(0_usize, |value, &digit| {
            let digit = plain_form(digit).0.to_digit(10)?;
            Some(value.saturating_mul(10).saturating_add(digit as usize))
        })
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

/// Spaces, the DOS end-of-file mark, byte-order marks and the other characters of no width.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || character == '\x1a'
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Undoes what input methods and blog engines do to a board.
fn plain_form(character: char) -> (char, usize) {
    match character {
        '…' => ('.', 3),
        '‥' => ('.', 2),
        '。' | '｡' => ('.', 1),
        '×' => ('X', 1),
        '！'..='～' => (char::from((u32::from(character) - 0xfee0) as u8), 1),
        _ => (character, 1),
    }
}

/// Gathers characters into lines, whatever ends them.
pub struct Splitter {
    pub line: Line,
    /// How many carriage returns were just read. The first ended a line. The others end blank lines
    /// unless a line feed follows: a file converted twice has CR CR LF.
    returns: u64,
}

/// What a character did.
#[derive(PartialEq, Eq)]
pub enum Step {
    Continued,
    /// It ended the line. Call [`Splitter::next_line`] when done with that.
    Ended,
    /// It was not taken, because a blank line comes before it. Treat that as ended, and offer the
    /// character again.
    BlankLineFirst,
}

impl Splitter {
    pub fn new() -> Self {
        Self { line: Line { number: 1, text: Vec::new() }, returns: 0 }
    }

    /// Whether nothing of a line, or of the end of the last, is pending.
    pub fn is_between_lines(&self) -> bool {
        self.line.text.is_empty() && self.returns == 0
    }

    #[inline]
    pub fn push(&mut self, character: char) -> Step {
        let returns = std::mem::take(&mut self.returns);
        match (character, returns) {
            ('\r', _) => {
                self.returns = returns + 1;
                if returns == 0 { Step::Ended } else { Step::Continued }
            }
            ('\n', 1..) => Step::Continued,
            (_, 2..) => {
                self.returns = returns - 1;
                Step::BlankLineFirst
            }
            ('\n' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}', _) => Step::Ended,
            _ => {
                self.line.text.push(character);
                Step::Continued
            }
        }
    }

    pub fn next_line(&mut self) {
        self.line.text.clear();
        self.line.number += 1;
    }
}
