//! Turns a template into one C file that has only what one format and one program need.
//!
//! A template is C with three kinds of line that are resolved here, and never reach a compiler:
//!
//! - `#include "NAME"` is replaced by that template.
//! - `#if`, `#else` and `#endif` keep one branch. They do not nest, and a condition is some names,
//!   each perhaps after `!`, between `||`.
//! - `#define NAME ?` gets the format's value.
//!
//! A name that is not known here is a bug in the template, and panics.

use firenet_board::Cell;
use firenet_parser::{Answers, Format, Framing};

/// A mistake that the template of the matching can be made to have.
#[derive(Clone, Copy, PartialEq)]
pub enum Slip {
    FirstFreeCell,
    SeenNotReset,
    ShotsPassThroughWalls,
    RoomForTooFewRuns,
}

pub struct Settings<'a> {
    pub format: &'a Format,
    pub most_boards: usize,
    pub slip: Option<Slip>,
}

impl Settings<'_> {
    pub fn expand(&self, template: &str) -> String {
        let mut source = String::new();
        let mut is_kept = true;
        for line in template.lines() {
            if let Some(condition) = line.strip_prefix("#if ") {
                is_kept = condition.split(" || ").any(|term| self.holds(term));
            } else if line == "#else" {
                is_kept = !is_kept;
            } else if line == "#endif" {
                is_kept = true;
            } else if is_kept {
                source += &self.expand_line(line);
            }
        }
        source
    }

    fn expand_line(&self, line: &str) -> String {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["#include", "\"board.h\""] => self.expand(include_str!("templates/board.h")),
            ["#include", "\"main.h\""] => self.expand(include_str!("templates/main.h")),
            ["#define", name, "?"] => format!("#define {name} {}\n", self.value(name)),
            _ => format!("{line}\n"),
        }
    }

    fn holds(&self, term: &str) -> bool {
        if let Some(name) = term.strip_prefix('!') {
            return !self.holds(name);
        }
        let format = self.format;
        match term {
            "HAS_PITS" => format.cells().contains(&Cell::Pit),
            "IS_SQUARE" => format.square,
            "IS_SPACED" => format.spaced,
            "BEGINS_WITH_COUNT" => matches!(format.framing, Framing::Counted(_)),
            "GOES_ON_TO_THE_END" => format.framing == Framing::UntilEnd,
            "ENDS_WITH_ZERO" => format.framing == Framing::UntilZero,
            "PRINTS_CASE" => format.answers == Answers::CaseAndCount,
            "PRINTS_PLACEMENT" => format.answers == Answers::Placement,
            "FIRST_FREE_CELL" => self.slip == Some(Slip::FirstFreeCell),
            "SEEN_NOT_RESET" => self.slip == Some(Slip::SeenNotReset),
            "SHOTS_PASS_THROUGH_WALLS" => self.slip == Some(Slip::ShotsPassThroughWalls),
            "ROOM_FOR_TOO_FEW_RUNS" => self.slip == Some(Slip::RoomForTooFewRuns),
            _ => panic!("a template asks about {term}"),
        }
    }

    fn value(&self, name: &str) -> String {
        let symbol =
            |cell| format!("'{}'", self.format.symbol(cell).expect("a cell of the format"));
        match name {
            "OPEN" => symbol(Cell::Open),
            "WALL" => symbol(Cell::Wall),
            "PIT" => symbol(Cell::Pit),
            "LARGEST_SIDE" => self.format.largest_side.to_string(),
            "MOST_BOARDS" => self.most_boards.to_string(),
            _ => panic!("a template defines {name}"),
        }
    }
}
