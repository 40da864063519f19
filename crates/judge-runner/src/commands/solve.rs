//! `firenet solve`. The boards that one read completes are a job for [`Solver::stream`].

use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use clap::{Args, ValueEnum};
use firenet_board::{Board, SmallBoard, TinyBoard, check_proof};
use firenet_parser::{Answers, Chunk};
use firenet_solver::{Solution, Solver, backtrack, plain, ways};

use crate::input::{Input, or_standard_input};
use crate::options::{FormatArgument, cores, thread_count};
use crate::render::answers::{JsonLine, tiny_counts, with_ways};
use crate::render::progress::Spinner;
use crate::render::text::counted;
use crate::stop::Outcome;

#[derive(Args)]
pub struct Arguments {
    /// Files of boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatArgument,
    /// How to solve
    #[arg(long, value_enum, default_value_t = Engine::Auto)]
    engine: Engine,
    /// Use at most this many threads; the output is the same for any number [default: the cores]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<NonZeroUsize>,
    /// Print a line of JSON a board, with a largest placement and the cover that proves it
    #[arg(long)]
    json: bool,
    /// Hold each answer's placement and cover against the independent checks before printing it
    #[arg(long)]
    verify: bool,
    /// Also count the largest placements, on boards whose shorter side is at most 16
    #[arg(long)]
    ways: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Engine {
    /// A table up to 4 × 4, and matching above that
    Auto,
    /// The classic search, for boards of up to 36 open cells
    Backtrack,
    /// Bipartite matching, for any board
    Matching,
    /// The same, written for students to read, for boards of up to 90,000 open cells
    Plain,
}

/// From this many cells a board shows its progress, and its JSON is not held as text.
const LARGE_BOARD: usize = 1 << 20;

/// A part of the output.
enum Piece<'a> {
    Text(Vec<u8>),
    Json(JsonLine<'a>),
}

impl Arguments {
    /// The first file, if it is a bare word that names no file.
    pub fn stray_word(&self) -> Option<&str> {
        let first = self.files.first().filter(|path| !path.exists())?;
        first.to_str().filter(|word| word.chars().all(char::is_alphabetic))
    }

    fn wants_placements(&self) -> bool {
        self.json || self.verify || self.ways || self.format.format.answers == Answers::Placement
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    or_standard_input(&arguments.files).try_for_each(|path| answer_file(arguments, path))
}

fn answer_file(arguments: &Arguments, path: &Path) -> Outcome {
    let mut input = Input::open(path, arguments.format.format)?;
    let packs = arguments.engine == Engine::Auto && !arguments.wants_placements();
    // Someone may be waiting for each answer before sending the next board.
    let is_prompt = input.may_block() || io::stdout().is_terminal();
    // Counting the cores takes a tenth as long as answering a short file, which needs only one.
    let is_short = input.is_shorter_than(1 << 12).then_some(NonZeroUsize::MIN);
    let threads = arguments.threads.or(is_short).unwrap_or_else(cores);
    let (file, spinner) = (input.name.clone(), Spinner::new());
    let (mut read, mut fault) = (0, None);
    let jobs = std::iter::from_fn(|| {
        let chunks = input.chunks(packs).map_err(|error| fault = Some(error)).ok()??;
        if !is_prompt {
            spinner.say(|| format!("{} read", counted(read as usize, "board")));
        }
        let (first, cells) = (read + 1, chunks.iter().map(cells_to_match).sum());
        read += chunks.iter().map(boards_in).sum::<u64>();
        Some(((first, chunks), cells))
    });
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let print = |pieces: Vec<anyhow::Result<Piece<'_>>>| -> Outcome {
        for piece in pieces {
            match piece? {
                Piece::Text(text) => out.write_all(&text)?,
                Piece::Json(line) => line.write(&mut out)?,
            }
        }
        Ok(if is_prompt { out.flush() } else { Ok(()) }?)
    };
    let printed = Solver::new().threads(threads).stream(
        jobs,
        |solver, (first, chunks)| Answerer { arguments, file: &file, solver }.all(chunks, first),
        print,
    );
    drop(spinner);
    out.flush()?;
    printed?;
    match fault {
        Some(fault) => Err(input.report(fault)),
        None => input.finish(),
    }
}

fn boards_in(chunk: &Chunk) -> u64 {
    match chunk {
        Chunk::Tiny(boards) => boards.len() as u64,
        Chunk::Small(boards) => boards.len() as u64,
        Chunk::Board(..) => 1,
    }
}

/// The table needs no threads. Packed boards are taken to be a quarter full.
fn cells_to_match(chunk: &Chunk) -> usize {
    match chunk {
        Chunk::Tiny(_) => 0,
        Chunk::Small(boards) => boards.len() * SmallBoard::SIDE * SmallBoard::SIDE / 4,
        Chunk::Board(board, _) => board.rows() * board.cols(),
    }
}

struct Answerer<'a> {
    arguments: &'a Arguments,
    file: &'a str,
    solver: Solver<'a>,
}

impl<'a> Answerer<'a> {
    /// `number` is the first board's.
    fn all(&self, chunks: Vec<Chunk>, mut number: u64) -> Vec<anyhow::Result<Piece<'a>>> {
        let (mut pieces, mut text) = (Vec::new(), Vec::new());
        let format = self.arguments.format.format;
        for chunk in chunks {
            let piece = match &chunk {
                Chunk::Tiny(boards) => {
                    tiny_counts(boards, &mut text);
                    Ok(None)
                }
                Chunk::Small(boards) => (boards.iter().map(|board| self.solver.count_small(board)))
                    .try_for_each(|count| format.write_answer(&mut text, number, count, &[]))
                    .map_or_else(|error| Err(error.into()), |()| Ok(None)),
                Chunk::Board(board, _) => self.one(board, number, &mut text),
            };
            let piece = piece.with_context(|| format!("board {number} of {}", self.file));
            if let Some(piece) = piece.transpose() {
                pieces.extend([Ok(Piece::Text(std::mem::take(&mut text))), piece]);
            }
            if matches!(pieces.last(), Some(Err(_))) {
                break;
            }
            number += boards_in(&chunk);
        }
        pieces.push(Ok(Piece::Text(text)));
        pieces
    }

    /// Adds the answer to `text`, or returns it as a piece of its own.
    fn one(
        &self,
        board: &Board,
        number: u64,
        text: &mut Vec<u8>,
    ) -> anyhow::Result<Option<Piece<'a>>> {
        let Arguments { engine, json, verify, format: FormatArgument { format }, .. } =
            *self.arguments;
        let spinner = (board.rows() * board.cols() >= LARGE_BOARD).then(Spinner::new);
        let report = |left| {
            let left = || format!("board {number}: at most {} to go", counted(left, "blockhouse"));
            spinner.iter().for_each(|spinner| spinner.say(left));
        };
        let solver = self.solver.on_progress(&report);
        if !self.arguments.wants_placements() {
            format.write_answer(text, number, engine.count(solver, board)?, &[])?;
            return Ok(None);
        }
        let ways = self.arguments.ways.then(|| ways::count(board)).transpose()?;
        let solution = engine.solve(solver, board)?;
        if verify {
            check_proof(board, &solution.placement, &solution.cover)
                .context("a bug in firenet: the proof fails")?;
        }
        if !json {
            let placement = &solution.placement;
            match ways {
                Some(ways) => with_ways(format, number, placement, &ways, text)?,
                None => format.write_answer(text, number, placement.len(), placement)?,
            }
            return Ok(None);
        }
        let file = Some(self.file).filter(|_| self.arguments.files.len() > 1);
        let line = JsonLine { file, number, size: (board.rows(), board.cols()), solution, ways };
        Ok(if spinner.is_some() {
            Some(Piece::Json(line))
        } else {
            line.write(text).map(|()| None)?
        })
    }
}

impl Engine {
    fn count(self, solver: Solver<'_>, board: &Board) -> anyhow::Result<usize> {
        Ok(match self {
            Self::Backtrack => backtrack::solve(board).map_err(refused)?.len(),
            Self::Auto => solver.count(board),
            Self::Matching if TinyBoard::new(board).is_none() => solver.count(board),
            _ => self.solve(solver, board)?.placement.len(),
        })
    }

    fn solve(self, solver: Solver<'_>, board: &Board) -> anyhow::Result<Solution> {
        Ok(match self {
            Self::Auto | Self::Matching => solver.solve(board),
            Self::Plain => plain::solve(board).map_err(refused)?,
            Self::Backtrack => {
                let (placement, mut solution) =
                    (backtrack::solve(board).map_err(refused)?, solver.solve(board));
                // A smallest cover has one run through each blockhouse of any largest placement.
                solution.cover.sort_by_key(|run| run.cells().find(|at| placement.contains(at)));
                solution.placement = placement;
                solution
            }
        })
    }
}

fn refused(reason: impl std::error::Error) -> anyhow::Error {
    anyhow!("{reason}; `--engine matching` takes any board")
}
