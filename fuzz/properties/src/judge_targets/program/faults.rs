//! What can be wrong with a made-up program.

use firenet_board::{Board, Cell};
use serde::{Deserialize, Serialize};

use crate::Choices;
use crate::draw::MIXED_BITS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    pub when: When,
    pub does: Deed,
}

/// On which boards a fault shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum When {
    Always,
    /// On one in so many, picked by a hash, which no small edit can follow.
    Scattered {
        salt: u64,
        one_in: u64,
    },
    /// With this many walls and rows, or more.
    Crowded {
        walls: usize,
        rows: usize,
    },
    /// With a wall, some time after a board with more rows.
    AfterALargerBoard,
    /// After so many boards, for which it has room.
    Beyond {
        boards: usize,
    },
    /// On every board of an unlucky execution.
    ByChance,
}

/// What the program then does about the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Deed {
    Adds(i64),
    Negates,
    Prints(i64),
    TakesEachFreeCell,
    Crashes,
    /// With status 0.
    Ends,
    Hangs,
    Sleeps,
    Floods,
    TakesMs(u64),
    LeaksMib(u64),
    EndsItsLineInSpaces,
    Indents,
    LeavesOutTheLineEnd,
    Prompts,
    CrashesUnlessCellsAreSpaced,
}

impl Fault {
    pub fn draw(choices: &mut Choices<'_>, most_boards: usize) -> Self {
        let when = match choices.below(6) {
            0 => When::Always,
            1 => When::Scattered { salt: choices.byte().into(), one_in: 2 << choices.below(4) },
            2 => When::Crowded { walls: choices.below(4), rows: choices.within(1..=3) },
            3 => When::AfterALargerBoard,
            4 => When::Beyond { boards: choices.within(1..=most_boards) },
            _ => When::ByChance,
        };
        Self { when, does: choices.pick(&DEEDS) }
    }

    pub fn is_by_chance(&self) -> bool {
        self.when == When::ByChance
    }

    /// Whether nothing but a board itself decides if it shows.
    pub fn goes_by_the_board(&self) -> bool {
        matches!(self.when, When::Always | When::Scattered { .. } | When::Crowded { .. })
    }

    pub fn shows_on(&self, board: &Board, earlier: &[Board], is_unlucky: bool) -> bool {
        match self.when {
            When::Always => true,
            When::Scattered { salt, one_in } => {
                let with_row = |row| board.open_bits(row)[0] ^ (board.wall_bits(row)[0] << 9);
                hash(salt, (0..board.rows()).map(with_row)).is_multiple_of(one_in)
            }
            When::Crowded { walls, rows } => {
                board.count(Cell::Wall) >= walls && board.rows() >= rows
            }
            When::AfterALargerBoard => {
                board.count(Cell::Wall) > 0 && earlier.iter().any(|it| it.rows() > board.rows())
            }
            When::Beyond { boards } => earlier.len() >= boards,
            When::ByChance => is_unlucky,
        }
    }
}

/// The times and the leaks exceed the limits on a long file, on a contest's, and on one board.
const DEEDS: [Deed; 22] = [
    Deed::Adds(1),
    Deed::Adds(-1),
    Deed::Adds(10),
    Deed::Negates,
    Deed::Prints(1),
    Deed::TakesEachFreeCell,
    Deed::Crashes,
    Deed::Ends,
    Deed::Hangs,
    Deed::Sleeps,
    Deed::Floods,
    Deed::TakesMs(40),
    Deed::TakesMs(900),
    Deed::TakesMs(1500),
    Deed::LeaksMib(1),
    Deed::LeaksMib(10),
    Deed::LeaksMib(40),
    Deed::EndsItsLineInSpaces,
    Deed::Indents,
    Deed::LeavesOutTheLineEnd,
    Deed::Prompts,
    Deed::CrashesUnlessCellsAreSpaced,
];

/// The stored cases depend on this exact function, so the standard library's hash, which may
/// change, would not do. The amount of the rotation is arbitrary.
pub fn hash(salt: u64, parts: impl Iterator<Item = u64>) -> u64 {
    parts.fold(salt, |hash, part| (hash ^ part).wrapping_mul(MIXED_BITS).rotate_left(29))
}
