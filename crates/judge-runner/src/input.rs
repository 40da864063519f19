//! A file or standard input, read as boards, with its warnings and errors shown.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use firenet_board::{Board, Position};
use firenet_parser::{Chunk, Diagnostic, Format, ReadError, Reader, formats_that_read};
use same_file::Handle;

use crate::render::message::{self, ERROR, WARNING};
use crate::stop::Stop;

/// How much of the input's start is kept, to try in other formats if it fails in this one.
const KEPT_BYTES: usize = 1 << 17;

/// How long a pipe is given to show what follows the last board, or a fault. `cat a b` needs far
/// less, and a program that holds the pipe open is not kept waiting.
const PIPE_GRACE: Duration = Duration::from_millis(50);

/// A board, with the blockhouses that were drawn on it.
pub struct DrawnBoard {
    pub board: Board,
    pub blockhouses: Vec<Position>,
}

/// Whether small boards may come in the compact forms that only give counts.
#[derive(Clone, Copy)]
pub enum Packing {
    Packed,
    Unpacked,
}

pub struct Input {
    pub name: String,
    pub reader: Reader<Source>,
    format: &'static Format,
    has_blockhouses: bool,
}

/// `-` stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// No files at all means standard input.
pub fn or_standard_input(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    files.iter().map(PathBuf::as_path).chain(files.is_empty().then_some(Path::new("-")))
}

impl Input {
    /// `-` is standard input.
    pub fn open(path: &Path, format: &'static Format) -> Result<Self, Stop> {
        let name =
            if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() };
        let file = if is_standard_stream(path) {
            Handle::stdin().and_then(|stdin| stdin.as_file().try_clone())
        } else {
            File::open(path)
        };
        let file = file.with_context(|| format!("cannot read {name}"))?;
        let may_block = !file.metadata().is_ok_and(|metadata| metadata.is_file());
        let source = Source { file, may_block, deadline: None, start: Vec::new(), ended: false };
        Ok(Self { name, reader: Reader::new(source, format), format, has_blockhouses: false })
    }

    pub fn with_blockhouses(self) -> Self {
        Self { reader: self.reader.with_blockhouses(), has_blockhouses: true, ..self }
    }

    /// Whether it is a file of fewer than this many bytes.
    pub fn is_shorter_than(&mut self, bytes: u64) -> bool {
        self.reader.source_mut().file.metadata().is_ok_and(|it| it.is_file() && it.len() < bytes)
    }

    /// Whether asking for more may mean waiting for a person or a program.
    pub fn may_block(&mut self) -> bool {
        self.reader.source_mut().may_block
    }

    /// The boards that one read completes, perhaps packed, or `None` after the last.
    pub fn chunks(&mut self, packing: Packing) -> Result<Option<Vec<Chunk>>, ReadError> {
        let chunks = match packing {
            Packing::Packed => self.reader.read_some_packed(),
            Packing::Unpacked => self.reader.read_some(),
        };
        self.warn();
        chunks
    }

    /// The next boards with their blockhouses, or `None` after the last.
    pub fn boards(&mut self) -> Result<Option<Vec<DrawnBoard>>, Stop> {
        let Some(chunks) = self.chunks(Packing::Unpacked).map_err(|error| self.report(error))?
        else {
            self.finish()?;
            return Ok(None);
        };
        let boards = chunks.into_iter().map(|chunk| match chunk {
            Chunk::Board(board, blockhouses) => DrawnBoard { board, blockhouses },
            Chunk::Tiny(_) | Chunk::Small(_) => unreachable!("no packed boards were asked for"),
        });
        Ok(Some(boards.collect()))
    }

    /// Looks at what follows the last board, without waiting for it.
    pub fn finish(&mut self) -> Result<(), Stop> {
        self.reader.source_mut().stop_waiting();
        let outcome = self.reader.finish();
        self.warn();
        outcome.map_err(|error| self.report(error))
    }

    fn warn(&mut self) {
        for note in self.reader.take_notes() {
            message::diagnostic(WARNING, &self.name, &note, None);
        }
    }

    /// Shows a fault in the input, and gives the way to stop for it.
    pub fn report(&mut self, error: ReadError) -> Stop {
        let ReadError::Malformed(fault) = error else {
            return anyhow::Error::new(error).context(format!("cannot read {}", self.name)).into();
        };
        let source = self.reader.source_mut();
        source.read_rest_of_start();
        let is_whole = source.start.len() < KEPT_BYTES && source.ended;
        let others = formats_that_read(&source.start, is_whole, self.has_blockhouses);
        let suggestion = suggestion(&others, self.format).or_else(|| suggest_check(&fault));
        message::diagnostic(ERROR, &self.name, &fault, suggestion.as_deref());
        Stop::WRONG
    }
}

/// Names the formats that would read a test file which `failed` cannot.
pub fn suggest_format_for(path: &Path, failed: &Format) -> Option<String> {
    let bytes = std::fs::read(path).unwrap_or_default();
    let is_whole = true;
    let has_blockhouses = false;
    suggestion(&formats_that_read(&bytes, is_whole, has_blockhouses), failed)
}

/// All the formats are named, since the characters cannot tell which of them is meant.
fn suggestion(formats: &[&Format], failed: &Format) -> Option<String> {
    // If the fault is past what was kept, the start says nothing.
    if formats.is_empty() || formats.contains(&failed) {
        return None;
    }
    let options: Vec<_> =
        formats.iter().map(|format| format!("`--format {}`", format.name)).collect();
    Some(format!("this would read with {}", options.join(" or ")))
}

fn suggest_check(fault: &Diagnostic) -> Option<String> {
    let is_blockhouse = fault.code == "unknown-cell" && fault.excerpt.after.starts_with('O');
    is_blockhouse.then(|| "`firenet check` reads boards with blockhouses drawn in".to_owned())
}

/// The bytes of an input.
pub struct Source {
    file: File,
    may_block: bool,
    /// After this, a source that may block counts as ended.
    deadline: Option<Instant>,
    /// The first [`KEPT_BYTES`] that were read.
    start: Vec<u8>,
    ended: bool,
}

impl Source {
    fn read_rest_of_start(&mut self) {
        self.stop_waiting();
        let room = KEPT_BYTES - self.start.len();
        let _ = io::copy(&mut self.take(room as u64), &mut io::sink());
    }

    fn stop_waiting(&mut self) {
        if self.may_block {
            let grace = if self.file.is_terminal() { Duration::ZERO } else { PIPE_GRACE };
            self.deadline.get_or_insert_with(|| Instant::now() + grace);
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_missed = |deadline| !is_ready_before(&self.file, deadline);
        if self.ended || self.deadline.is_some_and(is_missed) {
            return Ok(0);
        }
        let count = self.file.read(buffer)?;
        self.ended = count == 0;
        let room = KEPT_BYTES - self.start.len();
        self.start.extend_from_slice(&buffer[..count.min(room)]);
        Ok(count)
    }
}

#[cfg(unix)]
fn is_ready_before(file: &File, deadline: Instant) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    let Some(left) = deadline.checked_duration_since(Instant::now()) else { return false };
    let Ok(left) = left.try_into() else { return false };
    poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&left)) == Ok(1)
}

#[cfg(not(unix))]
fn is_ready_before(_: &File, _: Instant) -> bool {
    false
}
