//! The questions that languages ask of a file's tokens.

use super::lexer::{Syntax, Token, TokenKind};

/// Source without its spaces and comments.
pub struct Code<'a> {
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str, syntax: &Syntax) -> Self {
        Self { tokens: syntax.tokens(source) }
    }

    /// Whether these tokens come one after another. A literal has its quotes, so it is no word.
    pub fn has(&self, texts: &[&str]) -> bool {
        self.tokens.windows(texts.len()).any(|tokens| Token::are(tokens, texts))
    }

    pub fn count(&self, text: &str) -> usize {
        self.tokens.iter().filter(|token| token.text == text).count()
    }

    pub fn lines(&self) -> impl Iterator<Item = &[Token<'a>]> {
        self.tokens.chunk_by(|_, next| !next.starts_line)
    }

    /// The tokens that are within no pair of these brackets, with the outermost brackets.
    pub fn outside(mut self, open: &str, close: &str) -> Self {
        let mut depth = 0_usize;
        self.tokens.retain(|token| {
            if token.text == close {
                depth = depth.saturating_sub(1);
            }
            let is_outside = depth == 0;
            if token.text == open {
                depth += 1;
            }
            is_outside
        });
        self
    }
}

impl<'a> Token<'a> {
    /// Whether the tokens begin with these.
    pub fn are(tokens: &[Self], texts: &[&str]) -> bool {
        tokens.iter().take(texts.len()).map(|token| token.text).eq(texts.iter().copied())
    }

    /// What stands between a literal's quotes.
    pub fn quoted(&self) -> Option<&'a str> {
        (self.kind == TokenKind::Literal).then(|| self.text.trim_matches(['"', '\'', '`']))
    }
}
