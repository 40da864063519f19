//! The formats, as rows of data.

use std::time::Duration;

use firenet_board::{Cell, MAX_SIDE};

use crate::Limits;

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
    pub(crate) symbols: Symbols,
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

/// How a format spells its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symbols {
    pub open: u8,
    pub wall: u8,
    pub pit: Option<u8>,
}

impl Symbols {
    /// Those of the main format.
    pub const MAIN: Self = Self { open: b'.', wall: b'X', pit: None };

    /// The cell that a character spells, in the statement's own case.
    pub fn exact_cell(self, character: char) -> Option<Cell> {
        self.first_cell_where(|symbol| char::from(symbol) == character)
    }

    fn first_cell_where(self, matches: impl Fn(u8) -> bool) -> Option<Cell> {
        if matches(self.open) {
            Some(Cell::Open)
        } else if matches(self.wall) {
            Some(Cell::Wall)
        } else if self.pit.is_some_and(matches) {
            Some(Cell::Pit)
        } else {
            None
        }
    }
}

/// The aliases whose judges are known to have limits of their own.
const ALIAS_LIMITS: [(&str, Limits); 1] =
    [("zoj1002", Limits::stated_by("ZOJ 1002", Duration::from_secs(2), 64))];

impl Format {
    /// The original problem: HDU 1045, ZOJ 1002, UVa 639 and POJ 1315.
    pub const FIRENET: &Self = &Self::ALL[0];

    /// Boards typed by hand: rectangles with no header, parted by blank lines.
    pub const GRID: &Self = &Self::ALL[Self::ALL.len() - 1];

    /// Every format.
    pub const ALL: &[Self] = &[
        Self {
            name: "firenet",
            problem: "Fire Net",
            framing: Framing::UntilZero,
            symbols: Symbols::MAIN,
            largest_side: 4,
            aliases: &["hdu1045", "zoj1002", "uva639", "poj1315"],
            square: true,
            limits: Limits::stated_by("HDU 1045", Duration::from_secs(1), 32).on_hdu(),
            ..Self::USUAL
        },
        Self {
            name: "uva12668",
            problem: "Attacking Rooks",
            framing: Framing::UntilEnd,
            symbols: Symbols::MAIN,
            largest_side: 100,
            square: true,
            // The time is from the header of a published solution, which gives no memory.
            limits: Limits {
                memory_from: None,
                ..Limits::stated_by("UVa 12668", Duration::from_secs(20), 256)
            },
            ..Self::USUAL
        },
        Self {
            name: "boj9525",
            problem: "Attacking Rooks",
            framing: Framing::Single,
            symbols: Symbols::MAIN,
            largest_side: 100,
            square: true,
            limits: Limits::DEFAULT.on_boj(),
            ..Self::USUAL
        },
        Self {
            name: "zoj1654",
            problem: "Place the Robots",
            framing: Framing::Counted(11),
            symbols: Symbols { open: b'o', wall: b'#', pit: Some(b'*') },
            largest_side: 50,
            answers: Answers::CaseAndCount,
            ..Self::USUAL
        },
        Self {
            name: "hdu5093",
            problem: "Battle Ships",
            framing: Framing::Counted(11),
            symbols: Symbols { open: b'*', wall: b'#', pit: Some(b'o') },
            largest_side: 50,
            limits: Limits::stated_by("HDU 5093", Duration::from_secs(1), 64).on_hdu(),
            ..Self::USUAL
        },
        Self {
            name: "poj2226",
            problem: "Muddy Fields",
            framing: Framing::Single,
            symbols: Symbols { open: b'*', wall: b'.', pit: None },
            largest_side: 50,
            ..Self::USUAL
        },
        Self {
            name: "abc274g",
            problem: "Security Camera 3",
            framing: Framing::Single,
            symbols: Symbols { open: b'.', wall: b'#', pit: None },
            largest_side: 300,
            limits: Limits::stated_by("ABC274 G", Duration::from_secs(2), 1024),
            ..Self::USUAL
        },
        Self {
            name: "p2825",
            problem: "HEOI 2016 Game",
            framing: Framing::Single,
            symbols: Symbols { open: b'*', wall: b'#', pit: Some(b'x') },
            largest_side: 50,
            ..Self::USUAL
        },
        Self {
            name: "boj1760",
            problem: "N-Rook",
            framing: Framing::Single,
            symbols: Symbols { open: b'0', wall: b'2', pit: Some(b'1') },
            largest_side: 100,
            spaced: true,
            limits: Limits::stated_by("BOJ 1760", Duration::from_secs(2), 128).on_boj(),
            ..Self::USUAL
        },
        Self {
            name: "ceoi2002",
            problem: "Royal Guards",
            framing: Framing::Single,
            symbols: Symbols { open: b'0', wall: b'2', pit: Some(b'1') },
            largest_side: 200,
            spaced: true,
            answers: Answers::Placement,
            limits: Limits::stated_by("BOJ 7058", Duration::from_secs(1), 128).on_boj(),
            ..Self::USUAL
        },
        Self {
            name: "grid",
            problem: "A board typed by hand",
            framing: Framing::BlankLines,
            symbols: Symbols { open: b'.', wall: b'X', pit: Some(b'*') },
            largest_side: MAX_SIDE,
            ..Self::USUAL
        },
    ];

    /// What a format has wherever its entry in [`ALL`](Self::ALL) does not say.
    const USUAL: Self = Self {
        name: "",
        aliases: &[],
        problem: "",
        framing: Framing::Single,
        square: false,
        spaced: false,
        largest_side: MAX_SIDE,
        answers: Answers::Count,
        limits: Limits::DEFAULT,
        symbols: Symbols::MAIN,
    };

    /// Finds a format by its name or an alias, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL
            .iter()
            .find(|format| format.name.eq_ignore_ascii_case(name) || format.has_alias(name))
    }

    fn has_alias(&self, name: &str) -> bool {
        self.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(name))
    }

    /// Its limits under one of its names: those of the judge that an alias names, if they are known.
    pub fn limits_as(&self, name: &str) -> Limits {
        for (alias, limits) in ALIAS_LIMITS {
            if alias.eq_ignore_ascii_case(name) && self.has_alias(name) {
                return limits;
            }
        }
        self.limits
    }

    /// How it writes a cell, or `None` for a pit if it has none.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        match cell {
            Cell::Open => Some(self.symbols.open.into()),
            Cell::Wall => Some(self.symbols.wall.into()),
            Cell::Pit => self.symbols.pit.map(char::from),
        }
    }

    /// The kinds of cell that it has.
    pub fn cells(&self) -> &'static [Cell] {
        match self.symbols.pit {
            Some(_) => &[Cell::Open, Cell::Wall, Cell::Pit],
            None => &[Cell::Open, Cell::Wall],
        }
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
        self.symbols.first_cell_where(|own| char::from(own).eq_ignore_ascii_case(&symbol))
    }
}
