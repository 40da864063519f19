//! The audit, in words.

use std::path::{Path, PathBuf};

use firenet_board::Board;
use firenet_judge::{Audit, Extreme, Found, Origin, Passing, Test};
use firenet_parser::Format;

use super::comparison::difference;
use super::style::{BAD, GOOD};
use super::text::{counted, one_line, wrapped};

/// What became of one of the setter's wrong programs.
pub struct Against {
    pub path: PathBuf,
    pub passes: bool,
    /// Found in the tests or, if it passes them, among the judge's own boards.
    pub failure: Option<Found>,
}

/// The most lines and columns that boards drawn side by side may take.
const DRAWN: (usize, usize) = (12, 90);

pub fn report(audit: &Audit, programs: &[Against], format: &Format, findings: usize) -> String {
    let invalid = audit.invalid.iter().map(|(path, breach)| format!("{}: {breach}", name(path)));
    // That every mistake passes would only bury the cause.
    if audit.tests.is_empty() {
        return section("Invalid files", invalid) + &summary(audit, findings);
    }
    let wrong = audit.tests.iter().filter_map(|test| {
        let (path, mismatch) = (test.answer_file.as_ref()?, test.disagreement.as_ref()?);
        Some(format!("{}, board {}: {}", name(path), mismatch.board + 1, difference(mismatch)))
    });
    let unanswered = audit.tests.iter().filter(|test| test.answer_file.is_none());
    let duplicates = audit
        .duplicates
        .iter()
        .map(|(copy, first)| format!("{} has the same boards as {}", name(copy), name(first)));
    let unreached =
        audit.unreached.iter().map(|&it| format!("{}: {}", it.name(), extreme(it, format)));
    let undecided = audit.undecided.iter().map(|mistake| mistake.name.to_owned());
    [
        section("Invalid files", invalid),
        section("Wrong answers", wrong),
        section("No answer file", unanswered.map(|test| name(&test.path))),
        section("Duplicates", duplicates),
        section("Extremes never reached", unreached),
        section("Known mistakes that pass", audit.passing.iter().map(passing)),
        section("Not seen to fail, but too slow to follow on the larger boards", undecided),
        section("Your programs", programs.iter().map(against)),
        summary(audit, findings),
    ]
    .concat()
}

fn section(heading: &str, items: impl Iterator<Item = String>) -> String {
    let lines: String = items.map(|item| format!("  {}\n", item.replace('\n', "\n    "))).collect();
    if lines.is_empty() { lines } else { format!("{heading}:\n{lines}\n") }
}

fn summary(audit: &Audit, findings: usize) -> String {
    let boards = audit.tests.iter().map(|file| file.test.boards.len()).sum();
    let caught = audit.mistakes - audit.passing.len() - audit.undecided.len();
    let verdict = match findings {
        0 => format!("{GOOD}strong{GOOD:#}"),
        _ => format!("{BAD}weak{BAD:#}, with {} to mend", counted(findings, "thing")),
    };
    format!(
        "{verdict}: {caught} of {} known mistakes are caught by {} in {}\n",
        audit.mistakes,
        counted(boards, "board"),
        counted(audit.files, "file"),
    )
}

fn extreme(extreme: Extreme, format: &Format) -> String {
    let side = firenet_judge::tested_side(format);
    match extreme {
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
    }
}

fn passing(Passing { mistake, is_partly_caught, caught_by }: &Passing) -> String {
    let method = mistake.explanation.split_inclusive(". ").next().unwrap_or_default().trim_end();
    let variants = if *is_partly_caught { ", in some of its variants" } else { "" };
    format!("{}{variants}\n{}{}", mistake.name, wrapped(method), would_catch(caught_by))
}

fn against(Against { path, failure, .. }: &Against) -> String {
    let Some(Found { origin, failure, test, .. }) = failure else {
        return format!("{} passes, and the judge found no fault in it either", name(path));
    };
    let verdict = failure.verdict.code();
    match origin {
        Origin::User(file) => format!("{} is caught by {} ({verdict})", name(path), name(file)),
        _ => format!("{} passes\n{}", name(path), would_catch(std::slice::from_ref(test))),
    }
}

fn would_catch(tests: &[Test]) -> String {
    let boards: Vec<_> = tests.iter().flat_map(|test| &test.boards).collect();
    let what = match boards[..] {
        [board] => format!("A {} × {} board", board.rows(), board.cols()),
        _ if tests.len() == 1 => format!("A file of {}", counted(boards.len(), "board")),
        _ => format!("{} together", counted(boards.len(), "board")),
    };
    let width: usize = boards.iter().map(|board| board.cols() + 3).sum();
    if width > DRAWN.1 || boards.iter().any(|board| board.rows() > DRAWN.0) {
        return format!("{what} would catch it; `--json` prints the input.");
    }
    format!("{what} would catch it:{}", side_by_side(&boards, tests[0].format))
}

/// Each line comes after a line feed.
fn side_by_side(boards: &[&Board], format: &Format) -> String {
    let line = |row| {
        let mut line = String::from("\n  ");
        for board in boards {
            let symbol = |col| format.symbol(board.cell(row, col)).filter(|_| row < board.rows());
            line.extend((0..board.cols()).map(|col| symbol(col).unwrap_or(' ')));
            line += "   ";
        }
        line.trim_end().to_owned()
    };
    (0..boards.iter().map(|board| board.rows()).max().unwrap_or(0)).map(line).collect()
}

fn name(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}
