//! One drawing of `firenet show`, and the words that go with it.

use firenet_board::Board;
use firenet_parser::Format;
use firenet_solver::Solution;

use super::canvas::Canvas;
use super::picture::proof_sentence;
use super::text::counted;

/// The most runs of a cover that are also listed in words.
const MAX_LISTED_RUNS: usize = 16;

/// A solved board and its number in the file.
#[derive(Clone)]
pub struct Panel {
    pub number: u64,
    pub board: Board,
    pub solution: Solution,
    /// Which of the board's largest placements this is, if all were asked for.
    pub way: Option<Way>,
}

#[derive(Clone, Copy)]
pub struct Way {
    /// From 1.
    pub number: usize,
    pub is_last_drawn: bool,
    /// Whether there is another, even one that is not drawn.
    pub has_next: bool,
}

impl Panel {
    /// Its place among the drawings of its board, from 1.
    pub fn drawing(&self) -> usize {
        self.way.map_or(1, |way| way.number)
    }

    /// What follows the word "board".
    pub fn caption(&self) -> String {
        let number = self.number;
        let has = counted(self.solution.placement.len(), "blockhouse");
        match self.way {
            Some(way) => format!("{number}, way {}: {has}", way.number),
            None => format!("{number}: {has}"),
        }
    }

    /// After a board's last drawing, says whether those were all of its largest placements.
    pub fn ending(&self) -> Option<String> {
        let way = self.way.filter(|way| way.is_last_drawn)?;
        let number = self.number;
        let drawn = counted(way.number, "largest placement");
        Some(if way.has_next {
            format!("Board {number} has more than {drawn}; raise --limit to see others.")
        } else {
            format!("Board {number} has exactly {drawn}.")
        })
    }

    pub fn picture(&self, format: &Format, margin: &str) -> String {
        let canvas = Canvas::new(&self.board, format).with_blockhouses(&self.solution.placement);
        canvas.lines(&format!("{margin}  "))
    }

    /// The lines below the picture. One cover proves all of a board's placements, so it comes once.
    pub fn remarks(&self, format: &Format, proof: bool, margin: &str) -> String {
        let mut text = self.ending().map_or(String::new(), |ending| format!("{margin}{ending}\n"));
        if proof && self.way.is_none_or(|way| way.is_last_drawn) {
            let cover = &self.solution.cover;
            text += &format!("{margin}{}\n", proof_sentence(cover.len()));
            text +=
                &Canvas::new(&self.board, format).with_cover(cover).lines(&format!("{margin}  "));
            if cover.len() <= MAX_LISTED_RUNS {
                text.extend(cover.iter().map(|run| format!("{margin}{run}\n")));
            }
        }
        text
    }
}
