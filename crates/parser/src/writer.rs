//! Boards and answers to text, exactly as a format's judge writes them.

use std::io::{self, Write};

use firenet_board::{Board, Cell, Position};

use crate::format::Symbols;
use crate::{Answers, Format, Framing};

/// Writes a file of boards, a row at a time. Give it a buffered sink.
pub struct Writer<W> {
    out: W,
    format: &'static Format,
    announced: usize,
    written: usize,
}

impl<W: Write> Writer<W> {
    /// Begins a file. `boards` is how many will follow; only a format that announces it uses it.
    pub fn new(mut out: W, format: &'static Format, boards: usize) -> io::Result<Self> {
        if let Framing::Counted(_) = format.framing {
            writeln!(out, "{boards}")?;
        }
        Ok(Self { out, format, announced: boards, written: 0 })
    }

    /// Adds a board, with `O` at the blockhouses, which must be in reading order.
    ///
    /// Fails with [`io::ErrorKind::InvalidInput`], having written nothing, if the format cannot
    /// spell the board or has no room for another: it holds one, or all that were announced are in.
    pub fn board(&mut self, board: &Board, blockhouses: &[Position]) -> io::Result<()> {
        if let Some(refusal) = self.refusal(board) {
            let message = format!("the {} format has {refusal}", self.format.name);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        self.write_header(board)?;
        self.written += 1;
        self.write_rows(board, blockhouses)
    }

    /// Why the board cannot be added, in words that follow "the format has".
    fn refusal(&self, board: &Board) -> Option<&'static str> {
        let format = self.format;
        if format.square && board.rows() != board.cols() {
            return Some("only square boards");
        }
        if format.symbols.pit.is_none() && board.count(Cell::Pit) > 0 {
            return Some("no pits");
        }
        match format.framing {
            Framing::Counted(_) if self.written == self.announced => {
                Some("no more boards than its first line announces")
            }
            Framing::Single if self.written > 0 => Some("one board a file"),
            _ => None,
        }
    }

    /// Writes the size line, or the blank line that parts this board from the last.
    fn write_header(&mut self, board: &Board) -> io::Result<()> {
        match self.format.framing {
            Framing::BlankLines if self.written == 0 => Ok(()),
            Framing::BlankLines => writeln!(self.out),
            _ if self.format.square => writeln!(self.out, "{}", board.rows()),
            _ => writeln!(self.out, "{} {}", board.rows(), board.cols()),
        }
    }

    fn write_rows(&mut self, board: &Board, blockhouses: &[Position]) -> io::Result<()> {
        let Symbols { open, wall, pit } = self.format.symbols;
        // The index is a cell's open bit plus twice its wall bit, which needs no branch. A board
        // with a pit has been refused if the format has none.
        let symbols = [pit.unwrap_or_default(), open, wall];
        let stride = if self.format.spaced { 2 } else { 1 };
        let length = stride * (board.cols() - 1) + 1;
        let mut line = vec![b' '; length];
        line.push(b'\n');
        let mut blockhouses = blockhouses.iter().filter(|at| at.col() < board.cols()).peekable();
        for row in 0..board.rows() {
            let words = board.open_bits(row).iter().zip(board.wall_bits(row));
            let text_of_each_word = line[..length].chunks_mut(64 * stride);
            for (text, (&open_word, &wall_word)) in text_of_each_word.zip(words) {
                for (bit, symbol) in text.iter_mut().step_by(stride).enumerate() {
                    let open_bit = (open_word >> bit) & 1;
                    let wall_bit = (wall_word >> bit) & 1;
                    *symbol = symbols[(open_bit + 2 * wall_bit) as usize];
                }
            }
            while let Some(at) = blockhouses.next_if(|at| at.row() == row) {
                line[stride * at.col()] = b'O';
            }
            self.out.write_all(&line)?;
        }
        Ok(())
    }

    /// The sink, for writing between boards.
    pub fn sink_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Ends the file, and gives back the sink, not flushed.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format.framing == Framing::UntilZero {
            writeln!(self.out, "0")?;
        }
        Ok(self.out)
    }
}

impl Format {
    /// Writes the answer to board number `board`, from 1. Only a format whose answers are an
    /// [`Answers::Placement`] uses `placement`.
    pub fn write_answer(
        &self,
        mut out: impl Write,
        board: u64,
        count: usize,
        placement: &[Position],
    ) -> io::Result<()> {
        if self.answers == Answers::CaseAndCount {
            writeln!(out, "Case :{board}")?;
        }
        out.write_all(itoa::Buffer::new().format(count).as_bytes())?;
        out.write_all(b"\n")?;
        if self.answers == Answers::Placement {
            for at in placement {
                writeln!(out, "{} {}", at.row() + 1, at.col() + 1)?;
            }
        }
        Ok(())
    }
}
