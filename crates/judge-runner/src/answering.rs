//! The work of `firenet solve` on one thread: from boards to the text of their answers.

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use firenet_board::{Board, TinyBoard, check_proof};
use firenet_parser::{Answers, Chunk, Format};
use firenet_problem::size::Size;
use firenet_solver::{Solution, Solver, backtrack, plain, ways};

use crate::input::Packing;
use crate::render::answers::{JsonLine, tiny_counts, with_ways};
use crate::render::progress::Spinner;
use crate::render::text::counted;

/// From this many cells a board shows its progress, and its JSON is not held as text.
const LARGE_BOARD: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    /// A table up to 4 × 4, and matching above that
    Auto,
    /// The classic search, for boards of up to 36 open cells
    Backtrack,
    /// Bipartite matching, for any board
    Matching,
    /// The same, written for students to read, for boards of up to 90,000 open cells
    Plain,
}

/// What the user has asked for, about one file.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub format: &'static Format,
    pub engine: Engine,
    pub json: bool,
    pub verify: bool,
    pub ways: bool,
    pub file: &'a str,
    /// Whether each line of JSON says which file it is about.
    pub names_the_file: bool,
}

impl Wanted<'_> {
    /// Packed boards are quicker, but only their counts can be had.
    pub fn packing(&self) -> Packing {
        let may_pack = self.engine == Engine::Auto && !self.needs_placements();
        if may_pack { Packing::Packed } else { Packing::Unpacked }
    }

    fn needs_placements(&self) -> bool {
        self.json || self.verify || self.ways || self.format.answers == Answers::Placement
    }
}

pub struct Job {
    /// The number of the first board in its file, from 1.
    pub first_number: u64,
    pub chunks: Vec<Chunk>,
}

/// A part of a job's output.
pub enum Piece<'a> {
    Text(Vec<u8>),
    /// A line that is too long to be held as text.
    Json(JsonLine<'a>),
    /// Why the job ended here.
    Error(anyhow::Error),
}

pub struct Answerer<'a, 'solver> {
    wanted: Wanted<'a>,
    solver: Solver<'solver>,
    pieces: Vec<Piece<'a>>,
    /// The text that follows the pieces.
    text: Vec<u8>,
}

impl<'a, 'solver> Answerer<'a, 'solver> {
    pub fn new(wanted: Wanted<'a>, solver: Solver<'solver>) -> Self {
        Self { wanted, solver, pieces: Vec::new(), text: Vec::new() }
    }

    pub fn answer(mut self, job: Job) -> Vec<Piece<'a>> {
        let mut number = job.first_number;
        for chunk in job.chunks {
            if let Err(error) = self.answer_chunk(&chunk, number) {
                let place = format!("board {number} of {}", self.wanted.file);
                self.add_piece(Piece::Error(error.context(place)));
                break;
            }
            number += boards_in(&chunk);
        }
        self.pieces.push(Piece::Text(self.text));
        self.pieces
    }

    fn add_piece(&mut self, piece: Piece<'a>) {
        self.pieces.push(Piece::Text(std::mem::take(&mut self.text)));
        self.pieces.push(piece);
    }

    /// `number` is that of the first board. No format with packed boards prints a `Case` number.
    fn answer_chunk(&mut self, chunk: &Chunk, number: u64) -> Result<()> {
        match chunk {
            Chunk::Tiny(boards) => tiny_counts(boards, &mut self.text),
            Chunk::Small(boards) => {
                for board in boards {
                    let count = self.solver.count_small(board);
                    self.wanted.format.write_answer(&mut self.text, number, count, &[])?;
                }
            }
            Chunk::Board(board, _) => self.answer_board(board, number)?,
        }
        Ok(())
    }

    fn answer_board(&mut self, board: &Board, number: u64) -> Result<()> {
        let Wanted { format, engine, .. } = self.wanted;
        let size = Size::of(board);
        let is_large = size.cells() >= LARGE_BOARD;
        let spinner = is_large.then(Spinner::new);
        let show_progress = |left| {
            if let Some(spinner) = &spinner {
                spinner.say(|| {
                    format!("board {number}: at most {} to go", counted(left, "blockhouse"))
                });
            }
        };
        let solver = self.solver.on_progress(&show_progress);
        if !self.wanted.needs_placements() {
            format.write_answer(&mut self.text, number, engine.count(solver, board)?, &[])?;
            return Ok(());
        }
        let ways = if self.wanted.ways { Some(ways::count(board)?) } else { None };
        let solution = engine.solve(solver, board)?;
        let placement = &solution.placement;
        if self.wanted.verify {
            check_proof(board, placement, &solution.cover)
                .context("a bug in firenet: the proof fails")?;
        }
        if self.wanted.json {
            let file = self.wanted.names_the_file.then_some(self.wanted.file);
            let line = JsonLine { file, number, size, solution, ways };
            if is_large {
                self.add_piece(Piece::Json(line));
            } else {
                line.write(&mut self.text)?;
            }
        } else if let Some(ways) = ways {
            with_ways(format, number, placement, &ways, &mut self.text)?;
        } else {
            format.write_answer(&mut self.text, number, placement.len(), placement)?;
        }
        Ok(())
    }
}

pub fn boards_in(chunk: &Chunk) -> u64 {
    match chunk {
        Chunk::Tiny(boards) => boards.len() as u64,
        Chunk::Small(boards) => boards.len() as u64,
        Chunk::Board(..) => 1,
    }
}

impl Engine {
    fn count(self, solver: Solver<'_>, board: &Board) -> Result<usize> {
        Ok(match self {
            Self::Auto => solver.count(board),
            Self::Backtrack => backtrack::solve(board).map_err(refused)?.len(),
            // `count` would look a tiny board up in the table.
            Self::Matching if TinyBoard::new(board).is_none() => solver.count(board),
            Self::Matching | Self::Plain => self.solve(solver, board)?.placement.len(),
        })
    }

    fn solve(self, solver: Solver<'_>, board: &Board) -> Result<Solution> {
        match self {
            Self::Auto | Self::Matching => Ok(solver.solve(board)),
            Self::Plain => plain::solve(board).map_err(refused),
            Self::Backtrack => {
                let placement = backtrack::solve(board).map_err(refused)?;
                // The search finds no cover, so the matching's is used. A smallest cover has one
                // run through each blockhouse of any largest placement, and is put in their order.
                let mut solution = solver.solve(board);
                solution.cover.sort_by_key(|run| run.cells().find(|at| placement.contains(at)));
                solution.placement = placement;
                Ok(solution)
            }
        }
    }
}

fn refused(reason: impl std::error::Error) -> anyhow::Error {
    anyhow!("{reason}; `--engine matching` takes any board")
}
