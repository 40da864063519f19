//! What one student is told: the score, how it came about, and the judge's report.

use firenet_judge::{Report, Score, Verdict};

use super::boards;
use super::grade_rows::{points_for, reason};
use super::text::{counted, one_line, wrapped};
use super::verdict::{self, Judged};

/// It has nothing about any other student. `points` is what the assignment is worth.
pub fn text(judged: &Judged, points: f64) -> String {
    let report = match &judged.report {
        Ok(report) => report,
        Err(error) => {
            let name = one_line(&judged.name);
            return format!("\n{name} has no score: {}\n", one_line(&reason(error)));
        }
    };
    let mut text = format!("{}\n{}", score(report, points), verdict::whole(judged));
    // The student has no `--save` to fetch an input that the report leaves out.
    if let Some(test) = report.test_to_show().filter(|test| !boards::is_printed(test)) {
        text += &format!("\nThe whole input:\n{}", firenet_judge::printable(&test.input));
    }
    anstream::adapter::strip_str(&text).to_string()
}

fn score(report: &Report, points: f64) -> String {
    let Some(score) = report.score else {
        return "There is no score: it could not be measured.\n".to_owned();
    };
    let reckoning = match report.verdict() {
        Verdict::Accepted => "AC earns full marks.\n".to_owned(),
        Verdict::CompileError => "A program that does not compile answers no board.\n".to_owned(),
        _ => partial_credit(score),
    };
    format!("Score: {} of {points}.\n{reckoning}", points_for(score, points))
}

fn partial_credit(score: Score) -> String {
    let Score { right, out_of, by_guessing, not_reached, has_pairs, .. } = score;
    let mut text = format!(
        "Only AC earns full marks. For partial credit, everyone is given the same {}. This program \
         is credited with {right} of them, and a guess would be right on {by_guessing}. There, \
         Firenet looks for the answers even among other words, and even if the program ends badly.",
        counted(out_of, "board")
    );
    if has_pairs {
        text += " Where its output could not be matched to a file's boards, each was given again as \
                 the second board of a file, and only that answer counts.";
    }
    if not_reached > 0 {
        text += &format!(" After its time-outs, {not_reached} of them were not tried.");
    }
    let beyond = match out_of - by_guessing {
        0 if right == out_of => "all".to_owned(),
        0 => "none".to_owned(),
        most => format!("{}/{most}", right.saturating_sub(by_guessing)),
    };
    let for_boards = format!("{right}/{out_of} of {}%", Score::FOR_BOARDS);
    let beyond = format!("{beyond} of {}%", Score::BEYOND_GUESSING);
    let mut text = wrapped(&text);
    text += &format!("    For right answers: {for_boards} is {}%\n", score.for_boards());
    text += &format!("    For those beyond a guess: {beyond} is {}%\n", score.beyond_guessing());
    text + "The verdict and the report below come from a separate trial, with stricter rules.\n"
}
