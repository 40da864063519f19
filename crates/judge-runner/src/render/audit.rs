//! The audit, in words.

use std::path::{Path, PathBuf};

use firenet_board::Board;
use firenet_judge::tried::FailedTest;
use firenet_parser::Format;
use firenet_problem::audit::{Audit, Duplicate, InvalidFile, Passing};
use firenet_problem::extreme::Extreme;
use firenet_problem::plan::Origin;
use firenet_problem::test::Test;
use firenet_problem::user_tests::UserTest;

use super::comparison::difference;
use super::style::{BAD, GOOD};
use super::text::{counted, one_line, wrapped};

/// The most lines that boards drawn side by side may take.
const DRAWN_LINES: usize = 12;

/// The most columns that they may take.
const DRAWN_COLUMNS: usize = 90;

const BETWEEN_BOARDS: &str = "   ";

pub struct AuditReport {
    pub audit: Audit,
    pub programs: Vec<WrongProgram>,
    pub format: &'static Format,
}

/// What became of one of the setter's wrong programs.
pub struct WrongProgram {
    pub path: PathBuf,
    /// One of the tests or, if it passes them, an input of the judge's own.
    pub failed: Option<FailedTest>,
}

impl WrongProgram {
    /// The test file that it fails on.
    pub fn caught_by(&self) -> Option<&Path> {
        match &self.failed.as_ref()?.origin {
            Origin::User(file) => Some(file),
            _ => None,
        }
    }

    pub fn passes(&self) -> bool {
        self.caught_by().is_none()
    }
}

impl AuditReport {
    pub fn things_to_mend(&self) -> usize {
        self.audit.things_to_mend() + self.programs.iter().filter(|it| it.passes()).count()
    }

    pub fn text(&self) -> String {
        let audit = &self.audit;
        let invalid = section("Invalid files", audit.invalid.iter().map(invalid_file));
        // With no valid file, to add that every mistake passes would only bury the cause.
        if audit.tests.is_empty() {
            return invalid + &self.summary();
        }
        let unanswered = audit.tests.iter().filter(|test| test.answer_file.is_none());
        let unreached = audit.strength.unreached.iter().map(|&it| unreached(it, self.format));
        let undecided = audit.strength.undecided.iter().map(|mistake| mistake.name.to_owned());
        [
            invalid,
            section("Wrong answers", audit.tests.iter().filter_map(wrong_answer)),
            section("No answer file", unanswered.map(|test| name(&test.path))),
            section("Duplicates", audit.duplicates.iter().map(duplicate)),
            section("Extremes never reached", unreached),
            section("Known mistakes that pass", audit.strength.passing.iter().map(passing)),
            section("Not seen to fail, but too slow to follow on the larger boards", undecided),
            section("Your programs", self.programs.iter().map(wrong_program)),
            self.summary(),
        ]
        .concat()
    }

    fn summary(&self) -> String {
        let audit = &self.audit;
        let caught = audit.strength.mistakes_caught();
        let verdict = match self.things_to_mend() {
            0 => format!("{GOOD}strong{GOOD:#}"),
            things => format!("{BAD}weak{BAD:#}, with {} to mend", counted(things, "thing")),
        };
        format!(
            "{verdict}: {caught} of {} known mistakes are caught by {} in {}\n",
            audit.strength.mistakes,
            counted(audit.boards(), "board"),
            counted(audit.files, "file"),
        )
    }
}

/// Nothing at all if there are no items.
fn section(heading: &str, items: impl Iterator<Item = String>) -> String {
    let lines: String = items.map(|item| format!("  {}\n", item.replace('\n', "\n    "))).collect();
    if lines.is_empty() { lines } else { format!("{heading}:\n{lines}\n") }
}

fn invalid_file(InvalidFile { path, breach }: &InvalidFile) -> String {
    format!("{}: {breach}", name(path))
}

fn wrong_answer(test: &UserTest) -> Option<String> {
    let path = test.answer_file.as_ref()?;
    let mismatch = test.disagreement.as_ref()?;
    Some(format!("{}, board {}: {}", name(path), mismatch.board + 1, difference(mismatch)))
}

fn duplicate(Duplicate { path, same_as }: &Duplicate) -> String {
    format!("{} has the same boards as {}", name(path), name(same_as))
}

fn unreached(extreme: Extreme, format: &Format) -> String {
    let side = firenet_problem::extreme::tested_side(format);
    let missing = match extreme {
        Extreme::SmallestBoard => "a 1 × 1 board".to_owned(),
        Extreme::NoOpenCell => "a board whose answer is 0".to_owned(),
        Extreme::OneLongRow => format!("a 1 × {side} board"),
        Extreme::OneLongColumn => format!("a {side} × 1 board"),
        Extreme::LargestBoard => format!("a {side} × {side} board"),
        Extreme::MostEdges => format!("a {side} × {side} board that is all open"),
        Extreme::MostRuns => format!("a chequered {side} × {side} board, for the largest answer"),
        Extreme::FewWalls => format!("a {side} × {side} board, open but for 1 to {side} walls"),
        Extreme::FewPits => format!("a {side} × {side} board, open but for 1 to {side} pits"),
        Extreme::FewOpenCells => format!("a {side} × {side} board with 1 to {side} open cells"),
        Extreme::SmallerAfterLarger => {
            "in one file, a board followed by a smaller one with a smaller answer".to_owned()
        }
        Extreme::FullestFile => {
            format!("a file of {} boards, all {side} × {side}", format.most_boards())
        }
    };
    format!("{}: {missing}", extreme.name())
}

fn passing(Passing { mistake, is_partly_caught, caught_by }: &Passing) -> String {
    // The first sentence says what the method does, and the second is about one board.
    let method = mistake.explanation.split_inclusive(". ").next().unwrap_or_default().trim_end();
    let variants = if *is_partly_caught { ", in some of its variants" } else { "" };
    format!("{}{variants}\n{}{}", mistake.name, wrapped(method), would_catch(caught_by))
}

fn wrong_program(program: &WrongProgram) -> String {
    let submission = name(&program.path);
    let Some(FailedTest { test, failure, .. }) = &program.failed else {
        return format!("{submission} passes, and the judge found no fault in it either");
    };
    match program.caught_by() {
        Some(file) => {
            format!("{submission} is caught by {} ({})", name(file), failure.verdict.code())
        }
        None => format!("{submission} passes\n{}", would_catch(std::slice::from_ref(test))),
    }
}

fn would_catch(tests: &[Test]) -> String {
    let boards: Vec<_> = tests.iter().flat_map(|test| &test.boards).collect();
    let what = match boards[..] {
        [board] => format!("A {} × {} board", board.rows(), board.cols()),
        _ if tests.len() == 1 => format!("A file of {}", counted(boards.len(), "board")),
        _ => format!("{} together", counted(boards.len(), "board")),
    };
    let width: usize = boards.iter().map(|board| board.cols() + BETWEEN_BOARDS.len()).sum();
    if width > DRAWN_COLUMNS || boards.iter().any(|board| board.rows() > DRAWN_LINES) {
        return format!("{what} would catch it; `--json` prints the input.");
    }
    format!("{what} would catch it:{}", side_by_side(&boards, tests[0].format))
}

/// Each line comes after a line feed.
fn side_by_side(boards: &[&Board], format: &Format) -> String {
    let height = boards.iter().map(|board| board.rows()).max().unwrap_or(0);
    let mut text = String::new();
    for row in 0..height {
        let mut line = String::from("\n  ");
        for board in boards {
            for col in 0..board.cols() {
                let symbol = format.symbol(board.cell(row, col)).filter(|_| row < board.rows());
                line.push(symbol.unwrap_or(' '));
            }
            line += BETWEEN_BOARDS;
        }
        text += line.trim_end();
    }
    text
}

fn name(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}
