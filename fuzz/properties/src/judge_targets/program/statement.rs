//! The problem as three judges state it, written from the statements: how to read boards, solve them
//! and judge an output.

use firenet_board::{Board, Cell};
use firenet_problem::verdict::Verdict;
use serde::{Deserialize, Serialize};

use crate::draw::boards::from_fn;

/// The manual's length for a file on which the limits hold as they are.
pub const CONTEST_BOARDS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Statement {
    /// Squares, until a 0.
    Firenet,
    /// A count of rectangles with pits. Each answer has a label.
    Zoj1654,
    /// One rectangle.
    Poj2226,
}

impl Statement {
    pub const MOSTLY_THE_MAIN: [Self; 4] =
        [Self::Firenet, Self::Firenet, Self::Zoj1654, Self::Poj2226];

    pub fn name(self) -> &'static str {
        match self {
            Self::Firenet => "firenet",
            Self::Zoj1654 => "zoj1654",
            Self::Poj2226 => "poj2226",
        }
    }

    pub fn is_square(self) -> bool {
        self == Self::Firenet
    }

    pub fn most_boards(self) -> usize {
        match self {
            Self::Firenet => usize::MAX,
            Self::Zoj1654 => 11,
            Self::Poj2226 => 1,
        }
    }

    /// One for each of its [`cells`](Self::cells).
    fn symbols(self) -> &'static [u8] {
        match self {
            Self::Firenet => b".X",
            Self::Zoj1654 => b"o#*",
            Self::Poj2226 => b"*.",
        }
    }

    pub fn cells(self) -> &'static [Cell] {
        &[Cell::Open, Cell::Wall, Cell::Pit][..self.symbols().len()]
    }

    /// What comes before the answer to the board with this index.
    pub fn label(self, index: usize) -> String {
        if self == Self::Zoj1654 { format!("Case :{}\n", index + 1) } else { String::new() }
    }

    /// It skips any spacing before a number or a cell, as `cin` does.
    pub fn read(self, mut input: &[u8]) -> Vec<Board> {
        let input = &mut input;
        let count = if self == Self::Zoj1654 { read_number(input) } else { self.most_boards() };
        let mut boards = Vec::new();
        while boards.len() < count
            && let rows @ 1.. = read_number(input)
        {
            let cols = if self.is_square() { rows } else { read_number(input) };
            boards.push(from_fn(rows, cols, |_, _| self.read_cell(input)));
        }
        assert!(input.trim_ascii().is_empty(), "text follows the last board");
        boards
    }

    fn read_cell(self, input: &mut &[u8]) -> Cell {
        let (symbol, rest) = input.trim_ascii_start().split_first().expect("a cell");
        *input = rest;
        self.cells()[self.symbols().iter().position(|known| known == symbol).expect("a cell")]
    }

    /// The verdict on a program that printed this and ended well.
    pub fn verdict_on(self, boards: &[Board], output: &str) -> Verdict {
        let due = self.right_output(boards);
        if output.trim_end().lines().map(str::trim_end).eq(due.lines()) {
            Verdict::Accepted
        } else if output.split_whitespace().eq(due.split_whitespace()) {
            Verdict::PresentationError
        } else {
            Verdict::WrongAnswer
        }
    }

    pub fn right_output(self, boards: &[Board]) -> String {
        let lines = |(index, board)| format!("{}{}\n", self.label(index), answer(board));
        boards.iter().enumerate().map(lines).collect()
    }

    /// Every board of up to so many cells.
    pub fn boards_up_to(self, most_cells: usize) -> impl Iterator<Item = Board> {
        let with_rows = move |rows| (1..=most_cells / rows).map(move |cols| (rows, cols));
        let sizes = (1..=most_cells).flat_map(with_rows);
        let sizes = sizes.filter(move |(rows, cols)| rows == cols || !self.is_square());
        sizes.flat_map(move |(rows, cols)| {
            let base = self.cells().len();
            (0..base.pow((rows * cols) as u32)).map(move |number| {
                let digit = |row, col| number / base.pow((row * cols + col) as u32) % base;
                from_fn(rows, cols, |row, col| self.cells()[digit(row, col)])
            })
        })
    }
}

fn read_number(input: &mut &[u8]) -> usize {
    let text = input.trim_ascii_start();
    let (digits, rest) = text.split_at(text.iter().take_while(|it| it.is_ascii_digit()).count());
    *input = rest;
    String::from_utf8_lossy(digits).parse().expect("a number")
}

/// Boards are compared by their cells, then their rows, and then their walls and pits.
pub fn size(board: &Board) -> [usize; 3] {
    let cells = board.rows() * board.cols();
    [cells, board.rows(), cells - board.count(Cell::Open)]
}

/// The two runs of an open cell. Each is known by the index of its first cell.
pub struct Runs {
    pub across: usize,
    pub down: usize,
}

/// For each open cell, in reading order.
pub fn runs(board: &Board) -> Vec<Runs> {
    let cols = board.cols();
    let mut all = Vec::new();
    let mut tops = vec![0; cols];
    for row in 0..board.rows() {
        let mut left = 0;
        for (col, top) in tops.iter_mut().enumerate() {
            match board.cell(row, col) {
                Cell::Open => all.push(Runs { across: row * cols + left, down: *top * cols + col }),
                Cell::Wall => (left, *top) = (col + 1, row + 1),
                Cell::Pit => {}
            }
        }
    }
    all
}

/// By Kuhn's method.
pub fn answer(board: &Board) -> i64 {
    let runs = runs(board);
    let mut partners = vec![None; board.rows() * board.cols()];
    let mut is_seen = vec![false; partners.len()];
    let mut count = 0;
    for cells in runs.chunk_by(|first, second| first.across == second.across) {
        is_seen.fill(false);
        count += i64::from(find_room(cells, &mut partners, &mut is_seen));
    }
    count
}

/// `cells` are those of one row run. `partners` has the row run that is matched with each column run.
fn find_room<'a>(
    cells: &'a [Runs],
    partners: &mut [Option<&'a [Runs]>],
    is_seen: &mut [bool],
) -> bool {
    for &Runs { down, .. } in cells {
        if !std::mem::replace(&mut is_seen[down], true)
            && partners[down].is_none_or(|other| find_room(other, partners, is_seen))
        {
            partners[down] = Some(cells);
            return true;
        }
    }
    false
}

/// What a program gets that takes each free cell that it comes to.
pub fn greedy_answer(board: &Board) -> i64 {
    let mut taken = Vec::<Runs>::new();
    for cell in runs(board) {
        if taken.iter().all(|other| other.across != cell.across && other.down != cell.down) {
            taken.push(cell);
        }
    }
    taken.len() as i64
}
