//! Small edits of a source file, of the kinds that undo a student's slip.
//!
//! They are made from the tokens and a rough outline, with no knowledge of types. So many do not
//! compile, and nearly all the rest are wrong: only trying an edit says anything about it.
//!
//! The small number that goes with each edit is its [cost](collector::Cost), which only orders them.

mod collector;
mod flow;
mod layout;
mod moves;
mod operators;
mod outline;
mod resets;
mod statements;
#[cfg(test)]
mod tests;
mod values;
mod variables;

use firenet_parser::Format;

use crate::language::source::Syntax;
use collector::Collector;
use outline::Outline;

pub use collector::Edit;
pub use outline::Style;

/// The edits grow with the square of a file's length, so a longer one gets none.
pub const MOST_TOKENS: usize = 5000;

/// The edits of a file, the most natural first. `None` if it has more than [`MOST_TOKENS`].
/// `side` is that of the largest board, which its arrays must have room for.
pub fn edits(
    text: &str,
    syntax: &Syntax,
    style: Style,
    format: &Format,
    side: usize,
) -> Option<Vec<Edit>> {
    let tokens = syntax.tokens(text);
    if tokens.len() > MOST_TOKENS {
        return None;
    }
    let outline = Outline::new(text, tokens, style);
    let mut edits = Collector::new(&outline);
    operators::add(&mut edits);
    values::add(&mut edits, format, side);
    variables::add(&mut edits);
    flow::add(&mut edits);
    moves::add(&mut edits);
    resets::add(&mut edits, format);
    Some(edits.finish())
}
