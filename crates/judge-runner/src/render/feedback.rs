//! What one student is told: the score, how it came about, and the judge's report.

use std::path::{MAIN_SEPARATOR, PathBuf};

use firenet_classroom::work::UnreadFile;
use firenet_judge::score::Score;
use firenet_problem::hidden::HiddenTests;
use firenet_problem::verdict::Verdict;

use super::audience::Audience;
use super::grade_rows::points_for;
use super::text::{counted, one_line, wrapped};
use super::verdict::{self, Judged};
use super::{boards, download, no_score};
use crate::report::Report;

/// What is the teacher's alone.
pub struct Withheld<'a> {
    pub tests: Option<HiddenTests<'a>>,
    /// Those that the students' files were read from, as they were typed.
    pub folders: Vec<PathBuf>,
}

impl Withheld<'_> {
    pub fn audience(&self) -> Audience<'_> {
        Audience::Student(self.tests.as_ref())
    }
}

/// It has nothing about any other student. `points` is what the assignment is worth.
pub fn text(
    judged: &Judged,
    unread: &[UnreadFile],
    points: f64,
    withheld: &Withheld<'_>,
) -> String {
    let audience = withheld.audience();
    let mut text = match &judged.report {
        Ok(report) => with_a_score(judged, report, points, audience),
        Err(why) => {
            let reason = one_line(&no_score::for_the_student(why, audience));
            format!("\n{} has no score: {reason}\n", one_line(&judged.name))
        }
    };
    if !unread.is_empty() {
        text += &format!("\n{}", wrapped(&format!("Not used: {}.", download::unread(unread))));
    }
    for folder in withheld.folders.iter().filter(|folder| folder.is_absolute()) {
        let folder = folder.to_string_lossy();
        let start = format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(MAIN_SEPARATOR));
        text = text.replace(&start, "");
    }
    text
}

fn with_a_score(judged: &Judged, report: &Report, points: f64, audience: Audience<'_>) -> String {
    let mut text = format!("{}\n{}", score(report, points), verdict::whole(judged, audience));
    // The student has no `--save` to fetch an input that the report leaves out.
    if let Some(test) = report.test_to_show()
        && !boards::is_printed(test)
        && audience.may_see(test)
    {
        text += &format!("\nThe whole input:\n{}", firenet_text::printable::printable(&test.input));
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
