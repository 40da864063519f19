//! What a property is checked on.

use std::fmt::Debug;

use firenet_board::Board;

use crate::{Choices, Input, ToJson};

/// Everything that one check of a fuzz target's property needs.
pub trait Case: ToJson + Debug + Send {
    /// Makes a case from a fuzzer's choices.
    fn draw(choices: &mut Choices<'_>) -> Self
    where
        Self: Sized;

    /// Panics if the case breaks the property.
    fn check(&self);

    /// The case's boards or their text, as `firenet` would be given them, if it is about boards.
    fn input(&self) -> Option<Input> {
        None
    }

    /// The boards, if the case still makes sense with any others in their place.
    fn shrinkable_boards(&mut self) -> Option<&mut Vec<Board>> {
        None
    }

    /// The case that a fuzzer's bytes stand for.
    fn from_fuzzer(bytes: &[u8]) -> Self
    where
        Self: Sized,
    {
        Self::draw(&mut Choices::new(bytes))
    }
}
