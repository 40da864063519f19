//! The one lexer. Each language gives it a [`Syntax`], which says where comments and literals end.
//!
//! It takes any text: a comment or a literal that is never closed runs as far as it can.

/// How a language writes comments and literals.
pub struct Syntax {
    pub line_comment: &'static str,
    pub block_comments: &'static [Comment],
    /// Where one mark begins with another, the longer comes first.
    pub quotes: &'static [Quote],
    /// Whether a backslash at the end of a line comment continues it.
    pub continues_comments: bool,
    /// Reads a token that only this language has, such as a raw string, from the start of a text.
    pub own_token: fn(&str) -> Option<TokenShape>,
}

/// The kind and the length of the token at the start of a text.
pub struct TokenShape {
    pub kind: TokenKind,
    /// In bytes.
    pub length: usize,
}

pub struct Comment {
    pub open: &'static str,
    pub close: &'static str,
    pub nests: bool,
}

pub struct Quote {
    /// What opens and closes it.
    pub mark: &'static str,
    pub has_escapes: bool,
    pub spans_lines: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name, a keyword or a number.
    Word,
    /// A string or a character, with its quotes.
    Literal,
    /// Any other character.
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// Its offset in the source, in bytes.
    pub start: usize,
    /// Whether it is the first of its line. Lines that a backslash joins are one.
    pub starts_line: bool,
}

/// LF, CRLF and CR alone all end a line.
const LINE_ENDS: [char; 2] = ['\n', '\r'];

impl Syntax {
    /// What C, Go, Java and Rust have in common.
    pub const LIKE_C: Self = Self {
        line_comment: "//",
        block_comments: &[Comment { open: "/*", close: "*/", nests: false }],
        quotes: &[Quote::on_one_line("\""), Quote::on_one_line("'")],
        continues_comments: false,
        own_token: |_| None,
    };

    pub fn tokens<'a>(&self, source: &'a str) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        let mut start = 0;
        let mut starts_line = true;
        while start < source.len() {
            let rest = &source[start..];
            if let Some(TokenShape { kind, length }) = self.token(rest) {
                tokens.push(Token { kind, text: &rest[..length], start, starts_line });
                starts_line = false;
                start += length;
            } else {
                starts_line |= rest.starts_with(LINE_ENDS);
                start += self.comment(rest).unwrap_or_else(|| next_length(rest));
            }
        }
        tokens
    }

    /// `None` if the text starts with a space or a comment.
    fn token(&self, text: &str) -> Option<TokenShape> {
        if let Some(token) = (self.own_token)(text) {
            return Some(token);
        }
        if text.starts_with(char::is_whitespace)
            || joined_line_end(text).is_some()
            || self.starts_comment(text)
        {
            return None;
        }
        if let Some(quote) = self.quotes.iter().find(|quote| text.starts_with(quote.mark)) {
            return Some(TokenShape { kind: TokenKind::Literal, length: quote.length(text) });
        }
        match text.find(|letter| !is_in_words(letter)).unwrap_or(text.len()) {
            0 => Some(TokenShape { kind: TokenKind::Symbol, length: next_length(text) }),
            length => Some(TokenShape { kind: TokenKind::Word, length }),
        }
    }

    fn starts_comment(&self, text: &str) -> bool {
        text.starts_with(self.line_comment)
            || self.block_comments.iter().any(|comment| text.starts_with(comment.open))
    }

    /// The length of the comment at the start, if there is one.
    fn comment(&self, text: &str) -> Option<usize> {
        if !text.starts_with(self.line_comment) {
            let comment = self.block_comments.iter().find(|it| text.starts_with(it.open))?;
            return Some(comment.length(text));
        }
        let mut end = 0;
        while end < text.len() && !text[end..].starts_with(LINE_ENDS) {
            let rest = &text[end..];
            end += if self.continues_comments { next_length(rest) } else { first_length(rest) };
        }
        Some(end)
    }
}

impl Comment {
    fn length(&self, text: &str) -> usize {
        let mut end = self.open.len();
        let mut depth = 1;
        while end < text.len() && depth > 0 {
            let rest = &text[end..];
            if rest.starts_with(self.close) {
                depth -= 1;
                end += self.close.len();
            } else if self.nests && rest.starts_with(self.open) {
                depth += 1;
                end += self.open.len();
            } else {
                end += first_length(rest);
            }
        }
        end
    }
}

impl Quote {
    pub const fn on_one_line(mark: &'static str) -> Self {
        Self { mark, has_escapes: true, spans_lines: false }
    }

    pub const fn over_lines(mark: &'static str) -> Self {
        Self { mark, has_escapes: true, spans_lines: true }
    }

    fn length(&self, text: &str) -> usize {
        let mut end = self.mark.len();
        while end < text.len() {
            let rest = &text[end..];
            if rest.starts_with(self.mark) {
                return end + self.mark.len();
            }
            if !self.spans_lines && rest.starts_with(LINE_ENDS) {
                break;
            }
            end += match rest.strip_prefix('\\').filter(|_| self.has_escapes) {
                Some(escaped) => joined_line_end(rest).unwrap_or(1 + first_length(escaped)),
                None => first_length(rest),
            };
        }
        end
    }
}

fn is_in_words(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || ['_', '$'].contains(&letter)
        || !(letter.is_ascii() || letter.is_whitespace())
}

/// The length of a backslash and the line end after it, if the text starts with them.
fn joined_line_end(text: &str) -> Option<usize> {
    ["\\\r\n", "\\\n", "\\\r"].into_iter().find(|joint| text.starts_with(joint)).map(str::len)
}

/// The length of the first character, or of a line end that a backslash joins.
fn next_length(text: &str) -> usize {
    joined_line_end(text).unwrap_or_else(|| first_length(text))
}

fn first_length(text: &str) -> usize {
    text.chars().next().map_or(0, char::len_utf8)
}
