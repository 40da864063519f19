//! The reader, on boards written as people write them, and spoilt as people spoil them.

use firenet_board::Board;
use firenet_parser::{Format, Framing};
use serde::{Deserialize, Serialize};

use crate::draw::boards;
use crate::draw::noise::{Line, Noise};
use crate::reading::{Reading, written};
use crate::{Case, Choices, Command, Input, json};

/// None of these is a cell in any format.
const NOT_CELLS: [char; 7] = ['?', '7', '-', '\x01', 'é', '/', '\u{fffd}'];

/// Boards written with harmless noise come back. A dropped, added or replaced cell gives an error,
/// after the boards before it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParseNoise {
    input: Input,
    reading: Reading,
    /// The line with a harmful edit, if there is one. It counts from 1, before noise was added.
    spoilt_line: Option<usize>,
    /// The boards that the input must give.
    #[serde(with = "json::boards")]
    boards: Vec<Board>,
}

impl Case for ParseNoise {
    fn draw(choices: &mut Choices<'_>) -> Self {
        let format = boards::format(choices);
        let noise = Noise::draw(choices);
        let reading = Reading::draw(choices);
        let is_harmed = choices.one_in(2);
        let harm = Harm::draw(choices);
        let mut boards = draw_boards(choices, format);

        let mut lines = lines_of(format, &boards);
        let spoilt_row = if is_harmed { harm.apply(format, &boards, &mut lines) } else { None };
        if let Some(row) = spoilt_row {
            boards.truncate(row.board);
        }
        let input = Input { format, command: Command::Solve, bytes: noise.apply(format, &lines) };
        Self { input, reading, spoilt_line: spoilt_row.map(|row| row.line + 1), boards }
    }

    fn check(&self) {
        let outcome = self.reading.read(&self.input);
        assert_eq!(outcome.boards, self.boards, "the boards did not come back");
        if let Some(line) = self.spoilt_line {
            assert!(outcome.fault.is_some(), "a harmful edit to line {line} went unnoticed");
        } else {
            assert_eq!(outcome.fault, None, "harmless noise was refused");
            assert!(outcome.notes.iter().all(|note| note.code == "one-row-boards"), "{outcome:?}");
        }
    }

    fn input(&self) -> Option<Input> {
        Some(self.input.clone())
    }
}

/// Boards of 4 × 4 take the fast path for tiny boards, those of 17 × 17 are just too large for the
/// one for small boards, and rows of 70 need more than one word.
fn draw_boards(choices: &mut Choices<'_>, format: &Format) -> Vec<Board> {
    let cells_in_all = choices.size_limit(32, 10_000);
    let cells_each = choices.pick(&[4 * 4, 4 * 4, 17 * 17, 70 * 70]).min(cells_in_all);
    let most_boards = (cells_in_all / cells_each).min(30);
    boards::file(choices, format, most_boards, cells_each)
}

/// The lines of the file that holds these boards.
fn lines_of(format: &'static Format, boards: &[Board]) -> Vec<Line> {
    let text = String::from_utf8(written(format, boards)).expect("files are ASCII");
    let mut lines: Vec<_> =
        text.lines().map(|line| Line { text: line.chars().collect(), is_row: false }).collect();
    for row in rows_of(format, boards) {
        lines[row.line].is_row = true;
    }
    lines
}

/// Where a row is in a file. Both count from 0.
#[derive(Clone, Copy)]
struct Row {
    line: usize,
    board: usize,
}

fn rows_of(format: &Format, boards: &[Board]) -> Vec<Row> {
    let mut first_line = match format.framing {
        Framing::BlankLines => 0,
        Framing::Counted(_) => 2,
        _ => 1,
    };
    let mut rows = Vec::new();
    for (index, board) in boards.iter().enumerate() {
        let end = first_line + board.rows();
        rows.extend((first_line..end).map(|line| Row { line, board: index }));
        // A size line or a blank line comes before the next board.
        first_line = end + 1;
    }
    rows
}

/// An edit to one cell. It is drawn before the boards, so its numbers are reduced to fit them.
struct Harm {
    kind: HarmKind,
    /// Among the rows of all the boards.
    row: usize,
    col: usize,
    replacement: char,
}

#[derive(Clone, Copy)]
enum HarmKind {
    Drop,
    Repeat,
    Replace,
}

impl Harm {
    fn draw(choices: &mut Choices<'_>) -> Self {
        Self {
            kind: choices.pick(&[HarmKind::Drop, HarmKind::Repeat, HarmKind::Replace]),
            row: choices.below(256),
            col: choices.below(256),
            replacement: choices.pick(&NOT_CELLS),
        }
    }

    /// Gives the row that was spoilt, or `None` if no edit there is sure to be an error.
    fn apply(&self, format: &Format, boards: &[Board], lines: &mut [Line]) -> Option<Row> {
        let rows = rows_of(format, boards);
        let row = rows[self.row % rows.len()];
        let board = &boards[row.board];
        // With no size line, a grid of one row or one column is still a grid after an edit.
        if format.framing == Framing::BlankLines && (board.rows() == 1 || board.cols() == 1) {
            return None;
        }
        let col = self.col % board.cols();
        let at = if format.spaced { 2 * col } else { col };
        let text = &mut lines[row.line].text;
        match self.kind {
            // A row's only cell is never dropped. The later lines would take the row's place, and
            // in a file of digits they might read as a board.
            HarmKind::Drop if board.cols() > 1 => {
                text.remove(at);
            }
            HarmKind::Repeat => text.insert(at, text[at]),
            HarmKind::Drop | HarmKind::Replace => text[at] = self.replacement,
        }
        Some(row)
    }
}
