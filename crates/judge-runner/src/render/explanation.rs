//! What follows a verdict: the line, what was measured, the known mistake, and the repair.

use firenet_board::{PlacementError, check_placement};
use firenet_judge::diagnosis::Diagnosis;
use firenet_judge::facts::{Fact, Measure};
use firenet_judge::hazards::{HazardFound, HazardSearch};
use firenet_problem::test::Test;
use firenet_toolchains::remarks::{Note, Warning};
use indicatif::HumanCount;

use super::audience::Audience;
use super::canvas::Canvas;
use super::counterexample::HIDDEN_TESTS;
use super::style::NOTABLE;
use super::text::{counted, wrapped};
use super::{boards, repair, submission};
use crate::report::Report;

/// The most rows of a board that is drawn a second time.
const MOST_ROWS_DRAWN_TWICE: usize = 5;

const MOST_WARNINGS_SHOWN: usize = 3;

pub fn all(report: &Report, audience: Audience<'_>) -> String {
    let shows_the_board = report.failed_test().is_some_and(|failed| audience.may_see(&failed.test));
    // A program could spell a test out in the name of a file.
    let may_see = |note: &&Note| !(audience.has_hidden_tests() && matches!(note, Note::Denied(_)));
    let mut text = String::new();
    text.extend(crash(report));
    text += &hazards(report, audience);
    text += &warnings(&report.warnings, audience);
    text.extend(diagnosis(report, shows_the_board));
    text.extend(mistaken_placement(report).filter(|_| shows_the_board));
    text.extend(
        report.notes.iter().filter(may_see).map(|note| wrapped(&submission::note(note, audience))),
    );
    text + &repair::text(&report.repair, audience)
}

/// A crash is left out if a hazard on the same line says more.
fn crash(report: &Report) -> Option<String> {
    let crash = report.crash.as_ref()?;
    let is_the_hazard = report.hazard().is_some_and(|found| found.hazard.place == crash.place);
    (crash.is_stack_overflow || !is_the_hazard).then(|| submission::crash(crash) + "\n")
}

fn warnings(warnings: &[Warning], audience: Audience<'_>) -> String {
    let shown = warnings.iter().take(MOST_WARNINGS_SHOWN);
    let mut text: String = shown.map(|warning| submission::warning(warning) + "\n").collect();
    if warnings.len() > MOST_WARNINGS_SHOWN {
        let all = counted(warnings.len(), "warning");
        text += &format!("There are {all}{}.\n", audience.advice(", which `--json` lists"));
    }
    text
}

/// Whether an accepted submission's report says more than its row in a table.
pub fn says_more(report: &Report) -> bool {
    let has_word_on_hazards = match &report.explanation.hazards {
        HazardSearch::NotChecked(reason) => submission::not_checked(reason).is_some(),
        HazardSearch::Inconclusive | HazardSearch::Found(_) => true,
        HazardSearch::NoneFound { .. } => false,
    };
    has_word_on_hazards || !report.warnings.is_empty() || !report.notes.is_empty()
}

fn hazards(report: &Report, audience: Audience<'_>) -> String {
    let failed = report.failed_test().map(|failed| &failed.test);
    match &report.explanation.hazards {
        HazardSearch::NotChecked(reason) => {
            submission::not_checked(reason).as_deref().map(wrapped).unwrap_or_default()
        }
        HazardSearch::Inconclusive => {
            "Hazards were not checked: the checking build gave no clear result.\n".to_owned()
        }
        HazardSearch::NoneFound { .. } if failed.is_some() => String::new(),
        HazardSearch::NoneFound { boards, includes_uninitialised } => {
            let but =
                if *includes_uninitialised { "" } else { submission::UNINITIALISED_NOT_CHECKED };
            let boards = counted(*boards, "board");
            wrapped(&format!("A checking build found no hazard on {boards}. {but}"))
        }
        HazardSearch::Found(found) => hazard(found, failed, audience),
    }
}

/// `failed` is the counterexample, which has been shown already.
fn hazard(
    HazardFound { hazard, test }: &HazardFound,
    failed: Option<&Test>,
    audience: Audience<'_>,
) -> String {
    let mut text = format!("\n{NOTABLE}Hazard{NOTABLE:#}: {}\n", submission::hazard(hazard));
    match failed {
        None => text += "Another compiler or judge may reject it for that.\n",
        Some(failed) if failed.input == test.input => return text,
        Some(_) => {}
    }
    text + &match &test.boards[..] {
        _ if !audience.may_see(test) => format!("That shows on {HIDDEN_TESTS}.\n"),
        [board] if !boards::is_readable(board) => {
            let board = boards::described(board);
            let advice = audience.advice("; `--save DIR` writes it");
            wrapped(&format!("That shows on a board of {board}{advice}."))
        }
        _ => boards::input(test, "An input that shows it", audience),
    }
}

fn diagnosis(report: &Report, shows_the_board: bool) -> Option<String> {
    let diagnosis = report.explanation.diagnosis.as_ref().filter(|it| it.is_surveyed)?;
    let mut text = "\n".to_owned();
    if diagnosis.tried > 1 {
        // Beside a score, counts of other boards would seem to contradict it.
        let said =
            if report.score.is_some() { leaning(diagnosis) } else { high_and_low(diagnosis) };
        text += &wrapped(&said);
    }
    let facts = diagnosis.facts.iter().filter(|_| shows_the_board);
    text.extend(facts.map(|&measured| wrapped(&fact(measured))));
    if let Some(mistake) = diagnosis.same_as {
        let name = format!("{NOTABLE}{}{NOTABLE:#}", mistake.name);
        text +=
            &format!("On every board tried, it answers as a known wrong method does: {name}.\n");
        text += &wrapped(mistake.explanation);
    }
    Some(text)
}

fn leaning(diagnosis: &Diagnosis) -> String {
    match (diagnosis.too_high, diagnosis.too_low) {
        (0, 0) => "None of its answers was seen to be too high or too low.",
        (0, _) => "Some of its answers are too low, and none was seen to be too high.",
        (_, 0) => "Some of its answers are too high, and none was seen to be too low.",
        _ => "Some of its answers are too high, and some too low.",
    }
    .to_owned()
}

fn high_and_low(diagnosis: &Diagnosis) -> String {
    let Diagnosis { tried, wrong, too_high, too_low, .. } = *diagnosis;
    let tried = counted(tried, "board");
    let high = HumanCount(too_high as u64);
    let low = HumanCount(too_low as u64);
    let rest = match wrong - too_high - too_low {
        0 => String::new(),
        others => format!(", and fails otherwise on {}", HumanCount(others as u64)),
    };
    format!("Of {tried} tried, it is too high on {high} and too low on {low}{rest}.")
}

fn fact(fact: Fact) -> String {
    let right_on = |boards, kind: &str| {
        format!("It is right on every {kind} ({}).", HumanCount(boards as u64))
    };
    match fact {
        Fact::FailsOnlyFromSide { side, boards } => format!(
            "It failed only from size {side}: it is right on every smaller board tried ({}).",
            HumanCount(boards as u64)
        ),
        Fact::RightWhenMirrored => "It is right on this board mirrored left to right.".to_owned(),
        Fact::RightWhenUpsideDown => "It is right on this board mirrored top to bottom.".to_owned(),
        Fact::RightWhenTransposed => {
            "It is right on this board with rows and columns swapped.".to_owned()
        }
        Fact::RightOnSquares(boards) => right_on(boards, "square board tried"),
        Fact::RightWithoutWalls(boards) => right_on(boards, "board tried that has no wall"),
        Fact::RightWithoutPits(boards) => right_on(boards, "board tried that has no pit"),
        Fact::WrongOnlyFrom { measure, least, boards } => {
            let below = match measure {
                Measure::Runs => format!("fewer than {least} runs each way"),
                Measure::Side => format!("sides below {least}"),
                Measure::Cells => format!("fewer than {least} cells"),
            };
            right_on(boards, &format!("board tried that has {below}"))
        }
    }
}

/// What the known mistake does on the board shown, if it is a method that places blockhouses.
fn mistaken_placement(report: &Report) -> Option<String> {
    let test = &report.failed_test()?.test;
    let board = test.boards.first()?;
    if board.rows() > MOST_ROWS_DRAWN_TWICE || !boards::is_readable(board) {
        return None;
    }
    let placement = report.mistake()?.placement(board)?;
    let mut picture = Canvas::new(board, test.format).with_blockhouses(&placement);
    let mut remark = "";
    if let Err(PlacementError::Hit(first, second)) = check_placement(board, &placement) {
        picture = picture.with_hit(first, second);
        remark = ", and the two marked @ hit each other";
    }
    Some(format!("That method ends with these{remark}:\n{}", picture.lines("    ")))
}
