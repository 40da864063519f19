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
    /// The same for Python.
    pub python: (Duration, u64),
    /// Whether these come from the statement, rather than being Firenet's defaults.
    pub stated: bool,
    /// The problem whose limit on time this is, such as `HDU 1045`. `None` for Firenet's default.
    pub time_from: Option<&'static str>,
    /// The same for memory.
    pub memory_from: Option<&'static str>,
}

impl Limits {
    const DEFAULT: Self =
        Self { stated: false, time_from: None, memory_from: None, ..Self::of("", 2, 256) };

    const fn of(problem: &'static str, seconds: u64, mib: u64) -> Self {
        let (all, from) = ((Duration::from_secs(seconds), mib), Some(problem));
        Self {
            native: all,
            java: all,
            python: all,
            stated: true,
            time_from: from,
            memory_from: from,
        }
    }

    const fn on_hdu(self) -> Self {
        Self { java: (Duration::from_secs(2), 64), ..self }
    }

    const fn on_boj(self) -> Self {
        let (time, mib) = self.native;
        let java = (Duration::from_secs(2 * time.as_secs() + 1), 2 * mib + 16);
        let python = (Duration::from_secs(3 * time.as_secs() + 2), 2 * mib + 32);
        Self { java, python, ..self }
    }
}

/// Where the judge that an alias names has its own.
const ALIASES_LIMITS: [(&str, Limits); 1] = [("zoj1002", Limits::of("ZOJ 1002", 2, 64))];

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
        limits: Limits::DEFAULT,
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
                limits: Limits::of("HDU 1045", 1, 32).on_hdu(),
                ..row("firenet", "Fire Net", UntilZero, b".X", 4)
            },
            Self {
                square: true,
                // Known from the header of a published solution, which gives no memory.
                limits: Limits { memory_from: None, ..Limits::of("UVa 12668", 20, 256) },
                ..row("uva12668", "Attacking Rooks", UntilEnd, b".X", 100)
            },
            Self {
                square: true,
                limits: Limits::DEFAULT.on_boj(),
                ..row("boj9525", "Attacking Rooks", Single, b".X", 100)
            },
            Self {
                answers: Answers::CaseAndCount,
                ..row("zoj1654", "Place the Robots", Counted(11), b"o#*", 50)
            },
            Self {
                limits: Limits::of("HDU 5093", 1, 64).on_hdu(),
                ..row("hdu5093", "Battle Ships", Counted(11), b"*#o", 50)
            },
            row("poj2226", "Muddy Fields", Single, b"*.", 50),
            Self {
                limits: Limits::of("ABC274 G", 2, 1024),
                ..row("abc274g", "Security Camera 3", Single, b".#", 300)
            },
            row("p2825", "HEOI 2016 Game", Single, b"*#x", 50),
            Self {
                spaced: true,
                limits: Limits::of("BOJ 1760", 2, 128).on_boj(),
                ..row("boj1760", "N-Rook", Single, b"021", 100)
            },
            Self {
                spaced: true,
                answers: Answers::Placement,
                limits: Limits::of("BOJ 7058", 1, 128).on_boj(),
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

    /// Its limits under one of its names: those of the judge that an alias names, if they are known.
    pub fn limits_as(&self, name: &str) -> Limits {
        let is_it = |alias: &str| alias.eq_ignore_ascii_case(name) && self.aliases.contains(&alias);
        ALIASES_LIMITS.iter().find(|(alias, _)| is_it(alias)).map_or(self.limits, |own| own.1)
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
