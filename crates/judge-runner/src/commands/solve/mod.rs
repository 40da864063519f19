//! `firenet solve`.
//!
//! Each thread in turn reads one buffer, answers the boards that it completes, and hands the text
//! to [`Output`], which keeps the order. So a thread that waits for input never holds an answer
//! back. A large board is solved before the next is read, by all threads together.

mod answer;
mod cores;
mod output;
mod progress;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use clap::{Args, ValueEnum};
use firenet_board::SmallBoard;
use firenet_parser::{Answers, Chunk, ReadError};

use crate::arguments::FormatArgument;
use crate::input::{Input, or_standard_input};
use crate::stop::Outcome;
use answer::Answerer;
use output::Output;
use progress::Progress;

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
    #[arg(long, value_name = "N", value_parser = super::thread_count)]
    threads: Option<NonZeroUsize>,
    /// Print a line of JSON a board, with a largest placement and the cover that proves it
    #[arg(long)]
    json: bool,
    /// Hold each answer's placement and cover against the independent checks before printing it
    #[arg(long)]
    verify: bool,
}

impl Arguments {
    /// The first file, if it is a bare word that names no file.
    pub fn stray_word(&self) -> Option<&str> {
        let first = self.files.first().filter(|path| !path.exists())?;
        first.to_str().filter(|word| word.chars().all(char::is_alphabetic))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Engine {
    /// A table up to 4 × 4, and matching above that
    Auto,
    /// The classic search, for boards of up to 36 open cells
    Backtrack,
    /// Bipartite matching, for any board
    Matching,
}

/// From this many cells, the threads share a board instead of taking one each.
const LARGE_BOARD: usize = 1 << 20;

/// More threads start once this many cells have needed more than the table.
const WORTH_THREADS: usize = 1 << 15;

pub fn run(arguments: &Arguments) -> Outcome {
    for path in or_standard_input(&arguments.files) {
        let mut input = Input::open(path, arguments.format.format)?;
        let job = Job {
            arguments,
            file: input.name.clone(),
            progress: Progress::new(input.may_block()),
            output: Mutex::new(Output::new(input.may_block())),
            reading: Mutex::new(Reading { input, batches: 0, boards: 0, cells: 0, end: None }),
        };
        thread::scope(|scope| {
            if job.work_until(|reading| reading.cells >= WORTH_THREADS) {
                let (job, home) = (&job, cores::Home::here());
                for index in 1..job.threads().get() {
                    // If the system refuses a thread, the others do its share.
                    let _ = thread::Builder::new().spawn_scoped(scope, move || {
                        home.move_away(index);
                        job.work_until(|_| false)
                    });
                    // It may be waiting for this core, to leave it.
                    thread::yield_now();
                }
                job.work_until(|_| false);
            }
        });
        job.progress.clear();
        lock(&job.output).finish()?;
        let Reading { input, end, .. } = &mut *lock(&job.reading);
        match end.take() {
            Some(Err(error)) => return Err(input.report(error)),
            _ => input.finish()?,
        }
    }
    Ok(())
}

/// One file being answered.
struct Job<'a> {
    arguments: &'a Arguments,
    file: String,
    reading: Mutex<Reading>,
    output: Mutex<Output>,
    progress: Progress,
}

struct Reading {
    input: Input,
    batches: u64,
    boards: u64,
    /// Of boards that were neither tiny nor large. Packed ones are taken to be a quarter full.
    cells: usize,
    end: Option<Result<(), ReadError>>,
}

impl Job<'_> {
    fn threads(&self) -> NonZeroUsize {
        self.arguments.threads.unwrap_or_else(super::cores)
    }

    /// Answers batches until `pause` says so, and then returns true, or until the job is over.
    fn work_until(&self, pause: impl Fn(&Reading) -> bool) -> bool {
        let Arguments {
            engine, json, verify, format: FormatArgument { format }, ref files, ..
        } = *self.arguments;
        let packs = engine == Engine::Auto && !json && !verify && format.answers == Answers::Count;
        loop {
            let mut reading = lock(&self.reading);
            if reading.end.is_some() || pause(&reading) {
                return reading.end.is_none();
            }
            let reader = &mut reading.input.reader;
            let chunks = if packs { reader.read_some_packed() } else { reader.read_some() };
            reading.input.warn();
            let chunks = match chunks {
                Ok(Some(chunks)) => chunks,
                ended => {
                    reading.end = Some(ended.map(drop));
                    return false;
                }
            };
            let (batch, first_board) = (reading.batches, reading.boards + 1);
            let is_large = reading.count(&chunks);
            let held = is_large.then_some(reading);
            let threads = if is_large { self.threads() } else { NonZeroUsize::MIN };
            let answerer = Answerer {
                format,
                engine,
                json,
                verify,
                threads,
                file: &self.file,
                names_file: files.len() > 1,
                progress: &self.progress,
            };
            let answers = answerer.answer(chunks, first_board);
            if is_large {
                self.progress.clear();
            }
            let goes_on = lock(&self.output).put(batch, answers);
            drop(held);
            if !goes_on {
                return false;
            }
        }
    }
}

impl Reading {
    /// Counts a batch, and says whether it has a large board.
    fn count(&mut self, chunks: &[Chunk]) -> bool {
        self.batches += 1;
        let mut is_large = false;
        for chunk in chunks {
            match chunk {
                Chunk::Tiny(boards) => self.boards += boards.len() as u64,
                Chunk::Small(boards) => {
                    self.boards += boards.len() as u64;
                    self.cells += boards.len() * SmallBoard::SIDE * SmallBoard::SIDE / 4;
                }
                Chunk::Board(board, _) => {
                    self.boards += 1;
                    match board.rows() * board.cols() {
                        LARGE_BOARD.. => is_large = true,
                        // A tiny board that the end of the buffer cut in two is no reason for threads.
                        ..=16 if chunks.len() <= 2 => {}
                        cells => self.cells += cells,
                    }
                }
            }
        }
        is_large
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
