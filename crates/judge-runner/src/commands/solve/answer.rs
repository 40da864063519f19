//! From a batch of boards to what is printed for them.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use firenet_board::{Axis, Board, TinyBoard, check_proof};
use firenet_parser::{Answers, Chunk, Format};
use firenet_solver::{Solution, Solver, backtrack, table};

use super::{Engine, LARGE_BOARD, Progress};
use crate::stop::{Outcome, Stop};

pub struct Answerer<'a> {
    pub format: &'static Format,
    pub engine: Engine,
    pub json: bool,
    pub verify: bool,
    pub threads: NonZeroUsize,
    pub file: &'a str,
    /// Whether JSON says which file a board is from.
    pub names_file: bool,
    pub progress: &'a Progress,
}

/// A part of the output.
pub enum Piece {
    Text(Vec<u8>),
    /// A large board's, whose text would take several times the memory.
    Json(JsonLine),
    /// Why there are no more answers.
    Stop(Stop),
}

pub struct JsonLine {
    file: Option<String>,
    number: u64,
    size: (usize, usize),
    solution: Solution,
}

impl Answerer<'_> {
    /// `number` is the first board's.
    pub fn answer(&self, chunks: Vec<Chunk>, mut number: u64) -> Vec<Piece> {
        let (mut pieces, mut text) = (Vec::new(), Vec::new());
        for chunk in chunks {
            match chunk {
                Chunk::Tiny(boards) => {
                    let start = text.len();
                    text.resize(start + 2 * boards.len(), b'\n');
                    for (line, &board) in
                        text[start..].as_chunks_mut::<2>().0.iter_mut().zip(&boards)
                    {
                        line[0] = b'0' + table::count(board);
                    }
                    number += boards.len() as u64;
                }
                Chunk::Small(boards) => {
                    let solver = Solver::new();
                    for board in &boards {
                        text.extend_from_slice(
                            itoa::Buffer::new().format(solver.count_small(board)).as_bytes(),
                        );
                        text.push(b'\n');
                    }
                    number += boards.len() as u64;
                }
                Chunk::Board(board, _) => {
                    if let Some(piece) = self
                        .answer_board(&board, number, &mut text)
                        .unwrap_or_else(|stop| Some(Piece::Stop(stop)))
                    {
                        pieces.extend([Piece::Text(std::mem::take(&mut text)), piece]);
                    }
                    number += 1;
                }
            }
        }
        self.progress.boards_done(number - 1);
        pieces.push(Piece::Text(text));
        pieces
    }

    /// Adds the answer to `text`, or returns it as a piece of its own.
    fn answer_board(
        &self,
        board: &Board,
        number: u64,
        text: &mut Vec<u8>,
    ) -> Outcome<Option<Piece>> {
        let is_large = board.rows() * board.cols() >= LARGE_BOARD;
        let report = |left| self.progress.within_board(number, left);
        let solver = Solver::new().threads(self.threads);
        let solver = if is_large { solver.on_progress(&report) } else { solver };
        let searched =
            (self.engine == Engine::Backtrack).then(|| backtrack::solve(board)).transpose();
        let searched = searched.map_err(|refusal| {
            anyhow::anyhow!(
                "board {number} of {}: {refusal}; `--engine matching` takes any board",
                self.file
            )
        })?;
        if self.json || self.verify || self.format.answers == Answers::Placement {
            let mut solution = solver.solve(board);
            solution.placement = searched.unwrap_or(solution.placement);
            if self.verify {
                check_proof(board, &solution.placement, &solution.cover).map_err(|fault| {
                    anyhow::anyhow!(
                        "a bug in firenet: the proof for board {number} of {} fails: {fault}",
                        self.file
                    )
                })?;
            }
            if !self.json {
                self.format.write_answer(
                    text,
                    number,
                    solution.placement.len(),
                    &solution.placement,
                )?;
                return Ok(None);
            }
            let file = self.names_file.then(|| self.file.to_owned());
            let line = JsonLine { file, number, size: (board.rows(), board.cols()), solution };
            if is_large {
                return Ok(Some(Piece::Json(line)));
            }
            line.write(text)?;
        } else if let Some(placement) = searched {
            self.format.write_answer(text, number, placement.len(), &placement)?;
        } else {
            let tiny = TinyBoard::new(board).filter(|_| self.engine == Engine::Auto);
            let count = tiny.map_or_else(|| solver.count(board), |tiny| table::count(tiny).into());
            self.format.write_answer(text, number, count, &[])?;
        }
        Ok(None)
    }
}

impl JsonLine {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let Self {
            number, size: (rows, cols), solution: Solution { placement, cover, .. }, ..
        } = self;
        write!(
            out,
            r#"{{"board":{number},"rows":{rows},"cols":{cols},"max":{},"placement":["#,
            placement.len()
        )?;
        // Each text, and then an index counted from 1.
        fn fields(out: &mut impl Write, fields: &[(&str, usize)]) -> io::Result<()> {
            fields.iter().try_for_each(|(text, index)| {
                out.write_all(text.as_bytes())?;
                out.write_all(itoa::Buffer::new().format(index + 1).as_bytes())
            })
        }
        for (index, at) in placement.iter().enumerate() {
            fields(out, &[(if index == 0 { "[" } else { ",[" }, at.row()), (",", at.col())])?;
            out.write_all(b"]")?;
        }
        out.write_all(br#"],"cover":["#)?;
        for (index, run) in cover.iter().enumerate() {
            let start = match run.axis() {
                Axis::Row => r#",{"axis":"row","line":"#,
                Axis::Column => r#",{"axis":"column","line":"#,
            };
            let start = &start[usize::from(index == 0)..];
            fields(
                out,
                &[(start, run.line()), (r#","from":"#, run.first()), (r#","to":"#, run.last())],
            )?;
            out.write_all(b"}")?;
        }
        match &self.file {
            Some(file) => {
                writeln!(out, r#"],"file":{}}}"#, crate::terminal::json(&file.as_str().into()))
            }
            None => writeln!(out, "]}}"),
        }
    }
}
