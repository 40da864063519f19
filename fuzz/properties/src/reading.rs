//! What the cases for the reader share: an input, and a way to read it.

use firenet_board::Board;
use firenet_parser::every_way::{Mode, Outcome, UNCUT, Way, read_every_way, read_these_ways};
use firenet_parser::{Format, Path, Writer};
use serde::{Deserialize, Serialize};

use crate::{Choices, json};

/// A file, and what `firenet` is asked to do with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// The format that it is read in.
    #[serde(with = "json::format")]
    pub format: &'static Format,
    /// The command that reads it.
    pub command: Command,
    /// The file.
    #[serde(with = "json::bytes")]
    pub bytes: Vec<u8>,
}

impl Input {
    /// The file that holds these boards, to be solved.
    pub fn of_boards(format: &'static Format, boards: &[Board]) -> Self {
        Self { format, command: Command::Solve, bytes: written(format, boards) }
    }
}

/// The file that holds these boards.
pub fn written(format: &'static Format, boards: &[Board]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format, boards.len()).unwrap();
    for board in boards {
        writer.board(board, &[]).unwrap();
    }
    writer.finish().unwrap()
}

/// The commands that read differently.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// It reads tolerantly.
    Solve,
    /// It also reads blockhouses and comments.
    Check,
    /// It reads strictly.
    Validate,
}

impl Command {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::Check => "check",
            Self::Validate => "validate",
        }
    }

    pub(crate) fn draw(choices: &mut Choices<'_>) -> Self {
        choices.pick(&[Self::Solve, Self::Solve, Self::Check, Self::Validate])
    }

    pub(crate) fn mode(self) -> Mode {
        match self {
            Self::Solve => Mode::Tolerant,
            Self::Check => Mode::WithBlockhouses,
            Self::Validate => Mode::Strict,
        }
    }
}

/// A way to read, which must give the same as reading uncut on the plain path.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reading {
    /// `None` stands for each in turn.
    path: Option<ReadingPath>,
    /// The most bytes that the source gives at a time, if there is a limit.
    piece_size: Option<usize>,
}

/// A [`Path`], and whether boards are packed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ReadingPath {
    VectorPacked,
    PortablePacked,
    Vector,
    Portable,
    Plain,
}

/// A larger piece size is drawn as no limit, which is so in about three cases of eight.
const LARGEST_PIECE_SIZE: usize = 159;

impl Reading {
    /// Setting up a reader costs more than a short input does, so a drawn case has just one path.
    pub fn draw(choices: &mut Choices<'_>) -> Self {
        use ReadingPath::{Plain, Portable, PortablePacked, Vector, VectorPacked};
        let path = choices.pick(&[VectorPacked, PortablePacked, Vector, Portable, Plain]);
        let size = choices.within(1..=256);
        Self { path: Some(path), piece_size: (size <= LARGEST_PIECE_SIZE).then_some(size) }
    }

    /// Panics unless this way of reading agrees with the plain one.
    pub fn read(&self, input: &Input) -> Outcome {
        let mode = input.command.mode();
        let piece_size = self.piece_size.unwrap_or(UNCUT);
        match self.path {
            Some(path) => {
                read_these_ways(&input.bytes, input.format, mode, &[path.way(piece_size)])
            }
            None => read_every_way(&input.bytes, input.format, mode, &[piece_size]),
        }
    }
}

impl ReadingPath {
    fn way(self, piece_size: usize) -> Way {
        let path = match self {
            Self::Vector | Self::VectorPacked => Path::Vector,
            Self::Portable | Self::PortablePacked => Path::Portable,
            Self::Plain => Path::Plain,
        };
        let packed = matches!(self, Self::VectorPacked | Self::PortablePacked);
        Way { path, piece_size, packed }
    }
}
