//! Boards and answers to text, exactly as a format's judge writes them.

use std::io::{self, Write};

use firenet_board::{Board, Cell, Position};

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
        let format = self.format;
        let refusal = if format.square && board.rows() != board.cols() {
            Some("only square boards")
        } else if format.symbol(Cell::Pit).is_none() && board.count(Cell::Pit) > 0 {
            Some("no pits")
        } else if matches!(format.framing, Framing::Counted(_)) && self.written == self.announced {
            Some("no more boards than its first line announces")
        } else {
            (format.framing == Framing::Single && self.written > 0).then_some("one board a file")
        };
        if let Some(refusal) = refusal {
            let message = format!("the {} format has {refusal}", format.name);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        match format.framing {
            Framing::BlankLines if self.written == 0 => {}
            Framing::BlankLines => writeln!(self.out)?,
            _ if format.square => writeln!(self.out, "{}", board.rows())?,
            _ => writeln!(self.out, "{} {}", board.rows(), board.cols())?,
        }
        self.written += 1;
        // By a cell's open bit and twice its wall bit.
        let symbols = [*format.symbols.get(2).unwrap_or(&0), format.symbols[0], format.symbols[1]];
        let stride = 1 + usize::from(format.spaced);
        let mut line = vec![b' '; stride * (board.cols() - 1) + 1];
        line.push(b'\n');
        let mut blockhouses = blockhouses.iter().filter(|at| at.col() < board.cols()).peekable();
        for row in 0..board.rows() {
            let (open, wall) = (board.open_bits(row), board.wall_bits(row));
            for col in 0..board.cols() {
                let bit = |bits: &[u64]| (bits[col / 64] >> (col % 64) & 1) as usize;
                line[stride * col] = symbols[bit(open) + 2 * bit(wall)];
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
