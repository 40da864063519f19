//! The formats, as rows of data.

use std::time::Duration;

use firenet_board::{Cell, MAX_SIDE};

/// How one judge spells the problem.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Format {
    /// Its name on the command line.
    pub name: &'static str,
    /// Other judges' names for the same problem.
    pub aliases: &'static [&'static str],
    /// The problem's title.
    pub problem: &'static str,
    /// How the boards of a file are told apart.
    pub framing: Framing,
    /// Whether a board's size is one number, rather than its rows and then its columns.
    pub square: bool,
    /// Whether a space stands between cells.
    pub spaced: bool,
    /// The largest side that the statement allows. Only validation enforces it.
    pub largest_side: usize,
    /// How an answer is printed.
    pub answers: Answers,
    /// What a submission may use.
    pub limits: Limits,
    /// The open cell, the wall and, if there is one, the pit.
    pub(crate) symbols: &'static [u8],
}

/// How the boards of a file are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Framing {
    /// Each has a size line, and a line `0` follows the last.
    UntilZero,
    /// Each has a size line, and the input just ends.
    UntilEnd,
    /// There is one, with a size line.
    Single,
    /// A line gives their number, at most this many, and each has a size line.
    Counted(usize),
    /// They have no size lines, and blank lines part them.
    BlankLines,
}

/// How an answer is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answers {
    /// A line with the number.
    Count,
    /// A line `Case :K`, then a line with the number.
    CaseAndCount,
    /// A line with the number, then `row col` for each blockhouse of any largest placement.
    Placement,
}

/// What a submission may use on one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Processor time and MiB of memory.
    pub native: (Duration, u64),
    /// The same for Java.
    pub java: (Duration, u64),
    /// Whether these come from the statement, rather than being Firenet's defaults.
    pub stated: bool,
}

const fn stated(native_mib: u64) -> Limits {
    let (native, java) = ((Duration::from_secs(1), native_mib), (Duration::from_secs(2), 64));
    Limits { native, java, stated: true }
}

const DEFAULT_LIMITS: Limits = {
    let both = (Duration::from_secs(2), 256);
    Limits { native: both, java: both, stated: false }
};

const fn row(
    name: &'static str,
    problem: &'static str,
    framing: Framing,
    symbols: &'static [u8],
    largest_side: usize,
) -> Format {
    Format {
        name,
        aliases: &[],
        problem,
        framing,
        square: false,
        spaced: false,
        largest_side,
        answers: Answers::Count,
        limits: DEFAULT_LIMITS,
        symbols,
    }
}

impl Format {
    /// The original problem: HDU 1045, ZOJ 1002, UVa 639 and POJ 1315.
    pub const FIRENET: &Self = &Self::ALL[0];

    /// Boards typed by hand: rectangles with no header, parted by blank lines.
    pub const GRID: &Self = &Self::ALL[Self::ALL.len() - 1];

    /// Every format.
    pub const ALL: &[Self] = {
        use Framing::{BlankLines, Counted, Single, UntilEnd, UntilZero};
        &[
            Self {
                aliases: &["hdu1045", "zoj1002", "uva639", "poj1315"],
                square: true,
                limits: stated(32),
                ..row("firenet", "Fire Net", UntilZero, b".X", 4)
            },
            Self { square: true, ..row("uva12668", "Attacking Rooks", UntilEnd, b".X", 100) },
            Self { square: true, ..row("boj9525", "Attacking Rooks", Single, b".X", 100) },
            Self {
                answers: Answers::CaseAndCount,
                ..row("zoj1654", "Place the Robots", Counted(11), b"o#*", 50)
            },
            Self { limits: stated(64), ..row("hdu5093", "Battle Ships", Counted(11), b"*#o", 50) },
            row("poj2226", "Muddy Fields", Single, b"*.", 50),
            row("abc274g", "Security Camera 3", Single, b".#", 300),
            row("p2825", "HEOI 2016 Game", Single, b"*#x", 50),
            Self { spaced: true, ..row("boj1760", "N-Rook", Single, b"021", 100) },
            Self {
                spaced: true,
                answers: Answers::Placement,
                ..row("ceoi2002", "Royal Guards", Single, b"021", 200)
            },
            row("grid", "A board typed by hand", BlankLines, b".X*", MAX_SIDE),
        ]
    };

    /// Finds a format by its name or an alias, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let is_it = |known: &&str| known.eq_ignore_ascii_case(name);
        Self::ALL.iter().find(|format| is_it(&format.name) || format.aliases.iter().any(is_it))
    }

    /// How it writes a cell, or `None` for a pit if it has none.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        self.symbols.get(cell as usize).map(|&symbol| symbol.into())
    }

    /// The kinds of cell that it has.
    pub fn cells(&self) -> &'static [Cell] {
        &[Cell::Open, Cell::Wall, Cell::Pit][..self.symbols.len()]
    }

    /// The most boards that the statement allows in one file.
    pub fn most_boards(&self) -> usize {
        match self.framing {
            Framing::Single => 1,
            Framing::Counted(most) => most,
            _ => usize::MAX,
        }
    }

    /// The cell that a symbol stands for, in either case.
    pub(crate) fn cell(&self, symbol: char) -> Option<Cell> {
        let spells = |&own: &u8| char::from(own).eq_ignore_ascii_case(&symbol);
        Some(self.cells()[self.symbols.iter().position(spells)?])
    }
}
