//! Standard output, which takes batches of answers in any order and prints them in the right one.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Stdout, Write};

use super::answer::Piece;
use crate::stop::{Outcome, Stop};

pub struct Output {
    out: BufWriter<Stdout>,
    /// Whether someone may be waiting for each answer before sending the next board.
    is_prompt: bool,
    early: BTreeMap<u64, Vec<Piece>>,
    due: u64,
    stop: Option<Stop>,
}

impl Output {
    pub fn new(is_prompt: bool) -> Self {
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        Self {
            out,
            is_prompt: is_prompt || io::IsTerminal::is_terminal(&io::stdout()),
            early: BTreeMap::new(),
            due: 0,
            stop: None,
        }
    }

    /// Takes the answers to a batch, counted from 0. Returns whether more are wanted.
    pub fn put(&mut self, batch: u64, answers: Vec<Piece>) -> bool {
        self.early.insert(batch, answers);
        if self.stop.is_none() {
            self.stop = self.print_those_due().err();
        }
        self.stop.is_none()
    }

    /// Flushes, and gives the reason if the answers stopped short.
    pub fn finish(&mut self) -> Outcome {
        self.out.flush()?;
        self.stop.take().map_or(Ok(()), Err)
    }

    fn print_those_due(&mut self) -> Outcome {
        while let Some(pieces) = self.early.remove(&self.due) {
            self.due += 1;
            for piece in pieces {
                match piece {
                    Piece::Text(text) => self.out.write_all(&text)?,
                    Piece::Json(line) => line.write(&mut self.out)?,
                    Piece::Stop(stop) => return Err(stop),
                }
            }
        }
        if self.is_prompt {
            self.out.flush()?;
        }
        Ok(())
    }
}
