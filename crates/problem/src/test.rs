//! One input file.

use firenet_board::Board;
use firenet_parser::{Format, Writer};

use crate::answers::write_proved_answer;

/// An input file with its right output.
#[derive(Clone, Debug)]
pub struct Test {
    pub format: &'static Format,
    pub boards: Vec<Board>,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
}

impl Test {
    /// Writes the boards as the format's judge would, and proves each answer.
    ///
    /// # Panics
    /// If the format cannot hold the boards, or if the solver fails its proof: no verdict is better
    /// than a wrong one.
    pub fn new(format: &'static Format, boards: Vec<Board>) -> Self {
        Self::write(format, boards).expect("the boards suit the format")
    }

    fn write(format: &'static Format, boards: Vec<Board>) -> std::io::Result<Self> {
        let mut input = Writer::new(Vec::new(), format, boards.len())?;
        let mut expected = Vec::new();
        for (board, number) in boards.iter().zip(1..) {
            input.board(board, &[])?;
            write_proved_answer(&mut expected, format, number, board)?;
        }
        Ok(Self { format, boards, input: input.finish()?, expected })
    }
}
