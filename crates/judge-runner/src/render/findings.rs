//! What follows a verdict: the line, the mistake, and what to try.

use firenet_board::{PlacementError, check_placement};
use firenet_judge::{
    Crash, Diagnosis, Explanation, Fact, HazardFound, HazardSearch, Measure, Report,
};
use indicatif::HumanCount;

use super::canvas::Canvas;
use super::style::NOTABLE;
use super::text::{counted, wrapped};
use super::{boards, submission};

/// The most rows of a board that is drawn a second time.
const TWICE_DRAWN: usize = 5;

/// The most warnings that are shown.
const WARNINGS: usize = 3;

pub fn all(report: &Report) -> String {
    let Report { explanation, warnings, notes, .. } = report;
    let Explanation { crash, diagnosis, .. } = explanation;
    let hazard = report.hazard().map(|found| &found.hazard);
    let is_news =
        |crash: &&Crash| crash.is_stack_overflow || hazard.is_none_or(|it| it.place != crash.place);
    let mut text: String =
        crash.iter().filter(is_news).map(|it| submission::crash(it) + "\n").collect();
    text += &hazards(report);
    text.extend(warnings.iter().take(WARNINGS).map(|warning| submission::warning(warning) + "\n"));
    if warnings.len() > WARNINGS {
        text +=
            &format!("There are {}, which `--json` lists.\n", counted(warnings.len(), "warning"));
    }
    text.extend(
        diagnosis.iter().map(|it| self::diagnosis(it, crash.is_some() || hazard.is_some())),
    );
    text.extend(mistaken_placement(report));
    text.extend(notes.iter().map(|note| wrapped(&submission::note(note))));
    text
}

/// Whether an accepted submission's report says more than its row in a table.
pub fn has_news(Report { explanation, warnings, notes, .. }: &Report) -> bool {
    let is_unchecked = match &explanation.hazards {
        HazardSearch::NotChecked(reason) => submission::not_checked(reason).is_some(),
        other => !matches!(other, HazardSearch::NoneFound { .. }),
    };
    is_unchecked || !warnings.is_empty() || !notes.is_empty()
}

fn hazards(report: &Report) -> String {
    let failed = report.found().map(|found| &found.test);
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
            wrapped(&format!(
                "A checking build found no hazard on {}. {but}",
                counted(*boards, "board")
            ))
        }
        HazardSearch::Found(found) => {
            let HazardFound { hazard, test } = &**found;
            let input = match (failed, &test.boards[..]) {
                (Some(failed), _) if failed.input == test.input => String::new(),
                (_, [board]) if !boards::is_readable(board) => wrapped(&format!(
                    "That shows on a board of {}; `--save DIR` writes it.",
                    boards::described(board)
                )),
                _ => boards::input(test, "An input that shows it"),
            };
            let risk = if failed.is_some() {
                ""
            } else {
                "It did no harm here, but another compiler or judge may reject it.\n"
            };
            format!("\n{NOTABLE}Hazard{NOTABLE:#}: {}\n{risk}{input}", submission::hazard(hazard))
        }
    }
}

fn diagnosis(diagnosis: &Diagnosis, has_other_cause: bool) -> String {
    let Diagnosis { tried, wrong, too_high, too_low, same_as, facts, .. } = diagnosis;
    if !diagnosis.is_surveyed {
        return String::new();
    }
    let [high, low] = [too_high, too_low].map(|&count| HumanCount(count as u64));
    let mut text = format!(
        "Of {} tried, it is too high on {high} and too low on {low}",
        counted(*tried, "board")
    );
    text += &match wrong - too_high - too_low {
        0 => ".".to_owned(),
        other => format!(", and fails otherwise on {}.", HumanCount(other as u64)),
    };
    // A known mistake or a hazard explains more than a hint can, and might contradict one.
    let with_hint = |measured: &str, hint: &str| {
        wrapped(&format!(
            "{measured} {}",
            if same_as.is_some() || has_other_cause { "" } else { hint }
        ))
    };
    let hint = match (too_high, too_low) {
        _ if diagnosis.is_out_of_range => {
            "Its answer here cannot be a count of cells, so look for a variable that is never set."
        }
        (_, 0) => "Too high means that it counts an illegal placement, or miscounts.",
        (0, _) => "Too low means that it misses a legal placement, or miscounts.",
        _ => "",
    };
    text = if *tried > 1 { format!("\n{}", with_hint(&text, hint)) } else { "\n".to_owned() };
    for (measured, hint) in facts.iter().map(|&it| fact(it)) {
        text += &with_hint(&measured, hint);
    }
    text + &same_as.map_or_else(String::new, |mistake| {
        let (name, why) = (mistake.name, mistake.explanation);
        let heading = format!(
            "On every board tried it answers as a known mistake does: {NOTABLE}{name}{NOTABLE:#}.\n"
        );
        heading + &wrapped(why)
    })
}

/// What the known mistake does on the board shown, if it is a method that places blockhouses.
fn mistaken_placement(report: &Report) -> Option<String> {
    let test = &report.found()?.test;
    let board = test
        .boards
        .first()
        .filter(|board| board.rows() <= TWICE_DRAWN && boards::is_readable(board))?;
    let placement = report.mistake()?.placement(board)?;
    let picture = Canvas::new(board, test.format).with_blockhouses(&placement);
    let (remark, picture) = match check_placement(board, &placement) {
        Err(PlacementError::Hit(first, second)) => {
            (", and the two marked @ hit each other", picture.with_hit(first, second))
        }
        _ => ("", picture),
    };
    Some(format!("That method ends with these{remark}:\n{}", picture.lines("    ")))
}

/// What was measured, and where it points.
fn fact(fact: Fact) -> (String, &'static str) {
    let right_on = |boards, kind: &str| {
        format!("It is right on every {kind} ({}).", HumanCount(boards as u64))
    };
    match fact {
        Fact::RightWhenMirrored => (
            "It is right on this board's mirror image.".to_owned(),
            "That points to the order in which it scans the cells.",
        ),
        Fact::RightWhenTransposed => (
            "It is right on this board with rows and columns swapped.".to_owned(),
            "Look for where it treats the two differently.",
        ),
        Fact::RightOnSquares(boards) => (
            right_on(boards, "square board tried"),
            "Look for the number of rows used for that of columns, or the reverse.",
        ),
        Fact::RightWithoutWalls(boards) => {
            (right_on(boards, "board tried that has no wall"), "Look at what it does at a wall.")
        }
        Fact::RightWithoutPits(boards) => (
            right_on(boards, "board tried that has no pit"),
            "Nothing may stand in a pit, but shots pass over it.",
        ),
        Fact::WrongOnlyFrom { measure, least, boards } => {
            let below = match measure {
                Measure::Runs => format!("fewer than {least} runs each way"),
                Measure::Side => format!("sides below {least}"),
                Measure::Cells => format!("fewer than {least} cells"),
            };
            (
                right_on(boards, &format!("board tried that has {below}")),
                "Look for an array or a number that is too small.",
            )
        }
    }
}
