//! From a failing file to the smallest one found: fewest boards, then size, then walls.
//!
//! It knows the program only through a function that tries some boards. A candidate is kept only
//! once it has been seen to fail, so the result fails however early the search is stopped.

use firenet_board::Board;
use firenet_parser::Format;
use firenet_problem::plan::batches;
use firenet_problem::size::{Rank, rank};
use firenet_problem::small::{SMALL_SIDE, SmallBoards};

/// What trying some boards showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Passes,
    /// It fails in the way that is being shrunk. If the output shows at which board, `suspect` is
    /// that board's index.
    Fails {
        suspect: Option<usize>,
    },
    /// It fails in another way, which may hide this one.
    FailsOtherwise,
    /// No more may be tried.
    Stop,
}

/// The smallest failing file found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shrunk {
    pub boards: Vec<Board>,
    /// The search for fewer boards came to its end.
    pub has_finished_dropping: bool,
    /// It is one board, and every smaller board was tried.
    pub is_smallest: bool,
}

/// A sequence longer than this is not shrunk board by board.
pub(crate) const FEW_BOARDS: usize = 8;

/// The most sequences of the very simplest boards that are tried.
const SIMPLEST_SEQUENCES: usize = 400;

/// `boards` must fail, and suit the format. `suspect` is as in [`Finding::Fails`].
pub fn shrink(
    format: &'static Format,
    boards: Vec<Board>,
    suspect: Option<usize>,
    try_boards: &mut dyn FnMut(&[Board]) -> Finding,
) -> Shrunk {
    let best = Shrunk { boards, has_finished_dropping: false, is_smallest: false };
    let mut shrinker = Shrinker { format, small: SmallBoards::of(format), try_boards, best };
    // A search that is stopped keeps what it has found.
    let _ = shrinker.shrink(suspect);
    shrinker.best
}

/// Its steps that drop boards are in `fewer_boards.rs`, and those that edit one board are in
/// `smaller_boards.rs`.
pub(crate) struct Shrinker<'a> {
    pub format: &'static Format,
    pub small: SmallBoards,
    try_boards: &'a mut dyn FnMut(&[Board]) -> Finding,
    pub best: Shrunk,
}

/// Trying some boards has given [`Finding::Stop`].
pub(crate) struct Stopped;

impl Shrinker<'_> {
    fn shrink(&mut self, suspect: Option<usize>) -> Result<(), Stopped> {
        if self.keep_if_it_fails(vec![SmallBoards::simplest()])? {
            self.best.has_finished_dropping = true;
            self.best.is_smallest = true;
            return Ok(());
        }
        self.drop_boards(suspect)?;
        self.best.has_finished_dropping = true;
        // With smaller boards, some may not be needed any more, and then the rest may shrink again.
        while self.length() <= FEW_BOARDS {
            let length = self.length();
            for index in 0..length {
                self.shrink_board(index)?;
            }
            if length > 1 {
                self.try_simplest_sequences()?;
            }
            self.drop_boards(None)?;
            if self.length() == length {
                break;
            }
        }
        if self.length() == 1 {
            self.try_every_smaller_board()?;
        }
        Ok(())
    }

    /// How many boards the best file has.
    pub fn length(&self) -> usize {
        self.best.boards.len()
    }

    /// Makes the candidate the best file if it fails, and says whether it does.
    pub fn keep_if_it_fails(&mut self, candidate: Vec<Board>) -> Result<bool, Stopped> {
        let fails = matches!(self.try_boards(&candidate)?, Finding::Fails { .. });
        if fails {
            self.best.boards = candidate;
        }
        Ok(fails)
    }

    fn try_boards(&mut self, boards: &[Board]) -> Result<Finding, Stopped> {
        match (self.try_boards)(boards) {
            Finding::Stop => Err(Stopped),
            finding => Ok(finding),
        }
    }

    /// Tries sequences of the very simplest boards, smallest first. Changing one board at a time
    /// would miss a smaller sequence that has no board in common with the best.
    fn try_simplest_sequences(&mut self) -> Result<(), Stopped> {
        let length = self.length();
        let choices: Vec<_> = self.small.boards().take(choices_for_each_place(length)).collect();
        let size_to_beat = SequenceSize::of(&self.best.boards);
        let mut sequences = every_sequence(&choices, length);
        sequences.retain(|sequence| SequenceSize::of(sequence) < size_to_beat);
        sequences.sort_by_cached_key(|sequence| SequenceSize::of(sequence));
        for sequence in sequences {
            if self.keep_if_it_fails(sequence)? {
                break;
            }
        }
        Ok(())
    }

    /// Editing a board stops where no single edit helps, and a quite different board may be
    /// smaller. Boards of the same rank are tried too, so that the result does not depend on where
    /// the search began.
    fn try_every_smaller_board(&mut self) -> Result<(), Stopped> {
        let mut is_first = self.keep_first_in(batches(self.no_larger_boards(), self.format))?;
        // A program may go wrong only on the first board of a file, and then a batch shows little.
        if self.passes_after_another_board()? {
            is_first = self.keep_first_in(self.no_larger_boards().map(|board| vec![board]))?;
        }
        // No side longer than `SMALL_SIDE` was tried, so a row of 5 never was. The result is sure to
        // be the smallest only if it has fewer cells than that row.
        let Rank { cells, .. } = rank(&self.best.boards[0]);
        self.best.is_smallest = is_first && (self.format.square || cells <= SMALL_SIDE);
        Ok(())
    }

    fn no_larger_boards(&self) -> impl Iterator<Item = Board> + use<> {
        let best = rank(&self.best.boards[0]);
        self.small.boards().take_while(move |board| rank(board) <= best)
    }

    /// Says whether a board of the batches fails alone.
    fn keep_first_in(
        &mut self,
        batches: impl Iterator<Item = Vec<Board>>,
    ) -> Result<bool, Stopped> {
        for batch in batches {
            if self.keep_first_that_fails_alone(&batch)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn passes_after_another_board(&mut self) -> Result<bool, Stopped> {
        let pair = [SmallBoards::simplest(), self.best.boards[0].clone()];
        Ok(self.format.most_boards() > 1 && self.try_boards(&pair)? == Finding::Passes)
    }

    /// Bisects for the first of these boards that fails alone, and says whether there is one.
    fn keep_first_that_fails_alone(&mut self, boards: &[Board]) -> Result<bool, Stopped> {
        if boards.len() == 1 {
            return self.keep_if_it_fails(boards.to_vec());
        }
        let middle = match self.try_boards(boards)? {
            Finding::Passes => return Ok(false),
            Finding::Fails { suspect: Some(suspect) } => suspect.clamp(1, boards.len() - 1),
            _ => boards.len() / 2,
        };
        let (earlier, later) = boards.split_at(middle);
        Ok(self.keep_first_that_fails_alone(earlier)? || self.keep_first_that_fails_alone(later)?)
    }
}

/// What makes one sequence of boards smaller than another of the same length.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SequenceSize {
    cells: usize,
    closed_cells: usize,
}

impl SequenceSize {
    fn of(boards: &[Board]) -> Self {
        Self {
            cells: boards.iter().map(|board| rank(board).cells).sum(),
            closed_cells: boards.iter().map(|board| rank(board).closed_cells).sum(),
        }
    }
}

/// How many boards each place of a sequence can choose from, within [`SIMPLEST_SEQUENCES`].
fn choices_for_each_place(length: usize) -> usize {
    let sequences = |choices: usize| choices.pow(length as u32);
    (1..).take_while(|&choices| sequences(choices) <= SIMPLEST_SEQUENCES).count()
}

/// In the order of a dictionary.
fn every_sequence(choices: &[Board], length: usize) -> Vec<Vec<Board>> {
    if length == 0 {
        return vec![Vec::new()];
    }
    let mut sequences = Vec::new();
    for start in every_sequence(choices, length - 1) {
        for last in choices {
            let mut sequence = start.clone();
            sequence.push(last.clone());
            sequences.push(sequence);
        }
    }
    sequences
}
