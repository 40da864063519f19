//! The ends of the ranges that a statement allows.

use firenet_board::{Board, Cell};
use firenet_parser::{Format, Framing};
use firenet_solver::Solver;

use crate::size::{Size, cell_count};
use crate::small::SMALL_SIDE;

/// The end of one range. A good set of tests reaches each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    SmallestBoard,
    NoOpenCell,
    OneLongRow,
    OneLongColumn,
    LargestBoard,
    /// The largest board, all open.
    MostEdges,
    /// The largest answer: a blockhouse on every second cell of the largest board.
    MostRuns,
    /// The largest board, open but for at most as many walls as it has rows.
    FewWalls,
    /// The same with pits.
    FewPits,
    /// The largest board, with at least one open cell and at most as many as it has rows.
    FewOpenCells,
    SmallerAfterLarger,
    /// As many boards as a file may hold, all of the largest size.
    FullestFile,
}

impl Extreme {
    const ALL: [Self; 12] = [
        Self::SmallestBoard,
        Self::NoOpenCell,
        Self::OneLongRow,
        Self::OneLongColumn,
        Self::MostEdges,
        Self::MostRuns,
        Self::LargestBoard,
        Self::FewWalls,
        Self::FewPits,
        Self::FewOpenCells,
        Self::SmallerAfterLarger,
        Self::FullestFile,
    ];

    /// Those that a format's statement has.
    pub fn all_of(format: &Format) -> impl Iterator<Item = Self> {
        let is_large = tested_side(format) > SMALL_SIDE;
        Self::ALL.into_iter().filter(move |extreme| match extreme {
            Self::OneLongRow | Self::OneLongColumn => !format.square,
            Self::FewWalls | Self::FewOpenCells => is_large,
            Self::FewPits => is_large && format.cells().contains(&Cell::Pit),
            Self::SmallerAfterLarger => format.most_boards() > 1,
            Self::FullestFile => matches!(format.framing, Framing::Counted(_)),
            _ => true,
        })
    }

    /// In kebab case. Scripts rely on it.
    pub fn name(self) -> &'static str {
        match self {
            Self::SmallestBoard => "smallest-board",
            Self::NoOpenCell => "no-open-cell",
            Self::OneLongRow => "one-long-row",
            Self::OneLongColumn => "one-long-column",
            Self::LargestBoard => "largest-board",
            Self::MostEdges => "most-edges",
            Self::MostRuns => "most-runs",
            Self::FewWalls => "few-walls",
            Self::FewPits => "few-pits",
            Self::FewOpenCells => "few-open-cells",
            Self::SmallerAfterLarger => "smaller-after-larger",
            Self::FullestFile => "fullest-file",
        }
    }

    pub(crate) fn is_reached_by(self, file: &[Board], format: &Format) -> bool {
        let side = tested_side(format);
        let is_largest = |board: &Board| Size::of(board).shorter_side() >= side;
        let answer = |board: &Board| Solver::new().count(board);
        let any = |is_it: &dyn Fn(&Board) -> bool| file.iter().any(is_it);
        let any_largest = |is_it: &dyn Fn(&Board) -> bool| any(&|it| is_largest(it) && is_it(it));
        let has_few = |board: &Board, kind| (1..=side).contains(&board.count(kind));
        match self {
            Self::SmallestBoard => any(&|board| cell_count(board) == 1),
            Self::NoOpenCell => any(&|board| board.count(Cell::Open) == 0),
            Self::OneLongRow => any(&|board| board.rows() == 1 && board.cols() >= side),
            Self::OneLongColumn => any(&|board| board.cols() == 1 && board.rows() >= side),
            Self::LargestBoard => any(&is_largest),
            Self::MostEdges => any_largest(&|it| it.count(Cell::Open) == cell_count(it)),
            Self::MostRuns => any_largest(&|it| answer(it) == cell_count(it).div_ceil(2)),
            Self::FewWalls => {
                any_largest(&|it| has_few(it, Cell::Wall) && it.count(Cell::Pit) == 0)
            }
            Self::FewPits => any_largest(&|it| has_few(it, Cell::Pit) && it.count(Cell::Wall) == 0),
            Self::FewOpenCells => any_largest(&|it| has_few(it, Cell::Open)),
            Self::SmallerAfterLarger => {
                file.iter().zip(file.iter().skip(1)).any(|(first, next)| {
                    cell_count(next) < cell_count(first) && answer(next) < answer(first)
                })
            }
            Self::FullestFile => file.len() >= format.most_boards() && file.iter().all(is_largest),
        }
    }
}

/// The statement's largest side. `grid` has no statement, and is tested as far as Attacking Rooks.
pub fn tested_side(format: &Format) -> usize {
    if format.framing == Framing::BlankLines { 100 } else { format.largest_side }
}

/// Whether the statement allows so few boards that every one can be tried.
pub fn has_only_small_boards(format: &Format) -> bool {
    format.largest_side <= SMALL_SIDE
}
