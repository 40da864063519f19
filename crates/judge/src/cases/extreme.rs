//! The ends of the ranges that a statement allows.

use firenet_board::{Board, Cell};
use firenet_parser::{Format, Framing};
use firenet_solver::Solver;

use super::small::SMALL_SIDE;

/// One end, which a file reaches or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    SmallestBoard,
    NoOpenCell,
    OneLongRow,
    OneLongColumn,
    LargestBoard,
    /// The largest board, all open.
    MostEdges,
    /// The largest answer, which takes a run each way for every second cell of the largest board.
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
    /// Those that a format's statement has.
    pub fn all_of(format: &Format) -> impl Iterator<Item = Self> {
        let is_large = tested_side(format) > SMALL_SIDE;
        let all = [
            (Self::SmallestBoard, true),
            (Self::NoOpenCell, true),
            (Self::OneLongRow, !format.square),
            (Self::OneLongColumn, !format.square),
            (Self::MostEdges, true),
            (Self::MostRuns, true),
            (Self::LargestBoard, true),
            (Self::FewWalls, is_large),
            (Self::FewPits, is_large && format.cells().contains(&Cell::Pit)),
            (Self::FewOpenCells, is_large),
            (Self::SmallerAfterLarger, format.most_boards() > 1),
            (Self::FullestFile, matches!(format.framing, Framing::Counted(_))),
        ];
        all.into_iter().filter_map(|(extreme, applies)| applies.then_some(extreme))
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

    pub(super) fn is_reached_by(self, file: &[Board], format: &Format) -> bool {
        let side = tested_side(format);
        let is_largest = |board: &Board| board.rows().min(board.cols()) >= side;
        let cells = |board: &Board| board.rows() * board.cols();
        let answer = |board: &Board| Solver::new().count(board);
        let any = |is_it: &dyn Fn(&Board) -> bool| file.iter().any(is_it);
        let has_few =
            |board: &Board, kind| is_largest(board) && (1..=side).contains(&board.count(kind));
        match self {
            Self::SmallestBoard => any(&|board| cells(board) == 1),
            Self::NoOpenCell => any(&|board| board.count(Cell::Open) == 0),
            Self::OneLongRow => any(&|board| board.rows() == 1 && board.cols() >= side),
            Self::OneLongColumn => any(&|board| board.cols() == 1 && board.rows() >= side),
            Self::LargestBoard => any(&is_largest),
            Self::MostEdges => any(&|it| is_largest(it) && it.count(Cell::Open) == cells(it)),
            Self::MostRuns => any(&|it| is_largest(it) && answer(it) == cells(it).div_ceil(2)),
            Self::FewWalls => any(&|it| has_few(it, Cell::Wall) && it.count(Cell::Pit) == 0),
            Self::FewPits => any(&|it| has_few(it, Cell::Pit) && it.count(Cell::Wall) == 0),
            Self::FewOpenCells => any(&|board| has_few(board, Cell::Open)),
            Self::SmallerAfterLarger => file
                .windows(2)
                .any(|two| cells(&two[1]) < cells(&two[0]) && answer(&two[1]) < answer(&two[0])),
            Self::FullestFile => file.len() >= format.most_boards() && file.iter().all(is_largest),
        }
    }
}

/// The statement's largest side. `grid` has no statement, and is tested as far as Attacking Rooks.
pub fn tested_side(format: &Format) -> usize {
    if format.framing == Framing::BlankLines { 100 } else { format.largest_side }
}
