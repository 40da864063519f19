//! A submission's source: its files, and the tokens in them.

mod code;
mod conditionals;
mod files;
mod lexer;
mod named_files;

pub use code::Code;
pub use files::{SourceFile, Sources};
pub use lexer::{Comment, Quote, Syntax, Token, TokenKind, TokenShape};
pub use named_files::files_named_in;
