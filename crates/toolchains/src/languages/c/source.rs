//! Reading C and C++.

use crate::source::{Code, SourceFile, Sources, Syntax, Token, TokenKind, TokenShape};

pub const HEADERS: &[&str] = &["h", "hpp", "hh", "hxx", "inl", "inc"];

/// Of sources and headers alike.
pub const EXTENSIONS: &[&str] =
    &["c", "cpp", "cc", "cxx", "c++", "h", "hpp", "hh", "hxx", "inl", "inc"];

/// The second is Visual Studio's.
pub const MAINS: [&str; 2] = ["main", "_tmain"];

pub const SYNTAX: Syntax = Syntax {
    continues_comments: true,
    own_token: |text| raw_string(text).or_else(|| number(text)),
    ..Syntax::LIKE_C
};

/// As in `R"end(any text)end"`.
fn raw_string(text: &str) -> Option<TokenShape> {
    const LONGEST_DELIMITER: usize = 16;
    let starts = ["R\"", "LR\"", "uR\"", "UR\"", "u8R\""];
    let rest = starts.iter().find_map(|start| text.strip_prefix(start))?;
    let opening = rest.bytes().take(LONGEST_DELIMITER + 1).position(|letter| letter == b'(')?;
    let closing = format!("){}\"", &rest[..opening]);
    let after = rest.split_once(&closing).map_or("", |(_, after)| after);
    Some(TokenShape { kind: TokenKind::Literal, length: text.len() - after.len() })
}

/// The apostrophe in `1'000` starts no literal.
fn number(text: &str) -> Option<TokenShape> {
    let mut rest = text.strip_prefix(|first: char| first.is_ascii_digit())?;
    loop {
        let from_digit = rest.strip_prefix('\'').unwrap_or(rest);
        match from_digit.strip_prefix(|digit: char| digit.is_ascii_alphanumeric()) {
            Some(after) => rest = after,
            None => {
                return Some(TokenShape { kind: TokenKind::Word, length: text.len() - rest.len() });
            }
        }
    }
}

pub fn all_code(sources: &Sources) -> impl Iterator<Item = Code<'_>> {
    sources.with(EXTENSIONS).map(|file| file.code(&SYNTAX))
}

pub fn has_main(file: &SourceFile) -> bool {
    let code = file.code(&SYNTAX);
    MAINS.iter().any(|main| code.has(&[main, "("]))
}

/// Its functions, types, namespaces and variables that have a first value.
pub fn defined_names(file: &SourceFile) -> Vec<&str> {
    let outline = file.code(&SYNTAX).outside("{", "}").outside("(", ")");
    let statements =
        outline.tokens.chunk_by(|last, next| !matches!(last.text, ";" | "}") || next.text == "{");
    let defines = |tokens: &&[Token<'_>]| tokens.iter().any(|it| matches!(it.text, "{" | "="));
    let pairs = statements.filter(defines).flat_map(|tokens| tokens.windows(2));
    let names = pairs.filter(|pair| matches!(pair[1].text, "(" | "[" | "{" | "="));
    names.filter(|pair| pair[0].kind == TokenKind::Word).map(|pair| pair[0].text).collect()
}

/// The names after `#include`.
pub fn included(code: &Code<'_>) -> Vec<String> {
    let mut names = Vec::new();
    for line in code.lines().filter(|line| Token::are(line, &["#", "include"])) {
        let [_, _, first, rest @ ..] = line else { continue };
        names.push(match first.quoted() {
            Some(name) => name.to_owned(),
            // `first` is the `<`.
            None => rest.iter().map(|token| token.text).take_while(|text| *text != ">").collect(),
        });
    }
    names
}
